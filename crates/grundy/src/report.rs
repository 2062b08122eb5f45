//! A result as plain data, for any front end to render.

use std::io::{self, BufWriter, IntoInnerError, Write};

use grundy_core::{Int, Label, Nat};
use grundy_partizan::Value;
use serde::{Serialize, Serializer};

/// The version of the JSON output.
const SCHEMA: usize = 1;

/// The named fields of a result, in order. It serialises as the JSON that the command prints.
#[derive(Default)]
pub struct Report<'a>(Vec<(&'a str, Field<'a>, bool)>);

/// A result that has a [`Report`].
pub trait ToReport {
    /// Its fields.
    fn report(&self) -> Report<'_>;
}

/// One value in a report.
#[non_exhaustive]
pub enum Field<'a> {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A small number, such as a place in a list.
    Index(usize),
    /// A number of any size, which JSON holds as a decimal string.
    Integer(Int),
    /// Text.
    Text(String),
    /// A partizan value, which JSON holds in CGSuite's notation.
    Form(Value),
    /// A list, whose entries are made as they are needed: they may be far larger than the result.
    List(Box<dyn Fn() -> Box<dyn Iterator<Item = Self> + 'a> + 'a>),
    /// Named fields.
    Record(Report<'a>),
}

impl<'a> Report<'a> {
    /// The report with one more field.
    #[must_use]
    pub fn with(mut self, name: &'a str, field: impl Into<Field<'a>>) -> Self {
        self.0.push((name, field.into(), true));
        self
    }

    /// The report with a field that JSON has only if it `is_listed`.
    #[must_use]
    pub fn with_if(mut self, is_listed: bool, name: &'a str, field: impl Into<Field<'a>>) -> Self {
        self.0.push((name, field.into(), is_listed));
        self
    }

    /// The report with the fields of another after its own.
    #[must_use]
    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The report after the version of its schema, as a front end hands it out.
    #[must_use]
    pub fn with_schema(self) -> Self {
        Self::default().with("schema", Field::Index(SCHEMA)).and(self)
    }

    /// Writes it as JSON on one line, with no line end.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        serde_json::to_writer(&mut out, self)?;
        out.into_inner().map(drop).map_err(IntoInnerError::into_error)
    }

    /// Every field, those that JSON leaves out included.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Field<'a>)> {
        self.0.iter().map(|(name, field, _)| (*name, field))
    }
}

impl<'a> Field<'a> {
    /// A list of whatever `entries` gives each time that it is called.
    pub fn list<I: Iterator<Item: Into<Self> + 'a> + 'a>(entries: impl Fn() -> I + 'a) -> Self {
        Self::List(Box::new(move || Box::new(entries().map(Into::into))))
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let listed = self.0.iter().filter(|(.., is_listed)| *is_listed);
        serializer.collect_map(listed.map(|(name, field, _)| (name, field)))
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Index(index) => index.serialize(serializer),
            // A label is written without converting a huge number a second time.
            Self::Integer(number) => serializer.collect_str(&Label::Number(number.clone())),
            Self::Text(text) => text.serialize(serializer),
            Self::Form(value) => serializer.collect_str(value),
            Self::List(entries) => serializer.collect_seq(entries()),
            Self::Record(report) => report.serialize(serializer),
        }
    }
}

macro_rules! fields_from {
    ($($from:ty => |$value:ident| $field:expr,)*) => {$(
        impl<'a> From<$from> for Field<'a> {
            fn from($value: $from) -> Self {
                $field
            }
        }
    )*};
}

fields_from! {
    bool => |truth| Self::Bool(truth),
    u64 => |number| Self::Integer(number.into()),
    usize => |number| Self::Integer(number.into()),
    &Nat => |number| Self::Integer(number.clone().into()),
    &Int => |number| Self::Integer(number.clone()),
    &Value => |value| Self::Form(value.clone()),
    &str => |text| Self::Text(text.into()),
    &String => |text| Self::Text(text.clone()),
    String => |text| Self::Text(text),
    &'a [String] => |texts| Self::list(|| texts.iter()),
    &'a [Nat] => |numbers| Self::list(|| numbers.iter()),
    Report<'a> => |report| Self::Record(report),
}

impl<'a, T: Into<Self>> From<Option<T>> for Field<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
