use std::{fs, path::Path};

use proptest::prelude::*;
use tabiya_chess::{Tree, movetext, pgn};
use tabiya_tutor::{
    authoring::{self, Draft, DraftSection, StepKind},
    check,
    concepts::Concepts,
    content_package::ContentPackage,
    lesson::{Lesson, Task},
    player::{FeedbackTone, StepAction, StepMode, StepPlayer},
};

fn read_directory(directory: impl AsRef<Path>) -> Vec<String> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(directory)).unwrap();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

fn read_shipped_lessons() -> Vec<String> {
    [read_directory("../../www/lessons"), read_directory("../../www/quizzes")].concat()
}

fn import_pgn(text: &str) -> Vec<authoring::ImportedLesson> {
    authoring::import_lessons(pgn::read_all(text), "Test").unwrap()
}

#[test]
fn reverting_edits_restores_every_shipped_lesson() {
    for text in read_shipped_lessons() {
        let (mut draft, lesson) = (Draft::parse(&text).unwrap(), Lesson::parse(&text).unwrap());
        for (index, step) in lesson.steps.iter().enumerate() {
            let (section, keys) = (DraftSection::Step(index), draft.get_keys(DraftSection::Step(index)));
            draft.set_list(section, "hints", &step.hints).unwrap();
            draft.set_choices(index, &keys.get_choices()).unwrap();
            draft.set_kind(index, draft.get_kind(index)).unwrap();
            for (title, prose, fen) in [("Other", "Text.", "8/8"), (&step.title, &step.text, &keys.get_text("fen"))] {
                draft
                    .set_title(index, title)
                    .and(draft.set_prose(index, prose))
                    .and(draft.set_text(section, "fen", fen))
                    .unwrap();
            }
            if let Task::Line(script) | Task::Show(script) = &step.task {
                let reparsed = movetext::read(step.position.clone(), &authoring::format_line(&script.tree)).unwrap();
                assert_eq!(movetext::write(&reparsed), movetext::write(&script.tree));
            }
        }
        let changed = draft.get_text().lines().zip(text.lines()).find(|(actual, expected)| actual != expected);
        assert!(draft.get_text() == text, "{}: {changed:?}", lesson.id);
    }
}

#[test]
fn import_inverts_export_for_every_shipped_lesson() {
    for text in read_shipped_lessons() {
        let imported = import_pgn(&authoring::export_pgn(&text).unwrap()).remove(0);
        assert!(
            imported.text == text,
            "{}: {:?}",
            imported.id,
            imported.text.lines().zip(text.lines()).find(|(actual, expected)| actual != expected)
        );
    }
}

const STUDY: &str = r#"[Event "Basics: Back rank"]
[StudyName "Basics"]
[ChapterName "Back rank"]
[FEN "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1"]
[Orientation "white"]
[ChapterMode "gamebook"]

{ Watch. } 1... Rb8 (1... h6 { Wiser. }) { [%csl Rg8] [%anno x] } 2. Re8+?! { Yes. } (2. Re7 { Too slow. }) Rxe8 3. Rxe8# *
"#;

#[test]
fn import_keeps_gamebook_comments_and_shows_omitted_variations() {
    let lesson = Lesson::parse(&import_pgn(STUDY)[0].text).unwrap();
    assert_eq!(check::check_lesson(&lesson, &Concepts::default(), &[]).diagnostics, []);
    let mut player = StepPlayer::new(lesson.steps[0].clone(), StepMode::Lesson);
    player.handle_action(StepAction::Type("Re7".into()));
    assert_eq!(
        (player.get_feedback().tone, player.get_feedback().render_text().as_str()),
        (FeedbackTone::Wrong, "Too slow.")
    );
    assert_eq!(
        (authoring::describe_answer_key(&lesson.steps[0]).render().as_str(), lesson.steps[0].shapes.len()),
        ("2. Re8+ Rxe8 3. Rxe8#", 1)
    );
    let mut player = StepPlayer::new(lesson.steps[1].clone(), StepMode::Lesson);
    assert!(player.play_solution().is_some());
    assert_eq!(player.get_feedback().render_text(), "Now go back, to h6 in place of Rb8. Wiser.");
}

#[test]
fn import_ignores_embedded_source_of_modified_chapter() {
    let exported = authoring::export_pgn(&import_pgn(STUDY)[0].text).unwrap();
    assert!(import_pgn(&exported.replacen("slow.", "late.", 1))[0].text.contains("Too late"));
}

#[test]
fn import_accepts_every_best_move_of_epd_record() {
    let lesson =
        Lesson::parse(&import_pgn("4k3/8/8/8/8/8/8/R3K2R w - - bm Ra7 Rh7; am Kd1; id \"x {y}\";")[0].text).unwrap();
    assert_eq!(check::check_lesson(&lesson, &Concepts::default(), &[]).exercises[0].accepted, ["a1a7", "h1h7"]);
}

#[test]
fn import_keeps_comments_of_every_corpus_study() {
    let Ok(corpus) = std::env::var("TABIYA_CORPUS") else { return };
    for study in read_directory(Path::new(&corpus).join("games/exports/lichess-study")) {
        let lessons: Vec<Lesson> = import_pgn(&study).iter().map(|file| Lesson::parse(&file.text).unwrap()).collect();
        let mut lesson_text = String::new();
        for lesson in &lessons {
            assert_eq!(check::check_lesson(lesson, &Concepts::default(), &[]).diagnostics, [], "{}", lesson.id);
            for step in &lesson.steps {
                assert!(StepPlayer::new(step.clone(), StepMode::Lesson).play_solution().is_some());
                let (Task::Line(script) | Task::Show(script)) = &step.task else { panic!() };
                lesson_text.extend(
                    [step.text.replace("\\*", "*")]
                        .into_iter()
                        .chain(script.tree.walk().map(|id| script.tree[id].notes.text.clone())),
                );
            }
        }
        for tree in pgn::read_all(&study).iter().map(|entry| &entry.game.tree) {
            tree.walk().for_each(|id| assert!(lesson_text.contains(&tree[id].notes.text), "{}", tree[id].notes.text));
        }
    }
}

#[test]
fn package_has_own_origin_and_reports_diagnostic_line() {
    let text = read_directory("../../www/lessons").remove(0);
    assert_ne!(ContentPackage::parse(&text).unwrap().lessons[0].origin, Lesson::parse(&text).unwrap().origin);
    let course = ContentPackage::encode(
        "A \"course\"",
        None,
        &[authoring::create_blank_lesson("one", false), authoring::create_blank_lesson("two", true)],
    );
    assert_eq!(ContentPackage::parse(&course).unwrap().lessons.len(), 2);
    let broken = course.replace("pass =", "mass =");
    assert!(broken.lines().nth(ContentPackage::parse(&broken).unwrap_err()[0].line - 1).unwrap().contains("mass"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn arbitrary_field_text_keeps_file_parsable(input in r##"(```|## |\+\+\+|%%%|\n|"""|'''|[{}\\"#a é“])*"##, kind in 0..6_usize) {
        let (mut draft, section) = (Draft::parse(&authoring::create_blank_lesson("one", false)).unwrap(), DraftSection::Step(0));
        draft.add_step_after(0).unwrap();
        draft.set_kind(1, StepKind::ALL[kind]).and(draft.set_kind(1, StepKind::Show)).unwrap();
        let mut tree = movetext::read(Default::default(), "e4 (d4) e5").unwrap();
        tree[Tree::ROOT].notes.text = input.clone();
        draft.set_text(section, "line", &authoring::format_line(&tree)).unwrap();
        draft.set_title(0, &input).and(draft.set_prose(0, &input)).and(draft.set_text(DraftSection::Header, "title", &input)).unwrap();
        draft.set_text(section, "success", &input).and(draft.set_list(section, "hints", std::slice::from_ref(&input))).unwrap();
        let course = ContentPackage::parse(&ContentPackage::encode(&input, None, &[draft.get_text().to_owned()])).unwrap();
        let ids: Vec<&str> = course.lessons[0].steps.iter().map(|step| step.id.as_str()).collect();
        prop_assert_eq!(ids, ["first", "step-2"]);
    }
}
