//! The engine's side of UCI.
//!
//! A client's lines are parsed into requests and never forwarded, so no client can reach an engine's other commands.

use std::{mem, str::FromStr};

use tabiya_chess::{
    Color, Move, Position,
    fen::{self, Castling},
    notation,
    prelude::*,
    shakmaty::CastlingMode,
};

use crate::{
    analysis::{Line, SearchOutcome, SearchResult},
    options::{EngineIdentity, OptionKind},
    protocol::tokens::{get_tokens_after, parse_value},
    request::{Limit, Request},
    score::Score,
};

/// The options that cannot make an engine access a file, each with the maximum that a client may set.
const ALLOWED_OPTIONS: [(&str, i64); 9] = [
    ("Threads", 64),
    ("Hash", 4096),
    ("MultiPV", 256),
    ("Skill Level", i64::MAX),
    ("Move Overhead", i64::MAX),
    ("Contempt", i64::MAX),
    ("UCI_Elo", i64::MAX),
    ("UCI_LimitStrength", 1),
    ("UCI_Chess960", 1),
];

/// What the engine must do for one line of its client.
#[derive(Debug)]
pub enum ServerCommand {
    /// Send these lines, which may be none.
    Reply(Vec<String>),
    /// Send `readyok` once the engine is configured for requests like this one.
    CheckReady(Box<Request>),
    /// Search, and report through [`UciServer::format_lines`] and [`UciServer::format_result`].
    Search(Box<Request>),
    Stop,
    Quit,
}

pub struct UciServer {
    identity: EngineIdentity,
    options: Vec<(String, String)>,
    /// The position to search, or `None` after an invalid `position` command.
    game: Option<Request>,
    is_new_game: bool,
    search_count: u64,
    /// The side to move in the current search.
    turn: Color,
    /// Only lines that differ from these are sent.
    sent_lines: Vec<Line>,
}

impl UciServer {
    /// Options of `identity` that are not on the allow list are hidden.
    pub fn new(mut identity: EngineIdentity) -> UciServer {
        identity.options.retain_mut(|option| {
            let Some((_, allowed_max)) = ALLOWED_OPTIONS.iter().find(|(name, _)| *name == option.name) else {
                return false;
            };
            if let OptionKind::Spin { max, .. } = &mut option.kind {
                *max = (*allowed_max).min(*max);
            }
            matches!(option.kind, OptionKind::Spin { .. } | OptionKind::Check)
        });
        UciServer {
            identity,
            options: Vec::new(),
            game: Some(Request::from_initial_position(Limit::Infinite)),
            is_new_game: false,
            search_count: 0,
            turn: Color::White,
            sent_lines: Vec::new(),
        }
    }

    pub fn parse_command(&mut self, line: &str) -> ServerCommand {
        let tokens: Vec<&str> = line.split_whitespace().collect();
        let diagnostic = match tokens.as_slice() {
            ["uci"] => return ServerCommand::Reply(self.format_identity()),
            ["isready"] => {
                return ServerCommand::CheckReady(
                    self.configure_request(Request::from_initial_position(Limit::Infinite)),
                );
            }
            ["stop"] => return ServerCommand::Stop,
            ["quit"] => return ServerCommand::Quit,
            ["go", arguments @ ..] => return self.parse_go(arguments),
            [] => None,
            ["ucinewgame"] => {
                self.is_new_game = true;
                None
            }
            ["position", arguments @ ..] => {
                self.game = self.parse_position(arguments);
                self.game.is_none().then_some("that is not a legal position")
            }
            ["setoption", "name", arguments @ ..] => {
                self.set_option(arguments).is_none().then_some("that option cannot be set from here")
            }
            _ => Some("unknown command"),
        };
        ServerCommand::Reply(diagnostic.map(|text| format!("info string {text}")).into_iter().collect())
    }

    /// Returns an `info` line for each of `lines` that has changed since the last call.
    pub fn format_lines(&mut self, lines: Vec<Line>) -> Vec<String> {
        let changed = lines.iter().enumerate().filter(|(index, line)| self.sent_lines.get(*index) != Some(line));
        let output = changed.map(|(index, line)| self.format_info(index + 1, line)).collect();
        self.sent_lines = lines;
        output
    }

    pub fn format_result(&mut self, result: SearchResult) -> Vec<String> {
        let mut output = self.format_lines(result.lines);
        output.push(match result.outcome {
            SearchOutcome::Move(m) => format!("bestmove {}", self.format_move(m)),
            SearchOutcome::Resigned => "bestmove resign".to_owned(),
            SearchOutcome::NoLegalMove | SearchOutcome::ResultClaimed { .. } => "bestmove 0000".to_owned(),
        });
        output
    }

    fn format_info(&self, rank: usize, line: &Line) -> String {
        let score = match line.score.for_side(self.turn) {
            Score::Cp(centipawns) => format!("cp {centipawns}"),
            Score::Mate(move_count) => format!("mate {move_count}"),
        };
        let moves = line.moves.iter().map(|m| self.format_move(*m)).collect::<Vec<_>>().join(" ");
        format!("info depth {} multipv {rank} score {score} nodes {} pv {moves}", line.depth, line.nodes)
    }

    fn format_move(&self, m: Move) -> String {
        m.to_uci(CastlingMode::from_chess960(self.is_chess960())).to_string()
    }

    fn format_identity(&self) -> Vec<String> {
        let options = self.identity.options.iter().map(|option| match option.kind {
            OptionKind::Spin { min, max } => {
                format!("option name {} type spin default {} min {min} max {max}", option.name, option.default)
            }
            _ => format!("option name {} type check default {}", option.name, option.default),
        });
        let mut lines = vec![format!("id name {}", self.identity.name)];
        lines.extend(self.identity.build.map(|checksum| format!("id build {checksum:08x}")));
        lines.extend(options);
        lines.push("uciok".to_owned());
        lines
    }

    fn set_option(&mut self, arguments: &[&str]) -> Option<()> {
        let [name @ .., "value", value] = arguments else { return None };
        let option = self.identity.find_option(&name.join(" "))?;
        let value = option.coerce_value(value)?;
        self.options.retain(|(name, _)| *name != option.name);
        self.options.push((option.name.clone(), value));
        Some(())
    }

    fn get_option<T: FromStr>(&self, name: &str) -> Option<T> {
        self.options.iter().find(|(other, _)| other == name)?.1.parse().ok()
    }

    fn is_chess960(&self) -> bool {
        self.get_option("UCI_Chess960").unwrap_or(false)
    }

    fn parse_position(&self, arguments: &[&str]) -> Option<Request> {
        let mut sections = arguments.splitn(2, |token| *token == "moves");
        let castling = if self.is_chess960() { Castling::Outermost } else { Castling::Corners };
        let start = match sections.next()? {
            ["startpos"] => Position::default(),
            ["fen", fields @ ..] => fen::validate(fen::read_setup(&fields.join(" "), castling).ok()?.0).ok()?,
            _ => return None,
        };
        let (_, moves) = notation::replay(&start, sections.next().unwrap_or_default())?;
        Request::new(0, &start, &moves, Limit::Infinite).ok()
    }

    fn configure_request(&self, mut request: Request) -> Box<Request> {
        request.lines = self.get_option("MultiPV").unwrap_or(1);
        request.fresh = self.is_new_game;
        request.options.clone_from(&self.options);
        Box::new(request)
    }

    fn parse_go(&mut self, arguments: &[&str]) -> ServerCommand {
        self.search_count += 1;
        let Some(game) = self.game.clone() else { return ServerCommand::Reply(vec!["bestmove 0000".to_owned()]) };
        let mut request = self.configure_request(game);
        self.turn = request.position().turn();
        let increment = parse_value(arguments, self.turn.fold_wb("winc", "binc")).unwrap_or(0);
        let clocks = parse_value(arguments, "wtime").zip(parse_value(arguments, "btime"));
        request.id = self.search_count;
        request.limit = (parse_value(arguments, "movetime").map(Limit::Millis))
            .or(parse_value(arguments, "nodes").map(Limit::Nodes))
            .or(parse_value(arguments, "depth").map(Limit::Depth))
            .or(clocks.map(|(white, black)| Limit::Clock { white, black, increment }))
            .unwrap_or(Limit::Infinite);
        let root_moves = get_tokens_after(arguments, "searchmoves").iter();
        request.only = root_moves.map_while(|token| notation::read(request.position(), token).ok()).collect();
        request.fresh = mem::take(&mut self.is_new_game);
        self.sent_lines.clear();
        ServerCommand::Search(request)
    }
}
