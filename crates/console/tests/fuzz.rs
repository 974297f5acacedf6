//! Mutates real inputs for every reader, and fails on a panic or a stall. The seeds are fixed.
//! `TABIYA_FUZZ_SECONDS=180 cargo test -p tabiya-console --test fuzz` gives each reader that long.

mod common;

use std::{
    fs,
    panic::{RefUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use fastrand::Rng;
use tabiya_chess::{
    Position, epd, fen, notation,
    pgn::{self, link},
    prelude::*,
};
use tabiya_engines::ProtocolKind;
use tabiya_patterns::{Library, PositionLine, plans::Playbook};
use tabiya_storage::{
    MemoryStore,
    backup::{self, Backup, RestoreOptions},
    events,
    records::submission,
};
use tabiya_tutor::{
    authoring::{self, Draft},
    check::check_lesson,
    concepts::Concepts,
    content_package::ContentPackage,
    learner::Learner,
    prose,
};

const ROUNDS: u32 = 300;
const STALL: Duration = Duration::from_secs(20);
const ODD: &str = "( ) { } [ ] \" \"\"\" ' ` ``` \\ # ## $ % ; , . : = - * + ? ! / | & < > é İ ß ♞ “ ½ 𝕂 \u{feff} \u{a0} \0 \n \r \t \n\n 0 -1 8 9 255 65536 2147483648 -2147483648 4294967295 18446744073709551615 1e999 K k Q p O-O -- a1 h8 e8=K";

/// The files of a folder, cut wherever `start` begins a line.
fn pieces(folder: &str, start: &str) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(format!("../../{folder}")).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let cut = |text: String| {
        text.replace(&format!("\n{start}"), &format!("\n\u{1}{start}"))
            .split('\u{1}')
            .map(String::from)
            .collect::<Vec<_>>()
    };
    paths.iter().filter_map(|path| fs::read_to_string(path).ok()).flat_map(cut).filter(|it| it.len() < 20_000).collect()
}

fn mutate(rng: &mut Rng, samples: &[String]) -> String {
    let words = |rng: &mut Rng| {
        let sample = rng.choice(samples).unwrap();
        sample.split_inclusive(|c: char| !c.is_alphanumeric()).map(String::from).collect::<Vec<_>>()
    };
    let (mut text, other, odd) = (words(rng), words(rng), ODD.split(' ').collect::<Vec<_>>());
    for _ in 0..rng.usize(1..5) {
        let (at, from) = (rng.usize(..=text.len()), rng.usize(..=other.len()));
        let span = at..(at + rng.usize(..4)).min(text.len());
        let strange = (*rng.choice(&odd).unwrap()).to_owned();
        let put = match rng.u8(..7) {
            0 => Vec::new(),
            1 => vec![strange],
            2 if text[span.clone()].concat().len() < 200 => {
                vec![text[span.clone()].concat().repeat(*rng.choice(&[2, 3, 40, 600]).unwrap())]
            }
            3 => other[from..].iter().take(rng.usize(1..9)).cloned().collect(),
            4 => vec![text[span.clone()].concat().replacen(char::is_alphanumeric, &strange, 1)],
            5 => vec![text[span.clone()].concat().replacen(char::is_numeric, &rng.u8(1..9).to_string(), 1)],
            _ => text[span.clone()].iter().rev().cloned().collect(),
        };
        text.splice(span, put);
    }
    text.concat()
}

fn fuzz(samples: Vec<String>, read: impl Fn(&str) + RefUnwindSafe) {
    let time = Duration::from_secs(std::env::var("TABIYA_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap()));
    let (mut rng, began, mut rounds) = (Rng::with_seed(11 + time.as_secs()), Instant::now(), 0);
    while rounds < ROUNDS || began.elapsed() < time {
        let (text, started) = (mutate(&mut rng, &samples), Instant::now());
        assert!(catch_unwind(|| read(&text)).is_ok(), "it panicked on {text:?}");
        assert!(started.elapsed() < STALL, "it stalled on {text:?}");
        rounds += 1;
    }
    println!("{rounds} inputs");
}

fn concepts() -> Concepts {
    Concepts::parse(include_str!("../../../www/concepts.toml")).unwrap()
}

#[test]
fn games() {
    fuzz([pieces("tests/fixtures/pgn", "[Event "), pieces("www/scenarios", "[Event ")].concat(), |text| {
        let entries = pgn::read_all(text);
        for entry in entries.iter().filter(|entry| entry.error.is_none()) {
            let again = pgn::read_all(&entry.game.to_pgn());
            assert!(again.len() == 1 && again[0].error.is_none(), "what is written can be read");
        }
        _ = authoring::import_lessons(entries, "games");
    });
}

#[test]
fn positions() {
    let lines =
        pieces("www/lessons", "").into_iter().filter_map(|line| Some(line.strip_prefix("fen = ")?.replace('"', "")));
    fuzz(lines.chain(include_str!("../../../www/scenarios/tactics.epd").lines().map(String::from)).collect(), |text| {
        _ = epd::Record::read(text);
        for position in fen::read(text).into_iter() {
            for m in position.legal_moves() {
                assert_eq!(notation::read(&position, &position.san(m).to_string()).ok(), Some(m));
                position.after(m).legal_moves();
            }
        }
    });
}

#[test]
fn lessons() {
    let steps = [pieces("www/lessons", "## "), pieces("www/quizzes", "## ")].concat();
    let header = "+++\nformat = 1\nid = \"own\"\ntitle = \"Own\"\n+++\n\n";
    let concepts = concepts();
    fuzz(
        steps
            .iter()
            .map(|step| if step.starts_with("##") { format!("{header}{step}") } else { format!("{step}{}", steps[1]) })
            .collect(),
        |text| {
            prose::to_html(text);
            Draft::parse(text).into_iter().for_each(|draft| assert!(draft.parse_step(usize::MAX).is_none()));
            for lesson in ContentPackage::parse(text).iter().flat_map(|parcel| &parcel.lessons) {
                check_lesson(lesson, &concepts, &[]);
                _ = authoring::export_pgn(text);
            }
        },
    );
}

#[test]
fn patterns() {
    let start = Position::default();
    let (_, moves) = notation::replay(&start, "e4 e5 Nc3 Nc6 Nd5 Qh4 Nxc7+ Kd8 Nxa8".split(' ')).unwrap();
    fuzz(pieces("www/patterns", "pattern "), |text| {
        let mut library = Library::shipped().clone();
        if library.read(&text.replacen("pattern ", "pattern own-", 1)).is_ok() {
            let (pattern, mut line) = (library.patterns().last().unwrap(), PositionLine::new(&start, &moves));
            pattern
                .first_in(&mut line)
                .into_iter()
                .flatten()
                .for_each(|found| _ = pattern.describe_match(&line, &found));
        }
    });
}

#[test]
fn plans() {
    fuzz(pieces("www/plans", "plan "), |text| _ = Playbook::default().read(Library::shipped(), text));
}

#[test]
fn scenarios() {
    let own = "board.create\nsetChessPieceOnXY 1, 4, K\nlet m = getBoardMatrix\nsetBoardMatrix $m\nattackMap white\ngame.initialize\nfor it in e4, e5\nregisterMove $it\nend\ncheckEffect Nf3\ntakeBack 1\nlet it = log/epd.convertToLoggingFormat\nconvertFromLoggingFormat $it\nmatch.elo 1, 2, 3\nsprt 0, 5, 1, 2, 3, 4, 5\nshow";
    let shipped = pieces("www/scenarios", "\u{1}").into_iter().filter(|text| text.contains("default "));
    fuzz(shipped.chain(vec![own.to_owned(); 4]).collect(), |text| _ = common::run_scenario(text));
}

#[test]
fn links() {
    let work = r#"{"homework":"k","id":"i","pupil":"A","sent":1,"tries":[{"at":1,"lesson":"a","step":"b","solves":false,"hints":0,"wrong":["e2e4","8/8/8/8/8/8/8/8 w"]}]}"#;
    fuzz(
        vec![work.to_owned(), link::pack(work).unwrap(), format!("See #/result/1/{}.", link::pack(work).unwrap())],
        |text| {
            _ = (link::unpack(text), submission::find_links(text));
            if let Ok(code) = link::pack(text) {
                assert_eq!(link::unpack(&code).unwrap(), text);
                _ = submission::decode_link_code(&code);
            }
        },
    );
}

#[test]
fn engine_output() {
    let said = [
        "id name Own 1\noption name Hash type spin default 16 min 1 max 1024\noption name Style type combo default A var A var B\nuciok\nreadyok",
        "info depth 9 multipv 1 score cp -31 nodes 900 time 5 pv e2e4 e7e5 g1f3\ninfo depth 3 score mate -2 lowerbound pv d2d4\nbestmove e2e4 ponder e7e5",
        "feature myname=\"Own 1\" usermove=1 san=0 ping=1 done=1\npong 1\n4 100003 12 3400 1. e4 e5 2. Nf3\n2 -15 1 30 e2e4\nmove e2e4\nresign",
    ];
    fuzz(said.map(String::from).to_vec(), |text| {
        for mut protocol in [ProtocolKind::Uci, ProtocolKind::XBoard].map(ProtocolKind::create_protocol) {
            text.lines().for_each(|line| _ = protocol.parse_line(line, Some(&Position::default())));
        }
    });
}

#[test]
fn backups() {
    let concepts = std::sync::Arc::new(concepts());
    fuzz(vec![include_str!("../../../tests/golden/0.1.0/backup.json").to_owned()], |text| {
        let store = MemoryStore::default();
        pollster::block_on(async {
            let Ok(backup) = Backup::parse(text, async || {}).await else { return };
            _ = backup::apply_restore(&store, &store, &backup, &RestoreOptions::default(), async || {}).await;
            Learner::new(concepts.clone()).sync_with_log(&events::load_log(&store).await.unwrap().log);
        });
    });
}
