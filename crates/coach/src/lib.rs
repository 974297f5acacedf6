//! Explains moves, reviews games and diagnoses a player's errors. Every claim is derived from a replayed line, never
//! from an evaluation alone.
//!
//! ```
//! use tabiya_chess::{Tree, fen, movetext};
//! use tabiya_coach::explanation::{PrincipalVariation, explain_move};
//! use tabiya_engines::Score;
//!
//! let position = fen::read("2r3k1/5ppp/2n5/3N4/8/8/5PPP/6K1 b")?;
//! let parse_variation = |moves, centipawns| {
//!     let tree = movetext::read(position.clone(), moves).unwrap();
//!     PrincipalVariation { moves: tree.history(tree.end_of(Tree::ROOT)).1, score: Score::Cp(centipawns) }
//! };
//! let played = parse_variation("Na5 Ne7+ Kf8 Nxc8 Ke8", 0);
//! let best = parse_variation("Kf8 h3", 550);
//! let reason = explain_move(tabiya_patterns::Library::shipped(), &position, &played, &best).unwrap();
//! assert_eq!((reason.motif, reason.material), (Some("fork"), Some(5)));
//! assert!(reason.cause.to_string().starts_with("Your knight was guarding e7."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
pub mod diagnosis;
pub mod explanation;
pub mod import;
pub mod job;
pub mod review;
