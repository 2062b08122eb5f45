//! The functions that emitted code calls, from the files in `runtime`.
//!
//! There a line `= name...` opens each block and lists what it defines; `ours:theirs` is a name that
//! the language calls otherwise. A block needs the earlier ones whose names it has. `Int` stands for
//! the type of integers.

use itertools::Itertools;

use super::Language;

struct Block {
    /// Each as we call it, and as the code does.
    names: Vec<[&'static str; 2]>,
    text: &'static str,
}

fn blocks(language: Language) -> impl DoubleEndedIterator<Item = Block> {
    let file = language.pick([
        include_str!("runtime/cpp.txt"),
        include_str!("runtime/python.txt"),
        include_str!("runtime/rust.txt"),
    ]);
    let block = |block: &'static str| {
        let (head, text) = block.split_once('\n').unwrap_or((block, ""));
        let name = |name: &'static str| name.split_once(':').map_or([name; 2], Into::into);
        Block { names: head.split(' ').map(name).collect(), text: text.trim_end() }
    };
    file[2..].split("\n= ").map(block).collect_vec().into_iter()
}

/// What a language calls a helper.
pub fn name(ours: &'static str, language: Language) -> &'static str {
    blocks(language)
        .flat_map(|it| it.names)
        .find(|name| name[0] == ours)
        .map_or(ours, |name| name[1])
}

/// Whether any language has a helper of this name.
pub fn is_name(name: &str) -> bool {
    static NAMES: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
        Language::ALL
            .into_iter()
            .flat_map(blocks)
            .flat_map(|it| it.names)
            .map(|name| name[1])
            .collect()
    });
    NAMES.contains(&name)
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// Code with another word for each `old` one.
pub fn with_word(code: &str, old: &str, new: &str) -> String {
    let pieces = code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
    pieces
        .map(|piece| {
            if words(piece).next() == Some(old) {
                piece.replacen(old, new, 1)
            } else {
                piece.into()
            }
        })
        .collect()
}

/// The blocks that some helpers need, in order.
pub fn needed<'a>(
    used: impl IntoIterator<Item = &'a str>,
    language: Language,
) -> Vec<&'static str> {
    let (mut wanted, mut texts) = (used.into_iter().collect_vec(), Vec::new());
    for Block { names, text } in blocks(language).rev() {
        if names.iter().any(|name| wanted.contains(&name[1])) && !text.is_empty() {
            // A method, or a word of a comment, is no call.
            let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '"']));
            wanted.extend(code.flat_map(|line| {
                words(line).filter(move |word| {
                    let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
                    !before.ends_with('.') || before.ends_with("..")
                })
            }));
            texts.insert(0, text);
        }
    }
    texts
}
