use tabiya_chess::{
    CastlingSide, Color, Position, Square,
    editing::{CHESS960_POSITION_COUNT, SetupEdit, apply_edit, create_chess960_setup, has_castling_right},
    fen,
    prelude::*,
    shakmaty::EnPassantMode,
};

const CASTLING_FEN: &str = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1";

fn apply_edits(edits: &[SetupEdit]) -> String {
    let mut setup = fen::read(CASTLING_FEN).unwrap().to_setup(EnPassantMode::Legal);
    for edit in edits {
        apply_edit(&mut setup, *edit);
    }
    Position::of_setup(setup).fen()
}

#[test]
fn displacing_a_king_or_rook_clears_its_castling_rights() {
    let move_king = SetupEdit::MovePiece { from: Square::E1, to: Square::D1 };
    assert_eq!(apply_edits(&[move_king]), "r3k2r/8/8/3pP3/8/8/8/R2K3R w kq - 0 1");
    let remove_rook = SetupEdit::RemovePiece { square: Square::A8 };
    assert_eq!(apply_edits(&[remove_rook]), "4k2r/8/8/3pP3/8/8/8/R3K2R w KQk - 0 1");
}

#[test]
fn toggling_a_piece_twice_removes_it() {
    let toggle = SetupEdit::TogglePiece { square: Square::E5, piece: Color::White.knight() };
    assert_eq!(apply_edits(&[toggle]), "r3k2r/8/8/3pN3/8/8/8/R3K2R w KQkq - 0 1");
    assert_eq!(apply_edits(&[toggle, toggle]), "r3k2r/8/8/3p4/8/8/8/R3K2R w KQkq - 0 1");
}

#[test]
fn toggling_a_castling_right_requires_a_rook() {
    let toggle = SetupEdit::ToggleCastlingRight { color: Color::White, side: CastlingSide::KingSide };
    assert_eq!(apply_edits(&[toggle]), "r3k2r/8/8/3pP3/8/8/8/R3K2R w Qkq d6 0 1");
    let remove_rook = SetupEdit::RemovePiece { square: Square::H1 };
    assert_eq!(apply_edits(&[remove_rook, toggle]), apply_edits(&[remove_rook]));
}

#[test]
fn every_chess960_setup_is_legal_with_all_castling_rights() {
    for number in 0..=CHESS960_POSITION_COUNT {
        let setup = create_chess960_setup(number.into());
        for color in Color::ALL {
            assert!(CastlingSide::ALL.into_iter().all(|side| has_castling_right(&setup, color, side)), "{number}");
        }
        assert_eq!(fen::validate(setup).unwrap().castles().castling_rights().count(), 4);
    }
}
