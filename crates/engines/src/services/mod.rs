//! Web services that look a position up. A new one is a file here and an entry in [`LOOKUP_SERVICES`].

mod chessdb;
mod interface;
mod lichess_cloud;
mod lichess_tablebase;
mod stockfish_online;

pub use interface::{LookupService, ServiceDescription};

pub static LOOKUP_SERVICES: [&dyn LookupService; 4] = [
    &lichess_cloud::LichessCloud,
    &lichess_tablebase::LichessTablebase,
    &chessdb::ChessDb,
    &stockfish_online::StockfishOnline,
];
