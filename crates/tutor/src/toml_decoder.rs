//! Decodes the TOML in an author's file, and explains the usual syntax errors.

use serde::de::DeserializeOwned;
use tabiya_messages::Localize;

use crate::diagnostic::{Diagnostic, SourceSpan};

/// A TOML implementation. The page's first download has a smaller one than [`DefaultTomlDecoder`].
pub trait TomlDecoder {
    fn decode_toml<T: DeserializeOwned>(source: SourceSpan<'_>) -> Result<T, Diagnostic>;
}

/// Uses the `toml` crate, which reports the offsets of values and errors.
pub struct DefaultTomlDecoder;

impl TomlDecoder for DefaultTomlDecoder {
    fn decode_toml<T: DeserializeOwned>(source: SourceSpan<'_>) -> Result<T, Diagnostic> {
        decode_toml(source)
    }
}

/// `cause` is the `toml` crate's description.
#[derive(Localize)]
#[localize(prefix = "toml-error")]
enum TomlError {
    CurlyQuotes,
    UnclosedQuote { cause: String },
    ExpectedList { cause: String },
    ExpectedString { cause: String },
    Other { cause: String },
}

pub(crate) fn decode_toml<T: DeserializeOwned>(source: SourceSpan<'_>) -> Result<T, Diagnostic> {
    toml::from_str(source.text).map_err(|error| describe_error(source, &error, |text| toml::from_str::<T>(text).err()))
}

/// `find_error` decodes another text as the same type, to determine which type of value is expected at the error.
fn describe_error(
    source: SourceSpan<'_>,
    error: &toml::de::Error,
    find_error: fn(&str) -> Option<toml::de::Error>,
) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let line = source.get_line(span.start);
    let line_text = source.text.lines().nth(line - source.first_line).unwrap_or_default();
    let is_fixed_by = |value: &str| {
        let (Some(before), Some(after)) = (source.text.get(..span.start), source.text.get(span.end..)) else {
            return false;
        };
        let is_on_same_line = |error: toml::de::Error| {
            let patched = SourceSpan { text: &[before, value, after].concat(), ..source };
            patched.get_line(error.span().unwrap_or_default().start) == line
        };
        before.trim_end().ends_with('=') && !find_error(&[before, value, after].concat()).is_some_and(is_on_same_line)
    };
    let cause = error.message().replace("field", "key");
    let description = if line_text.contains(['“', '”', '„']) || line_text.contains("= ‘") {
        TomlError::CurlyQuotes
    } else if line_text.matches('"').count() % 2 == 1 {
        TomlError::UnclosedQuote { cause }
    } else if is_fixed_by("[]") {
        TomlError::ExpectedList { cause }
    } else if is_fixed_by("\"\"") {
        TomlError::ExpectedString { cause }
    } else {
        TomlError::Other { cause }
    };
    Diagnostic::new(line, description)
}
