//! The sentences that the tutor says during a step. The catalogue is `lesson.ftl`.

use tabiya_chess::{
    Color, Role, Square, StatusDescription,
    notation::MoveRejection,
    phrases::{PieceOnSquare, PlainMove},
};
use tabiya_messages::{Localize, Message};

use crate::lesson::Escape;

/// One or more whole sentences, in Markdown.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "feedback")]
pub enum FeedbackMessage {
    /// Text from the lesson file. `text` is never blank.
    Authored {
        text: String,
    },
    /// An explanation from the coach, the planner or a pattern.
    #[localize(transparent)]
    Explanation(Message),
    #[localize(transparent)]
    Hint(HintMessage),
    #[localize(transparent)]
    GameStatus(StatusDescription),
    #[localize(transparent)]
    RejectedMove(MoveRejection),

    // Progress through a step.
    Checkmate,
    KeepGoing,
    MoveAgain,
    Timeout,
    OtherDefence {
        color: Color,
        defence: Option<PlainMove>,
    },
    OtherVariation {
        variation: String,
        main_line: String,
    },
    NextPlanStep {
        step: Message,
    },

    // Defaults for an answer that has no specific feedback.
    GoodMove,
    WrongMove,
    WrongAnswer,

    // Blunders that need no engine.
    AllowsMate {
        color: Color,
        mate: PlainMove,
    },
    AllowsCapture {
        color: Color,
        attacker: Role,
        victim: Role,
        square: Square,
    },
    AllowsEnPassant {
        color: Color,
    },

    // Goals.
    MateInsteadOfStalemate,
    NotStalemate {
        color: Color,
    },
    NotCheck,
    UnsafeCheck,
    StillAttacked {
        piece: Message,
    },
    WrongEscape {
        played: EscapeMethod,
        expected: EscapeMethod,
    },
    CheckerCaptured {
        color: Color,
        capture: PlainMove,
    },
    KingEscapes {
        square: Square,
    },
    CheckBlocked {
        color: Color,
        blocker: Role,
        square: Square,
    },
    MateNeedsCheck,
    MateDefended {
        color: Color,
        defence: PlainMove,
    },
    FasterMateIn {
        move_count: u32,
    },
    MoveLimitUnreachable {
        move_count: u32,
    },
    StarsUnreachable,
    CapturesUnreachable,
    PromotionUnreachable,
    ShorterRoute {
        move_count: u32,
        minimum_count: u32,
    },

    // Play-outs.
    MoveLimitReached {
        move_count: u32,
    },
    PositionHeld {
        move_count: u32,
    },
    WinRequired,
    WinLost,
    DrawLost,

    // Verdicts of the engine.
    EvaluatingMove,
    AwaitingEngine,
    EquallyGood,
    FasterMate,
    MateAvailable,
    MissedMate,
    MissedMaterial,
    LostOpposition {
        color: Color,
        square: Square,
    },
    NowLost,
    NowDrawn,
    StillWinning,
    OnlyTrade,
    NoEngineForVerdict,
    NoEngineForReply,
    NoEngineForHint,

    // Squares, choices and typed input.
    SubjectSquare {
        square: Square,
    },
    ClickedSquare {
        square: Square,
    },
    WrongSquare,
    SquaresRemaining {
        square: Square,
        remaining_count: usize,
    },
    WrongChoice,
    ExpectedSquare,
    ExpectedChoice,
    NoMoveExpected,
}

/// A hint that the tutor derives from the solution.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "hint")]
pub enum HintMessage {
    Piece { piece: PieceOnSquare },
    Move { piece: PieceOnSquare, square: Square, promotion: Option<Role> },
    Square { square: Square },
    WrongChoice { choice: String },
    RightChoice { choice: String },
    SearchLimitExceeded,
}

/// A way out of check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "escape")]
pub enum EscapeMethod {
    Capture,
    Block,
    KingMove,
}

impl EscapeMethod {
    /// Returns `None` if `escape` accepts any method.
    pub(super) fn from_goal(escape: Escape) -> Option<EscapeMethod> {
        match escape {
            Escape::Any => None,
            Escape::Move => Some(EscapeMethod::KingMove),
            Escape::Block => Some(EscapeMethod::Block),
            Escape::Capture => Some(EscapeMethod::Capture),
        }
    }
}

impl FeedbackMessage {
    /// Returns `None` if `text` is blank.
    pub(crate) fn from_authored_text(text: &str) -> Option<FeedbackMessage> {
        let text = text.trim();
        (!text.is_empty()).then(|| FeedbackMessage::Authored { text: text.to_owned() })
    }
}

/// Renders `messages` as one paragraph of Markdown.
pub fn render_messages(messages: &[FeedbackMessage]) -> String {
    messages.iter().map(|message| message.to_message().render()).collect::<Vec<_>>().join(" ")
}
