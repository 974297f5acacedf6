//! One game between two engines, as a state machine: it issues requests, and is given their results.

use tabiya_chess::{
    Color, GameEnding, GameInProgress, Move,
    clock::Clock,
    pgn::{self, Game},
    prelude::*,
    shakmaty::ByColor,
};
use tabiya_messages::Localize;

use super::{
    adjudication::Adjudication,
    ending::TournamentEnding,
    limit::SearchLimit,
    participant::Participant,
    plan::{Pairing, TournamentPlan},
    time_limit::{MoveTimeBudget, Tolerances, exceeds_node_limit},
};
use crate::{EngineError, Limit, Line, Request, Score, SearchOutcome, SearchResult};

pub(super) struct TournamentGame {
    state: GameInProgress,
    game_index: u32,
    limit: SearchLimit,
    adjudication: Adjudication,
    tolerances: Tolerances,
    /// The game's time source. Only search time advances it, so an engine is not charged for start-up or rendering.
    now_ms: u64,
    budgets: ByColor<MoveTimeBudget>,
    /// The score of each ply that an engine has played.
    scores: Vec<Option<Score>>,
}

fn set_participant_tags(game: &mut Game, color: Color, participant: &Participant) {
    let tag = pgn::get_player_tag(color);
    game.tags.set(tag, &participant.name);
    if let Some(build) = participant.build {
        game.tags.set(&format!("{tag}Build"), format!("{build:08x}"));
    }
    let options: Vec<_> = participant.spec.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if !options.is_empty() {
        game.tags.set(&format!("{tag}Options"), options.join(", "));
    }
}

impl TournamentGame {
    pub(super) fn new(
        plan: &TournamentPlan,
        pairing: Pairing,
        event_name: &str,
        date: Option<&str>,
        tolerances: Tolerances,
    ) -> TournamentGame {
        let mut game = Game { tags: Default::default(), tree: plan.build_opening_tree(pairing.round_index) };
        game.tags.set("Event", event_name);
        if let Some(date) = date {
            game.tags.set("Date", date);
        }
        game.tags.set("Round", pairing.game_index + 1);
        set_participant_tags(&mut game, Color::White, &plan.participants[pairing.white]);
        set_participant_tags(&mut game, Color::Black, &plan.participants[pairing.black]);
        let clock = match plan.limit {
            SearchLimit::Clock(initial, increment) => Some(Clock::new(initial, increment)),
            _ => None,
        };
        TournamentGame {
            state: GameInProgress::new(game, clock, 0),
            game_index: pairing.game_index,
            limit: plan.limit,
            adjudication: plan.adjudication,
            tolerances,
            now_ms: 0,
            budgets: ByColor::default(),
            scores: Vec::new(),
        }
    }

    pub(super) fn get_record(&self) -> &Game {
        &self.state.game
    }

    pub(super) fn get_turn(&self) -> Color {
        self.state.get_position().turn()
    }

    /// Returns the request for the side to move, or `None` if the game is over.
    pub(super) fn create_request(&self) -> Option<Request> {
        if self.state.is_over() {
            return None;
        }
        let limit = self.state.clock.map_or(self.limit.to_request_limit(), |clock| Limit::Clock {
            white: clock.get_remaining_ms(Color::White, self.now_ms),
            black: clock.get_remaining_ms(Color::Black, self.now_ms),
            increment: clock.increment,
        });
        let (start, moves) = self.state.game.tree.history(self.state.get_last_node());
        let mut request = Request::new(self.game_index.into(), start, &moves, limit).ok()?;
        request.fresh = self.scores.len() < 2;
        Some(request)
    }

    /// Applies the answer of the side to move.
    pub(super) fn handle_result(&mut self, SearchResult { outcome, lines, elapsed_ms }: SearchResult) {
        let turn = self.get_turn();
        self.charge_time(elapsed_ms);
        if self.state.is_over() {
            return;
        }
        match outcome {
            SearchOutcome::Move(best_move) => self.play_move(best_move, lines.first()),
            SearchOutcome::Resigned => self.state.resign(turn, self.now_ms),
            // The rules end a game before an engine is asked to move, so any claim that arrives here is false.
            SearchOutcome::ResultClaimed { .. } | SearchOutcome::NoLegalMove => {
                self.end_game(&TournamentEnding::FalseClaim { loser: turn });
            }
        }
    }

    /// Forfeits the game for the side to move. `cause` must not be a set-up failure.
    pub(super) fn handle_fault(&mut self, cause: EngineError) {
        if let EngineError::TimeOverrun { elapsed_ms, .. } = cause {
            self.charge_time(elapsed_ms);
        }
        self.end_game(&TournamentEnding::EngineFailure { loser: self.get_turn(), cause });
    }

    fn charge_time(&mut self, elapsed_ms: u64) {
        let turn = self.get_turn();
        // `GameInProgress` does not time either side's first move, as between humans.
        if let Some(clock) = &mut self.state.clock {
            clock.set_running_side(Some(turn), self.now_ms);
        }
        self.now_ms += elapsed_ms;
        self.state.check_flag(self.now_ms);
        if let SearchLimit::Millis(limit_ms) = self.limit
            && !self.budgets.get_mut(turn).charge_move(elapsed_ms, limit_ms, self.tolerances)
        {
            self.end_game(&TournamentEnding::MoveTimeExceeded { loser: turn, elapsed_ms, limit_ms });
        }
    }

    fn play_move(&mut self, best_move: Move, line: Option<&Line>) {
        self.state.play_move(best_move, self.now_ms);
        let score = line.map(|line| line.score);
        self.scores.push(score);
        if let Some(score) = score {
            let last_node = self.state.get_last_node();
            self.state.game.tree[last_node].notes.set_command("eval", score.in_pgn());
        }
        if let Some(ending) = self.adjudication.find_ending(&self.scores, self.state.get_position().fullmoves().get()) {
            self.end_game(&ending);
        }
    }

    /// Forfeits the game if the side to move reported far more nodes than its limit allows.
    pub(super) fn enforce_node_limit(&mut self, lines: &[Line]) {
        if let SearchLimit::Nodes(limit) = self.limit
            && let Some(line) = lines.iter().find(|line| exceeds_node_limit(line.nodes, limit))
        {
            self.end_game(&TournamentEnding::NodeLimitExceeded {
                loser: self.get_turn(),
                node_count: line.nodes,
                limit,
            });
        }
    }

    /// Has no effect if the game is already over.
    fn end_game(&mut self, ending: &TournamentEnding) {
        if !self.state.is_over() {
            let decision = GameEnding::Decision { winner: ending.get_winner(), reason: ending.to_message() };
            self.state.end_game(decision, self.now_ms);
            self.state.game.tags.set("Termination", ending.get_termination_tag());
        }
    }
}
