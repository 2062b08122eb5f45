//! Runs the examples in the manual and in `--help`.
//!
//! In a `console` block each `$ ` line is run, and must print the lines under it; a line `[exit N]`
//! stands for a failure. A block opened with `file=NAME` is saved under that name first. With
//! `UPDATE_DOCS=1` the outputs are rewritten instead. A command that ends a row of a table must succeed.

use std::fmt::Write;
use std::path::Path;

use crate::{Shell, root};

/// The page with each example's output as it is now.
fn rerun(page: &str) -> String {
    let (shell, mut result, mut lines) = (Shell::new(), String::new(), page.lines());
    while let Some(line) = lines.next() {
        writeln!(result, "{line}").unwrap();
        if let Some((_, command)) =
            line.strip_suffix("` |").and_then(|row| row.rsplit_once("| `grundy "))
        {
            shell.out(&format!("grundy {command}"));
        }
        let Some(info) = line.strip_prefix("```") else { continue };
        let body: Vec<&str> = lines.by_ref().take_while(|&line| line != "```").collect();
        let mut text: String = body.iter().flat_map(|line| [line, "\n"]).collect();
        if let Some((_, name)) = info.split_once("file=") {
            shell.write(name, &text);
        } else if info == "console" {
            text.clear();
            for command in body.iter().filter_map(|line| line.strip_prefix("$ ")) {
                let script = command.replace("cargo run -q --release --", "grundy");
                let run = shell.run(&format!("exec 2>&1; {script}"));
                write!(text, "$ {command}\n{}", run.out).unwrap();
                if run.code != 0 {
                    writeln!(text, "[exit {}]", run.code).unwrap();
                }
            }
        }
        writeln!(result, "{text}```").unwrap();
    }
    result
}

/// Holds a page against what its examples print, or rewrites it if the variable `update` is set.
pub fn check(path: &Path, update: &str) {
    let page = std::fs::read_to_string(path).unwrap();
    // Only Rust is sure to be installed. CI has the others.
    let lacks_cpp =
        || std::env::var_os("CI").is_none() && Shell::new().run("c++ --version").code != 0;
    if page.contains("$ c++") && lacks_cpp() {
        return eprintln!("skipped, as there is no c++: {}", path.display());
    }
    let fresh = rerun(&page);
    if std::env::var_os(update).is_some() {
        return std::fs::write(path, fresh).unwrap();
    }
    for (number, (written, actual)) in (1..).zip(page.lines().zip(fresh.lines())) {
        assert_eq!(written, actual, "{}:{number}", path.display());
    }
}

#[test]
fn the_manual_shows_what_happens() {
    let files =
        [root(), root().join("docs")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let pages = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    assert!(pages.inspect(|page| check(page, "UPDATE_DOCS")).count() > 15);
}

#[test]
fn the_examples_in_help_and_the_catalogue_run() {
    let shell = Shell::new();
    for command in shell.commands() {
        let help = shell.out(&format!("grundy {command} --help"));
        let examples = help.split_once("Examples:\n").unwrap().1;
        examples.lines().for_each(|example| assert!(!shell.out(example).is_empty()));
    }
    let manual = std::fs::read_to_string(root().join("docs/games.md")).unwrap();
    for game in shell.json("games")["games"].as_array().unwrap() {
        assert!(shell.out(game["example"].as_str().unwrap()).contains("winner:"));
        assert!(manual.contains(&format!("`{}", game["name"].as_str().unwrap())), "{game}");
    }
}
