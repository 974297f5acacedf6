//! Asks for a learner's name.

use leptos::prelude::*;
use tabiya_tutor::progress::MAX_NAME_LENGTH;

/// Returns `None` if the user cancels, or enters nothing.
pub fn prompt_for_name(question: &str, current_name: &str) -> Option<String> {
    let answer = window().prompt_with_message_and_default(question, current_name).ok()??;
    Some(answer.trim().chars().take(MAX_NAME_LENGTH).collect::<String>()).filter(|name| !name.is_empty())
}
