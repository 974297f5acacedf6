//! Coached play: the game is paused after a blunder, to ask what it allows and then explain it.

use tabiya_chess::{Color, Move, NodeId, Position, Tree, prelude::*};
use tabiya_coach::explanation::{Explanation, ExplanationKind, PrincipalVariation, explain_blunder};
use tabiya_messages::{Localize, Message};
use tabiya_patterns::Library;

use super::event::StepDirection;

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "blunder")]
pub enum BlunderFeedback {
    /// `color` is the opponent, and `san` is the blunder.
    FindThreat {
        color: Color,
        san: String,
    },
    MissedChance {
        san: String,
    },
    CorrectGuess {
        explanation: Message,
    },
    /// `san` is the guess.
    WrongGuess {
        san: String,
        explanation: Message,
    },
    Explained {
        explanation: Message,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum BlunderStage {
    Unrevealed,
    Revealed { guess: Option<Move> },
}

#[derive(Clone, Debug)]
pub(super) struct BlunderStop {
    played: Move,
    explanation: Explanation,
    stage: BlunderStage,
    /// Starts before the blunder. It holds only the blunder until the explanation's line is revealed.
    tree: Tree,
    displayed_node: NodeId,
}

impl BlunderStop {
    /// `best_line` starts in `position`, and `reply_line` after `played`.
    /// Returns `None` unless `played` is a blunder with a concrete explanation.
    pub(super) fn detect_blunder(
        position: &Position,
        played: Move,
        best_line: &PrincipalVariation,
        reply_line: &PrincipalVariation,
    ) -> Option<BlunderStop> {
        let played_line = PrincipalVariation::from_reply(played, reply_line);
        let explanation = explain_blunder(Library::shipped(), position, &played_line, best_line)?;
        let tree = Tree::of_line(position, &[played]);
        let displayed_node = tree.end_of(Tree::ROOT);
        Some(BlunderStop { played, explanation, stage: BlunderStage::Unrevealed, tree, displayed_node })
    }

    pub(super) fn is_revealed(&self) -> bool {
        self.stage != BlunderStage::Unrevealed
    }

    pub(super) fn is_awaiting_guess(&self) -> bool {
        !self.is_revealed() && self.explanation.kind == ExplanationKind::Allows
    }

    pub(super) fn get_displayed_node(&self) -> (&Tree, NodeId) {
        (&self.tree, self.displayed_node)
    }

    /// `guess` must be legal after the blunder. Does nothing if the explanation is revealed already.
    pub(super) fn reveal_explanation(&mut self, guess: Option<Move>) {
        if !self.is_revealed() {
            self.stage = BlunderStage::Revealed { guess };
            (self.tree, self.displayed_node) = self.explanation.build_tree(self.tree.start(), Some(self.played));
        }
    }

    pub(super) fn step_line(&mut self, direction: StepDirection) {
        if self.is_revealed() {
            self.displayed_node = direction.find_node(&self.tree, self.displayed_node);
        }
    }

    pub(super) fn get_feedback(&self) -> BlunderFeedback {
        let before = self.tree.start();
        let after = before.after(self.played);
        let explanation = Message::from_text(&self.explanation.text);
        let is_correct =
            |guess: Move| self.explanation.line.first() == Some(&after.uci(guess)) || after.after(guess).is_checkmate();
        match self.stage {
            BlunderStage::Unrevealed if self.is_awaiting_guess() => {
                BlunderFeedback::FindThreat { color: after.turn(), san: before.san(self.played) }
            }
            BlunderStage::Unrevealed => BlunderFeedback::MissedChance { san: before.san(self.played) },
            BlunderStage::Revealed { guess: None } => BlunderFeedback::Explained { explanation },
            BlunderStage::Revealed { guess: Some(guess) } if is_correct(guess) => {
                BlunderFeedback::CorrectGuess { explanation }
            }
            BlunderStage::Revealed { guess: Some(guess) } => {
                BlunderFeedback::WrongGuess { san: after.san(guess), explanation }
            }
        }
    }
}
