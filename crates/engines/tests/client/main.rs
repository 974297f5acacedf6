//! The engine client against scripted engines on a virtual clock.

mod analysis_policy;
mod match_policy;
mod random_output;
mod support;
mod uci;
mod xboard;
