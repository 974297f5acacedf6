//! A complete UCI engine, which plays the move with the largest immediate gain. Build it, and pass it to `tabiya match`.

use std::io;

use tabiya_chess::prelude::*;
use tabiya_engines::{
    EngineIdentity, SearchResult,
    uci_server::{ServerCommand, UciServer},
};
use tabiya_search::exchange;

fn main() -> io::Result<()> {
    let mut server = UciServer::new(EngineIdentity { name: "Greedy".to_owned(), ..EngineIdentity::default() });
    for line in io::stdin().lines() {
        let replies = match server.parse_command(&line?) {
            ServerCommand::Reply(replies) => replies,
            ServerCommand::CheckReady(_) => vec!["readyok".to_owned()],
            ServerCommand::Search(request) => {
                let position = request.position();
                let best_move = (position.legal_moves().into_iter())
                    .max_by_key(|m| (position.after(*m).is_checkmate(), exchange::gain(position, *m)));
                server.format_result(SearchResult::new(best_move, Vec::new()))
            }
            ServerCommand::Stop => Vec::new(),
            ServerCommand::Quit => break,
        };
        for reply in replies {
            println!("{reply}");
        }
    }
    Ok(())
}
