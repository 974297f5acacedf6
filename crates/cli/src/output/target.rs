//! Checks on an output path, made before any work.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use same_file::Handle;

const COMPRESSED_EXTENSIONS: [&str; 7] = ["zst", "zstd", "gz", "bz2", "xz", "zip", "7z"];
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// The length of the prefix in which a NUL byte marks a file as binary.
const SNIFF_LENGTH: usize = 1024;

/// Fails if the extension of `output` names a compressed format, or if it is one of `inputs` under any name.
pub fn check_output_path<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let extension = output.extension().unwrap_or_default();
    ensure!(
        !COMPRESSED_EXTENSIONS.iter().any(|compressed| extension.eq_ignore_ascii_case(compressed)),
        "cannot write {}: compressed output is not supported, so use a path without .{}",
        output.display(),
        extension.display()
    );
    if !output.is_file() {
        return Ok(());
    }
    for input in inputs {
        let is_same = if input == Path::new("-") {
            Handle::stdin().and_then(|stdin| Ok(stdin == Handle::from_path(output)?))
        } else if input.is_file() {
            same_file::is_same_file(input, output)
        } else {
            continue;
        };
        ensure!(
            !is_same.unwrap_or(false),
            "cannot write {}: it is also the input {}, so use another output path",
            output.display(),
            input.display()
        );
    }
    Ok(())
}

/// Fails unless ASCII text can be appended to `content`, the bytes of the file at `path`.
pub fn check_plain_text(path: &Path, content: &[u8]) -> Result<()> {
    let (format, remedy) = match content {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => ("UTF-16 text", "save it as UTF-8"),
        _ if content.starts_with(&ZSTD_MAGIC) => ("compressed with zstd", "decompress it"),
        _ if content.iter().take(SNIFF_LENGTH).any(|byte| *byte == 0) => ("binary or UTF-16", "convert it to UTF-8"),
        _ => return Ok(()),
    };
    bail!("cannot append to {}: it is {format}, so {remedy} or use another output path", path.display())
}

/// Returns the first line ending of `content`, or LF if it has none.
pub fn detect_line_ending(content: &[u8]) -> &'static str {
    let start = content.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(content.len());
    match content[start..] {
        [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}
