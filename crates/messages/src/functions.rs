//! The functions that a catalogue can call.

use fluent_bundle::{FluentArgs, FluentValue};

/// `CAPITALIZE($text)`: makes the first letter upper case.
pub(crate) fn capitalize_text<'a>(positional: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(text)] = positional else { return FluentValue::Error };
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect::<String>().into()
}

/// `SENTENCE($clause)`: capitalizes, and adds a full stop unless the clause has final punctuation.
pub(crate) fn format_sentence<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    match capitalize_text(positional, named) {
        FluentValue::String(text) if !text.ends_with(['.', '?', '!']) => (text.into_owned() + ".").into(),
        value => value,
    }
}
