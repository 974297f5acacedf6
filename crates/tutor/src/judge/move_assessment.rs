//! The judge's result for one move.

use tabiya_chess::{Move, Position, shapes::Shape};

use super::{feedback::FeedbackMessage, playback::PlaybackMove, step_progress::StepProgress, verdict::Verdict};

#[derive(Clone, Debug)]
pub struct MoveAssessment {
    pub verdict: Verdict,
    pub feedback: Vec<FeedbackMessage>,
    pub shapes: Vec<Shape>,
    /// The opponent's reply to a right move, or the refutation of a wrong one.
    pub playback: Vec<PlaybackMove>,
    /// The state after a right move that does not finish the step.
    pub next_progress: Option<StepProgress>,
    /// The id of the step that the author offers for this mistake.
    pub remedy_id: Option<String>,
    /// The verdict follows from the lesson file or the rules, so it needs no engine.
    pub is_final: bool,
    /// The next attempt starts from the step's initial position.
    pub restarts_step: bool,
}

impl MoveAssessment {
    pub(crate) fn new(verdict: Verdict) -> MoveAssessment {
        MoveAssessment {
            verdict,
            feedback: Vec::new(),
            shapes: Vec::new(),
            playback: Vec::new(),
            next_progress: None,
            remedy_id: None,
            is_final: false,
            restarts_step: false,
        }
    }

    pub(super) fn create_good(message: FeedbackMessage) -> MoveAssessment {
        MoveAssessment::new(Verdict::Good).with_message(message)
    }

    pub(super) fn create_wrong(message: FeedbackMessage) -> MoveAssessment {
        MoveAssessment::new(Verdict::Wrong).with_message(message)
    }

    /// A right move, after which the step continues from `progress`.
    pub(super) fn create_partial_solution(progress: StepProgress) -> MoveAssessment {
        let mut assessment = MoveAssessment::new(Verdict::Solves);
        assessment.next_progress = Some(progress);
        assessment
    }

    pub(super) fn with_message(mut self, message: FeedbackMessage) -> MoveAssessment {
        self.feedback.push(message);
        self
    }

    pub(super) fn with_reply(mut self, position: &Position, reply: Move) -> MoveAssessment {
        self.playback.push(PlaybackMove::new(position, reply));
        self
    }
}
