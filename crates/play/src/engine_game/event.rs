//! The inputs and outputs of the controller.

use tabiya_chess::{Move, NodeId, Position, Square, Tree, illegal::IllegalMove};
use tabiya_coach::explanation::PrincipalVariation;
use tabiya_engines::{Request, SearchResult};
use tabiya_messages::Message;

/// Links a response to its effect. The controller ignores a response to any request but the pending one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(pub(super) u64);

/// A move that is entered on the engine's turn. If it is a promotion, it promotes to a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Premove {
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepDirection {
    Backward,
    Forward,
}

impl StepDirection {
    /// Returns the adjacent node on the main line, or `node` if there is none.
    pub fn find_node(self, tree: &Tree, node: NodeId) -> NodeId {
        match self {
            StepDirection::Backward => tree[node].parent(),
            StepDirection::Forward => tree[node].next(),
        }
        .unwrap_or(node)
    }
}

/// An event that does not apply in the current state is ignored.
#[derive(Clone, Debug)]
pub enum GameEvent {
    /// The first event, for a new game and for a resumed one.
    Start,
    /// Sent periodically, to detect a timeout and save a running clock.
    Tick,
    /// The host is about to discard the controller.
    Suspend,
    /// Another host has opened this game. The controller never saves or changes it again.
    OpenedElsewhere,

    /// The user's move, or during a blunder stop their guess at the opponent's reply.
    PlayMove(Move),
    /// Like `PlayMove`, but on the engine's turn it sets a premove.
    TypeMove(String),
    RejectMove(IllegalMove),
    SetPremove(Option<Premove>),
    TakeBack,
    OfferDraw,
    AcceptDraw,
    Resign,
    /// Declines a draw, or keeps a blunder.
    Continue,
    RevealBlunder,
    ViewNode(NodeId),
    Step(StepDirection),

    SearchFinished {
        request_id: RequestId,
        result: SearchResult,
    },
    SearchFailed {
        request_id: RequestId,
        failure: Message,
    },
    /// The search continues, for example on a fallback engine.
    SearchNoticeReceived {
        request_id: RequestId,
        notice: Message,
    },
    /// `best_line` is `None` if the evaluation failed.
    PositionEvaluated {
        request_id: RequestId,
        best_line: Option<PrincipalVariation>,
    },
    TimerElapsed {
        request_id: RequestId,
    },
}

/// At most one request (`Search`, `EvaluatePosition` or `StartTimer`) is pending, so each replaces the previous one.
#[derive(Clone, Debug)]
pub enum GameEffect {
    /// Store `GameController::get_record` and `GameController::get_setup`.
    Save,
    /// The user has played a move, so the storage now holds their work.
    RequestPersistence,
    OpenPromotionPicker {
        from: Square,
        to: Square,
    },
    CancelRequest,
    /// Answered by `SearchFinished` or `SearchFailed`.
    Search {
        request_id: RequestId,
        engine_id: String,
        request: Box<Request>,
    },
    /// Analyse the position after `moves` at full strength. Answered by `PositionEvaluated`.
    EvaluatePosition {
        request_id: RequestId,
        start: Box<Position>,
        moves: Vec<Move>,
    },
    /// Answered by `TimerElapsed`.
    StartTimer {
        request_id: RequestId,
        delay_ms: u64,
    },
}
