use std::sync::{Arc, Mutex};

use grundy_core::Budget;
use grundy_input::{GraphFile, Notes, TextReader};

use super::{load, show};

/// The graph with its colours' initials and a `!` for each note, or the fault.
fn outcome(text: &str, format: Option<&str>) -> String {
    let marks = Arc::new(Mutex::new(String::new()));
    let sink = marks.clone();
    let notes = Notes::to(move |_| sink.lock().unwrap().push('!'));
    let (reader, format) =
        (TextReader::new("g", text.as_bytes()), format.map(|it| it.parse().unwrap()));
    match GraphFile::read_coloured(reader, format, None, &notes, &Budget::default()) {
        Ok(graph) => {
            let initials = graph.colours.iter().map(|colour| format!("{colour:?}").remove(0));
            format!("{} | {}{}", show(&graph), String::from_iter(initials), marks.lock().unwrap())
        }
        Err(error) => error.to_string(),
    }
}

/// A fault need only start as given.
fn check(format: Option<&str>, cases: &[(&str, &str)]) {
    let outcomes = cases.iter().map(|&(text, wanted)| (text, wanted, outcome(text, format)));
    let is_right = |wanted: &str, found: &str| {
        found == wanted || wanted.starts_with("g:") && found.starts_with(wanted)
    };
    let wrong: Vec<_> = outcomes.filter(|(_, wanted, found)| !is_right(wanted, found)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_picture_is_the_same_however_it_is_saved() {
    let texts = [
        "a b blue\nb c red\n",
        "a b B\nb c r",
        "a\tb\tLeft\nb\tc\tRIGHT\n",
        "\u{FEFF}a,b,blue\r\nb,c,red\r\n",
        "a，b，蓝\nb，c，红色\n",
        "\"a\",\"b\",\"blue\"\n\"b\", \"c\", \"red\"\n",
        "a;b;l;\nb;c;r; # top\n",
        "a b\tblue\nb c\tred\n",
        "a,b blue\nb,c red\n",
        "a -> b blue\nb -> c, red\n",
        "a -> b b\nb -> c r\n",
        "a b {'weight': 2, 'color': 'blue'}\nb c {'color': 'r'}\n",
        "from to color\na b blue\nb c red\n",
        "from to weight color\na b 1 blue\nb c 2 red\n",
        "colour from to\nblue a b\nred b c\n",
        "u v color\na b blue\nb c red\n",
        "x,y,Colour\na,b,blue\nb,c,red\n",
        "from,to\na,b,blue\nb,c,red\n",
        "\u{FEFF}Color,Source,Target\r\n\"Blue\",a,b\r\n#FF0000,b,c\r\n",
        "起点，终点，颜色\na，b，蓝色\nb，c，红\n",
        "from\tto\tweight\tcolour\na\tb\t1\tblue\nb\tc\t2\tred\n",
    ];
    check(None, &texts.map(|text| (text, "a,b,c | a>b,b>c | BR")));
}

#[test]
fn layouts() {
    check(
        None,
        &[
            ("a -- b blue\nb -> c red\nc -- d -- a g\n", "a,b,c,d | b>c,a-b,c-d,d-a | RBGG"),
            ("3 2\n1 2 blue\n2 3 red\n", "1,2,3 | 1>2,2>3 | BR!"),
            ("3\n1 2 blue\n2 3 red\n", "1,2,3 | 1>2,2>3 | BR"),
            ("3\n0 1 b\n1 2 g\n", "0,1,2 | 0>1,1>2 | BG"),
            ("New York,Boston,red\n", "New York,Boston | New York>Boston | R"),
            ("a b green\nb c g\n", "a,b,c | a>b,b>c | "),
            ("a -- b green\nb -- c green\n", "a,b,c | a-b,b-c | "),
            ("# Undirected graph\n# Nodes: 2 Edges: 1\n1 2 red\n", "1,2 | 1-2 | R"),
            ("p edge 2 1\ne 1 2 blue\n", "1,2 | 1-2 | B"),
            (
                "graph [ node [ id 0 color \"x\" ] edge [ source 0 target 0 color \"red\" ] ]",
                "0 | 0-0 | R",
            ),
        ],
    );
    check(
        Some("csv"),
        &[
            ("x,y,color\na,b,blue\n", "a,b | a>b | B!"),
            ("x,y,red\n1,2,blue\n", "x,y,1,2 | x>y,1>2 | RB"),
        ],
    );
    check(Some("edges"), &[("a c b\nb\nc\n", "a,c,b | a>c | B"), ("a b red 3\n", "a,b | a>b | R")]);
}

#[test]
fn a_coloured_row_is_no_header() {
    check(
        None,
        &[
            ("3 2 blue\n1 2 red\n2 3 red\n", "3,2,1 | 3>2,1>2,2>3 | BRR"),
            ("ground 1 blue\n1 2 red\n", "ground,1,2 | ground>1,1>2 | BR"),
            ("tail,head,red\nhead,ear,blue\n", "tail,head,ear | tail>head,head>ear | RB"),
            ("a tail b\ntail head r\n", "a,tail,head | a>tail,tail>head | BR"),
        ],
    );
}

#[test]
fn dot() {
    check(
        None,
        &[
            ("graph { a -- b [color=Blue]; b -- c [color=\"#FF0000\"] }", "a,b,c | a-b,b-c | BR"),
            ("graph { node [color=red]; a -- b; b -- c [color=blue] }", "a,b,c | a-b,b-c | GB!"),
            (
                "graph { edge [color=red] subgraph s { a -- a edge [color=blue] { a -- a } } a -- a subgraph s { a -- a } }",
                "a | a-a,a-a,a-a,a-a | RBRB",
            ),
            ("strict graph { a -- b [color=red]; b -- a }", "a,b | a-b | R"),
            ("strict graph { a -- b\nb -- a [color=red]\n}", "g:2: an edge is repeated"),
            ("graph {\na -- b [color=black]\n\nb -- c [color=red]\n}", "g:2: `black` is no known"),
        ],
    );
}

#[test]
fn faults_and_doubts() {
    check(
        None,
        &[
            ("a b blue\nb c bleu\n", "g:2: `bleu` is no known colour"),
            ("a b 3\nb c red\n", "g:1: `3` is no known colour"),
            ("a b blue\nb c\n", "g:2: an edge has no colour"),
            ("ground 1\n1 2 red\n", "g:1: an edge has no colour"),
            ("a -- b r\nb -- c\n", "g:2: an edge has no colour"),
            ("3\n1 2 blue\n\n2 3\n", "g:4: an edge has no colour"),
            ("from,to,color\na,b,\nb,c,red\n", "g:2: an edge has no colour"),
            ("a b blue; b c red\n", "g:1: this has several coloured edges"),
            ("a c b\nb\nc\n", "g:1: this could be"),
            ("from,to,label\na,b,blue\n", "a,b | a>b | !"),
            ("2\n1 2 5 blue\n", "1,2 | 1>2 | !"),
            ("0 -- 1 b\n0 -- 2 r\n", "0,1,2 | 0-1,0-2 | BR!"),
        ],
    );
}

#[test]
fn a_graph_with_no_blue_or_red_edge_is_read_as_any_other() {
    for text in [
        "a c b\nb c\nc\n",
        "a: c b\nc: a r\n",
        "a b\nb r\nred blue\n",
        "Hall -> Room B\nRoom B -> Exit\n",
        "Hall,Room B\nHall,Room C\n",
        "a -> \"Big Red\"\n",
        "3\n1 2 7\n2 3 9\n",
        "1 2 7\n2 3 9\n",
        "from to r\n1 2 0.5\n",
        "from,to,r\n1,2,0.5\n",
        "from,to,color\na,b,black\nb,c,green\n",
        "a b {'color': 'black'}\nb c {}\n",
        "graph { a -- b [color=orange]; b -- c [color=]; c [color=red] }",
    ] {
        let wanted = load(text.as_bytes(), None, None)
            .map_or_else(|error| error.to_string(), |(graph, _)| format!("{} | ", show(&graph)));
        assert_eq!(outcome(text, None).trim_end_matches('!'), wanted, "{text:?}");
    }
}

#[test]
fn colours_are_read_only_on_request() {
    for text in ["graph { a -- b [color=red] }", "from,to,color\na,b,red\n", "2\n1 2 red\n"] {
        assert!(load(text.as_bytes(), None, None).unwrap().0.colours.is_empty());
    }
}
