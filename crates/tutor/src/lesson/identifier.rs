//! The ids of lessons and steps.

/// A reference to something by its id, and the line that makes it.
#[derive(Clone, Debug)]
pub struct IdReference {
    pub id: String,
    pub line: usize,
}

/// Whether a text can name a lesson or a step, in a link and as a file.
pub fn is_id(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// FNV-1a.
pub(crate) fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
