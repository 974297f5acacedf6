//! The search limit that applies to every move of a match.

use std::str::FromStr;

use tabiya_chess::create_excerpt;
use thiserror::Error;

use crate::Limit;

const MAX_CLOCK_SECONDS: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchLimit {
    Nodes(u64),
    Depth(u32),
    /// Milliseconds per move.
    Millis(u64),
    /// The initial time and the increment, in milliseconds.
    Clock(u64, u64),
}

#[derive(Clone, Debug, Error, PartialEq)]
#[error("\"{text}\" is not a limit: write 1000 nodes, depth 8, 100 ms, or a clock's seconds as 10+0.1")]
pub struct InvalidSearchLimit {
    pub text: String,
}

impl SearchLimit {
    /// Returns the limit of a single search. A clock has its initial time on both sides.
    pub fn to_request_limit(self) -> Limit {
        match self {
            SearchLimit::Nodes(nodes) => Limit::Nodes(nodes),
            SearchLimit::Depth(depth) => Limit::Depth(depth),
            SearchLimit::Millis(millis) => Limit::Millis(millis),
            SearchLimit::Clock(initial, increment) => Limit::Clock { white: initial, black: initial, increment },
        }
    }
}

fn parse_seconds_as_millis(text: &str) -> Option<u64> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| (0.0..=MAX_CLOCK_SECONDS).contains(seconds))?;
    Some((1000.0 * seconds).round() as u64)
}

fn parse_positive_integer(text: &str) -> Option<u32> {
    text.parse().ok().filter(|number| *number > 0)
}

fn parse_limit(text: &str) -> Option<SearchLimit> {
    if let Some((initial, increment)) = text.split_once('+') {
        let initial = parse_seconds_as_millis(initial).filter(|millis| *millis > 0)?;
        return Some(SearchLimit::Clock(initial, parse_seconds_as_millis(increment)?));
    }
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [nodes] | [nodes, "nodes"] => Some(SearchLimit::Nodes(parse_positive_integer(nodes)?.into())),
        ["depth", depth] => Some(SearchLimit::Depth(parse_positive_integer(depth)?)),
        [millis, "ms"] => Some(SearchLimit::Millis(parse_positive_integer(millis)?.into())),
        _ => None,
    }
}

/// Parses `1000 nodes`, `1000`, `depth 8`, `100 ms`, or a clock in seconds such as `10+0.1`.
impl FromStr for SearchLimit {
    type Err = InvalidSearchLimit;

    fn from_str(text: &str) -> Result<SearchLimit, InvalidSearchLimit> {
        parse_limit(text).ok_or_else(|| InvalidSearchLimit { text: create_excerpt(text) })
    }
}
