//! The ways in which a user gives a page a file: a button, a drop and a paste.

mod file_button;
mod file_drop;

pub use file_button::FileButton;
pub use file_drop::{listen_for_drop_and_paste, listen_for_files};
