use tabiya_chess::fen;

fn normalize_fen(text: &str) -> String {
    fen::read(text).map_or_else(|error| error.to_string(), |position| position.fen())
}

#[test]
fn read_extracts_fen_from_pasted_text() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 3 9";
    for text in [
        format!("[FEN \"{fen}\"]"),
        format!("FEN: {fen}"),
        format!("“{fen}”"),
        format!("position fen {fen}"),
        format!("\u{feff}{fen}."),
        format!("{fen};"),
        fen.replace(' ', "\u{a0}"),
        fen.replace(' ', "%20"),
        fen.replace(" b", " B").replace("- -", "--"),
        format!("https://example.invalid/analysis?flip=true&fen={}#top", fen.replace(' ', "+").replace('/', "%2F")),
        format!("http://example.invalid/a/1/#/analysis/{}?color=black", fen.replace(' ', "_")),
        format!("example.invalid/editor/{}", fen.replace(' ', "_")),
    ] {
        assert_eq!(normalize_fen(&text), fen, "{text}");
    }
}

#[test]
fn chess960_needs_file_letters() {
    let board = "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w";
    assert_eq!(normalize_fen(&format!("{board} BGbg -")), format!("{board} GBgb - 0 1"));
    assert_eq!(normalize_fen(&format!("{board} KQkq -")), format!("{board} - - 0 1"));
    assert_eq!(normalize_fen("r3k2r/8/8/8/8/8/8/R3K2R w HAha -"), "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
}

#[test]
fn error_names_its_cause() {
    for (text, cause) in [
        ("hello", "no FEN"),
        ("4k3/8/8/8/8/8/4K3 w", "7 ranks"),
        ("4k3/8/8/8/8/8/9/4K3 w", "rank 2 (\"9\") has 9 squares"),
        ("4k3/8/8/8/8/8/3S4/4K3 w", "\"S\" on rank 2"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2", "follows the FEN"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "White has more than one king"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b", "no move could have given"),
        ("4k3/pppppppp/p7/8/8/8/8/4K3 w", "Black has too many pieces"),
        (&"8/".repeat(10_000), "too long"),
    ] {
        assert!(normalize_fen(text).contains(cause), "{text}: {}", normalize_fen(text));
    }
}
