use shakmaty::Color;

use crate::notation::normalize_character;

/// Returns the name of the tag that holds the name of the player of `color`.
pub const fn get_player_tag(color: Color) -> &'static str {
    match color {
        Color::White => "White",
        Color::Black => "Black",
    }
}

/// A game's tag pairs, in the order they were written.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    /// Every name and value, end to end: a file has a million of them, and one string each is slow.
    text: String,
    /// Where each name starts, where its value starts, and where that ends.
    pairs: Vec<[usize; 3]>,
}

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| &self.text[self.pairs[place][1]..self.pairs[place][2]])
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.pairs
            .iter()
            .position(|[start, value, _]| self.text.as_bytes()[*start..*value].eq_ignore_ascii_case(name.as_bytes()))
    }

    fn push(&mut self, name: &str, value: &str) {
        if self.pairs.is_empty() {
            self.text.reserve(512);
            self.pairs.reserve(24);
        }
        let start = self.text.len();
        self.text.extend([name, value]);
        self.pairs.push([start, start + name.len(), self.text.len()]);
    }

    /// The value, unless it only says that it is unknown.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| value.contains(|c| !"?.-* ".contains(c)))
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        let place = self.place(name);
        self.push(name, &value.to_string());
        place.into_iter().for_each(|place| _ = self.pairs.swap_remove(place));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|[start, value, end]| (&self.text[*start..*value], &self.text[*value..*end]))
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Reads the tag that starts a text, and returns its length.
    pub(super) fn read_one(&mut self, text: &str) -> Option<usize> {
        let line = &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())];
        let named = line.strip_prefix('[')?.trim_start();
        let (name, rest) = named.split_at(named.bytes().take_while(|byte| is_name(*byte)).count());
        let quoted = rest.trim_start().strip_prefix(is_quote).filter(|_| !name.is_empty())?;
        if let Some(end) =
            memchr::memchr2(b'"', b'\\', quoted.as_bytes()).filter(|end| &quoted[*end..] == "\"]" && quoted.is_ascii())
        {
            self.push(name, &quoted[..end]);
            return Some(line.len());
        }
        // The value ends at the first quote with a bracket after it, so it may hold quotes that nobody escaped.
        let mut escaped = false;
        let closes = |at: usize| quoted[at..].trim_start_matches(is_quote).trim_start().strip_prefix(']');
        let end = quoted.char_indices().find_map(|(at, c)| {
            let end = (is_quote(c) && !escaped && !quoted[at + c.len_utf8()..].starts_with(is_quote))
                .then(|| closes(at))
                .flatten();
            escaped = c == '\\' && !escaped;
            Some((at, end?))
        });
        // A Windows path may end in a backslash that escapes nothing.
        let (end, after) = end.or_else(|| quoted.rfind('"').and_then(|at| Some((at, closes(at)?))))?;
        self.push(name, &unescape(&quoted[..end]));
        Some(line.len() - after.len())
    }
}

pub(super) fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-+#=:".contains(&byte)
}

fn is_quote(c: char) -> bool {
    c == '"' || (!c.is_ascii() && normalize_character(c) == Some('"'))
}

fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
