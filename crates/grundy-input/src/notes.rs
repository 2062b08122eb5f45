use std::sync::Arc;

/// Something that a person should know beside the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// How an input that could be read in two ways was read.
    Reading(String),
    /// Something in a rule file that is allowed, but is likely a slip.
    Warning(String),
    /// Which method ran, and what it met on the way.
    Detail(String),
}

/// Where notes go. By default they are dropped.
#[derive(Clone, Default)]
pub struct Notes(Option<Arc<dyn Fn(Note) + Send + Sync>>);

impl Notes {
    /// Sends each note to `receive`.
    pub fn to(receive: impl Fn(Note) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(receive)))
    }

    /// Sends a note.
    pub fn send(&self, note: Note) {
        if let Some(receive) = &self.0 {
            receive(note);
        }
    }
}
