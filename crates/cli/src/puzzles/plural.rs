//! Counts in English diagnostics.

/// `noun` must form its plural with "s".
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
