use tabiya_chess::clock::Clock;
use tabiya_messages::Localize;

/// A time control. With 0 `minutes` the game has no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Localize)]
#[localize(prefix = "clock-setting")]
pub struct ClockSetting {
    pub minutes: u16,
    pub increment_seconds: u16,
}

impl ClockSetting {
    pub const PRESETS: [ClockSetting; 8] = [
        ClockSetting::new(0, 0),
        ClockSetting::new(1, 0),
        ClockSetting::new(3, 2),
        ClockSetting::new(5, 0),
        ClockSetting::new(5, 3),
        ClockSetting::new(10, 5),
        ClockSetting::new(15, 10),
        ClockSetting::new(30, 0),
    ];

    pub const fn new(minutes: u16, increment_seconds: u16) -> ClockSetting {
        ClockSetting { minutes, increment_seconds }
    }

    pub fn create_clock(self) -> Option<Clock> {
        let initial_ms = u64::from(self.minutes) * 60_000;
        (initial_ms > 0).then(|| Clock::new(initial_ms, u64::from(self.increment_seconds) * 1000))
    }
}
