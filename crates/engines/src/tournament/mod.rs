//! Matches and tournaments. The caller supplies an engine launcher and stores the games.

mod adjudication;
mod ending;
mod error;
mod game;
mod limit;
mod opening;
mod participant;
mod plan;
mod result;
mod runner;
mod scheduler;
mod standings;
pub mod statistics;
mod time_limit;

pub use adjudication::Adjudication;
pub use error::{ParticipantError, TournamentError};
pub use limit::{InvalidSearchLimit, SearchLimit};
pub use opening::{Opening, OpeningError, append_openings};
pub use participant::Participant;
pub use plan::{Pairing, TournamentPlan, TournamentPlanError};
pub use result::{TournamentGameResult, TournamentResults};
pub use runner::Tournament;
pub use standings::{Standings, StandingsRow};
pub use statistics::{InvalidSprtBounds, Sprt};
pub use time_limit::Tolerances;
