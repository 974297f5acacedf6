//! A chess clock. The caller supplies monotonic time; all times are in milliseconds.

use shakmaty::{ByColor, Color};

/// Revoking an increment never reduces a side's time below this.
const MIN_TIME_AFTER_TAKE_BACK_MS: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub initial: u64,
    pub increment: u64,
    /// As of the last call to `set_running_side`.
    remaining_ms: ByColor<u64>,
    /// The side whose time is running, and the time at which it started.
    running: Option<(Color, u64)>,
}

impl Clock {
    pub fn new(initial: u64, increment: u64) -> Clock {
        Clock { initial, increment, remaining_ms: ByColor { white: initial, black: initial }, running: None }
    }

    /// Returns a stopped clock with these remaining times.
    pub fn with_remaining(self, white: u64, black: u64) -> Clock {
        Clock { remaining_ms: ByColor { white, black }, running: None, ..self }
    }

    pub fn get_remaining_ms(&self, color: Color, now: u64) -> u64 {
        let elapsed_ms = match self.running {
            Some((side, started_at)) if side == color => now.saturating_sub(started_at),
            _ => 0,
        };
        self.remaining_ms.get(color).saturating_sub(elapsed_ms)
    }

    pub fn get_running_side(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    /// Returns the time until the running side's flag falls, or `None` if the clock is stopped.
    pub fn get_ms_until_flag(&self, now: u64) -> Option<u64> {
        Some(self.get_remaining_ms(self.get_running_side()?, now))
    }

    /// Starts the time of `side`. `None` stops the clock.
    pub fn set_running_side(&mut self, side: Option<Color>, now: u64) {
        self.remaining_ms = ByColor::new_with(|color| self.get_remaining_ms(color, now));
        self.running = side.map(|color| (color, now));
    }

    /// Stops the clock after a move, and adds the increment if the clock was running.
    pub fn complete_move(&mut self, now: u64) {
        if let Some(mover) = self.get_running_side() {
            self.set_running_side(None, now);
            *self.remaining_ms.get_mut(mover) += self.increment;
        }
    }

    /// Subtracts the increment of a move that `mover` has taken back.
    pub fn revoke_increment(&mut self, mover: Color) {
        let remaining_ms = self.remaining_ms.get_mut(mover);
        let minimum_ms = MIN_TIME_AFTER_TAKE_BACK_MS.min(*remaining_ms);
        *remaining_ms = remaining_ms.saturating_sub(self.increment).max(minimum_ms);
    }
}

/// Formats the value of a `[%clk]` command, such as "0:04:58".
pub fn format_clock_command(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
