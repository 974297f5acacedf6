//! The typed content of an explanation, rendered through `explanation.ftl`. Moves are in SAN.

use tabiya_chess::{Color, Role, Square};
use tabiya_messages::{Argument, Localize, Message, ToArgument, message};

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "explanation")]
pub enum ExplanationCause {
    /// `color` is stalemated.
    Stalemate {
        color: Color,
    },
    /// `color` can now deliver `mate`.
    AllowedMate {
        color: Color,
        mate: MateClaim,
    },
    MissedMate {
        mate: MateClaim,
    },
    ThreatenedMate {
        color: Color,
        mate: MateClaim,
    },
    /// `color` can now win material.
    AllowedGain {
        color: Color,
        claim: GainClaim,
    },
    MissedGain {
        claim: GainClaim,
    },
    ThreatenedGain {
        color: Color,
        claim: GainClaim,
    },
    /// The moved piece was the only defender of `square`, where the reply lands.
    AbandonedSquare {
        role: Role,
        square: Square,
        consequence: Box<ExplanationCause>,
    },
    /// The material in `partial` does not account for the change in score.
    Incomplete {
        partial: Box<ExplanationCause>,
    },
    /// Neither line has a mate or a lasting gain.
    Unexplained {
        better_move: Option<String>,
    },
    /// As `Unexplained`, where the engine's line is displayed beside the text.
    UnexplainedWithLine {
        better_move: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "explanation-mate")]
pub struct MateClaim {
    pub move_count: u32,
    pub first_move: String,
    /// The name of the mating pattern, if one matches.
    pub pattern: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GainClaim {
    pub gain: MaterialGain,
    pub method: GainMethod,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GainMethod {
    /// The last of `moves` captures the piece on `square`.
    Capture { moves: MoveSequence, role: Role, square: Square, flaw: CaptureFlaw },
    /// The last of `moves` matches a pattern, which supplies `description`.
    Tactic { moves: MoveSequence, description: Message },
    /// The gain takes one move.
    SingleMove { san: String },
    /// No capture or pattern accounts for the gain.
    Line { first_move: String },
}

impl Localize for GainClaim {
    fn to_message(&self) -> Message {
        let gain = &self.gain;
        match &self.method {
            GainMethod::Capture { moves, role, square, flaw } => message!(
                "explanation-claim-capture",
                gain,
                move_count = moves.0.len(),
                moves,
                role,
                square,
                flaw = flaw.get_motif()
            ),
            GainMethod::Tactic { moves, description } => {
                message!("explanation-claim-tactic", gain, moves, description)
            }
            GainMethod::SingleMove { san } => message!("explanation-claim-single-move", gain, san),
            GainMethod::Line { first_move } => message!("explanation-claim-line", gain, first_move),
        }
    }
}

/// Why a capture wins material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureFlaw {
    Hanging,
    Underprotected,
    /// The static exchange loses material, but the line wins some.
    FalseProtection,
}

impl CaptureFlaw {
    pub fn get_motif(self) -> &'static str {
        match self {
            CaptureFlaw::Hanging => "hanging-piece",
            CaptureFlaw::Underprotected => "winning-exchange",
            CaptureFlaw::FalseProtection => "false-protection",
        }
    }
}

/// Consecutive moves of one side.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveSequence(pub Vec<String>);

impl Localize for MoveSequence {
    fn to_message(&self) -> Message {
        let (last, earlier) = self.0.split_last().map_or(("", &[][..]), |(last, earlier)| (last.as_str(), earlier));
        let Some((first, middle)) = earlier.split_first() else { return Message::from_text(last) };
        let earlier = middle.iter().fold(Message::from_text(first), |head, item| message!("list-middle", head, item));
        message!("explanation-move-sequence", earlier, last)
    }
}

/// The pieces that a side wins and loses, without even trades. Both lists are empty if only `promotes` is a gain.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialGain {
    pub won: Vec<PieceCount>,
    pub lost: Vec<PieceCount>,
    pub promotes: bool,
}

impl Localize for MaterialGain {
    fn to_message(&self) -> Message {
        let MaterialGain { won, lost, promotes } = self;
        match (won.is_empty(), lost.is_empty()) {
            (true, _) => message!("explanation-gain-promotion"),
            (false, true) => message!("explanation-gain-pieces", won, promotes),
            (false, false) => message!("explanation-gain-trade", won, lost, promotes),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Localize)]
#[localize(prefix = "explanation-piece-count")]
pub struct PieceCount {
    pub role: Role,
    pub count: usize,
}

macro_rules! implement_to_argument {
    ($($type:ty),+) => {
        $(impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                Argument::Message(self.to_message())
            }
        })+
    };
}

implement_to_argument!(GainClaim, MoveSequence, MaterialGain);
