//! The shipped modules. The first seven follow Berberyan's "Development of a Modular Tool for Regulating and Analyzing
//! Activities in Chess" (2016), and use its names.

mod assessment;
mod board;
mod communication;
mod engine;
mod files;
mod game;
mod lessons;
mod matches;
mod review;
mod search;
mod session;

use crate::module::Module;

pub(crate) static SHIPPED_MODULES: [&Module; 14] = [
    &session::SESSION,
    &communication::COMMUNICATION,
    &board::PIECE,
    &board::BOARD,
    &board::MOVE,
    &game::GAME,
    &game::LOGGING,
    &search::PATTERNS,
    &search::SEARCH,
    &review::REVIEW,
    &lessons::LESSONS,
    &assessment::ASSESSMENT,
    &matches::MATCHES,
    &files::FILES,
];
