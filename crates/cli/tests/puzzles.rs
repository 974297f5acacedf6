mod common;

use std::fs;

use common::tabiya;
use tabiya_puzzles::themes::{DEFENCE, MOTIFS, TEMPTATION};

const MATE: &str = "mate,2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1,d5b6 c8c1,650,,,,mate backRankMate,,\n";

#[test]
fn shipped_bank_covers_each_theme_with_legal_puzzles() {
    let puzzles = tabiya(&["puzzles", "export", "--json"], "").json();
    assert!(puzzles.len() >= 5_000);
    let count = |theme| {
        puzzles.iter().filter(|puzzle| puzzle["themes"].as_str().unwrap().split(' ').any(|own| own == theme)).count()
    };
    MOTIFS.iter().for_each(|(theme, _)| assert!(count(*theme) >= 60, "{theme}"));
    [DEFENCE, TEMPTATION, "pawnEndgame", "rookEndgame"]
        .into_iter()
        .for_each(|theme| assert!(count(theme) >= 20, "{theme}"));
    let tagged = tabiya(&["puzzles", "tag", "-"], tabiya(&["puzzles", "export"], "").out);
    assert_eq!((tagged.code, tagged.out.lines().count()), (0, puzzles.len()));
}

#[test]
fn rate_ignores_given_rating_and_ranks_sacrifice_above_mate_in_one() {
    let file = format!(
        "{MATE}{}deep,5r1k/6pp/8/6N1/2Q5/8/r5PP/7K b - - 0 1,f8e8 g5f7 h8g8 f7h6 g8h8 c4g8 e8g8 h6f7\n",
        MATE.replace("650", "2500")
    );
    let ratings: Vec<u64> = tabiya(&["puzzles", "rate", "-", "--json"], file)
        .json()
        .iter()
        .map(|row| row["rating"].as_u64().unwrap())
        .collect();
    assert!(ratings[0] == ratings[1] && ratings[2] > ratings[0] + 200, "{ratings:?}");
}

#[test]
fn tag_accepts_spreadsheet_separators_and_column_order() {
    let clean = tabiya(&["puzzles", "tag", "-"], MATE).out;
    let reordered = "\u{feff}Moves;fen;PuzzleId\r\n\"d5b6 c8c1\";2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w;mate\r\n;;\r\n";
    for file in [reordered.to_owned(), MATE.replace(',', "\t")] {
        assert_eq!(tabiya(&["puzzles", "tag", "-"], file).out, clean);
    }
}

#[test]
fn mine_finds_fork_and_resumes() {
    let directory = tempfile::tempdir().unwrap();
    let out = directory.path().join("mined.csv");
    let mine = |games: &str| tabiya(&["puzzles", "mine", "-", "--out", out.to_str().unwrap()], games).err;
    let fork = "[FEN \"2r3k1/p4ppp/2n5/3N4/8/7P/P4PP1/4R1K1 b\"]\n1... Na5 *\n\n";
    assert!(mine(fork).starts_with("1 new puzzle from 1 new game"));
    assert!(mine(&format!("{fork}1. e4 e5 *")).starts_with("0 new puzzles from 1 new game"));
    let text = fs::read_to_string(&out).unwrap();
    assert!(text.contains("c6a5 d5e7") && text.contains("fork") && text.lines().count() == 2, "{text}");
}

#[test]
fn adaptive_quiz_matches_fixed_quiz_of_twice_the_length() {
    let rows = tabiya(&["quiz", "--simulate", "600", "--json"], "").json();
    let get_metric = |test: usize, name: &str| rows[test][name].as_f64().unwrap();
    assert!(
        get_metric(0, "error") <= 1.1 * get_metric(1, "error") && (0.86..=0.94).contains(&get_metric(0, "coverage")),
        "{rows:?}"
    );
}

#[test]
fn quiz_rates_engine_higher_with_more_nodes() {
    let report =
        |nodes| tabiya(&["quiz", "--with", "alpha-beta", "--nodes", nodes, "--questions", "30", "--json"], "").json();
    let (weak, strong) = (report("1"), report("5000"));
    assert!(strong[0]["low"].as_u64() > weak[0]["high"].as_u64());
    assert!(strong.iter().any(|row| row["motif"].is_string()));
}
