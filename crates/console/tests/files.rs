mod common;

use common::MemoryHost;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tabiya_console::MAX_FILE_SIZE;

const LATIN1_GAME: &[u8] =
    b"[White \"M\xfcller, J\xfcrgen\"]\n[Black \"Gro\xdf, J\xf6rg\"]\n\n1. e4 e5 2. Nc3 Nc6 3. Nd5 Qh4 4. Nxc7+ *\n\n";

/// Compresses as `pzstd` does, with a skippable frame before each data frame.
fn compress_in_frames(content: &[u8], frame_size: usize) -> Vec<u8> {
    let create_frames =
        |part| [b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec(), compress_to_vec(part, CompressionLevel::Fastest)];
    content.chunks(frame_size).flat_map(create_frames).flatten().collect()
}

#[test]
fn every_reader_accepts_latin1_utf16_and_zstd() {
    let utf8 = String::from_iter(LATIN1_GAME.iter().copied().map(char::from));
    let utf16: Vec<u8> = format!("\u{feff}{utf8}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let host = MemoryHost::default();
    let run_readers = |content: &[u8]| {
        host.add_file("games", content);
        host.run_scenario("let text = file.read games\nconvertFromLoggingFormat $text\nlog/pgn.convertToLoggingFormat\nfindInFile games, fork\nlessons.import games").unwrap()
    };
    let expected = run_readers(utf8.as_bytes());
    assert!(expected[1].contains("Müller, Jürgen") && expected[2].starts_with("game 1, ply 7"), "{expected:?}");
    for content in [LATIN1_GAME, &utf16, &compress_in_frames(LATIN1_GAME, 30)] {
        assert_eq!(run_readers(content), expected);
    }
}

#[test]
fn truncated_zstd_file_is_an_error() {
    let host = MemoryHost::default();
    let content = compress_in_frames(&LATIN1_GAME.repeat(3), LATIN1_GAME.len());
    host.add_file("games.pgn.zst", &content[..content.len() - 10]);
    for command in ["findInFile games.pgn.zst, fork", "file.read games.pgn.zst", "lessons.import games.pgn.zst"] {
        let error = host.run_scenario(command).unwrap_err().to_string();
        assert!(error.contains("cannot read games.pgn.zst: the zstd data is truncated"), "{error}");
    }
}

#[test]
fn size_limit_applies_after_decompression_but_not_to_a_streamed_search() {
    let mebibyte = compress_in_frames(&[&b"1. e4 *\n"[..], &[b' '; 1 << 20], b"\n"].concat(), 2 << 20);
    let host = MemoryHost::default();
    host.add_file("large.zst", mebibyte.repeat(1 + (MAX_FILE_SIZE >> 20)));
    assert!(host.run_scenario("file.read large.zst").unwrap_err().to_string().contains("larger than 16 MB"));
    assert_eq!(host.run_scenario("findInFile large.zst, our pawn & e4").unwrap()[0].lines().count(), 17);
}

#[test]
fn skipped_text_is_reported_and_an_invalid_game_fails() {
    let host = MemoryHost::default();
    host.add_file("notes.pgn", "Our club's games\n\n[Event \"A\"]\n1. e4 *\n");
    host.add_file("illegal.pgn", "1. e4 *\n\n1. e5 *\n");
    host.run_scenario("findInFile notes.pgn, fork").unwrap();
    assert!(host.warnings.take()[0].starts_with("notes.pgn: line 1: skipped text"));
    assert!(host.run_scenario("findInFile illegal.pgn, fork").unwrap_err().to_string().contains("illegal.pgn, line 3"));
}
