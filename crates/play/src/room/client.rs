//! One visitor's view of a room. The host performs each returned [`RoomCall`], and reports its [`RoomResponse`].

use tabiya_chess::{
    Color, GameEnding, Move, Position, Tree,
    clock::Clock,
    pgn::{self, Game, get_player_tag},
    prelude::*,
};
use tabiya_coach::import::LEARNER_PLAYER_NAME;
use tabiya_messages::Localize;

use super::protocol::{RoomAction, RoomError, RoomSnapshot};
use crate::DrawOffer;

const RETRY_DELAY_MS: u64 = 1_000;
/// The value of the opponent's player tag in the saved record.
const OPPONENT_PLAYER_NAME: &str = "A friend";

/// A request to send after `delay_ms`. The default is the first poll.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomCall {
    /// `None` for a poll.
    pub action: Option<RoomAction>,
    pub known_version: Option<u64>,
    pub delay_ms: u64,
}

impl From<RoomAction> for RoomCall {
    fn from(action: RoomAction) -> RoomCall {
        RoomCall { action: Some(action), ..RoomCall::default() }
    }
}

#[derive(Clone, Debug)]
pub enum RoomResponse {
    Snapshot(RoomSnapshot),
    Rejected(RoomError),
    /// The request may or may not have reached the server.
    ConnectionLost,
}

/// Each variant renders as whole sentences of Markdown.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "room")]
pub enum RoomFeedback {
    ConnectionLost,
    #[localize(transparent)]
    Rejected(RoomError),
    Ended {
        result: &'static str,
        ending: GameEnding,
    },
    AwaitingOpponent,
    /// `color` is the side to move.
    Spectating {
        color: Color,
    },
    OwnTurn,
    OpponentTurn,
    DrawReceived {
        color: Color,
    },
    DrawSent,
}

#[derive(Clone, Debug)]
pub struct RoomClient {
    /// The snapshot with the highest version. The next three fields derive from it.
    snapshot: Option<RoomSnapshot>,
    record: Game,
    ending: Option<GameEnding>,
    clock: Option<Clock>,
    /// A move that follows `record`, and that the server has not confirmed.
    pending_move: Option<Move>,
    /// The failure of the last response.
    failure: Option<RoomFeedback>,
    revision: u64,
}

impl Default for RoomClient {
    fn default() -> RoomClient {
        RoomClient {
            snapshot: None,
            record: Game::new(Position::default()),
            ending: None,
            clock: None,
            pending_move: None,
            failure: None,
            revision: 0,
        }
    }
}

impl RoomClient {
    /// Returns the call that follows `call`: the next poll, or a retry. Responses may arrive in any order.
    pub fn handle_response(&mut self, call: RoomCall, response: RoomResponse, now: u64) -> Option<RoomCall> {
        match response {
            RoomResponse::ConnectionLost => {
                self.failure = Some(RoomFeedback::ConnectionLost);
                Some(RoomCall { known_version: None, delay_ms: RETRY_DELAY_MS, ..call })
            }
            RoomResponse::Rejected(error) => {
                self.failure = Some(RoomFeedback::Rejected(error));
                self.discard_pending_move(&call);
                None
            }
            RoomResponse::Snapshot(snapshot) => {
                self.failure = None;
                self.discard_pending_move(&call);
                if self.snapshot.as_ref().is_none_or(|known| known.version <= snapshot.version) {
                    self.apply_snapshot(snapshot, now);
                }
                let known_version = self.snapshot.as_ref().map(|known| known.version);
                call.action.is_none().then(|| RoomCall { known_version, ..RoomCall::default() })
            }
        }
    }

    /// Does nothing unless `answered_call` sent the pending move.
    fn discard_pending_move(&mut self, answered_call: &RoomCall) {
        if self.pending_move.is_some_and(|played| answered_call.action == Some(self.create_move_action(played))) {
            self.pending_move = None;
            self.revision += 1;
        }
    }

    fn apply_snapshot(&mut self, snapshot: RoomSnapshot, now: u64) {
        if self.snapshot.as_ref().is_none_or(|known| known.pgn != snapshot.pgn)
            && let Some(entry) = pgn::read_all(&snapshot.pgn).pop()
        {
            self.record = entry.game;
            self.ending = GameEnding::from_record(&self.record);
            self.pending_move = None;
            self.revision += 1;
        }
        self.clock = snapshot.clock.map(|([white_ms, black_ms], is_running)| {
            let mut clock = Clock::new(0, 0).with_remaining(white_ms, black_ms);
            clock.set_running_side(is_running.then(|| self.get_position().turn()), now);
            clock
        });
        self.snapshot = Some(snapshot);
    }

    fn create_move_action(&self, played: Move) -> RoomAction {
        RoomAction::Move(self.record.tree.line_after(Tree::ROOT).count(), self.get_position().uci(played))
    }

    /// Displays `played` at once. Returns `None` if it is illegal, or the visitor cannot move.
    pub fn play_move(&mut self, played: Move) -> Option<RoomCall> {
        (self.can_move() && self.get_position().is_legal(played)).then(|| {
            self.pending_move = Some(played);
            self.revision += 1;
            self.create_move_action(played).into()
        })
    }

    /// Returns `None` if [`RoomClient::can_offer_or_accept_draw`] is `false`.
    pub fn offer_or_accept_draw(&self) -> Option<RoomCall> {
        self.can_offer_or_accept_draw().then(|| RoomAction::Draw.into())
    }

    /// Returns `None` if [`RoomClient::is_playing`] is `false`.
    pub fn resign_game(&self) -> Option<RoomCall> {
        self.is_playing().then(|| RoomAction::Resign.into())
    }

    fn get_position(&self) -> &Position {
        &self.record.tree[self.record.tree.end_of(Tree::ROOT)].position
    }

    fn get_draw_offer(&self) -> DrawOffer {
        DrawOffer::new(self.snapshot.as_ref().and_then(|snapshot| snapshot.white_offers_draw).map(Color::from_white))
    }

    /// Returns whether a snapshot has arrived.
    pub fn has_joined(&self) -> bool {
        self.snapshot.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Returns `None` for a spectator.
    pub fn get_side(&self) -> Option<Color> {
        self.snapshot.as_ref()?.is_white.map(Color::from_white)
    }

    pub fn is_full(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.is_full)
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// Returns whether the visitor is a player in a game that has started and not ended.
    pub fn is_playing(&self) -> bool {
        self.get_side().is_some() && self.is_full() && !self.is_over()
    }

    /// Returns the side to move as the server last reported it, or `None` if the game is over.
    pub fn get_turn(&self) -> Option<Color> {
        (!self.is_over()).then(|| self.get_position().turn())
    }

    pub fn can_move(&self) -> bool {
        self.is_playing() && self.pending_move.is_none() && self.get_side() == self.get_turn()
    }

    pub fn is_draw_offered(&self) -> bool {
        self.get_side().is_some_and(|side| self.get_draw_offer().is_offered_to(side))
    }

    pub fn can_offer_or_accept_draw(&self) -> bool {
        self.is_playing() && self.get_draw_offer().get_offerer() != self.get_side()
    }

    /// Extrapolates from the last snapshot. Returns `None` if the game has no clock.
    pub fn get_remaining_ms(&self, color: Color, now: u64) -> Option<u64> {
        self.clock.map(|clock| clock.get_remaining_ms(color, now))
    }

    /// Returns a number that changes whenever the record or the pending move does.
    pub fn get_revision(&self) -> u64 {
        self.revision
    }

    /// Returns the confirmed record, followed by the pending move.
    pub fn create_displayed_record(&self) -> Game {
        let mut record = self.record.clone();
        if let Some(played) = self.pending_move {
            record.tree.play(record.tree.end_of(Tree::ROOT), played);
        }
        record
    }

    /// Returns the confirmed record with player names, or `None` for a spectator or a game with no moves.
    pub fn create_saved_record(&self) -> Option<Game> {
        let side = self.get_side().filter(|_| self.record.tree[Tree::ROOT].next().is_some())?;
        let mut record = self.record.clone();
        record.tags.set(get_player_tag(side), LEARNER_PLAYER_NAME);
        record.tags.set(get_player_tag(!side), OPPONENT_PLAYER_NAME);
        Some(record)
    }

    /// Returns what the tutor says, in reading order. The list is never empty.
    pub fn list_feedback(&self) -> Vec<RoomFeedback> {
        let side = match (&self.failure, &self.ending, self.get_side()) {
            (Some(failure), ..) => return vec![failure.clone()],
            (_, Some(ending), _) => {
                return vec![RoomFeedback::Ended { result: ending.get_result(), ending: ending.clone() }];
            }
            _ if !self.is_full() => return vec![RoomFeedback::AwaitingOpponent],
            (.., None) => return vec![RoomFeedback::Spectating { color: self.get_position().turn() }],
            (.., Some(side)) => side,
        };
        let mut feedback = vec![if self.can_move() { RoomFeedback::OwnTurn } else { RoomFeedback::OpponentTurn }];
        feedback.extend(
            self.get_draw_offer()
                .get_offerer()
                .map(|color| if color == side { RoomFeedback::DrawSent } else { RoomFeedback::DrawReceived { color } }),
        );
        feedback
    }
}
