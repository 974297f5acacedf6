//! Short synthesised sounds, so that there is nothing to download.

use std::cell::OnceCell;

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

use crate::services::settings::Settings;

#[derive(Clone, Copy)]
pub enum Sound {
    Move,
    Capture,
    Check,
    Right,
    Wrong,
}

/// Start in seconds, pitch at the start and the end in hertz, length in seconds, and loudness.
type Note = (f64, f32, f32, f64, f32);

impl Sound {
    fn notes(self) -> &'static [Note] {
        match self {
            Sound::Move => &[(0.0, 330.0, 110.0, 0.07, 0.45), (0.0, 1400.0, 600.0, 0.02, 0.12)],
            Sound::Capture => &[(0.0, 520.0, 160.0, 0.05, 0.4), (0.045, 280.0, 90.0, 0.09, 0.5)],
            Sound::Check => &[(0.0, 330.0, 110.0, 0.07, 0.45), (0.04, 880.0, 880.0, 0.18, 0.1)],
            Sound::Right => &[(0.1, 659.0, 659.0, 0.2, 0.14), (0.2, 988.0, 988.0, 0.35, 0.12)],
            Sound::Wrong => &[(0.1, 247.0, 196.0, 0.28, 0.18)],
        }
    }
}

impl Settings {
    pub fn play(self, sound: Sound) {
        thread_local!(static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() });
        let play = move || {
            CONTEXT.with(|context| {
                if let Some(context) = context.get_or_init(|| AudioContext::new().ok()) {
                    _ = context.resume();
                    _ = sound.notes().iter().try_for_each(|note| strike(context, *note));
                }
            });
        };
        if !self.muted.get_untracked() {
            // The move is drawn first.
            set_timeout(play, std::time::Duration::ZERO);
        }
    }
}

fn strike(context: &AudioContext, (delay, from, to, length, loudness): Note) -> Result<(), JsValue> {
    let (start, end) = (context.current_time() + delay, context.current_time() + delay + length);
    let (tone, volume) = (context.create_oscillator()?, context.create_gain()?);
    tone.set_type(OscillatorType::Triangle);
    tone.frequency().set_value_at_time(from, start)?.exponential_ramp_to_value_at_time(to, end)?;
    volume.gain().set_value_at_time(loudness, start)?.exponential_ramp_to_value_at_time(0.001, end)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&context.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(end)
}
