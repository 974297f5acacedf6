//! What a client needs from a protocol: commands to send, and the meaning of each output line.

use tabiya_chess::{Color, Position};

use crate::{analysis::Line, error::EngineError, options::EngineIdentity, request::Request};

#[derive(Debug, PartialEq)]
pub enum ProtocolEvent {
    Ignored,
    /// The handshake continues, with these replies.
    HandshakeContinued(Vec<String>),
    /// The engine needs longer to start. The replies are sent.
    HandshakeExtended(Vec<String>),
    HandshakeCompleted(Vec<String>),
    /// The reply to [`EngineProtocol::format_ready_check`].
    Ready,
    /// An exact score for the move of this `rank`, counted from 1.
    Line {
        rank: usize,
        line: Line,
    },
    /// Search statistics without an exact score. A value that was not reported is 0.
    Progress {
        depth: u32,
        nodes: u64,
    },
    /// The search has ended, with this move text if the engine named a move.
    BestMove(Option<String>),
    Resigned,
    ResultClaimed {
        winner: Option<Color>,
    },
    Error(EngineError),
}

/// The commands that configure an engine for a request.
#[derive(Debug, Default)]
pub struct Preparation {
    pub commands: Vec<String>,
    /// Whether the last command is answered by [`ProtocolEvent::Ready`].
    pub awaits_ready: bool,
}

/// One instance serves one handshake and the searches after it.
pub trait EngineProtocol: Send {
    fn format_handshake(&self) -> Vec<String>;

    /// Returns the time after which an unfinished handshake counts as completed, if the protocol has one.
    fn get_implicit_handshake_ms(&self) -> Option<u64> {
        None
    }

    /// Returns the unit to which a fixed move time is rounded up.
    fn get_time_resolution_ms(&self) -> u64 {
        1
    }

    fn format_ready_check(&mut self) -> String;

    fn format_new_game(&mut self) -> Vec<String>;

    /// Returns no commands if the engine is already configured for `request` and `options`.
    fn prepare_search(&mut self, request: &Request, options: &[(String, String)]) -> Result<Preparation, EngineError>;

    fn format_search(&mut self, request: &Request) -> Vec<String>;

    /// Returns commands that the engine answers with [`ProtocolEvent::BestMove`].
    fn format_stop(&mut self) -> Vec<String>;

    /// `result` is a PGN result.
    fn format_game_end(&mut self, _result: &str, _comment: &str) -> Vec<String> {
        Vec::new()
    }

    /// Discards assumptions about the engine's board, after a command was sent that this instance did not format.
    fn invalidate_position(&mut self);

    /// `position` is the one being searched, or `None` if the output of the search is to be discarded.
    fn parse_line(&mut self, line: &str, position: Option<&Position>) -> ProtocolEvent;

    fn get_identity(&self) -> &EngineIdentity;
}
