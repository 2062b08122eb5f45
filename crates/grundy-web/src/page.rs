//! A web page as a host.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::time::Duration;

use grundy::{Hint, Host, Progress};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

/// The name of the only file, which is what the editor holds.
const FILE: &str = "file";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(unit: &str, done: f64, total: Option<f64>);

    #[wasm_bindgen(js_name = reportPanic)]
    pub fn report_panic(text: &str);
}

pub fn report(Progress { unit, done, total, .. }: Progress) {
    report_progress(unit, done as f64, total.map(|total| total as f64));
}

pub struct Page {
    pub file: String,
    pub start: Instant,
}

impl Host for Page {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    #[cfg(target_arch = "wasm32")]
    fn memory_in_use(&self) -> u64 {
        (core::arch::wasm32::memory_size::<0>() as u64) << 16
    }

    fn is_file(&self, path: &Path) -> bool {
        path == Path::new(FILE)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        if !self.is_file(path) {
            return Err(io::Error::other(format!(
                "the only file here is the editor's, named `{FILE}`"
            )));
        }
        Ok(Box::new(Cursor::new(self.file.clone())))
    }

    fn spell(&self, hint: Hint) -> &'static str {
        match hint {
            Hint::Catalogue => "Games",
            Hint::Solve => "the game and position",
            Hint::RuleText => "rules",
            Hint::Play => "the convention",
            Hint::Set => "the parameters",
            Hint::Conjecture => "\"Trust conjectures\"",
            Hint::NoMoves | Hint::WinnerOnly => "\"Who wins only\"",
            Hint::Template => "the input layout",
            Hint::Table => "\"By a table\"",
            Hint::Value => "the formula for the value",
            Hint::Losing => "the formula for losing",
            Hint::Score => "the formula for the score",
            _ => "a setting of the command line",
        }
    }
}
