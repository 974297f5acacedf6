//! The XBoard protocol, also known as CECP or WinBoard.

use std::{
    collections::BTreeMap,
    mem::{self, Discriminant},
};

use tabiya_chess::{Color, Move, Position, create_excerpt, notation, prelude::*};

use super::interface::{EngineProtocol, Preparation, ProtocolEvent};
use crate::{
    analysis::Line,
    error::EngineError,
    options::EngineIdentity,
    request::{Limit, Request},
    score::Score,
};

/// The features that affect the commands sent. All others are rejected.
const SUPPORTED_FEATURES: [&str; 9] =
    ["myname", "setboard", "usermove", "san", "ping", "analyze", "variants", "time", "done"];
/// An engine that rejects one of these commands can still search the right position.
const OPTIONAL_COMMANDS: [&str; 14] = [
    "xboard", "protover", "accepted", "rejected", "easy", "post", "time", "otim", "level", "st", "sd", "ping",
    "result", "?",
];
/// An engine that sends no `done` feature counts as started after this time.
const FEATURE_TIMEOUT_MS: u64 = 2_000;
/// The protocol has no node limit, so one is converted to time at this rate.
const NODES_PER_SECOND: u64 = 1_000_000;
/// The move time for an infinite search in an engine without an analysis mode.
const INFINITE_MOVE_TIME_MS: u64 = 30_000;
const DEPTH_MOVE_TIME_MS: u64 = 600_000;
/// Lifts a depth limit. `new` should do so, but Fairy-Max keeps it.
const UNLIMITED_DEPTH: u32 = 60;
/// Mate in N moves is scored as this value plus N.
const MATE_SCORE: i32 = 100_000;

/// The game on the engine's board.
struct LoadedGame {
    start: Position,
    moves: Vec<Move>,
    /// `level` is sent with `new`, so another kind of limit needs a new game.
    limit_kind: Discriminant<Limit>,
    has_searched: bool,
}

#[derive(Default)]
pub struct XBoardProtocol {
    identity: EngineIdentity,
    features: BTreeMap<&'static str, String>,
    game: Option<LoadedGame>,
    is_analysing: bool,
    has_depth_limit: bool,
    ping_count: u32,
}

impl XBoardProtocol {
    fn get_feature(&self, name: &str) -> Option<bool> {
        self.features.get(name).map(|value| value == "1")
    }

    fn format_move(&self, position: &Position, m: Move) -> String {
        let uses_san = self.get_feature("san") == Some(true) || (m.is_castle() && position.is_chess960());
        let text = if uses_san { position.san(m).replace(['+', '#'], "") } else { position.uci(m) };
        if self.get_feature("usermove") == Some(true) { format!("usermove {text}") } else { text }
    }

    fn format_start_position(&self, start: &Position) -> Vec<String> {
        let standard = Position::default();
        if *start == standard {
            return Vec::new();
        }
        if self.get_feature("setboard") == Some(true) {
            return vec![format!("setboard {}", start.fen())];
        }
        // `edit` keeps the side to move, so a move first passes the turn to Black.
        let mut commands = Vec::new();
        if start.turn().is_black() {
            commands.extend(standard.legal_moves().first().map(|m| self.format_move(&standard, *m)));
        }
        commands.extend(["edit", "#"].map(str::to_owned));
        for (color, terminator) in [(Color::White, "c"), (Color::Black, ".")] {
            let pieces = start.board().iter().filter(|(_, piece)| piece.color == color);
            commands.extend(pieces.map(|(square, piece)| format!("{}{square}", piece.role.upper_char())));
            commands.push(terminator.to_owned());
        }
        commands
    }

    fn format_game_setup(&self, request: &Request) -> Vec<String> {
        let mut commands = vec!["new".to_owned()];
        commands.extend(request.start().is_chess960().then(|| "variant fischerandom".to_owned()));
        commands.extend(["force", "easy", "post"].map(str::to_owned));
        commands.extend(self.format_start_position(request.start()));
        if let Limit::Clock { white, black, increment } = request.limit {
            let seconds = request.position().turn().fold_wb(white, black) / 1000;
            commands.push(format!("level 0 {}:{:02} {}", seconds / 60, seconds % 60, increment / 1000));
        }
        commands
    }

    /// Returns the number of plies of `request` that are on the engine's board, or `None` if it needs a new game.
    fn count_loaded_plies(&self, request: &Request) -> Option<usize> {
        let game = self.game.as_ref()?;
        let is_continuation = game.start.fen() == request.start().fen()
            && request.moves().starts_with(&game.moves)
            && game.limit_kind == mem::discriminant(&request.limit)
            && !(request.fresh && game.has_searched);
        is_continuation.then_some(game.moves.len())
    }

    fn format_limit(&self, request: &Request) -> Vec<String> {
        let mut commands = Vec::new();
        let remaining_ms = match request.limit {
            Limit::Infinite => INFINITE_MOVE_TIME_MS,
            Limit::Depth(_) => DEPTH_MOVE_TIME_MS,
            Limit::Nodes(nodes) => nodes.div_ceil(NODES_PER_SECOND).max(1).saturating_mul(1000),
            Limit::Millis(time_ms) => time_ms,
            Limit::Clock { white, black, .. } => request.position().turn().fold_wb(white, black),
        };
        if !matches!(request.limit, Limit::Clock { .. }) {
            commands.push(format!("st {}", remaining_ms.div_ceil(1000).max(1)));
        }
        if self.get_feature("time") != Some(false) {
            commands.push(format!("time {}", (remaining_ms / 10).max(1)));
            if let Limit::Clock { white, black, .. } = request.limit {
                commands.push(format!("otim {}", request.position().turn().fold_wb(black, white) / 10));
            }
        }
        if let Limit::Depth(depth) = request.limit {
            commands.push(format!("sd {depth}"));
        }
        commands
    }

    fn parse_features(&mut self, mut text: &str) -> ProtocolEvent {
        let mut replies = Vec::new();
        while let Some((key, rest)) = text.split_once('=') {
            let (value, rest) =
                rest.strip_prefix('"').map_or(rest.split_once(' '), |rest| rest.split_once('"')).unwrap_or((rest, ""));
            let key = create_excerpt(key.trim());
            let supported_key = SUPPORTED_FEATURES.into_iter().find(|supported| *supported == key);
            self.features.extend(supported_key.map(|key| (key, value.to_owned())));
            replies.push(format!("{} {key}", if supported_key.is_some() { "accepted" } else { "rejected" }));
            text = rest;
        }
        self.identity.name = self.features.get("myname").map(|name| create_excerpt(name)).unwrap_or_default();
        match self.get_feature("done") {
            Some(true) => ProtocolEvent::HandshakeCompleted(replies),
            Some(false) => ProtocolEvent::HandshakeExtended(replies),
            None => ProtocolEvent::HandshakeContinued(replies),
        }
    }

    /// The engine has played `text` on its own board.
    fn record_engine_move(&mut self, text: &str, position: Option<&Position>) -> ProtocolEvent {
        match (position.and_then(|position| notation::read(position, text).ok()), &mut self.game) {
            (Some(m), Some(game)) => game.moves.push(m),
            _ => self.game = None,
        }
        ProtocolEvent::BestMove(Some(text.to_owned()))
    }

    /// An engine in analysis mode has no game to end.
    fn record_game_end(&mut self, event: ProtocolEvent) -> ProtocolEvent {
        self.game = None;
        if self.is_analysing { ProtocolEvent::Ignored } else { event }
    }
}

impl EngineProtocol for XBoardProtocol {
    fn format_handshake(&self) -> Vec<String> {
        vec!["xboard".to_owned(), "protover 2".to_owned()]
    }

    fn get_implicit_handshake_ms(&self) -> Option<u64> {
        (self.get_feature("done") != Some(false)).then_some(FEATURE_TIMEOUT_MS)
    }

    fn get_time_resolution_ms(&self) -> u64 {
        1000
    }

    fn format_ready_check(&mut self) -> String {
        self.ping_count += 1;
        format!("ping {}", self.ping_count)
    }

    fn format_new_game(&mut self) -> Vec<String> {
        self.game = None;
        vec!["new".to_owned(), "force".to_owned()]
    }

    fn prepare_search(&mut self, request: &Request, _: &[(String, String)]) -> Result<Preparation, EngineError> {
        let supports_chess960 = self.features.get("variants").is_some_and(|list| list.contains("fischerandom"));
        if request.start().is_chess960() && !supports_chess960 {
            return Err(EngineError::Chess960Unsupported);
        }
        if !request.only.is_empty() {
            return Err(EngineError::SearchMovesUnsupported);
        }
        let loaded_plies = self.count_loaded_plies(request);
        let mut commands = match loaded_plies {
            Some(count) if count == request.moves().len() => return Ok(Preparation::default()),
            Some(_) => vec!["force".to_owned()],
            None => self.format_game_setup(request),
        };
        let mut position = request.start().clone();
        for (ply, m) in request.moves().iter().enumerate() {
            if ply >= loaded_plies.unwrap_or(0) {
                commands.push(self.format_move(&position, *m));
            }
            position.play_unchecked(*m);
        }
        self.game = Some(LoadedGame {
            start: request.start().clone(),
            moves: request.moves().to_vec(),
            limit_kind: mem::discriminant(&request.limit),
            has_searched: loaded_plies.is_some() && self.game.as_ref().is_some_and(|game| game.has_searched),
        });
        // The reply separates the output of earlier commands, such as a result claim, from that of the search.
        let awaits_ready = self.get_feature("ping") == Some(true);
        if awaits_ready {
            commands.push(self.format_ready_check());
        }
        Ok(Preparation { commands, awaits_ready })
    }

    fn format_search(&mut self, request: &Request) -> Vec<String> {
        // Without `ping`, the end of an analysis cannot be detected.
        self.is_analysing = request.limit == Limit::Infinite
            && self.get_feature("analyze") != Some(false)
            && self.get_feature("ping") == Some(true);
        let is_depth_limited = matches!(request.limit, Limit::Depth(_));
        let mut commands = Vec::new();
        if mem::replace(&mut self.has_depth_limit, is_depth_limited) && !is_depth_limited {
            commands.push(format!("sd {UNLIMITED_DEPTH}"));
        }
        if self.is_analysing {
            self.game = None;
            commands.push("analyze".to_owned());
            return commands;
        }
        if let Some(game) = &mut self.game {
            game.has_searched = true;
        }
        commands.extend(self.format_limit(request));
        commands.push("go".to_owned());
        commands
    }

    fn format_stop(&mut self) -> Vec<String> {
        if self.is_analysing { vec!["exit".to_owned(), self.format_ready_check()] } else { vec!["?".to_owned()] }
    }

    fn format_game_end(&mut self, result: &str, comment: &str) -> Vec<String> {
        self.game = None;
        let comment: String = comment.chars().filter(|c| !c.is_control() && !"{}".contains(*c)).collect();
        vec![format!("result {result} {{{comment}}}")]
    }

    fn invalidate_position(&mut self) {
        self.game = None;
    }

    fn parse_line(&mut self, line: &str, position: Option<&Position>) -> ProtocolEvent {
        let tokens: Vec<&str> = line.split_whitespace().collect();
        let create_claim = |winner| ProtocolEvent::ResultClaimed { winner };
        match tokens.as_slice() {
            ["feature", ..] => self.parse_features(&line.trim_start()["feature".len()..]),
            ["pong", number] if number.parse() == Ok(self.ping_count) => {
                if mem::take(&mut self.is_analysing) {
                    ProtocolEvent::BestMove(None)
                } else {
                    ProtocolEvent::Ready
                }
            }
            ["move", text, ..] | [_, "...", text] if !self.is_analysing => self.record_engine_move(text, position),
            ["resign", ..] => self.record_game_end(ProtocolEvent::Resigned),
            ["1-0", ..] => self.record_game_end(create_claim(Some(Color::White))),
            ["0-1", ..] => self.record_game_end(create_claim(Some(Color::Black))),
            ["1/2-1/2", ..] => self.record_game_end(create_claim(None)),
            ["Illegal", "move" | "move:", .., text] => {
                parse_rejection(line, EngineError::MoveRejected { text: create_excerpt(text) })
            }
            ["Error" | "Error:", ..] | ["tellusererror", "Illegal", "position", ..] => {
                parse_rejection(line, EngineError::CommandRejected { line: create_excerpt(line) })
            }
            [depth, score, _time, nodes, moves @ ..] => position
                .and_then(|position| parse_thinking(position, depth, score, nodes, moves))
                .unwrap_or(ProtocolEvent::Ignored),
            _ => ProtocolEvent::Ignored,
        }
    }

    fn get_identity(&self) -> &EngineIdentity {
        &self.identity
    }
}

/// Returns `error`, unless `line` rejects an optional command. Old engines report any command as an illegal move.
fn parse_rejection(line: &str, error: EngineError) -> ProtocolEvent {
    let command = line.split_once(':').and_then(|(_, command)| command.split_whitespace().next());
    if command.is_some_and(|command| OPTIONAL_COMMANDS.contains(&command)) {
        ProtocolEvent::Ignored
    } else {
        ProtocolEvent::Error(error)
    }
}

fn parse_thinking(position: &Position, depth: &str, score: &str, nodes: &str, moves: &[&str]) -> Option<ProtocolEvent> {
    let depth = depth.trim_end_matches(['.', '&']).parse().ok()?;
    let nodes = nodes.parse().ok()?;
    let score = match score.parse::<i32>().ok()? {
        mate if mate.unsigned_abs() > MATE_SCORE.unsigned_abs() => Score::Mate(mate - mate.signum() * MATE_SCORE),
        centipawns => Score::Cp(centipawns),
    };
    let is_bound = moves.last().is_some_and(|token| token.ends_with(['!', '?']));
    let moves = moves.iter().copied().filter(|token| token.contains(char::is_alphabetic));
    Some(match Line::parse(position, score.for_side(position.turn()), depth, moves).filter(|_| !is_bound) {
        Some(line) => ProtocolEvent::Line { rank: 1, line: Line { nodes, ..line } },
        None => ProtocolEvent::Progress { depth, nodes },
    })
}
