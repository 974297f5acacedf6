//! A game, a lesson or a result packed small enough for a link: its text, zlib, then URL-safe base64.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use tabiya_messages::Localize;

/// The most that a link may unpack to, in bytes.
pub const MAX_SIZE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "link-error")]
pub enum LinkError {
    Damaged,
    TooLarge,
}

impl std::error::Error for LinkError {}

pub fn pack(pgn: &str) -> Result<String, LinkError> {
    (pgn.len() <= MAX_SIZE)
        .then(|| URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(pgn.as_bytes(), 9)))
        .ok_or(LinkError::TooLarge)
}

pub fn unpack(code: &str) -> Result<String, LinkError> {
    // Punctuation sticks to a link at the end of a sentence.
    let packed = URL_SAFE_NO_PAD.decode(code.trim_end_matches(['.', ',', ')', '!'])).map_err(|_| LinkError::Damaged)?;
    let bytes = inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_SIZE).map_err(|error| match error.status {
        inflate::TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}
