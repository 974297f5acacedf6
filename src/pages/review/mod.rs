//! The learner's own games: their import, their diagnosis, and each one's review.

mod collection_import;
mod diagnosis;
mod game_list;
mod import_state;
mod site_import;
mod walkthrough;

pub use game_list::ReviewListPage;
pub use walkthrough::WalkthroughPage;
