//! A game being played: its record, its clock and its ending. Each `now` is a monotonic time in milliseconds.

use shakmaty::{Color, Move, Position as _};

use crate::{
    NodeId, Position, Tree,
    clock::{Clock, format_clock_command},
    game_ending::{GameEnding, TERMINATION_TAG, TIME_FORFEIT},
    pgn::game::Game,
};

/// The first move of each side is not timed.
const UNTIMED_PLY_COUNT: usize = 2;

#[derive(Clone, Debug)]
pub struct GameInProgress {
    /// When the game ends, this receives the `Result` tag and the rendered ending as its last comment.
    pub game: Game,
    pub clock: Option<Clock>,
    last_node: NodeId,
    ending: Option<GameEnding>,
}

impl GameInProgress {
    /// Starts a game, or continues a record that this type wrote.
    pub fn new(mut game: Game, clock: Option<Clock>, now: u64) -> GameInProgress {
        let time_control = clock.map_or("-".to_owned(), |clock| {
            format!("{}+{}", clock.initial as f64 / 1000.0, clock.increment as f64 / 1000.0)
        });
        game.tags.set("TimeControl", time_control);
        let ending = GameEnding::from_record(&game);
        let mut started = GameInProgress { last_node: game.tree.end_of(Tree::ROOT), game, clock, ending };
        started.begin_turn(now);
        started
    }

    /// Continues any record, unchanged and with no clock. The rules are first applied after the next move, so the
    /// position may be incomplete.
    pub fn resume(game: Game) -> GameInProgress {
        let ending = GameEnding::from_foreign_record(&game);
        GameInProgress { last_node: game.tree.end_of(Tree::ROOT), game, clock: None, ending }
    }

    pub fn get_last_node(&self) -> NodeId {
        self.last_node
    }

    pub fn get_position(&self) -> &Position {
        &self.game.tree[self.last_node].position
    }

    pub fn get_ply_count(&self) -> usize {
        self.game.tree.ancestry(self.last_node).count() - 1
    }

    pub fn get_ending(&self) -> Option<&GameEnding> {
        self.ending.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn begin_turn(&mut self, now: u64) {
        if let Some(ending) = GameEnding::from_status(self.game.tree.status(self.last_node), self.get_position()) {
            self.end_game(ending, now);
        }
        self.resume_clock(now);
    }

    pub fn pause_clock(&mut self, now: u64) {
        if let Some(clock) = &mut self.clock {
            clock.set_running_side(None, now);
        }
    }

    /// Starts the time of the side to move, unless the game is over or its move is untimed.
    pub fn resume_clock(&mut self, now: u64) {
        let is_timed = !self.is_over() && self.get_ply_count() >= UNTIMED_PLY_COUNT;
        let side = is_timed.then_some(self.get_position().turn());
        if let Some(clock) = &mut self.clock {
            clock.set_running_side(side, now);
        }
    }

    /// Does nothing if the game is over.
    pub fn end_game(&mut self, ending: GameEnding, now: u64) {
        if !self.is_over() {
            self.game.tags.set("Result", ending.get_result());
            self.game.tree[self.last_node].notes.text = ending.to_string();
            self.ending = Some(ending);
            self.pause_clock(now);
        }
    }

    /// Returns `false` if `chess_move` is illegal, or the game is over or is lost on time at `now`.
    pub fn play_move(&mut self, chess_move: Move, now: u64) -> bool {
        self.check_flag(now);
        if self.is_over() || !self.get_position().is_legal(chess_move) {
            return false;
        }
        let mover = self.get_position().turn();
        self.last_node = self.game.tree.play(self.last_node, chess_move);
        if let Some(clock) = &mut self.clock {
            clock.complete_move(now);
            let remaining_time = format_clock_command(clock.get_remaining_ms(mover, now));
            self.game.tree[self.last_node].notes.set_command("clk", remaining_time);
        }
        self.begin_turn(now);
        true
    }

    /// Ends the game if the running side has no time at `now`. Returns whether it did.
    pub fn check_flag(&mut self, now: u64) -> bool {
        let expired_clock = self.clock.filter(|clock| clock.get_ms_until_flag(now) == Some(0));
        let Some(flagged) = expired_clock.and_then(|clock| clock.get_running_side()) else { return false };
        let ending = if self.get_position().has_insufficient_material(!flagged) {
            GameEnding::TimeoutAgainstInsufficientMaterial { flagged }
        } else {
            GameEnding::Timeout { loser: flagged }
        };
        self.game.tags.set(TERMINATION_TAG, TIME_FORFEIT);
        self.end_game(ending, now);
        true
    }

    /// Removes up to `ply_count` moves and their increments. Elapsed time is not restored. Does nothing if the game is over.
    pub fn take_back(&mut self, ply_count: usize, now: u64) {
        if self.is_over() {
            return;
        }
        for _ in 0..ply_count {
            let Some(parent) = self.game.tree[self.last_node].parent() else { break };
            self.game.tree.remove(std::mem::replace(&mut self.last_node, parent));
            let mover = self.get_position().turn();
            if self.get_ply_count() >= UNTIMED_PLY_COUNT
                && let Some(clock) = &mut self.clock
            {
                clock.revoke_increment(mover);
            }
        }
        self.begin_turn(now);
    }

    pub fn resign(&mut self, loser: Color, now: u64) {
        self.end_game(GameEnding::Resignation { loser }, now);
    }

    pub fn agree_draw(&mut self, now: u64) {
        self.end_game(GameEnding::DrawAgreement, now);
    }
}
