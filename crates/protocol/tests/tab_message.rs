use tabiya_protocol::TabMessage;

#[test]
fn decode_inverts_encode_for_every_variant() {
    for text in ["", "plain", "é\n\0{\"a\": 1}"] {
        let messages = [
            TabMessage::EventAdded { record: text },
            TabMessage::EventsChanged,
            TabMessage::UnsavedEventsRequested,
            TabMessage::SettingChanged { key: "tabiya.1.sound", text },
            TabMessage::GameOpened { key: "played/é" },
            TabMessage::TournamentStarted { id: "1-2" },
            TabMessage::DraftChanged { key: "", text },
        ];
        for message in messages {
            assert_eq!(TabMessage::decode(&message.encode()), Some(message));
        }
    }
}

#[test]
fn decode_rejects_malformed_messages() {
    for encoded in ["", "\0", "reload", "?key\0text", "é\0"] {
        assert_eq!(TabMessage::decode(encoded), None, "{encoded:?}");
    }
}
