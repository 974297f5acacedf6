//! The comparisons of `expect`.

use std::cmp::Ordering;

use crate::{
    error::{ConsoleError, Result},
    syntax::{find_unquoted, split_first_word},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Contains,
}

impl Comparison {
    const ALL: [Comparison; 7] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessOrEqual,
        Self::Greater,
        Self::GreaterOrEqual,
        Self::Contains,
    ];

    fn get_operator(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Contains => "contains",
        }
    }

    /// Parses an operator with whitespace on both sides at the start of `text`, and returns the text after it.
    fn parse_prefix(text: &str) -> Option<(Comparison, &str)> {
        let text = text.strip_prefix(char::is_whitespace)?;
        Self::ALL.into_iter().find_map(|comparison| {
            Some((comparison, text.strip_prefix(comparison.get_operator())?.strip_prefix(char::is_whitespace)?))
        })
    }

    /// Splits `text` at its last unquoted operator, since a call's options may contain operators too.
    pub(crate) fn split_operands(text: &str) -> Option<(&str, Comparison, &str)> {
        let offset = find_unquoted(text, |rest| Self::parse_prefix(rest).is_some()).last()?;
        let (comparison, expected) = Self::parse_prefix(&text[offset..])?;
        Some((&text[..offset], comparison, expected))
    }

    /// Fails if the comparison is false, or is written so that it cannot be false.
    pub(crate) fn check_values(self, actual: String, expected: String) -> Result<()> {
        let order = compare_numbers(&actual, &expected);
        let is_equal = order.map_or(actual == expected, Ordering::is_eq);
        let is_true = match self {
            Self::Contains if expected.is_empty() => return Err(ConsoleError::EmptySubstring),
            Self::NotEqual if order.is_none() && compare_numbers(&actual, split_first_word(&expected).0).is_some() => {
                return Err(ConsoleError::TextAfterNumber { expected });
            }
            Self::Contains => actual.contains(&expected),
            Self::Equal => is_equal,
            Self::NotEqual => !is_equal,
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::LessOrEqual => order.is_some_and(Ordering::is_le),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        };
        if is_true {
            Ok(())
        } else {
            Err(ConsoleError::ExpectationFailed { operator: self.get_operator(), expected, actual })
        }
    }
}

/// Returns `None` unless both are numbers. Surrounding whitespace, such as a file's final newline, is ignored.
fn compare_numbers(left: &str, right: &str) -> Option<Ordering> {
    left.trim().parse::<f64>().ok()?.partial_cmp(&right.trim().parse().ok()?)
}
