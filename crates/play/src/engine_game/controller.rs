//! The state machine of a game at this device.

use tabiya_chess::{
    Color, GameInProgress, Move, NodeId, Role, Status, StatusDescription, Tree,
    clock::Clock,
    notation::{self, MoveError},
    pgn::Game,
    prelude::*,
    shapes::Shape,
};
use tabiya_coach::explanation::PrincipalVariation;
use tabiya_engines::{SearchOutcome, SearchResult};
use tabiya_messages::{Message, message};

use super::{
    blunder_stop::BlunderStop,
    event::{GameEffect, GameEvent, Premove, RequestId, StepDirection},
    feedback::GameFeedback,
};
use crate::{DrawOffer, EngineOpponent, GameSetup, opponent::is_draw_acceptable};

/// The engine's move is delayed until this long after its request, since an instant reply is hard to follow.
const MIN_REPLY_DELAY_MS: u64 = 450;
/// A running clock is saved at this interval, in case the host ends without a `Suspend` event.
const SAVE_INTERVAL_MS: u64 = 3_000;

/// Determines the actions that the user is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineGamePhase {
    Playing,
    AnsweringDrawOffer,
    StoppedByCoach { is_revealed: bool },
    OpenedElsewhere,
    Over,
}

/// The moves that the board accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveInput {
    Disabled,
    LegalMove,
    Premove(Color),
}

/// The progress of the engine's turn.
#[derive(Clone, Debug)]
enum EngineTurn {
    /// It is a person's turn, the game has ended, or the engine has failed.
    Idle,
    EvaluatingBeforeMove {
        played: Move,
    },
    EvaluatingAfterMove {
        played: Move,
        best_line: PrincipalVariation,
    },
    StoppedByCoach(Box<BlunderStop>),
    Searching {
        earliest_move_time: u64,
    },
    DelayingMove(Move),
}

#[derive(Clone, Debug)]
pub struct GameController {
    game: GameInProgress,
    /// Increases whenever the record may have changed.
    revision: u64,
    saved_at: u64,
    is_opened_elsewhere: bool,

    opponent: Option<EngineOpponent>,
    engine_turn: EngineTurn,
    request_id: RequestId,
    /// The engine's last score for its own side.
    engine_score_cp: i32,
    /// A notice or failure. It is shown until the user's next move.
    engine_feedback: Option<GameFeedback>,

    premove: Option<Premove>,
    draw_offer: DrawOffer,
    /// `None` shows the current position.
    viewed_node: Option<NodeId>,
    /// The response to the user's last input. It is shown until the game changes.
    input_feedback: Option<GameFeedback>,

    /// The effects of the event that is being handled.
    effects: Vec<GameEffect>,
}

impl GameController {
    pub fn new(record: Game, setup: GameSetup, now: u64) -> GameController {
        GameController {
            game: GameInProgress::new(record, setup.clock, now),
            revision: 0,
            saved_at: now,
            is_opened_elsewhere: false,
            opponent: setup.opponent,
            engine_turn: EngineTurn::Idle,
            request_id: RequestId::default(),
            engine_score_cp: 0,
            engine_feedback: None,
            premove: None,
            draw_offer: DrawOffer::default(),
            viewed_node: None,
            input_feedback: None,
            effects: Vec::new(),
        }
    }

    pub fn handle_event(&mut self, event: GameEvent, now: u64) -> Vec<GameEffect> {
        // A timeout takes precedence over whatever the event would do.
        if self.is_active() && self.game.check_flag(now) {
            self.commit_change(now);
        }
        match event {
            GameEvent::ViewNode(node) => self.view_node(node),
            GameEvent::Step(direction) => self.step_view(direction),
            _ if self.is_opened_elsewhere => {}
            GameEvent::Start => self.commit_change(now),
            GameEvent::Suspend => self.save_game(now),
            GameEvent::OpenedElsewhere => self.release_game(now),
            _ if self.game.is_over() => {}

            GameEvent::Tick => self.save_running_clock(now),
            GameEvent::PlayMove(played) => self.handle_user_move(played, now),
            GameEvent::TypeMove(text) => self.handle_typed_move(&text, now),
            GameEvent::RejectMove(reason) => self.input_feedback = Some(GameFeedback::MoveRejected(reason.into())),
            GameEvent::SetPremove(premove) => self.premove = premove.filter(|_| self.can_premove()),
            GameEvent::TakeBack => self.take_back(now),
            GameEvent::OfferDraw => self.offer_draw(now),
            GameEvent::AcceptDraw => self.accept_draw(now),
            GameEvent::Resign => self.resign_game(now),
            GameEvent::Continue => self.continue_game(now),
            GameEvent::RevealBlunder => self.reveal_blunder(None),

            GameEvent::SearchFinished { request_id, .. }
            | GameEvent::SearchFailed { request_id, .. }
            | GameEvent::SearchNoticeReceived { request_id, .. }
            | GameEvent::PositionEvaluated { request_id, .. }
            | GameEvent::TimerElapsed { request_id }
                if request_id != self.request_id => {}
            response => self.handle_response(response, now),
        }
        std::mem::take(&mut self.effects)
    }

    /// Follows every change to the game: saves it, discards what concerned the previous position, and starts the turn.
    fn commit_change(&mut self, now: u64) {
        self.revision += 1;
        self.cancel_engine_turn();
        self.viewed_node = None;
        self.input_feedback = None;
        self.save_game(now);
        if self.game.is_over() {
            self.premove = None;
        } else if self.is_engine_turn() {
            self.start_engine_turn(now);
        } else if let Some(Premove { from, to }) = self.premove.take() {
            let mut moves = self.game.get_position().moves_between(from, to).into_iter();
            if let Some(played) = moves.find(|legal| legal.promotion().is_none_or(|role| role == Role::Queen)) {
                self.handle_user_move(played, now);
            }
        }
    }

    fn save_game(&mut self, now: u64) {
        self.saved_at = now;
        self.effects.push(GameEffect::Save);
    }

    fn save_running_clock(&mut self, now: u64) {
        let is_running = self.game.clock.is_some_and(|clock| clock.get_running_side().is_some());
        if is_running && now > self.saved_at + SAVE_INTERVAL_MS {
            self.save_game(now);
        }
    }

    fn release_game(&mut self, now: u64) {
        self.is_opened_elsewhere = true;
        self.premove = None;
        self.game.pause_clock(now);
        self.cancel_engine_turn();
    }
}

/// The user's input.
impl GameController {
    fn handle_user_move(&mut self, played: Move, now: u64) {
        let mover = self.game.get_position().turn();
        if !self.game.get_position().is_legal(played) {
            return;
        }
        if self.get_blunder_stop().is_some_and(BlunderStop::is_awaiting_guess) {
            self.reveal_blunder(Some(played));
        } else if !self.is_engine_turn() && self.game.play_move(played, now) {
            self.draw_offer.decline_offer(mover);
            self.engine_feedback = None;
            self.effects.push(GameEffect::RequestPersistence);
            self.commit_change(now);
        }
    }

    fn handle_typed_move(&mut self, text: &str, now: u64) {
        self.viewed_node = None;
        let input = self.get_move_input();
        let position = match input {
            MoveInput::Disabled => return,
            MoveInput::LegalMove => self.game.get_position().clone(),
            MoveInput::Premove(color) => self.game.get_position().with_turn(color),
        };
        match (notation::read_typed(&position, text), input) {
            (Ok(played), MoveInput::LegalMove) => self.handle_user_move(played, now),
            (Ok(played), _) => self.premove = played.from().map(|from| Premove { from, to: played.to() }),
            (Err(MoveError::NeedsPromotion { from, to }), MoveInput::LegalMove) => {
                self.input_feedback = None;
                self.effects.push(GameEffect::OpenPromotionPicker { from, to });
            }
            (Err(MoveError::NeedsPromotion { from, to }), _) => self.premove = Some(Premove { from, to }),
            (Err(_), _) if text.is_empty() => self.input_feedback = None,
            (Err(error), _) => self.input_feedback = Some(GameFeedback::MoveRejected(error.into())),
        }
    }

    fn take_back(&mut self, now: u64) {
        if self.can_take_back() {
            self.premove = None;
            self.draw_offer = DrawOffer::default();
            self.game.take_back(self.count_take_back_plies(), now);
            self.commit_change(now);
        }
    }

    fn offer_draw(&mut self, now: u64) {
        if self.draw_offer.get_offerer().is_some() {
            return;
        }
        let offerer = self.get_acting_side();
        self.draw_offer.offer_or_accept(offerer, &mut self.game, now);
        if self.opponent.is_none() {
            return;
        }
        if is_draw_acceptable(self.engine_score_cp, self.game.get_ply_count()) {
            self.accept_draw(now);
        } else {
            self.draw_offer.decline_offer(!offerer);
            self.input_feedback = Some(GameFeedback::DrawDeclined);
        }
    }

    fn accept_draw(&mut self, now: u64) {
        if let Some(offerer) = self.draw_offer.get_offerer() {
            self.draw_offer.offer_or_accept(!offerer, &mut self.game, now);
            self.commit_change(now);
        }
    }

    fn resign_game(&mut self, now: u64) {
        self.game.resign(self.get_acting_side(), now);
        self.commit_change(now);
    }

    fn continue_game(&mut self, now: u64) {
        if let Some(offerer) = self.draw_offer.get_offerer() {
            self.draw_offer.decline_offer(!offerer);
        } else if self.get_blunder_stop().is_some() {
            self.input_feedback = None;
            self.start_search(now);
        }
    }

    fn reveal_blunder(&mut self, guess: Option<Move>) {
        if let EngineTurn::StoppedByCoach(stop) = &mut self.engine_turn {
            stop.reveal_explanation(guess);
            self.input_feedback = None;
        }
    }

    /// A node that is not an earlier position of the game, such as one that was taken back, shows the current position.
    fn view_node(&mut self, node: NodeId) {
        self.viewed_node = self.game.game.tree.ancestry(self.game.get_last_node()).skip(1).find(|other| *other == node);
    }

    fn step_view(&mut self, direction: StepDirection) {
        match &mut self.engine_turn {
            EngineTurn::StoppedByCoach(stop) => stop.step_line(direction),
            _ => self.view_node(direction.find_node(&self.game.game.tree, self.get_viewed_node())),
        }
    }
}

/// The engine's turn.
impl GameController {
    /// Invalidates the responses to all earlier requests.
    fn create_request_id(&mut self) -> RequestId {
        self.request_id.0 += 1;
        self.request_id
    }

    fn cancel_engine_turn(&mut self) {
        self.engine_turn = EngineTurn::Idle;
        self.effects.push(GameEffect::CancelRequest);
    }

    /// In a coached game the learner's move is evaluated first, with the clock paused.
    fn start_engine_turn(&mut self, now: u64) {
        let last_node = self.game.get_last_node();
        let is_coached = self.opponent.as_ref().is_some_and(|opponent| opponent.is_coached);
        let last_move = &self.game.game.tree[last_node];
        match (last_move.played, last_move.parent()) {
            (Some(played), Some(parent)) if is_coached => {
                self.game.pause_clock(now);
                self.start_evaluation(parent, EngineTurn::EvaluatingBeforeMove { played });
            }
            _ => self.start_search(now),
        }
    }

    fn start_evaluation(&mut self, node: NodeId, engine_turn: EngineTurn) {
        let request_id = self.create_request_id();
        let (start, moves) = self.game.game.tree.history(node);
        self.effects.push(GameEffect::EvaluatePosition { request_id, start: Box::new(start.clone()), moves });
        self.engine_turn = engine_turn;
    }

    fn start_search(&mut self, now: u64) {
        let request_id = self.create_request_id();
        let Some(opponent) = &self.opponent else { return };
        self.game.resume_clock(now);
        let time_budget_ms = opponent.compute_time_budget_ms(self.game.clock, now);
        match opponent.create_request(&self.game, time_budget_ms) {
            Ok(request) => {
                let engine_id = opponent.engine.clone();
                self.effects.push(GameEffect::Search { request_id, engine_id, request: Box::new(request) });
                let earliest_move_time = now + MIN_REPLY_DELAY_MS.min(time_budget_ms);
                self.engine_turn = EngineTurn::Searching { earliest_move_time };
            }
            Err(error) => self.record_engine_failure(message!("sentence", clause = error), now),
        }
    }

    fn handle_response(&mut self, response: GameEvent, now: u64) {
        let last_node = self.game.get_last_node();
        match (response, &self.engine_turn) {
            (
                GameEvent::PositionEvaluated { best_line: Some(best_line), .. },
                &EngineTurn::EvaluatingBeforeMove { played },
            ) if best_line.moves.first() != Some(&played) => {
                self.start_evaluation(last_node, EngineTurn::EvaluatingAfterMove { played, best_line });
            }
            (
                GameEvent::PositionEvaluated { best_line: Some(reply_line), .. },
                EngineTurn::EvaluatingAfterMove { played, best_line },
            ) if let Some(stop) =
                BlunderStop::detect_blunder(self.game.game.tree.before(last_node), *played, best_line, &reply_line) =>
            {
                self.premove = None;
                self.engine_turn = EngineTurn::StoppedByCoach(Box::new(stop));
            }
            (
                GameEvent::PositionEvaluated { .. },
                EngineTurn::EvaluatingBeforeMove { .. } | EngineTurn::EvaluatingAfterMove { .. },
            ) => self.start_search(now),
            (GameEvent::SearchNoticeReceived { notice, .. }, EngineTurn::Searching { .. }) => {
                self.engine_feedback = Some(GameFeedback::EngineNotice { notice });
            }
            (GameEvent::SearchFailed { failure, .. }, EngineTurn::Searching { .. }) => {
                self.record_engine_failure(failure, now);
            }
            (GameEvent::SearchFinished { result, .. }, &EngineTurn::Searching { earliest_move_time }) => {
                self.handle_search_result(&result, earliest_move_time.saturating_sub(now), now);
            }
            (GameEvent::TimerElapsed { .. }, &EngineTurn::DelayingMove(played)) => {
                self.game.play_move(played, now);
                self.commit_change(now);
            }
            _ => {}
        }
    }

    fn handle_search_result(&mut self, result: &SearchResult, delay_ms: u64, now: u64) {
        let color = self.game.get_position().turn();
        if let Some(line) = result.lines.first() {
            self.engine_score_cp = line.score.for_side(color).bounded();
        }
        match result.outcome {
            SearchOutcome::Move(played) if self.game.get_position().is_legal(played) => {
                let request_id = self.create_request_id();
                self.effects.push(GameEffect::StartTimer { request_id, delay_ms });
                self.engine_turn = EngineTurn::DelayingMove(played);
            }
            SearchOutcome::Resigned => {
                self.game.resign(color, now);
                self.commit_change(now);
            }
            _ => self.record_engine_failure(message!("game-engine-gave-no-move"), now),
        }
    }

    /// Pauses the clock, so that a failure does not become a loss on time.
    fn record_engine_failure(&mut self, failure: Message, now: u64) {
        self.game.pause_clock(now);
        self.engine_turn = EngineTurn::Idle;
        self.engine_feedback = Some(GameFeedback::EngineFailed { failure });
    }
}

/// Queries.
impl GameController {
    pub fn get_game(&self) -> &GameInProgress {
        &self.game
    }

    pub fn get_record(&self) -> &Game {
        &self.game.game
    }

    /// Returns a number that changes whenever the record does.
    pub fn get_revision(&self) -> u64 {
        self.revision
    }

    /// Returns the setup to store, with the clock stopped at `now`.
    pub fn get_setup(&self, now: u64) -> GameSetup {
        let stop_clock = |mut clock: Clock| {
            clock.set_running_side(None, now);
            clock
        };
        GameSetup { opponent: self.opponent.clone(), clock: self.game.clock.map(stop_clock) }
    }

    /// Returns `None` if two people play.
    pub fn get_learner_color(&self) -> Option<Color> {
        self.opponent.as_ref().map(|opponent| !opponent.color)
    }

    /// The side for which a resignation or a draw offer is made.
    pub fn get_acting_side(&self) -> Color {
        self.get_learner_color().unwrap_or(self.game.get_position().turn())
    }

    fn is_engine_turn(&self) -> bool {
        self.get_acting_side() != self.game.get_position().turn()
    }

    fn is_active(&self) -> bool {
        !self.game.is_over() && !self.is_opened_elsewhere
    }

    fn get_blunder_stop(&self) -> Option<&BlunderStop> {
        if let EngineTurn::StoppedByCoach(stop) = &self.engine_turn { Some(stop) } else { None }
    }

    fn can_premove(&self) -> bool {
        self.is_engine_turn() && self.get_blunder_stop().is_none()
    }

    pub fn get_premove(&self) -> Option<Premove> {
        self.premove
    }

    /// Against an engine, a take-back returns to the learner's previous turn.
    fn count_take_back_plies(&self) -> usize {
        if self.opponent.is_none() || self.is_engine_turn() { 1 } else { 2 }
    }

    pub fn can_take_back(&self) -> bool {
        self.is_active() && self.game.get_ply_count() >= self.count_take_back_plies()
    }

    /// Returns the learner's side, if the game is against an engine and both sides have moved.
    pub fn get_reviewable_side(&self) -> Option<Color> {
        self.get_learner_color().filter(|_| self.game.get_ply_count() >= 2)
    }

    pub fn get_phase(&self) -> EngineGamePhase {
        match self.get_blunder_stop() {
            _ if self.game.is_over() => EngineGamePhase::Over,
            _ if self.is_opened_elsewhere => EngineGamePhase::OpenedElsewhere,
            _ if self.draw_offer.get_offerer().is_some() => EngineGamePhase::AnsweringDrawOffer,
            Some(stop) => EngineGamePhase::StoppedByCoach { is_revealed: stop.is_revealed() },
            None => EngineGamePhase::Playing,
        }
    }

    pub fn get_move_input(&self) -> MoveInput {
        match self.get_blunder_stop() {
            Some(stop) if stop.is_awaiting_guess() => MoveInput::LegalMove,
            Some(_) => MoveInput::Disabled,
            None if !self.is_active() || self.viewed_node.is_some() => MoveInput::Disabled,
            None if self.is_engine_turn() => MoveInput::Premove(self.get_acting_side()),
            None => MoveInput::LegalMove,
        }
    }

    /// Returns the node of the record that the move list highlights.
    pub fn get_viewed_node(&self) -> NodeId {
        self.viewed_node.unwrap_or(self.game.get_last_node())
    }

    /// Returns the node that the board shows. During a blunder stop its tree is not the record's.
    pub fn get_displayed_node(&self) -> (&Tree, NodeId) {
        self.get_blunder_stop().map_or((&self.game.game.tree, self.get_viewed_node()), BlunderStop::get_displayed_node)
    }

    pub fn list_shapes(&self) -> Vec<Shape> {
        let (tree, node) = self.get_displayed_node();
        match &self.input_feedback {
            _ if self.get_blunder_stop().is_some() => tree[node].notes.shapes.clone(),
            Some(GameFeedback::MoveRejected(rejection)) => rejection.get_shapes(),
            _ => Vec::new(),
        }
    }

    /// Returns what the tutor says, in reading order. The list is never empty.
    pub fn list_feedback(&self) -> Vec<GameFeedback> {
        if let Some(ending) = self.game.get_ending() {
            return vec![GameFeedback::Ended { ending: ending.clone() }];
        }
        let mut feedback = Vec::from_iter(self.engine_feedback.clone());
        if self.is_opened_elsewhere {
            feedback.push(GameFeedback::OpenedElsewhere);
        } else if let Some(offerer) = self.draw_offer.get_offerer() {
            feedback.push(GameFeedback::DrawQuestion { offerer });
        } else if let Some(stop) = self.get_blunder_stop() {
            feedback.extend(self.input_feedback.clone().filter(|_| stop.is_awaiting_guess()));
            feedback.push(GameFeedback::Blunder(stop.get_feedback()));
        } else if let Some(input_feedback) = &self.input_feedback {
            feedback.push(input_feedback.clone());
        } else if self.viewed_node.is_some() {
            feedback.push(GameFeedback::ViewingHistory);
        } else if !self.is_engine_turn() {
            feedback.push(GameFeedback::ToMove(StatusDescription::new(Status::Ongoing, self.game.get_position())));
        } else if feedback.is_empty() {
            feedback.push(GameFeedback::OpponentThinking);
        }
        feedback
    }
}
