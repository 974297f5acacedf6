//! Numeric annotation glyphs and the signs that stand for them.

pub const GOOD: u8 = 1;
pub const MISTAKE: u8 = 2;
pub const BRILLIANT: u8 = 3;
pub const BLUNDER: u8 = 4;
pub const INTERESTING: u8 = 5;
pub const DUBIOUS: u8 = 6;

/// Each glyph's usual sign comes first.
const SIGNS: [(u8, &[&str]); 24] = [
    (GOOD, &["!"]),
    (MISTAKE, &["?"]),
    (BRILLIANT, &["!!", "‼"]),
    (BLUNDER, &["??", "⁇"]),
    (INTERESTING, &["!?", "⁉"]),
    (DUBIOUS, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["=", "=="]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+−", "+-", "+--"]),
    (19, &["−+", "-+", "--+"]),
    (22, &["⨀"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=∞", "=/∞"]),
    (132, &["⇆"]),
    (140, &["∆", "Δ"]),
    (142, &["⌓"]),
    (146, &["N", "TN"]),
];

pub fn sign(glyph: u8) -> Option<&'static str> {
    SIGNS.iter().find(|(number, _)| *number == glyph).map(|(_, signs)| signs[0])
}

pub fn from_sign(sign: &str) -> Option<u8> {
    SIGNS.iter().find(|(_, signs)| signs.contains(&sign)).map(|(number, _)| *number)
}
