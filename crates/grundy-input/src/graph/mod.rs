//! Graph files. `detect` tells the format, whose reader fills a `Builder`.

mod adjacency;
mod builder;
mod colour;
mod coloured_list;
mod columns;
mod counted;
mod detect;
mod dimacs;
mod dot;
mod edge_list;
mod foreign;
mod format;
mod gml;
mod graph6;
mod header;
mod names;
mod nauty;
mod pairs;
mod rows;
mod snap;
mod sparse6;
mod table;
mod tree;

use std::io::{Cursor, Read};
use std::path::Path;

use grundy_core::{Budget, Error, Hint, NodeNames, Result};

use crate::{Note, Notes, TextReader, plain};
use builder::Builder;
pub use colour::Colour;
use colour::Palette;
pub use format::GraphFormat;
pub use names::Names;

/// How many bytes are looked at, or converted, at a time.
const CHUNK: usize = 1 << 16;

/// What a graph file holds, in the file's order and with any repeats.
#[non_exhaustive]
pub struct GraphFile {
    /// The nodes.
    pub names: Names,
    /// The pairs `[from, to]`.
    pub arcs: Vec<[u32; 2]>,
    /// The pairs that the file marks as having no direction.
    pub edges: Vec<[u32; 2]>,
    /// A colour for each of `arcs` and then each of `edges`. It is empty unless
    /// [`read_coloured`](Self::read_coloured) found a blue or red one.
    pub colours: Vec<Colour>,
}

impl GraphFile {
    /// A graph with no links yet, whose `count` nodes are named by the numbers from `first` on.
    pub fn numbered(first: usize, count: usize, budget: &Budget) -> Result<Self> {
        let mut names = Names::new(0);
        names.add_numbers(first, count, budget)?;
        Ok(Self { names, arcs: Vec::new(), edges: Vec::new(), colours: Vec::new() })
    }

    /// Opens a graph file in the encoding given, or else in the one that a DOT file declares.
    pub fn open(
        path: &Path,
        encoding: Option<&str>,
        budget: &Budget,
    ) -> Result<TextReader<'static>> {
        if encoding.is_some() || path == "-" {
            return TextReader::open_as(path, encoding, budget);
        }
        let (name, mut head) = (path.display().to_string(), Vec::new());
        let failed = |cause| Error::io(&name, &cause);
        let mut source = budget.host().open(path).map_err(failed)?;
        source.by_ref().take(CHUNK as u64).read_to_end(&mut head).map_err(failed)?;
        let declared = dot::charset(&head);
        let reader = TextReader::new(name, Cursor::new(head).chain(source));
        match declared {
            Some(label) => reader.with_encoding(label),
            None => Ok(reader),
        }
    }

    /// Reads a graph in the format that its text shows.
    ///
    /// `header` says whether an edge list starts with `n m` or column titles; `None` decides by
    /// the rows, with a note where the other reading is plausible.
    pub fn read(
        reader: TextReader,
        header: Option<bool>,
        notes: &Notes,
        budget: &Budget,
    ) -> Result<Self> {
        Self::read_as(reader, None, header, notes, budget)
    }

    /// Reads a graph in `format`. Without one, a text that suits two formats is an error.
    pub fn read_as(
        reader: TextReader,
        format: Option<GraphFormat>,
        header: Option<bool>,
        notes: &Notes,
        budget: &Budget,
    ) -> Result<Self> {
        Self::read_with(reader, None, format, header, notes, budget)
    }

    /// Reads a graph as [`read_as`](Self::read_as) does, and the colours of its links.
    pub fn read_coloured(
        reader: TextReader,
        format: Option<GraphFormat>,
        header: Option<bool>,
        notes: &Notes,
        budget: &Budget,
    ) -> Result<Self> {
        Self::read_with(reader, Some(Palette::default()), format, header, notes, budget)
    }

    fn read_with(
        mut reader: TextReader,
        palette: Option<Palette>,
        format: Option<GraphFormat>,
        header: Option<bool>,
        notes: &Notes,
        budget: &Budget,
    ) -> Result<Self> {
        let text = reader.read_all(u32::MAX as usize, budget)?;
        let file = reader.name();
        if let Some(encoding) = reader.doubtful_encoding() {
            let setting = budget.spell(Hint::Encoding);
            notes.send(Note::Reading(format!(
                "{file} is read as {encoding}; {setting} names another"
            )));
        }
        let mut builder = Builder {
            names: Names::new(text.len()),
            arcs: vec![],
            edges: vec![],
            palette,
            may_omit_colours: false,
            file,
            line: 1,
            is_named: format.is_some(),
            header,
            notes,
            budget,
        };
        let result = read_text(text, format, &mut builder);
        // A look ahead that the budget cut short may have led to the wrong reading.
        budget.check().and(result).map_err(|error| error.at(builder.place()))?;
        if builder.names.count() == 0 {
            return Err(Error::input("the graph has no nodes").at(file));
        }
        if let Some([name, twin]) = builder.names.twins(budget).map_err(|error| error.at(file))? {
            notes.send(Note::Reading(format!(
                "{file}: `{name}` and `{twin}` are read as different nodes"
            )));
        }
        let Builder { names, arcs, edges, palette, may_omit_colours, .. } = builder;
        let colours = palette.unwrap_or_default().finish(may_omit_colours, file, notes)?;
        Ok(Self { names, arcs, edges, colours })
    }
}

fn read_text(mut text: String, named: Option<GraphFormat>, builder: &mut Builder) -> Result<()> {
    use GraphFormat::*;
    let format = named.or_else(|| detect::by_syntax(&text, builder));
    // These formats have their own syntax, in which a full-width mark is part of a name.
    if !matches!(format, Some(Dot | Gml | Csv)) && !text.is_ascii() {
        text = made_plain(&text, builder.budget)?;
    }
    let text = &*text;
    if coloured_list::read(text, format, builder)? {
        return Ok(());
    }
    match format.map_or_else(|| detect::by_rows(text, builder), Ok)? {
        Edges => edge_list::read(text, builder),
        Pairs => pairs::read(text, builder),
        Csv => table::read(text, builder),
        Snap => snap::read(text, builder),
        Tree => tree::read(text, builder),
        Adjacency => adjacency::read(text, builder),
        Counted => counted::read(text, None, builder),
        CountedFrom0 => counted::read(text, Some(0), builder),
        CountedFrom1 => counted::read(text, Some(1), builder),
        Dimacs => dimacs::read(text, builder),
        Gml => gml::read(text, builder),
        Dot => dot::read(text, builder),
        Graph6 => graph6::read(text, builder),
        Sparse6 => sparse6::read(text, builder),
    }
}

fn made_plain(mut rest: &str, budget: &Budget) -> Result<String> {
    budget.reserve(rest.len())?;
    let mut result = String::with_capacity(rest.len());
    while !rest.is_empty() {
        // `plain` looks at a character's neighbours, so a chunk ends with a line if it can.
        let end = rest.floor_char_boundary(CHUNK);
        let chunk;
        (chunk, rest) = rest.split_at(rest[..end].rfind('\n').map_or(end, |at| at + 1));
        budget.spend(4 * chunk.len())?;
        result.push_str(&plain(chunk));
    }
    Ok(result)
}
