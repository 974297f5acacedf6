//! The lesson studio: a coach's drafts, and the editor for one.

mod board_tab;
mod checker;
mod controller;
mod draft_import;
mod draft_list;
mod form_fields;
mod lesson_tab;
mod page;
mod preview_tab;
mod step_form;
mod text_tab;

pub use draft_list::DraftListPage;
pub use page::StudioPage;
