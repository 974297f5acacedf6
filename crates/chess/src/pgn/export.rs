//! Writes PGN export format, and EPD.

use super::game::Game;
use crate::{NodeId, Position, Tree, epd, epd_operation::parse_operations, movetext};

const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const WIDTH: usize = 79;

impl Game {
    pub fn result(&self) -> &str {
        self.tags.get("Result").filter(|result| ["1-0", "0-1", "1/2-1/2"].contains(result)).unwrap_or("*")
    }

    pub fn to_pgn(&self) -> String {
        let (mut tags, start) = (self.tags.clone(), self.tree.start());
        if start.fen() != Position::default().fen() {
            if start.is_chess960()
                && tags.known("Variant").is_none_or(|name| ["Standard", "From Position"].contains(&name))
            {
                tags.set("Variant", "Chess960");
            }
            tags.set("SetUp", 1);
            tags.set("FEN", start.fen());
        }
        let mut others: Vec<(&str, &str)> = tags.iter().collect();
        let roster = ROSTER.map(|(name, unknown)| {
            let place = others.iter().position(|(other, _)| other.eq_ignore_ascii_case(name));
            (name, place.map_or(unknown, |place| others.remove(place).1))
        });
        let mut pgn = String::new();
        for (name, value) in roster.into_iter().chain(others) {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
            pgn.extend(["[", name, " \"", &value, "\"]\n"]);
        }
        pgn.push('\n');
        let mut line_start = pgn.len();
        for word in movetext::write(&self.tree).split(' ').filter(|word| !word.is_empty()).chain([self.result()]) {
            // A line that began like this would be taken for an escape or a tag.
            let may_break = !word.starts_with(['%', '[']) || word.starts_with("[%");
            if pgn.len() > line_start && pgn.len() - line_start + 1 + word.len() > WIDTH && may_break {
                pgn.push('\n');
                line_start = pgn.len();
            } else if pgn.len() > line_start {
                pgn.push(' ');
            }
            pgn.push_str(word);
        }
        pgn + "\n"
    }

    /// The position at a node. The start of a game that was read from EPD has that record's operations.
    pub fn to_epd(&self, id: NodeId) -> String {
        let operations = self.tags.get(epd::TAG).filter(|_| id == Tree::ROOT).map(parse_operations);
        epd::Record { position: self.tree[id].position.clone(), operations: operations.unwrap_or_default() }.to_string()
    }
}
