//! Edge lists and CSV: a row is an arc, a path of arrows, or a lone node.

use grundy_core::{Error, NodeNames, Result};

use super::rows::{Gap, Rows};
use super::{Builder, header};

/// How many rows are looked at to tell a delimited file.
const SAMPLE: usize = 20;

pub(super) fn read(text: &str, forced: Option<bool>, builder: &mut Builder) -> Result<()> {
    let header = header::find(text, forced, builder)?;
    builder.numbered_nodes(header.nodes)?;
    let delimited = is_delimited(text);
    let mut rows = Rows::new(text);
    while rows.advance().inspect_err(|_| builder.line = rows.line)? {
        builder.line = rows.line;
        if rows.line <= header.last_line {
            continue;
        }
        if delimited && rows.has_gap(|gap| gap == Gap::Space) && !rows.is_numeric() {
            let row = rows.shown();
            if builder.graph.names.count() == 0 && forced != Some(false) {
                header::say(builder, &row, "a title", "no");
                continue;
            }
            return Err(Error::input(format!(
                "`{row}` could be one name or several; put a comma between names, or quotes around one"
            )));
        }
        match header.columns {
            Some(columns) if rows.cells.len() > 1 => read_columns(&rows, columns, builder)?,
            _ => read_row(&rows, builder)?,
        }
    }
    Ok(())
}

fn is_delimited(text: &str) -> bool {
    let mut rows = Rows::new(text);
    (0..SAMPLE)
        .any(|_| rows.advance().unwrap_or(false) && rows.has_gap(|gap| gap == Gap::Delimiter))
}

fn read_columns(rows: &Rows, columns: [usize; 2], builder: &mut Builder) -> Result<()> {
    let [from, to] = columns.map(|column| rows.cells.iter().find(|cell| cell.column == column));
    match (from, to) {
        (Some(from), Some(to)) if !to.text.is_empty() => {
            let pair = [builder.node(&from.text)?, builder.node(&to.text)?];
            builder.link(pair, true)
        }
        (Some(lone), _) => builder.node(&lone.text).map(drop),
        _ => Err(Error::input(format!("`{}` has nothing in the source column", rows.shown()))),
    }
}

fn read_row(rows: &Rows, builder: &mut Builder) -> Result<()> {
    let cells = || rows.cells.iter().filter(|cell| !cell.text.is_empty());
    let count = cells().count();
    if count > 2 && rows.has_gap(|gap| matches!(gap, Gap::Space | Gap::Delimiter)) {
        return Err(Error::input(format!(
            "`{}` has {count} fields, but an arc has two; name the columns `from` and `to` in a first row to skip the others",
            rows.shown()
        )));
    }
    let mut previous = None;
    for cell in cells() {
        let node = builder.node(&cell.text)?;
        if let Some(from) = previous.replace(node) {
            builder.link([from, node], cell.gap != Gap::Dashes)?;
        }
    }
    Ok(())
}
