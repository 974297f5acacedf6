#[path = "common/session.rs"]
mod session;

use session::*;
use tabiya_puzzles::Puzzle;
use tabiya_tutor::{
    authoring::create_puzzle_step,
    concepts::Concepts,
    content_package::ContentPackage,
    homework::{
        AssignmentError, ContentSource, Gradebook, PupilWork, PuzzleSelection, PuzzleSheet, SelectedLesson,
        SharedLessonStatus, Submission, TopicScore, assemble_package, encode_gradebook_csv,
    },
};

fn create_homework() -> ContentPackage {
    ContentPackage::parse(&ContentPackage::encode("Week 1", Some("1"), &[create_quiz_text()])).unwrap()
}

fn create_puzzle(index: u32) -> Puzzle {
    Puzzle {
        id: format!("p{index}"),
        fen: "7k/5ppp/8/8/8/8/8/R5K1 b - - 0 1".to_owned(),
        moves: "h8g8 a1a8".to_owned(),
        rating: 800 + 10 * index,
        themes: "mateIn1".to_owned(),
        human: false,
    }
}

fn take_quiz(session: &mut Session, homework: &ContentPackage, answers: &[bool]) {
    session.start_quiz(&homework.lessons[0]);
    for is_right in answers {
        session.answer_question(&homework.lessons[0], *is_right);
    }
}

/// Takes the link, which signs the answers.
fn send_work(session: &mut Session, homework: &ContentPackage, name: &str) -> Option<Submission> {
    if let Some(signature) = PupilWork::new(&session.log, homework, name).create_signature() {
        session.record_event(signature);
    }
    PupilWork::new(&session.log, homework, name).create_submission(session.now)
}

fn list_marks(homework: &ContentPackage, submissions: &[Submission]) -> Vec<(String, u32)> {
    let gradebook = Gradebook::new(homework, submissions, &Concepts::default());
    gradebook.rows.into_iter().map(|row| (row.pupil_name, row.quiz_scores[0].unwrap().percent)).collect()
}

#[test]
fn retake_after_a_timeout_does_not_change_the_mark() {
    let (homework, mut session) = (create_homework(), Session::new());
    take_quiz(&mut session, &homework, &[]);
    assert_eq!(send_work(&mut session, &homework, "Pupil"), None);
    session.now += 6 * MINUTE;
    let first = send_work(&mut session, &homework, "Pupil").unwrap();
    take_quiz(&mut session, &homework, &[true; 3]);
    let second = send_work(&mut session, &homework, "Pupil").unwrap();
    assert!(first.is_from_same_pupil(&second));
    assert_eq!(list_marks(&homework, &[second]), [("Pupil".to_owned(), 0)]);
}

#[test]
fn pupil_and_coach_see_one_mark_after_any_sequence_of_actions() {
    let homework = create_homework();
    let quiz = &homework.lessons[0];
    let mut compared_count = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut session = Session::new();
        let mut collected: Option<Submission> = None;
        for _ in 0..20 {
            match random.u8(..7) {
                0 => session.start_quiz(quiz),
                1 => session.now += random.u64(..7) * MINUTE,
                2 if let Some(sent) = send_work(&mut session, &homework, "Pupil") => {
                    let collected = collected.get_or_insert(sent.clone());
                    assert!(collected.is_from_same_pupil(&sent), "seed {seed}");
                    collected.merge(sent);
                    if let Some(attempt) =
                        PupilWork::new(&session.log, &homework, "Pupil").find_marked_attempt(quiz, session.now)
                    {
                        assert_eq!(collected.get_quiz_score(quiz), Some(attempt.get_score()), "seed {seed}");
                        compared_count += 1;
                    }
                }
                _ => session.answer_question(quiz, random.bool()),
            }
        }
    }
    assert!(compared_count > 100, "{compared_count}");
}

#[test]
fn two_pupils_in_one_profile_send_only_their_own_answers() {
    let (homework, mut session) = (create_homework(), Session::new());
    take_quiz(&mut session, &homework, &[true, false, false]);
    let first = send_work(&mut session, &homework, "Pupil A").unwrap();
    assert_eq!(send_work(&mut session, &homework, "Pupil B"), None);
    take_quiz(&mut session, &homework, &[true; 3]);
    let second = send_work(&mut session, &homework, "Pupil B").unwrap();
    assert!(!first.is_from_same_pupil(&second));
    assert_eq!(send_work(&mut session, &homework, "pupil a").unwrap().answers, first.answers);
    assert_eq!(list_marks(&homework, &[first, second]), [("Pupil A".to_owned(), 16), ("Pupil B".to_owned(), 100)]);
}

#[test]
fn corrected_name_merges_in_either_order() {
    let (homework, mut session) = (create_homework(), Session::new());
    take_quiz(&mut session, &homework, &[false]);
    let early = send_work(&mut session, &homework, "Pupl").unwrap();
    session.answer_question(&homework.lessons[0], true);
    let correction = PupilWork::new(&session.log, &homework, "Pupil").create_name_correction().unwrap();
    session.record_event(correction);
    let late = send_work(&mut session, &homework, "Pupil").unwrap();
    assert!(early.is_from_same_pupil(&late));
    let (mut one, mut other) = (early.clone(), late.clone());
    assert_eq!((one.merge(late), other.merge(early)), (true, false));
    assert_eq!(one, other);
    let namesake = Submission { id: "other".into(), pupil: "pupil".into(), ..other };
    assert_eq!(list_marks(&homework, &[one, namesake]), [("Pupil".to_owned(), 33), ("pupil (2)".to_owned(), 33)]);
}

#[test]
fn csv_has_no_formula() {
    let (homework, mut session) = (create_homework(), Session::new());
    take_quiz(&mut session, &homework, &[true]);
    let submission = send_work(&mut session, &homework, "Pupil").unwrap();
    let submissions = ["=A1", " +1", "-1", "@x", "a;=A1", "a,\"=A1"]
        .map(|name| Submission { pupil: name.into(), ..submission.clone() });
    let text = encode_gradebook_csv(&Gradebook::new(&homework, &submissions, &Concepts::default()));
    for delimiter in *b",;" {
        let rows: Vec<_> = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .from_reader(text.as_bytes())
            .into_records()
            .flatten()
            .collect();
        assert_eq!(rows.len(), submissions.len());
        assert!(rows.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])), "{text}");
    }
}

#[test]
fn retake_after_a_partly_answered_attempt_timed_out_does_not_raise_the_mark() {
    let homework = create_homework();
    let mut session = Session::new();
    let get_status = |session: &Session| SharedLessonStatus::list_all(&session.log, &homework, "Pupil", session.now)[0];
    take_quiz(&mut session, &homework, &[true]);
    assert_eq!(get_status(&session).to_string(), "Quiz: 3 questions, pass mark 50%");
    assert!(!get_status(&session).is_done());

    session.now += 6 * MINUTE;
    take_quiz(&mut session, &homework, &[true; 3]);
    let submission = send_work(&mut session, &homework, "Pupil").unwrap();

    assert_eq!(get_status(&session), SharedLessonStatus::QuizMarked { percent: 16, is_passed: false });
    assert_eq!(get_status(&session).to_string(), "Quiz: 16% at the first go, not passed");
    assert_eq!(list_marks(&homework, &[submission]), [("Pupil".to_owned(), 16)]);
}

#[test]
fn lesson_status_counts_only_the_named_pupils_solutions() {
    let lesson_text = create_quiz_text().replace("quiz = { pass = 50, minutes = 5 }\n", "");
    let homework = ContentPackage::parse(&ContentPackage::encode("Week 1", Some("1"), &[lesson_text])).unwrap();
    let mut session = Session::new();
    for (index, is_right) in [(0, false), (0, true), (1, true), (2, false)] {
        session.record_answer(&homework.lessons[0], index, is_right, None);
    }
    let submission = send_work(&mut session, &homework, "Pupil A").unwrap();

    let describe_status =
        |name| SharedLessonStatus::list_all(&session.log, &homework, name, session.now)[0].to_string();
    assert_eq!(describe_status("Pupil A"), "2 of 3 exercises solved");
    assert_eq!(describe_status("Pupil B"), "0 of 3 exercises solved");
    let gradebook = Gradebook::new(&homework, &[submission], &Concepts::default());
    assert_eq!(gradebook.compute_class_score(0), TopicScore { right_count: 1, answered_count: 3 });
    assert_eq!(gradebook.list_weak_topics()[0].weak_pupil_names, ["Pupil A"]);
}

#[test]
fn assemble_package_defaults_the_title_and_names_an_invalid_lesson() {
    let select_lesson = |title: &str, text: &str| SelectedLesson { title: title.to_owned(), text: text.to_owned() };
    let text = assemble_package(" ", Some("7"), vec![select_lesson("Mates", &create_quiz_text())]).unwrap();
    assert_eq!(ContentPackage::parse(&text).unwrap().title, "Mates");
    assert_eq!(ContentPackage::parse_homework_id(&text).as_deref(), Some("7"));

    assert_eq!(assemble_package("Week 1", None, Vec::new()), Err(AssignmentError::NothingSelected));
    let lessons = vec![select_lesson("Mates", &create_quiz_text()), select_lesson("Broken", "no header")];
    let error = assemble_package("Week 1", None, lessons).unwrap_err();
    assert!(error.to_string().starts_with("“Broken” cannot be played yet: line 1: "), "{error}");
}

#[test]
fn parse_package_reports_a_duplicate_id_at_the_second_lesson() {
    let text = ContentPackage::encode("Week 1", None, &[create_quiz_text(), create_quiz_text()]);
    let diagnostic = ContentPackage::parse(&text).unwrap_err().remove(0);
    assert_eq!(diagnostic.message.render(), "“Quiz” has the same id as an earlier lesson");
    assert_eq!(diagnostic.line, text[..text.rfind("%%%").unwrap()].lines().count() + 2);
}

#[test]
fn parse_content_source_rejects_other_paths() {
    assert_eq!(ContentSource::parse("quizzes/level"), Some(ContentSource::BuiltIn { path: "quizzes/level" }));
    assert_eq!(ContentSource::parse("draft/a1"), Some(ContentSource::Draft { id: "a1" }));
    for source in ["lessons/..", "lessons/a/b", "puzzles/fork/easy/3/1", "other/a", ""] {
        assert_eq!(ContentSource::parse(source), None, "{source}");
    }
}

#[test]
fn puzzle_selection_yields_distinct_steps_in_order_of_rating_for_any_answers() {
    let sheet = PuzzleSheet { theme: "mix", rating: 900, count: 4, seed: 1 };
    assert_eq!(ContentSource::parse("puzzles/mix/900/4/1"), Some(ContentSource::Puzzles(sheet)));
    let concepts = Concepts::default();
    let puzzles: Vec<Puzzle> = (0..10).map(create_puzzle).collect();
    let all_steps: Vec<String> =
        puzzles.iter().map(|puzzle| create_puzzle_step(puzzle, "", &concepts).unwrap()).collect();
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut selection = PuzzleSelection::new(sheet.create_query(), sheet.count);
        for _ in 0..60 {
            selection.add_puzzle(&puzzles[random.usize(..puzzles.len())], &concepts, |step| step == all_steps[0]);
        }
        assert!(selection.get_next_query().is_none(), "seed {seed}");
        let steps = selection.into_steps();
        let indexes: Vec<_> =
            steps.iter().filter_map(|step| all_steps.iter().position(|other| other == step)).collect();
        assert!(indexes.is_sorted_by(|left, right| left < right) && indexes[0] > 0, "seed {seed}: {indexes:?}");
        let package = ContentPackage::parse(&sheet.encode_lesson(&steps)).unwrap();
        assert_eq!(package.title, "Mixed puzzles, rated about 900");
        assert_eq!(package.lessons[0].steps.len(), sheet.count);
    }
}
