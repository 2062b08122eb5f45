//! Writing formulas as a person would.
//!
//! Guessers never divide or shift a negative number, so emitted code can use its language's own `/`.

use itertools::Itertools;

/// What is outside all brackets.
fn outermost(text: &str) -> String {
    let mut depth = 0;
    let is_outside = |c: &char| {
        depth += i32::from("([".contains(*c)) - i32::from(")]".contains(*c));
        depth == 0
    };
    text.chars().filter(is_outside).collect()
}

/// `text` fit to be an operand of any operator.
pub fn operand(text: &str) -> String {
    if outermost(text).contains([' ', '-']) { format!("({text})") } else { text.into() }
}

/// `c0 * x0 + c1 * x1 + ... + constant`, with what is added first.
pub fn sum(terms: impl IntoIterator<Item = (i64, String)>, constant: i64) -> String {
    let terms = terms.into_iter().chain([(constant, String::new())]).filter(|term| term.0 != 0);
    let mut text = String::new();
    for (factor, name) in terms.sorted_by_key(|term| term.0 < 0) {
        text += match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "0 - ",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (factor.abs(), outermost(&name)) {
            (size, _) if name.is_empty() => size.to_string(),
            (1, _) => name,
            (size, outside) if outside.contains(['/', '%']) => format!("{name} * {size}"),
            (size, _) => format!("{size} * {name}"),
        };
    }
    match text.strip_prefix("0 - ") {
        Some(size) if size.bytes().all(|byte| byte.is_ascii_digit()) => format!("-{size}"),
        _ if text.is_empty() => "0".into(),
        _ => text,
    }
}

pub fn shifted(name: &str, by: i64) -> String {
    sum([(1, name.into())], by)
}

pub fn divided(text: &str, by: usize) -> String {
    if by == 1 { text.into() } else { format!("{} / {by}", operand(text)) }
}

pub fn list(entries: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", entries.into_iter().map(|entry| entry.to_string()).join(", "))
}

/// `name` is one of `numbers`.
pub fn among(name: &str, numbers: &[usize]) -> String {
    match numbers {
        [] => "false".into(),
        [only] => format!("{name} == {only}"),
        _ if numbers.iter().copied().eq(0..numbers.len()) => format!("{name} < {}", numbers.len()),
        _ => format!("{name} in {}", list(numbers)),
    }
}

pub fn point(numbers: &[impl ToString]) -> String {
    match numbers {
        [only] => only.to_string(),
        _ => format!("({})", numbers.iter().map(ToString::to_string).join(", ")),
    }
}

/// `if condition then yes else no`, or with `and` and `or` where that is shorter.
pub fn choose(condition: &str, yes: &str, no: &str) -> String {
    let is_choice = no.starts_with("if ");
    let is_plain = |text: &str| !text.starts_with("if ") && !outermost(text).contains(" or ");
    match (yes, no) {
        _ if yes == no => no.into(),
        ("true", "false") => condition.into(),
        ("false", "true") => negated(condition),
        ("true", _) if !is_choice => format!("{condition} or {no}"),
        ("false", _) if is_plain(condition) && is_plain(no) => {
            format!("{} and {no}", negated(condition))
        }
        (_, "false") if is_plain(condition) && is_plain(yes) => format!("{condition} and {yes}"),
        _ if yes.starts_with("if ") => format!("if {condition} then ({yes}) else {no}"),
        _ => format!("if {condition} then {yes} else {no}"),
    }
}

pub fn negated(condition: &str) -> String {
    match outermost(condition) {
        outside if outside.contains(" or ") || outside.contains(" and ") => {
            format!("not ({condition})")
        }
        outside if outside.contains(" == ") && condition.matches(" == ").count() == 1 => {
            condition.replace(" == ", " != ")
        }
        _ => format!("not {condition}"),
    }
}

/// A formula as words (names and numbers) and what stands between them.
pub fn tokens(text: &str) -> impl Iterator<Item = String> {
    let runs = text.chars().chunk_by(|&c| c.is_alphanumeric() || c == '_');
    runs.into_iter().map(|(_, run)| run.collect()).collect_vec().into_iter()
}

/// A formula with another text in place of a name.
pub fn replace_word(text: &str, word: &str, with: &str) -> String {
    tokens(text).map(|token| if token == word { with.into() } else { token }).collect()
}
