use tabiya_chess::{
    fen,
    notation::{self, MoveRejection},
    phrases::{PlainMove, describe_spoken_move, describe_spoken_position},
};

const FEN: &str = "r3k3/1P6/8/3pP3/8/8/8/4K1NR w q d6 0 1";

#[test]
fn moves_are_described_without_notation() {
    for (fen, san, expected_plain, expected_spoken) in [
        (FEN, "Nf3", "knight to f3", "White knight from g1 to f3."),
        (FEN, "exd6", "pawn to d6, en passant", "White pawn from e5 takes pawn on d6 en passant."),
        (FEN, "b8=N", "pawn to b8, becoming a knight", "White pawn from b7 to b8, promotes to knight."),
        (
            FEN,
            "bxa8=Q",
            "pawn takes rook on a8, becoming a queen",
            "White pawn from b7 takes rook on a8, promotes to queen, check.",
        ),
        ("r3k3/8/8/8/8/8/8/4K3 b q", "O-O-O", "castling", "Black castles queenside."),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8", "rook to a8", "White rook from a1 to a8, checkmate."),
    ] {
        let position = fen::read(fen).unwrap();
        let chess_move = notation::read(&position, san).unwrap();
        assert_eq!(PlainMove::from(chess_move).to_string(), expected_plain);
        assert_eq!(describe_spoken_move(&position, chess_move).render(), expected_spoken);
    }
}

#[test]
fn position_lists_pieces_from_king_to_pawn() {
    let position = fen::read_teaching("8/8/8/8/8/8/4P3/R3K3 w").unwrap();
    assert_eq!(
        describe_spoken_position(&position).render(),
        "White: king on e1, rook on a1, pawn on e2. Black: no pieces. White to move."
    );
}

#[test]
fn rejection_is_a_whole_sentence() {
    let position = fen::read(FEN).unwrap();
    let reject_move = |text| MoveRejection::from(notation::read(&position, text).unwrap_err()).to_string();
    assert_eq!(reject_move("Qd1"), "That move is not allowed: White has no queen that could make that move.");
    assert_eq!(reject_move("b8"), "Say what the pawn becomes, as in b8=Q.");
}
