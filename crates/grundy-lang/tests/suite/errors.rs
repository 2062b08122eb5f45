//! Rules that cannot be read get a message with the place, the cause and what to do.

use grundy_core::Budget;
use grundy_lang::ir::Program;
use grundy_lang::{MAX_BYTES, Source};

/// Rules, where the error is, and part of what it says.
const ERRORS: &[(&str, &str, &str)] = &[
    ("move heap(n - tkae) for take in 1..n", "1:15", "did you mean `take`?"),
    ("move haep(n - 1)", "1:6", "did you mean `heap`?"),
    ("move heap(n, 1)", "1:6", "`heap(n)` takes 1 argument, not 2"),
    ("move heap(nim_mul(n))", "1:11", "`nim_mul(a, b)` takes 2 arguments, not 1"),
    ("move n - 1", "1:6", "expected a position, found an integer; name its game"),
    ("move heap(n > 1)", "1:11", "write `if C then 1 else 0`"),
    ("move heap(n - (n > 1) * 2)", "1:15", "found a boolean"),
    ("def f(x) = x + x\nmove heap(0) if f(true)", "1:12", "found a boolean"),
    ("move heap(0) if n", "1:17", "compare it"),
    ("move heap(k) for k in n", "1:23", "write a range"),
    ("move end if heap(1) == heap(2)", "1:13", "positions cannot be compared"),
    ("game heap(n)\n  move end", "1:13", "expected `:`"),
    ("game heap(n):\nmove end", "2:1", "indent it"),
    ("game heap(n):\n  mvoe end", "2:3", "did you mean `move`?"),
    ("game heap(n):\n\tmove end\n    let x = 1", "3:5", "tabs and spaces"),
    ("game a(n, n): move end", "1:11", "two arguments"),
    ("game a(n): move end\ngame a(n): move end", "2:6", "is taken"),
    ("move heap(k) for k in range(1, n)", "1:23", "write `a..<b`"),
    ("move end if n > 1 && n < 5", "1:19", "write `and`"),
    ("move end if n = 1", "1:15", "write `==`"),
    ("move heap(0) if n > 1 else end", "1:23", "`if C then A else B`"),
    ("move heap（n - 1）", "1:10", "write the ASCII `(`"),
    ("move heap(n - 2k) for k in 1..2", "1:15", "a product needs `*`"),
    ("move heap(n * 0.5)", "1:15", "no fractions"),
    ("move heap(n - 1\nmove end", "1:10", "is not closed"),
    ("move end if n == 'ab'", "1:18", "one character"),
    ("play misère\nwins if n == 1", "2:1", "belongs to normal play"),
    ("play misere\nloses if n == 1", "2:1", "`loses if` belongs to normal play"),
    ("draw n == 1", "1:6", "expected `if`"),
    ("draw if n == 1\nmove heap(1) + heap(n - 2)", "2:6", "it is for a lone one"),
    ("given n\nmove end", "1:7", "compare it"),
    ("game heap(n):\n  move end\ngiven n > 1", "3:7", "indent the line under it"),
    ("play loop\nmove end", "1:6", "loopy and score"),
];

fn error(text: &str) -> String {
    let read = Program::read(Source::body("f", text), &Default::default(), &Budget::default());
    read.unwrap_err().to_string()
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, place, cause) in ERRORS {
        let error = error(text);
        assert!(error.starts_with(&format!("f:{place}: ")), "{text}\n{error}");
        assert!(error.contains(cause) && error.contains('^'), "{text}\n{error}");
    }
}

#[test]
fn the_words_that_start_lines_are_free_as_names() {
    let text = "param draw = 1\ndef loses(given) = given\ngame given(loses):\n  let given = draw\n  \
                move given(loses -\n    given) if loses(\n    given) >\n    draw if true";
    Program::read(Source::file("f", text), &Default::default(), &Budget::default()).unwrap();
}

#[test]
fn a_long_file_is_refused() {
    assert!(error(&"#".repeat(MAX_BYTES + 1)).contains("1 MiB"));
}

#[test]
fn many_open_products_are_checked_in_few_rounds() {
    let text: String = (0..20_000).map(|k| format!("def f{k}(a, b) = a * b\n")).collect();
    let budget = Budget::default().allowing(1 << 26);
    Program::read(Source::file("f", text), &Default::default(), &budget).unwrap();
}
