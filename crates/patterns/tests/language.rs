use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_chess::{Move, Position, fen, prelude::*, shakmaty::EnPassantMode};
use tabiya_messages::{List, text};
use tabiya_patterns::{Library, PositionLine, SHIPPED, StepLimitExceeded};

const PIN: &str = "4k3/8/8/1b2p3/4r3/3P4/4N3/4K3 w";

/// The squares of an expression, with White as us.
fn squares(expression: &str) -> String {
    let pattern = Library::shipped().query(&format!("let it = {expression}: anywhere")).unwrap();
    let position = fen::read(PIN).unwrap();
    let found = pattern.find_for(&mut PositionLine::new(&position, &[]), 0, position.turn()).unwrap().unwrap();
    text!("verbatim", text = List::and(found.get("it")))
}

#[test]
fn the_words_mean_what_the_manual_says() {
    for (expression, expected) in [
        ("pinned", "e2"),
        ("our piece - king | their rook", "e2, d3 and e4"),
        ("attackers(e4)", "d3"),
        ("x-rays(their bishop)", "e2"),
        ("first-beyond(e4, e2)", "e1"),
        ("between(e1, e4) | beyond(b5, d3)", "f1, e2 and e3"),
        ("moves(our knight | our pawn)", "d4 and e4"),
        ("ahead(e6) | down(a2) | beside(h4)", "a1, g4, e7 and e8"),
        ("swapped (our pawn & rank(4))", "e5"),
        ("{man in piece: exchange(man) >= 5}", "e4"),
        ("{man in our piece: some move of man: capture and material == -2 + 2}", "d3"),
        ("{man in their piece: passing (some move of man: capture and in-check)}", "e4"),
    ] {
        assert_eq!(squares(expression), expected, "{expression}");
    }
}

#[test]
fn an_error_points_at_its_place_and_suggests_a_fix() {
    let deep = "(".repeat(10_000);
    for (source, message) in [
        ("our knigt", "line 1, column 5: \"knigt\" is not known here; did you mean \"knight\"?"),
        (
            "pawn and\n  our rook > 1",
            "line 2, column 3: this is a set of squares, but a number is needed here: use count",
        ),
        ("count(pawn)", "compare it"),
        ("mated & capture", "use \"and\" or \"or\""),
        ("between(e1)", "takes 2 arguments"),
        ("some pawn in us", "already has a meaning"),
        ("(pawn", "the text ends where \")\" should be"),
        (&deep, "too intricate"),
        (&"pawn | ".repeat(10_000), "too intricate"),
    ] {
        let error = Library::shipped().query(source).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn find_stops_at_the_step_limit() {
    let pattern = Library::shipped()
        .query(&format!("{}mated", "some move: ".repeat(3) + &"some x in anywhere: ".repeat(4)))
        .unwrap();
    assert_eq!(pattern.find(&mut PositionLine::new(&Position::default(), &[]), 0), Err(StepLimitExceeded));
}

#[test]
fn every_shipped_pattern_has_examples_and_near_misses_that_hold() {
    let mut library = Library::default();
    SHIPPED.iter().for_each(|(name, text)| library.read(text).unwrap_or_else(|error| panic!("{name}, {error}")));
    assert!(library.patterns().len() >= 60);
    library.read(include_str!("../../../docs/patterns.md").split("```").nth(3).unwrap()).unwrap();
    for pattern in library.patterns() {
        assert!(
            [true, false].iter().all(|kind| pattern.examples.iter().any(|example| example.matches == *kind)),
            "{}",
            pattern.name()
        );
        for example in &pattern.examples {
            let mut line = example.parse_line().unwrap();
            assert_eq!(
                pattern.first_in(&mut line).unwrap().is_some(),
                example.matches,
                "{} {}",
                pattern.name(),
                example.fen
            );
        }
    }
}

fn mirrored(start: &Position, moves: &[Move]) -> PositionLine {
    let start = fen::validate(start.to_setup(EnPassantMode::Legal).into_mirrored()).unwrap();
    PositionLine::new(&start, &moves.iter().map(|m| m.to_mirrored()).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Default::default() })]

    /// Games start from the library's examples, so that rare patterns come up too.
    #[test]
    fn flipping_the_colours_flips_the_matches(example in any::<prop::sample::Index>(), choices in prop::collection::vec(any::<usize>(), 0..12)) {
        let examples: Vec<_> = Library::shipped().patterns().iter().flat_map(|pattern| &pattern.examples).collect();
        let mut line = example.get(&examples).parse_line().unwrap();
        for choice in choices {
            let moves = line.position(line.plies()).legal_moves();
            moves.get(choice % moves.len().max(1)).into_iter().for_each(|m| line.play(line.plies(), *m));
        }
        let mut flipped = mirrored(line.position(0), &line.range().filter_map(|ply| line.played(ply)).collect::<Vec<_>>());
        for pattern in Library::shipped().patterns() {
            for ply in line.range() {
                let one = pattern.find(&mut line, ply).unwrap().map(|found| (found.us, found.squares));
                let other = pattern.find(&mut flipped, ply).unwrap().map(|found| {
                    (!found.us, found.squares.into_iter().map(|(name, squares)| (name, squares.flip_vertical())).collect::<Vec<_>>())
                });
                prop_assert_eq!(one, other, "{}", pattern.name());
            }
        }
    }

    #[test]
    fn no_text_causes_a_panic(
        words in prop::collection::vec("some|every|move|of|in|let|x|our|not|and|or|next|later|swapped|passing|count|rank|distance|pawn|e4|fork|[(){}:,=&|<+\"#\\n-]|[0-9]{1,12}|pattern a on move when|define f\\(x\\) =|says|arrow|\\PC", 0..24),
    ) {
        let _ = Library::shipped().clone().read(&words.join(" "));
        if let Ok(pattern) = Library::shipped().query(&words.join(" ")) {
            let _ = pattern.find(&mut PositionLine::new(&Position::default(), &[]), 0);
        }
    }
}
