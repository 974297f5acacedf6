//! The Universal Chess Interface.

use std::{collections::BTreeMap, mem};

use tabiya_chess::{Move, Position, create_excerpt, prelude::*};

use super::{
    interface::{EngineProtocol, Preparation, ProtocolEvent},
    tokens::{get_tokens_after, parse_value},
};
use crate::{
    analysis::Line,
    error::EngineError,
    options::{EngineIdentity, EngineOption, OptionKind},
    request::{Limit, Request},
    score::Score,
};

const MAX_OPTION_COUNT: usize = 500;

#[derive(Default)]
pub struct UciProtocol {
    identity: EngineIdentity,
    /// The option values that have been sent, by name.
    sent_options: BTreeMap<String, String>,
    is_handshake_complete: bool,
    has_sent_ready_check: bool,
    /// No search has run since the last `ucinewgame`.
    is_new_game: bool,
}

impl EngineProtocol for UciProtocol {
    fn format_handshake(&self) -> Vec<String> {
        vec!["uci".to_owned()]
    }

    fn format_ready_check(&mut self) -> String {
        self.has_sent_ready_check = true;
        "isready".to_owned()
    }

    fn format_new_game(&mut self) -> Vec<String> {
        self.is_new_game = true;
        vec!["ucinewgame".to_owned()]
    }

    fn prepare_search(&mut self, request: &Request, options: &[(String, String)]) -> Result<Preparation, EngineError> {
        let is_chess960 = request.start().is_chess960();
        if is_chess960 && self.identity.find_option("UCI_Chess960").is_none() {
            return Err(EngineError::Chess960Unsupported);
        }
        let managed_options =
            [("MultiPV".to_owned(), request.lines.to_string()), ("UCI_Chess960".to_owned(), is_chess960.to_string())];
        let mut commands = Vec::new();
        for option in &self.identity.options {
            let value = (managed_options.iter().chain(&request.options).chain(options))
                .find(|(name, _)| name.eq_ignore_ascii_case(&option.name))
                .and_then(|(_, value)| option.coerce_value(value))
                .unwrap_or_else(|| option.default.clone());
            if *self.sent_options.get(&option.name).unwrap_or(&option.default) != value {
                let text = if value.is_empty() { "<empty>" } else { &value };
                commands.push(format!("setoption name {} value {text}", option.name));
                self.sent_options.insert(option.name.clone(), value);
            }
        }
        if request.fresh && !self.is_new_game {
            commands.extend(self.format_new_game());
        }
        // Many engines load their data on the first `isready`, which must not count as search time.
        let awaits_ready = !commands.is_empty() || !self.has_sent_ready_check;
        if awaits_ready {
            commands.push(self.format_ready_check());
        }
        Ok(Preparation { commands, awaits_ready })
    }

    fn format_search(&mut self, request: &Request) -> Vec<String> {
        self.is_new_game = false;
        let format_moves = |keyword: &str, moves: &[Move]| {
            let text: String = moves.iter().map(|m| format!(" {}", request.start().uci(*m))).collect();
            if text.is_empty() { text } else { format!(" {keyword}{text}") }
        };
        let limit = match request.limit {
            Limit::Infinite => "infinite".to_owned(),
            Limit::Depth(depth) => format!("depth {}", depth.max(1)),
            Limit::Nodes(nodes) => format!("nodes {}", nodes.max(1)),
            Limit::Millis(time_ms) => format!("movetime {}", time_ms.max(1)),
            Limit::Clock { white, black, increment } => {
                format!("wtime {} btime {} winc {increment} binc {increment}", white.max(1), black.max(1))
            }
        };
        vec![
            format!("position fen {}{}", request.start().fen(), format_moves("moves", request.moves())),
            format!("go {limit}{}", format_moves("searchmoves", &request.only)),
        ]
    }

    fn format_stop(&mut self) -> Vec<String> {
        vec!["stop".to_owned()]
    }

    fn invalidate_position(&mut self) {
        self.is_new_game = false;
    }

    fn parse_line(&mut self, line: &str, position: Option<&Position>) -> ProtocolEvent {
        let tokens: Vec<&str> = line.split_whitespace().collect();
        match tokens.as_slice() {
            ["readyok"] => ProtocolEvent::Ready,
            ["bestmove"] | ["bestmove", "(none)" | "0000" | "none" | "NULL", ..] => ProtocolEvent::BestMove(None),
            ["bestmove", "resign", ..] => ProtocolEvent::Resigned,
            ["bestmove", text, ..] => ProtocolEvent::BestMove(Some((*text).to_owned())),
            ["info", fields @ ..] => position.map_or(ProtocolEvent::Ignored, |position| parse_info(fields, position)),
            ["uciok"] if !mem::replace(&mut self.is_handshake_complete, true) => {
                ProtocolEvent::HandshakeCompleted(Vec::new())
            }
            _ if self.is_handshake_complete => ProtocolEvent::Ignored,
            ["id", "name", name @ ..] => {
                self.identity.name = create_excerpt(&name.join(" "));
                ProtocolEvent::Ignored
            }
            ["id", "build", checksum] => {
                self.identity.build = u32::from_str_radix(checksum, 16).ok();
                ProtocolEvent::Ignored
            }
            ["option", "name", fields @ ..] if self.identity.options.len() < MAX_OPTION_COUNT => {
                self.identity.options.extend(parse_option(fields));
                ProtocolEvent::Ignored
            }
            // The reply of an XBoard engine to `uci`.
            ["Error" | "Illegal", .., "uci"] => ProtocolEvent::Error(EngineError::NotUci),
            _ => ProtocolEvent::Ignored,
        }
    }

    fn get_identity(&self) -> &EngineIdentity {
        &self.identity
    }
}

fn parse_info(fields: &[&str], position: &Position) -> ProtocolEvent {
    let fields = fields.split(|field| *field == "string").next().unwrap_or_default();
    let depth = parse_value(fields, "depth").unwrap_or(0);
    let nodes = parse_value(fields, "nodes").unwrap_or(0);
    let is_bound = fields.contains(&"lowerbound") || fields.contains(&"upperbound");
    let score = parse_value(fields, "cp").map(Score::Cp).or(parse_value(fields, "mate").map(Score::Mate));
    let moves = get_tokens_after(fields, "pv").iter().copied();
    let exact_score = score.filter(|_| !is_bound).map(|score| score.for_side(position.turn()));
    match exact_score.and_then(|score| Line::parse(position, score, depth, moves)) {
        Some(line) => ProtocolEvent::Line {
            rank: parse_value(fields, "multipv").unwrap_or(1).max(1),
            line: Line { nodes, ..line },
        },
        None if depth > 0 || nodes > 0 => ProtocolEvent::Progress { depth, nodes },
        None => ProtocolEvent::Ignored,
    }
}

fn parse_option(fields: &[&str]) -> Option<EngineOption> {
    let (name, definition) = fields.split_at(fields.iter().rposition(|field| *field == "type")?);
    let mut sections = definition.split(|field| *field == "var");
    let default = get_tokens_after(sections.next()?, "default").join(" ");
    let (kind, default) = match *definition.get(1)? {
        "check" => (OptionKind::Check, default),
        "spin" => (
            OptionKind::Spin { min: parse_value(definition, "min")?, max: parse_value(definition, "max")? },
            parse_value(definition, "default")?,
        ),
        "combo" => (OptionKind::Combo(sections.map(|choice| choice.join(" ")).collect()), default),
        "string" => (OptionKind::Text, default.replace("<empty>", "")),
        _ => return None,
    };
    Some(EngineOption { name: name.join(" "), default, kind })
}
