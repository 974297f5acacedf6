use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_chess::{Position, Square, Tree, fen, illegal, movetext, notation, prelude::*};

/// A tree grown by random moves, with now and then a step back to branch off.
fn tree() -> impl Strategy<Value = Tree> {
    prop::collection::vec((any::<usize>(), 0..12), 0..160).prop_map(|choices| {
        let (mut tree, mut at) = (Tree::new(Position::default()), Tree::ROOT);
        for (choice, operation) in choices {
            let moves = tree[at].position.legal_moves();
            match operation {
                0 => at = tree[at].parent().unwrap_or(at),
                1 => tree[at].notes.add("a (note); [%cal Ge2e4] [%csl Rd5] [%clk 0:01:02]"),
                2 => tree[at].glyphs.push(choice as u8),
                _ if moves.is_empty() => {}
                _ => at = tree.play(at, moves[choice % moves.len()]),
            }
        }
        tree
    })
}

fn position() -> impl Strategy<Value = Position> {
    tree().prop_map(|tree| tree[tree.walk().max().unwrap()].position.clone())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Default::default() })]

    #[test]
    fn movetext_survives_a_round_trip(tree in tree()) {
        let reparsed = movetext::read(Position::default(), &movetext::write(&tree)).unwrap();
        let list_node_data = |tree: &Tree| tree.walk().map(|id| (tree.path(id), tree[id].played, tree[id].notes.clone(), tree[id].glyphs.clone())).collect::<Vec<_>>();
        prop_assert_eq!(list_node_data(&reparsed), list_node_data(&tree));
    }

    #[test]
    fn fen_and_moves_survive_round_trip(position in position()) {
        prop_assert_eq!(fen::read(&position.fen()).unwrap().fen(), position.fen());
        for m in position.legal_moves() {
            prop_assert_eq!(notation::read_typed(&position, &position.san(m)), Ok(m));
            prop_assert_eq!(notation::read_typed(&position, &position.uci(m)), Ok(m));
        }
    }

    #[test]
    fn the_teaching_board_agrees_with_shakmaty(position in position()) {
        let outcomes = |position: &Position| {
            let mut fens: Vec<String> = position.legal_moves().into_iter().map(|m| position.after(m).fen()).collect();
            fens.sort();
            fens
        };
        prop_assert_eq!(outcomes(&position.with_turn(position.turn())), outcomes(&position));
    }

    #[test]
    fn every_illegal_move_has_a_reason(position in position()) {
        for (from, to) in position.us().into_iter().flat_map(|from| Square::ALL.map(|to| (from, to))) {
            if from != to && position.moves_between(from, to).is_empty() {
                prop_assert_ne!(illegal::explain_illegal_move(&position, from, to), illegal::IllegalMove::InvalidPromotion);
            }
        }
    }

    #[test]
    fn only_legal_moves_are_read(position in position()) {
        for (from, to) in position.us().into_iter().flat_map(|from| Square::ALL.map(|to| (from, to))) {
            let read = notation::read(&position, &format!("{from}{to}"));
prop_assert!(read.ok().is_none_or(|m| position.legal_moves().contains(&m)));
        }
    }

    #[test]
    fn no_text_causes_a_panic(parts in prop::collection::vec("[a-h1-8KQNOx=+#(){};$%!?./_ \\n\"-]{0,5}|\\PC|8/8/8/8/|e4 |[…–½♘±]|\\[%cal ", 0..20)) {
        let text = parts.concat();
        let _ = (fen::read(&text), movetext::read(Position::default(), &text), notation::read_typed(&Position::default(), &text));
    }
}
