//! The state that modules keep between calls: boards and engine sessions.

use std::collections::BTreeMap;

use tabiya_chess::{GameInProgress, Move, Position, fen, notation, pgn::Game};
use tabiya_engines::{EngineClient, Limit, Request};
use tabiya_messages::{Localize, Message};

use crate::error::{ConsoleError, Result};

const MAX_BOARDS: usize = 10_000;
const MAX_SESSIONS: usize = 32;

pub(crate) struct ConsoleSession {
    pub(crate) client: EngineClient,
    /// The component of the session module that opened it.
    pub(crate) component: &'static str,
    /// The position of the next search.
    pub(crate) position: Position,
}

/// Each board holds a game. Board 0 exists from the start, and other ids count from 1.
pub struct Workspace {
    boards: Vec<GameInProgress>,
    active_board: usize,
    sessions: BTreeMap<usize, ConsoleSession>,
    last_session_id: usize,
    pub last_match_pgn: String,
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace {
            boards: vec![GameInProgress::resume(Game::new(Position::default()))],
            active_board: 0,
            sessions: BTreeMap::new(),
            last_session_id: 0,
            last_match_pgn: String::new(),
        }
    }
}

impl Workspace {
    /// Adds a board, makes it active, and returns its id.
    pub fn add_board(&mut self, position: Position) -> Result<usize> {
        if self.boards.len() > MAX_BOARDS {
            return Err(ConsoleError::BoardLimit);
        }
        self.boards.push(GameInProgress::resume(Game::new(position)));
        self.active_board = self.boards.len() - 1;
        Ok(self.active_board)
    }

    pub fn select_board(&mut self, id: usize) -> Result<()> {
        if id >= self.boards.len() {
            return Err(ConsoleError::UnknownBoard { id });
        }
        self.active_board = id;
        Ok(())
    }

    pub fn get_game(&self) -> &GameInProgress {
        &self.boards[self.active_board]
    }

    pub fn get_game_mut(&mut self) -> &mut GameInProgress {
        &mut self.boards[self.active_board]
    }

    /// Puts `game` on the active board, at the end of its main line.
    pub fn set_game(&mut self, game: Game) {
        *self.get_game_mut() = GameInProgress::resume(game);
    }

    /// Returns the active board's position, which may be illegal while it is being set up.
    pub fn shown(&self) -> &Position {
        self.get_game().get_position()
    }

    /// Like [`Workspace::shown`], but fails unless moves can be made in the position.
    pub fn get_valid_position(&self) -> Result<Position> {
        fen::read_teaching(&self.shown().fen()).map_err(ConsoleError::InvalidBoard)
    }

    pub fn parse_move(&self, text: &str) -> Result<Move> {
        notation::read_typed(&self.get_valid_position()?, text)
            .map_err(|cause| ConsoleError::InvalidMove { text: text.to_owned(), cause })
    }

    /// Plays a legal move on the active board, and returns its SAN.
    pub fn play_move(&mut self, legal_move: Move) -> Result<String> {
        let san = self.shown().san(legal_move);
        let game = self.get_game_mut();
        if game.play_move(legal_move, 0) {
            return Ok(san);
        }
        Err(ConsoleError::GameOver { ending: game.get_ending().map_or(Message::from_text(""), Localize::to_message) })
    }

    /// Creates a request for the active board's position, with its history.
    pub fn create_request(&self, limit: Limit) -> Result<Request> {
        let game = self.get_game();
        let (start, moves) = game.game.tree.history(game.get_last_node());
        Request::new(0, start, &moves, limit).map_err(ConsoleError::InvalidBoard)
    }

    /// Calls `open` only if there is room for another session, and returns the session's id.
    pub(crate) fn add_session(&mut self, open: impl FnOnce() -> Result<ConsoleSession>) -> Result<usize> {
        if self.sessions.len() == MAX_SESSIONS {
            return Err(ConsoleError::SessionLimit { limit: MAX_SESSIONS });
        }
        self.sessions.insert(self.last_session_id + 1, open()?);
        self.last_session_id += 1;
        Ok(self.last_session_id)
    }

    pub(crate) fn get_session(&mut self, id: usize) -> Result<&mut ConsoleSession> {
        self.sessions.get_mut(&id).ok_or(ConsoleError::UnknownSession { id })
    }

    pub(crate) fn remove_session(&mut self, id: usize) -> Result<ConsoleSession> {
        self.sessions.remove(&id).ok_or(ConsoleError::UnknownSession { id })
    }
}
