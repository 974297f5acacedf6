use proptest::prelude::*;
use tabiya_chess::{Position, Tree, fen, prelude::*};
use tabiya_patterns::{
    Library,
    plans::{Playbook, SHIPPED},
};
use tabiya_search::{
    NAMES, Planner, Problem, Search, by_name, forcing_moves,
    human::{HumanOpponent, Model, Situation},
    mate::MateSearch,
};

fn first(name: &str, problem: &Problem<'_>) -> String {
    problem.start.san(by_name(name).unwrap().run(problem).line[0])
}

fn after_random_moves(choices: &[usize]) -> Position {
    let play = |position: Position, choice: &usize| match position.legal_moves() {
        moves if moves.is_empty() => position,
        moves => position.after(moves[choice % moves.len()]),
    };
    choices.iter().fold(Position::default(), play)
}

fn mates(position: &Position, m: tabiya_chess::Move, moves: u32) -> bool {
    let after = position.after(m);
    let answered = |position: Position| position.legal_moves().into_iter().any(|m| mates(&position, m, moves - 1));
    after.is_checkmate()
        || (moves > 1
            && !after.is_stalemate()
            && after.legal_moves().into_iter().all(|reply| answered(after.after(reply))))
}

fn model() -> Model {
    Model::read(include_bytes!("../../../www/models/human.bin")).unwrap()
}

#[test]
fn every_search_finds_a_mate_in_two_among_forcing_moves() {
    let position = fen::read("2r3k1/5ppp/8/8/8/8/3Q1PPP/3R2K1 w").unwrap();
    for name in NAMES {
        assert_eq!(
            first(name, &Problem { choice: &forcing_moves, ..Problem::new(&position, 5_000) }),
            "Qd8+",
            "{name}"
        );
    }
}

#[test]
fn the_goal_can_be_a_pattern_and_the_evaluation_any_function() {
    let (start, goal) = (Position::default(), Library::shipped().query("our knight & h3").unwrap());
    let likes_a4 = |position: &Position| {
        i32::from(position.board().occupied().contains(tabiya_chess::Square::A4)) * position.turn().fold_wb(500, -500)
    };
    for name in ["alpha-beta", "best-first", "beam", "breadth-first"] {
        assert_eq!(first(name, &Problem { goal: Some(&goal), ..Problem::new(&start, 2_000) }), "Nh3", "{name}");
        assert_eq!(
            first(name, &Problem { evaluation: &likes_a4, plies: 1, ..Problem::new(&start, 2_000) }),
            "a4",
            "{name}"
        );
    }
}

#[test]
fn a_plan_is_put_in_words_only_if_it_stands_against_the_defence() {
    let find_plan = |text| Planner::default().find_plan(&Problem::new(&fen::read(text).unwrap(), 1_000)).1;
    let explanation = find_plan("2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w").unwrap();
    assert_eq!(
        (explanation.name.as_str(), explanation.tree.san(explanation.tree.end_of(Tree::ROOT))),
        ("fork", "Nxc8".to_owned())
    );
    assert!(find_plan("2r3k1/5ppp/2n5/3N4/8/7P/5PP1/6K1 w").is_none());
}

#[test]
fn the_shipped_plans_can_be_read() {
    let mut book = Playbook::default();
    SHIPPED.iter().for_each(|(_, text)| book.read(Library::shipped(), text).unwrap());
    assert_eq!(book.long_range_plans.len(), 3);
}

#[test]
fn people_take_a_free_queen_and_the_weakest_opponent_varies_more_than_a_strong_one() {
    let (model, position) =
        (model(), fen::read("rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3").unwrap());
    assert_eq!(
        position.san(model.predict(&Situation { position: &position, last: [None; 2], rating: 1500 })[0].0),
        "Nxg5"
    );
    let start = Position::default();
    let openings = |rating| {
        let play = |seed| {
            start.san(
                HumanOpponent { model: &model, rating, last: [None; 2], seed }.run(&Problem::new(&start, 100)).line[0],
            )
        };
        (0..100).map(play).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(openings(400) > openings(1200));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn a_search_keeps_to_its_budget_and_plays_legal_moves(choices in prop::collection::vec(0..100_usize, 0..120), nodes in 1..400_u64) {
        let position = after_random_moves(&choices);
        for name in NAMES {
            let outcome = by_name(name).unwrap().run(&Problem::new(&position, nodes));
            prop_assert!(outcome.nodes <= nodes, "{name}");
            prop_assert_eq!(outcome.line.is_empty(), position.legal_moves().is_empty());
            let play = |position: Position, m| position.is_legal(m).then(|| position.after(m));
            prop_assert!(outcome.line.into_iter().try_fold(position.clone(), play).is_some(), "{name}");
        }
    }

    #[test]
    fn the_prover_finds_the_same_keys_as_brute_force(choices in prop::collection::vec(0..100_usize, 30..150)) {
        let position = after_random_moves(&choices);
        let keys: Vec<_> = position.legal_moves().into_iter().filter(|m| mates(&position, *m, 2)).collect();
        prop_assert_eq!(MateSearch::new(u64::MAX).first_key(&position, 2).unwrap().is_some(), !keys.is_empty());
        prop_assert_eq!(MateSearch::new(u64::MAX).keys(&position, 2).unwrap(), keys);
    }

    #[test]
    fn no_edit_of_a_plan_file_causes_a_panic(at in 0..4_000_usize, cut in 0..30_usize, word in "(then|step|promise|least|goal|fact|[0-9]{1,22}|\\PC{0,3})") {
        for (_, text) in SHIPPED {
            let [from, to] = [at, at + cut].map(|offset| text.floor_char_boundary(offset));
            let mut book = Playbook::default();
            if book.read(Library::shipped(), &format!("{} {word} {}", &text[..from], &text[to..])).is_ok() {
                let outcome = Planner { book: &book }.run(&Problem::new(&Position::default(), 20));
                prop_assert!(!outcome.line.is_empty());
            }
        }
    }
}
