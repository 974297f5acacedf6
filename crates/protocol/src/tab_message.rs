//! Messages between open tabs. The first lesson uses them, so they are encoded without serde.

/// Ends the key. The text follows it, and may contain any character.
const SEPARATOR: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabMessage<'a> {
    /// `record` is an event in its stored format.
    EventAdded {
        record: &'a str,
    },
    /// The receivers must reload the stored events.
    EventsChanged,
    /// The receivers must broadcast the events that they could not save.
    UnsavedEventsRequested,
    SettingChanged {
        key: &'a str,
        text: &'a str,
    },
    /// The sender now plays this game, so the receivers must stop saving it.
    GameOpened {
        key: &'a str,
    },
    /// The sender now runs this tournament, so the receivers must pause it.
    TournamentStarted {
        id: &'a str,
    },
    DraftChanged {
        key: &'a str,
        text: &'a str,
    },
}

impl<'a> TabMessage<'a> {
    /// Returns a one-letter tag, the key, a NUL character and the text.
    pub fn encode(self) -> String {
        let (tag, key, text) = match self {
            TabMessage::EventAdded { record } => ("e", "", record),
            TabMessage::EventsChanged => ("r", "", ""),
            TabMessage::UnsavedEventsRequested => ("u", "", ""),
            TabMessage::SettingChanged { key, text } => ("s", key, text),
            TabMessage::GameOpened { key } => ("g", key, ""),
            TabMessage::TournamentStarted { id } => ("t", id, ""),
            TabMessage::DraftChanged { key, text } => ("d", key, text),
        };
        let mut encoded = String::from(tag) + key;
        encoded.push(SEPARATOR);
        encoded + text
    }

    /// Returns `None` if `encoded` is malformed, or has a tag from another release.
    pub fn decode(encoded: &'a str) -> Option<TabMessage<'a>> {
        let (header, text) = encoded.split_once(SEPARATOR)?;
        let (tag, key) = header.split_at_checked(1)?;
        Some(match tag.as_bytes() {
            b"e" => TabMessage::EventAdded { record: text },
            b"r" => TabMessage::EventsChanged,
            b"u" => TabMessage::UnsavedEventsRequested,
            b"s" => TabMessage::SettingChanged { key, text },
            b"g" => TabMessage::GameOpened { key },
            b"t" => TabMessage::TournamentStarted { id: key },
            b"d" => TabMessage::DraftChanged { key, text },
            _ => return None,
        })
    }
}
