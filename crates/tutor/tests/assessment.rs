use fastrand::Rng;
use tabiya_puzzles::{
    Puzzle,
    bank::{BankLookup, PackBuilder, PuzzleBank, PuzzleQuery, SHIPPED_SOURCE},
};
use tabiya_tutor::{
    Diagnostic,
    assessment::{AssessmentMethod, AssessmentReport, AssessmentSession, SkillStanding},
    lesson::Lesson,
    session::puzzle_series::QuestionRequest,
};

const SKILLS: &str = "skill = [{ name = 'Forks', themes = ['fork'], weight = 3 }, { name = 'Pins', themes = ['pin'] }]";

fn parse_method(table: &str) -> Result<AssessmentMethod, Diagnostic> {
    let text =
        format!("+++\nformat = 1\nid = 'test'\ntitle = 'Test'\nquiz = {{ pass = 50 }}\n[assessment]\n{table}\n+++\n");
    Lesson::parse(&text).map(|quiz| quiz.assessment.unwrap()).map_err(|mut diagnostics| diagnostics.remove(0))
}

fn create_puzzle(id: impl ToString, rating: u32, themes: &str) -> Puzzle {
    Puzzle { id: id.to_string(), rating, themes: themes.to_owned(), ..Puzzle::default() }
}

fn add_puzzles(bank: &mut PuzzleBank, source: &str, puzzles: impl Iterator<Item = Puzzle>) {
    let mut builder = PackBuilder::new(source);
    let full_packs: Vec<_> = puzzles.filter_map(|puzzle| builder.add_puzzle(puzzle)).collect();
    let (partial_packs, bands) = builder.finish();
    for (path, puzzles) in full_packs.into_iter().chain(partial_packs) {
        bank.insert_pack(&path, puzzles);
    }
    bank.bands.extend(bands);
}

fn run_assessment<'a>(
    method: &'a AssessmentMethod,
    attempt_id: &str,
    is_solved: impl Fn(&Puzzle) -> bool,
) -> AssessmentSession<'a> {
    let mut bank = PuzzleBank::default();
    let puzzles = (400..2400).map(|rating| create_puzzle(rating, rating, ["fork", "pin"][rating as usize % 2]));
    add_puzzles(&mut bank, SHIPPED_SOURCE, puzzles);
    let mut session = AssessmentSession::new(method, "test", attempt_id);
    session.run_with_bank(&bank, |puzzle| Ok::<_, ()>(is_solved(puzzle))).unwrap();
    session
}

#[test]
fn adaptive_assessment_converges_and_stops_at_margin() {
    let method = parse_method("questions = 100\nmargin = 150").unwrap();
    for true_rating in [700, 1500, 2200] {
        let session = run_assessment(&method, "a", |puzzle| puzzle.rating < true_rating);
        assert!((session.estimate_level().rating - f64::from(true_rating)).abs() < 150.0, "{true_rating}");
        assert!(session.count_asked() < 40, "{true_rating}");
    }
}

#[test]
fn skills_are_asked_by_weight_and_need_enough_answers() {
    let [long, short] = [24, 4].map(|count| parse_method(&format!("questions = {count}\n{SKILLS}")).unwrap());
    let is_solved = |puzzle: &Puzzle| puzzle.has_theme("fork") && puzzle.rating < 1500;
    let pins = run_assessment(&long, "a", is_solved).evaluate_themes(&["pin"]);
    assert_eq!((pins.asked_count, pins.standing), (6, SkillStanding::Gap));
    assert_eq!(run_assessment(&short, "a", is_solved).evaluate_themes(&["pin"]).standing, SkillStanding::Unknown);
}

#[test]
fn fixed_order_is_independent_of_attempt_and_answers() {
    let method = parse_method("questions = 8\norder = 'fixed'\nscoring = 'percent'").unwrap();
    let first = run_assessment(&method, "a", |_| true);
    let second = run_assessment(&method, "b", |_| false);
    assert_eq!(first.count_asked(), 8);
    assert!(first.iter_puzzle_ids().eq(second.iter_puzzle_ids()));
}

#[test]
fn only_adaptive_assessment_avoids_seen_puzzles() {
    for (order, expected) in [("adaptive", vec![vec!["asked", "seen"], vec!["asked"]]), ("fixed", vec![vec!["asked"]])]
    {
        let method = parse_method(&format!("questions = 5\norder = '{order}'")).unwrap();
        let mut session = AssessmentSession::new(&method, "test", "a");
        session.record_answer(create_puzzle("asked", 1500, ""), true);
        let Some(QuestionRequest::Bank(queries)) = session.select_question(&["seen".to_owned()].into()) else {
            panic!("expected a request for the bank")
        };
        let excluded_ids: Vec<Vec<_>> = queries.iter().map(|query| query.excluded_ids.iter().collect()).collect();
        assert_eq!(excluded_ids, expected);
    }
}

#[test]
fn report_gives_no_rating_outside_range() {
    let method = parse_method("questions = 20\nrange = [1000, 1600]").unwrap();
    let get_title = |limit| run_assessment(&method, "a", |puzzle| puzzle.rating < limit).create_report(0).get_title();
    assert_eq!(get_title(0).render(), "Puzzle rating: below 1000");
    assert_eq!(get_title(3000).render(), "Puzzle rating: above 1600");
    assert!(get_title(1300).render().starts_with("Puzzle rating: about 1"));
}

#[test]
fn percent_report_applies_pass_mark() {
    let method = parse_method("questions = 4\norder = 'fixed'\nscoring = 'percent'").unwrap();
    let session = run_assessment(&method, "a", |puzzle| puzzle.rating < 1400);
    assert!(matches!(session.create_report(50), AssessmentReport::Percent { percent: 50, is_passed: true, .. }));
    assert!(matches!(session.create_report(51), AssessmentReport::Percent { is_passed: false, .. }));
    let unanswered = AssessmentSession::new(&method, "test", "a");
    assert!(matches!(unanswered.create_report(50), AssessmentReport::Percent { percent: 0, .. }));
}

#[test]
fn repeated_and_late_answers_change_nothing() {
    let method = parse_method("questions = 10\nmargin = 250").unwrap();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut session = AssessmentSession::new(&method, "test", "a");
        for _ in 0..40 {
            let puzzle = create_puzzle(random.u8(..15), random.u32(400..2400), "");
            let is_ignored = session.is_finished() || session.has_asked(&puzzle.id);
            let previous = session.clone();
            session.record_answer(puzzle, random.bool());
            assert_eq!(session.count_asked(), previous.count_asked() + usize::from(!is_ignored), "seed {seed}");
            assert_eq!(session.estimate_level() == previous.estimate_level(), is_ignored, "seed {seed}");
            assert_eq!(session.get_next_query().is_none(), session.is_finished(), "seed {seed}");
        }
        assert!(session.count_asked() <= 10, "seed {seed}");
    }
}

#[test]
fn invalid_method_is_rejected() {
    assert!(parse_method("questions = 0").unwrap_err().to_string().contains("from 1 to 1000"));
    assert!(parse_method("questions = 5\nscoring = 'percent'").unwrap_err().to_string().contains("fixed"));
}

#[test]
fn bank_prefers_unseen_puzzles_with_human_ratings() {
    let mut bank = PuzzleBank::default();
    let query = PuzzleQuery { rating: 1250, ..PuzzleQuery::default() };
    add_puzzles(&mut bank, SHIPPED_SOURCE, [create_puzzle("shipped", 1250, "")].into_iter());
    add_puzzles(&mut bank, "imported", [create_puzzle("imported", 1320, "")].into_iter());
    assert!(matches!(bank.pick_puzzle(&query, |_| false), BankLookup::Found(puzzle) if puzzle.human));
    assert!(
        matches!(bank.pick_puzzle(&query, |id| id == "imported"), BankLookup::Found(puzzle) if puzzle.id == "shipped")
    );
    assert_eq!(bank.pick_puzzle(&query, |_| true), BankLookup::Nothing);
}
