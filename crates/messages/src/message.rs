//! A message id with its arguments.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Text that is not rendered yet. It can cross a worker boundary, but is never stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Message {
    pub(crate) id: Cow<'static, str>,
    pub(crate) arguments: Vec<(Cow<'static, str>, Argument)>,
}

/// The value of a Fluent variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Argument {
    Text(Cow<'static, str>),
    Number(i64),
    Message(Message),
    List(Conjunction, Vec<Argument>),
}

/// The word before the last item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Conjunction {
    And,
    Or,
}

/// A value that a user can read.
pub trait Localize {
    fn to_message(&self) -> Message;
}

impl Message {
    /// Creates a message whose `id` is only known at run time. Prefer `message!`, which checks the id.
    #[inline(never)]
    pub fn new(id: impl Into<Cow<'static, str>>) -> Message {
        Message { id: id.into(), arguments: Vec::new() }
    }

    /// Wraps `text` that no catalogue holds: an author's own words, or a diagnostic from a library.
    pub fn from_text(text: impl Into<String>) -> Message {
        Message::new("verbatim").with_argument("text", Argument::Text(Cow::Owned(text.into())))
    }

    /// Like [`Message::with_argument`], for a `name` that is only known at run time.
    #[must_use]
    pub fn with_dynamic_argument(mut self, name: String, value: Argument) -> Message {
        self.arguments.push((Cow::Owned(name), value));
        self
    }

    #[inline(never)]
    #[must_use]
    pub fn with_argument(mut self, name: &'static str, value: Argument) -> Message {
        self.arguments.push((Cow::Borrowed(name), value));
        self
    }
}

impl Localize for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: Localize + ?Sized> Localize for &T {
    fn to_message(&self) -> Message {
        (**self).to_message()
    }
}

impl<T: Localize + ?Sized> Localize for Box<T> {
    fn to_message(&self) -> Message {
        (**self).to_message()
    }
}
