//! Identifies a game independently of its source, its formatting and its annotations.

use tabiya_chess::{Tree, pgn::Game};

/// The date, the time and a checksum of the moves. Ids therefore sort in the order of play.
pub fn compute_moves_id(game: &Game) -> String {
    let get_digits = |tag_names: [&str; 2], width: usize| {
        let value = tag_names.into_iter().find_map(|name| game.tags.known(name)).unwrap_or_default();
        format!("{:0<width$.width$}", value.replace(|c: char| !c.is_ascii_digit(), ""))
    };
    let (start, moves) = game.tree.history(game.tree.end_of(Tree::ROOT));
    let moves: String = moves.into_iter().map(|m| start.uci(m)).collect();
    let checksum = crc32fast::hash((start.fen() + &moves).as_bytes());
    format!("{}{}-{checksum:08x}", get_digits(["UTCDate", "Date"], 8), get_digits(["UTCTime", "Time"], 6))
}

/// Extends [`compute_moves_id`] with a checksum of the players and the round, since different games can have the same
/// date and moves.
pub fn compute_game_id(game: &Game) -> String {
    let normalize_tag = |name: &str| {
        let value = game.tags.known(name).unwrap_or_default().to_lowercase();
        value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let checksum = crc32fast::hash(["White", "Black", "Round"].map(normalize_tag).join("\n").as_bytes());
    format!("{}-{checksum:08x}", compute_moves_id(game))
}
