//! Searches behind one API, a mate prover, a planner, and a model of human play.
//!
//! ```
//! use tabiya_search::{Problem, by_name};
//!
//! let position = tabiya_chess::fen::read("2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w")?;
//! for name in ["alpha-beta", "planner"] {
//!     let outcome = by_name(name).unwrap().run(&Problem::new(&position, 2_000));
//!     assert_eq!(position.san(outcome.line[0]), "Ne7+");
//! }
//! # Ok::<(), tabiya_chess::fen::FenError>(())
//! ```

mod alpha_beta;
pub mod evaluation;
pub mod exchange;
mod frontier;
pub mod human;
pub mod mate;
pub mod planner;
mod problem;
pub mod suite;
pub mod weights;

pub use alpha_beta::AlphaBeta;
pub use frontier::Frontier;
pub use planner::Planner;
pub use problem::{EvaluationFunction, MoveGenerator, Outcome, Problem, Search, WON, forcing_moves, moves_to_win};

/// The searches that need nothing but a problem.
pub const NAMES: [&str; 6] = ["planner", "alpha-beta", "best-first", "beam", "breadth-first", "mate-prover"];

pub fn by_name(name: &str) -> Option<Box<dyn Search>> {
    Some(match name {
        "planner" => Box::new(Planner::default()),
        "alpha-beta" => Box::new(AlphaBeta),
        "best-first" => Box::new(Frontier::BestFirst),
        "beam" => Box::new(Frontier::Beam(16)),
        "breadth-first" => Box::new(Frontier::BreadthFirst),
        "mate-prover" => Box::new(problem::MateProver),
        _ => return None,
    })
}
