//! The playground's questions, as JSON in and JSON out. `web/src/protocol.ts` has their shapes.

mod page;
mod play;
mod questions;
mod request;

use std::sync::{Arc, Mutex};

use grundy::{Error, ErrorKind, Field, Note, Notes, Report};
use wasm_bindgen::prelude::wasm_bindgen;

use request::Request;

/// Answers a request. The reply has either its fields or an `error`.
#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    std::panic::set_hook(Box::new(|panic| page::report_panic(&panic.to_string())));
    let said = Arc::<Mutex<Vec<String>>>::default();
    let heard = said.clone();
    let notes = Notes::to(move |note| {
        if let (Note::Reading(text) | Note::Warning(text), Ok(mut all)) = (note, heard.lock()) {
            all.push(text);
        }
    });
    let reply = |report: Report| {
        let mut notes = said.lock().map(|all| all.clone()).unwrap_or_default();
        notes.dedup();
        let notes = Field::list(move || notes.clone().into_iter());
        serde_json::to_string(&report.with("notes", notes)).unwrap_or_default()
    };
    let request = serde_json::from_str(request).map_err(|cause| Error::input(cause.to_string()));
    let answer = |request: Request| questions::answer(&request, &request.session(notes)?, &reply);
    request.and_then(answer).unwrap_or_else(|error| {
        let fault = Report::default()
            .with("text", error.to_string())
            .with("message", error.message())
            .with("place", error.place())
            .with("over_budget", matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory));
        reply(Report::default().with("error", Field::Record(fault)))
    })
}
