//! The sentence of a pattern or plan. The catalogue's translation takes precedence over the text in its file.

use tabiya_chess::{Bitboard, Color, Position, phrases::PieceOnSquare};
use tabiya_messages::{List, Localize, Message, ToArgument, has_message, message};

#[derive(Clone, Debug, Default)]
pub(crate) struct SentenceTemplate {
    /// Has the placeholders `{us}`, `{them}`, `{name}` for the pieces on some squares, and `{@name}` for the squares.
    pub(crate) text: String,
    /// `None` unless the file is a shipped one, so that a user's own `fork` keeps the user's words.
    pub(crate) message_id: Option<String>,
}

impl SentenceTemplate {
    fn find_translation(&self) -> Option<Message> {
        self.message_id.as_ref().filter(|id| has_message(id)).map(|id| Message::new(id.clone()))
    }

    /// For a sentence that has no placeholders.
    pub(crate) fn create_plain_message(&self) -> Message {
        self.find_translation().unwrap_or_else(|| Message::from_text(self.text.as_str()))
    }

    /// A translation receives `{name}` as `$name`, and `{@name}` as `$name-squares`.
    pub(crate) fn create_message(
        &self,
        position: &Position,
        us: Color,
        get_squares: impl Fn(&str) -> Bitboard,
    ) -> Message {
        let describe_square = |square| match PieceOnSquare::find(position, square) {
            Some(piece) => piece.to_message(),
            None => message!("pattern-empty-square", square),
        };
        let create_value = |placeholder: &str| match (placeholder, placeholder.strip_prefix('@')) {
            ("us", _) => message!("side-name", color = us),
            ("them", _) => message!("side-name", color = !us),
            (_, Some(name)) => message!("verbatim", text = List::and(get_squares(name))),
            (name, None) => message!("verbatim", text = List::and(get_squares(name).into_iter().map(describe_square))),
        };
        let mut parts = self.text.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        if let Some(translation) = self.find_translation() {
            return parts.filter_map(|part| part.split_once('}')).fold(translation, |message, (placeholder, _)| {
                let name =
                    placeholder.strip_prefix('@').map_or(placeholder.to_owned(), |name| format!("{name}-squares"));
                message.with_dynamic_argument(name, create_value(placeholder).to_argument())
            });
        }
        for part in parts {
            match part.split_once('}') {
                Some((placeholder, literal)) => text.extend([create_value(placeholder).render().as_str(), literal]),
                None => text.extend(["{", part]),
            }
        }
        Message::from_text(text)
    }
}
