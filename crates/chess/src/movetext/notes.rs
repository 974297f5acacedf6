use std::fmt;

use crate::shapes::Shape;

/// A comment, taken apart: its words, its shapes, and commands such as `[%clk 0:04:58]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub text: String,
    pub shapes: Vec<Shape>,
    /// Name and value, as written, so that unknown commands survive a round trip.
    pub commands: Vec<(String, String)>,
}

impl Notes {
    pub fn read(comment: &str) -> Notes {
        let mut notes = Notes::default();
        notes.add(comment);
        notes
    }

    /// Adds one more comment on the same move.
    pub fn add(&mut self, comment: &str) {
        // Some sites wrap lines in the middle of a command.
        let comment = comment.split_ascii_whitespace().collect::<Vec<_>>().join(" ").replace("[ %", "[%");
        let mut rest = comment.as_str();
        while let Some((words, after)) = rest.split_once("[%")
            && let Some((command, after)) = after.split_once(']')
        {
            self.add_words(words);
            let (name, value) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
            let shapes = || value.split(',').map(Shape::read).collect::<Option<Vec<_>>>();
            match matches!(name, "cal" | "csl").then(shapes).flatten() {
                Some(shapes) => self.shapes.extend(shapes),
                None => self.commands.push((name.to_owned(), value.trim().to_owned())),
            }
            rest = after;
        }
        self.add_words(rest);
        self.shapes.sort_by_key(|shape| !shape.is_circle());
    }

    fn add_words(&mut self, words: &str) {
        for word in words.split_ascii_whitespace() {
            if !self.text.is_empty() {
                self.text.push(' ');
            }
            self.text.push_str(word);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.shapes.is_empty() && self.commands.is_empty()
    }

    pub fn command(&self, name: &str) -> Option<&str> {
        self.commands.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    pub fn set_command(&mut self, name: &str, value: String) {
        self.commands.retain(|(other, _)| other != name);
        self.commands.push((name.to_owned(), value));
    }
}

/// The comment without its braces.
impl fmt::Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shapes = |name: &str, circles: bool| {
            let shapes = self.shapes.iter().filter(|shape| shape.is_circle() == circles);
            let list = shapes.map(Shape::to_string).collect::<Vec<_>>().join(",");
            if list.is_empty() { list } else { format!("[%{name} {list}]") }
        };
        // PGN cannot hold a closing brace inside a comment.
        let mut parts = vec![self.text.replace('}', ")"), shapes("csl", true), shapes("cal", false)];
        parts.extend(self.commands.iter().map(|(name, value)| format!("[%{}]", format!("{name} {value}").trim_end())));
        parts.retain(|part| !part.is_empty());
        f.write_str(&parts.join(" "))
    }
}
