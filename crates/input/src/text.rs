//! Whole text files.

use std::io::{self, Read};

use crate::zstd::decompress;

/// Reads UTF-8, or UTF-16 with a byte-order mark, from plain or zstd data. An invalid sequence becomes U+FFFD.
///
/// Reading stops early in a large file. The result is then longer than `max_size` bytes, which the caller must check.
pub fn read_text(source: impl Read, max_size: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    // UTF-16 takes at most twice the bytes of UTF-8.
    decompress(source).take(2 * max_size as u64 + 8).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
