//! Decompression and text decoding, shared by the CLI, the console and the worker.
//!
//! ```
//! use ruzstd::encoding::{CompressionLevel, compress_to_vec};
//!
//! let file = compress_to_vec("1. e4 *".as_bytes(), CompressionLevel::Fastest);
//! assert_eq!(tabiya_input::read_text(&file[..], 1024)?, "1. e4 *");
//! # Ok::<(), std::io::Error>(())
//! ```

mod text;
mod zstd;

pub use text::read_text;
pub use zstd::{DecompressionError, Decompressor, decompress};

/// Returns true if the file name extension `extension` names a compressed format, which Tabiya never writes.
pub fn is_compressed_extension(extension: &str) -> bool {
    ["zst", "zstd", "gz", "bz2", "xz", "zip", "7z"].iter().any(|compressed| extension.eq_ignore_ascii_case(compressed))
}
