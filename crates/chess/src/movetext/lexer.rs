//! Cuts movetext into tokens. What it does not know comes out as a word, for the reader to refuse.

use super::glyph;
use crate::notation::normalize_character;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MovetextToken<'a> {
    /// A move, or something unknown.
    Word(&'a str),
    Null,
    /// "1." at the start of a line.
    FirstMove,
    Glyph(u8),
    Comment(&'a str),
    UnclosedComment,
    Open,
    Close,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`, in that spelling.
    Result(&'static str),
}

impl MovetextToken<'_> {
    pub(crate) fn result(self) -> Option<&'static str> {
        if let MovetextToken::Result(result) = self { Some(result) } else { None }
    }
}

#[derive(Clone)]
pub(crate) struct MovetextLexer<'a> {
    text: &'a str,
    at: usize,
}

/// Bytes that go on a word without a second look.
static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'=' | b'+' | b'#' | b'/' | b':');
        byte += 1;
    }
    table
};

fn is_gap(c: char) -> bool {
    c == '…' || normalize_character(c).is_none_or(char::is_whitespace)
}

impl<'a> MovetextLexer<'a> {
    pub(crate) fn new(text: &'a str) -> MovetextLexer<'a> {
        MovetextLexer { text, at: 0 }
    }

    pub(crate) fn offset(&self) -> usize {
        self.at
    }

    /// Takes a comment if one comes next. An escape line counts as one with no text.
    pub(crate) fn comment(&mut self) -> Option<Option<&'a str>> {
        self.take_while(|byte| byte.is_ascii_whitespace());
        match self.rest().as_bytes().first()? {
            b'%' => Some(self.take_line()).map(|_| None),
            b';' => Some(Some(&self.take_line()[1..])),
            b'{' => memchr::memchr(b'}', self.rest().as_bytes()).map(|end| Some(&self.take(end + 1)[1..end])),
            _ => None,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    fn take_line(&mut self) -> &'a str {
        self.take(self.rest().find(['\n', '\r']).unwrap_or(self.rest().len()))
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.text.as_bytes()[self.at..].iter().take_while(|byte| test(**byte)).count())
    }

    fn is_at_first_move(&self) -> bool {
        self.rest().starts_with("1.")
            && !self.rest()[2..].trim_start_matches(' ').starts_with(['.', '…'])
            && self.text[..self.at].trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
    }

    fn numbered(&self) -> Option<usize> {
        let rest = &self.text.as_bytes()[self.at..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (rest.get(digits) == Some(&b'.')).then_some(digits)
    }

    #[inline]
    fn word(&mut self) -> &'a str {
        let start = self.at;
        loop {
            self.at += self.text.as_bytes()[self.at..].iter().take_while(|byte| IN_WORD[usize::from(**byte)]).count();
            match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\n', ..] | [] => break,
                // "e.p." and "e8(Q)" hold signs that end other words.
                [b'.', b'p', b'.', ..] | [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => self.at += 3,
                [b'.', b'p', ..] => self.at += 2,
                _ => match self.rest().chars().next() {
                    Some(c) if self.at == start || !(is_gap(c) || "{}();$!?.,*".contains(c)) => self.at += c.len_utf8(),
                    _ => break,
                },
            }
        }
        &self.text[start..self.at]
    }

    /// A word that is more than a plain move. `None` is one that carries no meaning, such as a move number.
    fn unusual(&mut self, word: &'a str) -> Option<MovetextToken<'a>> {
        if word.bytes().all(|byte| byte.is_ascii_digit()) && !word.bytes().all(|byte| byte == b'0') {
            return None;
        }
        let plain: String = word.chars().filter_map(normalize_character).collect();
        Some(match plain.as_str() {
            "1-0" | "1:0" | "+:-" | "1-O" => MovetextToken::Result("1-0"),
            "0-1" | "0:1" | "-:+" | "O-1" => MovetextToken::Result("0-1"),
            "1/2-1/2" | "½-½" | "1/2" | "½" | "½:½" | "1/2:1/2" | "=-=" => MovetextToken::Result("1/2-1/2"),
            "--" | "Z0" | "0000" | "@@@@" | "<>" | "null" => MovetextToken::Null,
            "e.p." | "e.p" | "ep" | "e.p.+" | "+" | "++" | "#" => return None,
            sign => match glyph::from_sign(sign) {
                Some(glyph) => MovetextToken::Glyph(glyph),
                None => return self.glued(word),
            },
        })
    }

    /// Splits what was typed without a space: the number in `12Nf3`, the sign in `Nf3±`.
    fn glued(&mut self, word: &'a str) -> Option<MovetextToken<'a>> {
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if !word.starts_with('0') && unnumbered.len() < word.len() && unnumbered.starts_with(char::is_alphabetic) {
            self.at -= unnumbered.len();
            return None;
        }
        let is_sign = |at: &usize| !word[*at..].starts_with('N') && glyph::from_sign(&word[*at..]).is_some();
        let end = word.char_indices().map(|(at, _)| at).skip(2).take(12).find(is_sign).unwrap_or(word.len());
        self.at -= word.len() - end;
        Some(MovetextToken::Word(&word[..end]))
    }
}

impl<'a> Iterator for MovetextLexer<'a> {
    /// A token and the offset of its first byte.
    type Item = (usize, MovetextToken<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            let token = match *self.text.as_bytes().get(start)? {
                b' ' | b'\n' | b'\r' | b'\t' | b'.' | b',' | 0x0b | 0x0c | 0x1a => {
                    self.at += 1;
                    continue;
                }
                b'%' if start > 0 && !self.text[..start].ends_with(['\n', '\r']) => MovetextToken::Word(self.word()),
                b'1' if self.is_at_first_move() => {
                    self.at += 2;
                    MovetextToken::FirstMove
                }
                // A move number, in its usual form.
                b'1'..=b'9' if let Some(length) = self.numbered() => {
                    self.at += length;
                    continue;
                }
                b'{' | b';' | b'%' => match self.comment() {
                    Some(Some(comment)) => MovetextToken::Comment(comment),
                    Some(None) => continue,
                    None => {
                        self.at = self.text.len();
                        MovetextToken::UnclosedComment
                    }
                },
                sign @ (b'(' | b')' | b'*') => {
                    self.at += 1;
                    match sign {
                        b'(' => MovetextToken::Open,
                        b')' => MovetextToken::Close,
                        _ => MovetextToken::Result("*"),
                    }
                }
                // Left by tools that escape the dollar sign.
                b'\\' if self.rest().starts_with("\\$") => {
                    self.at += 1;
                    continue;
                }
                b'$' => {
                    self.at += 1;
                    let number = self.take_while(|byte| byte.is_ascii_digit()).parse();
                    number.map_or(MovetextToken::Word(&self.text[start..self.at]), MovetextToken::Glyph)
                }
                b'!' | b'?' => {
                    let signs = self.take_while(|byte| matches!(byte, b'!' | b'?'));
                    glyph::from_sign(&signs[..signs.len().min(2)])
                        .map_or(MovetextToken::Word(signs), MovetextToken::Glyph)
                }
                byte => {
                    if !byte.is_ascii()
                        && let Some(gap) = self.rest().chars().next().filter(|c| is_gap(*c))
                    {
                        self.at += gap.len_utf8();
                        continue;
                    }
                    let word = self.word();
                    match word.as_bytes() {
                        [b'a'..=b'h' | b'K' | b'Q' | b'R' | b'B' | b'N', .., b'1'..=b'8']
                        | [b'a'..=b'h' | b'K' | b'Q' | b'R' | b'B' | b'N', .., b'1'..=b'8', b'+'] => {
                            MovetextToken::Word(word)
                        }
                        _ => match self.unusual(word) {
                            Some(token) => token,
                            None => continue,
                        },
                    }
                }
            };
            return Some((start, token));
        }
    }
}
