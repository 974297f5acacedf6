use tabiya_console::terminal::{
    HistoryCursor, Transcript, TranscriptEntry, add_to_history, apply_completions, is_site_path,
};

#[test]
fn transcript_drops_old_output_but_keeps_downloads() {
    let download = TranscriptEntry::Download { name: "games.pgn".to_owned(), text: "*".to_owned() };
    let mut transcript = Transcript::default();
    transcript.add_entry(download.clone());
    for number in 1..=2_000 {
        transcript.add_entry(TranscriptEntry::Output(number.to_string()));
    }
    let entries = transcript.get_entries();
    assert_eq!(entries.len(), 500);
    assert_eq!(entries[..2], [(0, download), (1_502, TranscriptEntry::Output("1502".to_owned()))]);
}

#[test]
fn transcript_marks_a_truncated_result() {
    let mut transcript = Transcript::default();
    transcript.add_entry(TranscriptEntry::Output("♞".repeat(20_000)));
    assert_eq!(transcript.get_entries()[0].1, TranscriptEntry::TruncatedOutput("♞".repeat(16_666)));
}

#[test]
fn history_keeps_each_line_once_and_its_cursor_stops_at_both_ends() {
    let mut history = Vec::new();
    for line in ["show", "perft 1", " ", "show"] {
        add_to_history(&mut history, line);
    }
    let mut cursor = HistoryCursor::default();
    let lines = [1, 1, 1, -1, -1, -1, 1].map(|step_count| cursor.move_cursor(&history, step_count));
    assert_eq!(lines, ["show", "perft 1", "perft 1", "show", "", "", "show"]);
}

#[test]
fn completion_extends_the_line_unless_the_reply_is_stale() {
    let choices = ["getBoardMatrix", "getBoardText"].map(String::from);
    assert_eq!(apply_completions("help getb", "help ", &choices).unwrap(), "help getBoard");
    assert_eq!(apply_completions("getb", "", &choices[..1]).unwrap(), "getBoardMatrix ");
    assert_eq!(apply_completions("show", "", &choices), None);
    assert_eq!(apply_completions("getb", "", &[]), None);
}

#[test]
fn site_path_is_plain_and_relative() {
    assert!(is_site_path("scenarios/tactics.epd"));
    for name in ["", "/games.pgn", "../games.pgn", "https://example.org/games.pgn", "games.pgn?query"] {
        assert!(!is_site_path(name), "{name}");
    }
}
