//! Typed messages, rendered through the Fluent catalogues in `www/locales/`.
//!
//! Library code returns a value, and only the page or the CLI turns it into text. The macros fail to compile if the
//! English catalogue lacks the id, or uses a variable that is not supplied.
//!
//! ```
//! use tabiya_messages::{List, Localize, text};
//!
//! #[derive(Localize)]
//! #[localize(prefix = "count")]
//! enum Count {
//!     Moves { count: usize },
//! }
//!
//! assert_eq!(Count::Moves { count: 1 }.to_string(), "1 move");
//! assert_eq!(text!("sentence", clause = List::or(["a", "b", "c"])), "A, b or c.");
//! ```
//!
//! ```compile_fail
//! tabiya_messages::message!("no-such-id");
//! ```
//!
//! ```compile_fail
//! tabiya_messages::message!("count-moves");
//! ```

mod argument;
mod catalogue;
mod functions;
mod message;

pub use argument::{List, ToArgument};
pub use catalogue::{CatalogueError, add_catalogue, add_embedded_catalogues, has_message};
pub use message::{Argument, Conjunction, Localize, Message};
pub use tabiya_messages_macros::{Localize, message};

/// Renders a message at once. Takes the same arguments as [`message!`].
#[macro_export]
macro_rules! text {
    ($($arguments:tt)*) => {
        $crate::message!($($arguments)*).render()
    };
}
