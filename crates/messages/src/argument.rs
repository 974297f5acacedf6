//! Conversions from Rust values to Fluent variables.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use shakmaty::{Color, File, Rank, Role, Square};

use crate::message::{Argument, Conjunction, Message};

/// A value that can be passed to a message. `#[derive(Localize)]` implements it.
pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

/// Items that are rendered as "a, b and c" or "a, b or c". A slice or `Vec` is rendered as [`List::and`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct List(Conjunction, Vec<Argument>);

impl List {
    pub fn and(items: impl IntoIterator<Item: ToArgument>) -> List {
        List(Conjunction::And, items.into_iter().map(|item| item.to_argument()).collect())
    }

    pub fn or(items: impl IntoIterator<Item: ToArgument>) -> List {
        List(Conjunction::Or, List::and(items).1)
    }
}

/// A value that a catalogue selects on, such as `[knight]`.
fn create_selector(key: &'static str) -> Argument {
    Argument::Text(Cow::Borrowed(key))
}

macro_rules! implement_to_argument {
    ($($($type:ty),+ => |$value:ident| $argument:expr;)+) => {
        $($(impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        })+)+
    };
}

implement_to_argument! {
    Argument => |argument| argument.clone();
    Message => |message| Argument::Message(message.clone());
    List => |list| Argument::List(list.0, list.1.clone());
    str, String, Cow<'_, str>, char, Square, File, Rank => |value| Argument::Text(Cow::Owned(value.to_string()));
    u8, u16, u32, i8, i16, i32 => |number| Argument::Number(i64::from(*number));
    i64 => |number| Argument::Number(*number);
    u64, usize => |number| Argument::Number(i64::try_from(*number).unwrap_or(i64::MAX));
    bool => |flag| create_selector(if *flag { "true" } else { "false" });
    Color => |color| create_selector(color.fold_wb("white", "black"));
    Role => |role| create_selector(match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    });
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl<T: ToArgument + ?Sized> ToArgument for Box<T> {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

/// `None` is the selector `[none]`.
impl<T: ToArgument> ToArgument for Option<T> {
    fn to_argument(&self) -> Argument {
        self.as_ref().map_or(create_selector("none"), T::to_argument)
    }
}

impl<T: ToArgument> ToArgument for [T] {
    fn to_argument(&self) -> Argument {
        Argument::List(Conjunction::And, self.iter().map(T::to_argument).collect())
    }
}

impl<T: ToArgument> ToArgument for Vec<T> {
    fn to_argument(&self) -> Argument {
        self.as_slice().to_argument()
    }
}
