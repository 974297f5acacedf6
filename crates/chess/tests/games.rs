use std::io::Read;

use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_chess::{
    Tree,
    pgn::{self, Chunks, Entry, link},
};

fn read(bytes: impl Read) -> Vec<Entry> {
    Chunks::new(bytes).flat_map(|chunk| chunk.unwrap().games().0).collect()
}

fn count_plies(text: &str) -> Vec<usize> {
    read(text.as_bytes()).iter().map(|entry| entry.end().0).collect()
}

#[test]
fn parse_pgn_continues_after_invalid_game() {
    let good = "[Event \"b\"]\n1. d4 {fine} d5 *\n";
    for bad in ["1. e4 {never closed", "1. e4 (1. d4", "1. e4 Ke3 2. d4 1-0", "1. e4 )"] {
        let games = read(format!("[Event \"a\"]\n\n{bad}\n\n{good}").as_bytes());
        assert_eq!(
            games.iter().map(|entry| (entry.end().0, entry.error.as_ref().map(|error| error.line))).collect::<Vec<_>>(),
            [(1, Some(3)), (2, None)]
        );
    }
}

#[test]
fn parse_pgn_splits_games_in_any_layout() {
    assert_eq!(count_plies("1. e4 e5 1-0\n1. d4 ½–½ 1. c4 c5 2. g3 0:1"), [2, 1, 3]);
    assert_eq!(count_plies("[A \"1\"] [B \"2\"] 1. e4 * [A \"3\"] 1. d4 d5 *"), [1, 2]);
    assert_eq!(count_plies("[Event \"a\"]\r\r1. e4 *\r\r[Event \"b\"]\r\r[Event \"c\"]\r1. d4 d5"), [1, 0, 2]);
    assert_eq!(count_plies("[Event \"a\"]\n1. e4 {compare\n[Event \"b\"]\n} e5 *"), [2]);
    assert_eq!(
        count_plies("My games\n\n[Event “a”]\n1.e4 e5 2.♘f3± Nc6 3.B×a6?! *\n\u{feff}[Event \"b\"]\n1 d4 *"),
        [5, 1]
    );
}

#[test]
fn parse_pgn_reports_ambiguous_text() {
    assert_eq!(count_plies("1. e4 e5 2. Nf3 Nc6\n\n1. d4 d5 2. c3"), [4, 3]);
    assert_eq!(count_plies("[A \"a\"]\n1. e4 e5 1-0 (time)"), [2]);
    assert_eq!(pgn::read_all("Look at this\n\n[White \"B\"]\n1. c4 e5 0-1")[0].end().0, 2);
    for text in ["1. e4 e5 1-0 2. Nf3 Nc6", "1. e4 e5 2. 0 0 *", "1. e4 1 0"] {
        assert!(read(text.as_bytes()).iter().any(|entry| entry.error.is_some()), "{text}");
    }
}

#[test]
fn pgn_and_epd_survive_round_trip() {
    let text = "[Event \"a \\\"b\\\" \\\\\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"1-0\"]\n[Own \"x\"]\n\n\
        { Start } 1. e4 $1 $14 { Best [%csl Rd5] [%cal Ge2e4] [%clk 0:04:58.5] [%eval\n#-3,20] [%own z] } ({ Or } 1. d4 d5 (1... -- 2. c4)) 1... e5 1-0\n";
    assert_eq!(pgn::read_all(text)[0].game.to_pgn(), text);
    let record = "8/8/4k3/8/8/4K3/4P3/8 w - - bm Kd4 Ke4; id \"a; b – c\"; hmvc 7; noop;";
    let game = &pgn::read_all(&pgn::read_all(record)[0].game.to_pgn())[0].game;
    assert_eq!(game.to_epd(Tree::ROOT), record);
}

#[test]
fn unpack_rejects_truncated_and_oversized_links() {
    let code = link::pack("1. e4 e5 2. Nf3 *").unwrap();
    assert_eq!(link::unpack(&code).unwrap(), "1. e4 e5 2. Nf3 *");
    assert_eq!(link::unpack(&code[..code.len() - 4]), Err(link::LinkError::Damaged));
    let oversized = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 2 * link::MAX_SIZE], 1);
    let oversized = base64::Engine::encode(&base64::engine::general_purpose::URL_SAFE_NO_PAD, oversized);
    assert_eq!(link::unpack(&oversized), Err(link::LinkError::TooLarge));
}

#[test]
fn chunks_reject_game_above_size_limit() {
    assert!(Chunks::new(std::io::repeat(b'x')).next().unwrap().unwrap_err().to_string().contains("16 MB"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_read_without_a_panic_and_export_stably(
        parts in prop::collection::vec("\\[Event \"|\"\\]|\\[FEN \"|4k3/8/8/8/8/8/8/4K3 |e4 |e5 |1\\. |1-0|[\\[\\]{}();%\"\\\\*$ \\n\\r]|\\n\\n|\\PC", 0..30),
        noise in any::<u8>(),
    ) {
        for entry in read([parts.concat().as_bytes(), &[noise]].concat().as_slice()).iter().filter(|entry| entry.error.is_none()) {
            let once = entry.game.to_pgn();
            prop_assert_eq!(read(once.as_bytes()).iter().map(|again| again.game.to_pgn()).collect::<String>(), once);
        }
    }
}
