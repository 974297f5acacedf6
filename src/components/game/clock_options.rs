//! The time controls that a form offers.

use tabiya_play::ClockSetting;
use tabiya_storage::settings::TimeControl;

/// Returns each preset as a stored value, with its label.
pub fn list_clock_options() -> Vec<(TimeControl, String)> {
    let to_option =
        |preset: ClockSetting| (TimeControl::new(preset.minutes, preset.increment_seconds), preset.to_string());
    ClockSetting::PRESETS.map(to_option).to_vec()
}

pub fn to_clock_setting(stored: TimeControl) -> ClockSetting {
    ClockSetting::new(stored.minutes, stored.increment_seconds)
}
