//! Matches and tournaments between engines.

mod controller;
mod live;
mod setup;
mod setup_form;
mod standings;

pub use live::TournamentPage;
pub use setup::TournamentSetupPage;
