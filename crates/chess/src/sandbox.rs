//! The rules on a teaching board, which shakmaty's `Chess` refuses: either king may be missing.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, Castles, CastlingMode, CastlingSide, Color, Move, MoveList, Piece, Rank, Role, Setup, Square,
    attacks,
};

use crate::move_destination::get_destination;

#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    board: Board,
    turn: Color,
    castles: Castles,
    ep_square: Option<Square>,
    halfmoves: u32,
    fullmoves: NonZeroU32,
    /// The opponent passes, so the turn never changes.
    is_solo: bool,
}

impl Sandbox {
    pub(crate) fn new(setup: Setup, is_solo: bool) -> Sandbox {
        let castles = Castles::from_setup(&setup, CastlingMode::detect(&setup)).unwrap_or_else(|possible| possible);
        let ep_square = setup.ep_square.filter(|square| {
            square.rank() == setup.turn.relative_rank(Rank::Sixth)
                && !setup.board.occupied().contains(*square)
                && setup.board.piece_at(square.xor(Square::A2)) == Some((!setup.turn).pawn())
        });
        let Setup { board, turn, halfmoves, fullmoves, .. } = setup;
        Sandbox { board, turn, castles, ep_square, halfmoves, fullmoves, is_solo }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }
    pub(crate) fn turn(&self) -> Color {
        self.turn
    }
    pub(crate) fn castles(&self) -> &Castles {
        &self.castles
    }
    pub(crate) fn maybe_ep_square(&self) -> Option<Square> {
        self.ep_square
    }
    pub(crate) fn halfmoves(&self) -> u32 {
        self.halfmoves
    }
    pub(crate) fn fullmoves(&self) -> NonZeroU32 {
        self.fullmoves
    }

    pub(crate) fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        let mut add_if_legal = |chess_move: Move| {
            if find_checkers_after(&self.board, self.turn, chess_move).is_empty() {
                // Only a board crowded with queens has more moves than the list holds.
                _ = moves.try_push(chess_move);
            }
        };
        for from in self.board.by_color(self.turn) {
            let Some(piece) = self.board.piece_at(from) else { continue };
            for to in find_reachable_squares(&self.board, from, piece) & !self.board.kings() {
                let create_move =
                    |promotion| Move::Normal { role: piece.role, from, capture: self.board.role_at(to), to, promotion };
                if piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(to) {
                    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight] {
                        add_if_legal(create_move(Some(role)));
                    }
                } else {
                    add_if_legal(create_move(None));
                }
            }
            if let Some(to) = self.ep_square
                && piece.role == Role::Pawn
                && attacks::pawn_attacks(self.turn, from).contains(to)
            {
                add_if_legal(Move::EnPassant { from, to });
            }
        }
        CastlingSide::ALL.into_iter().filter_map(|side| self.find_castling_move(side)).for_each(add_if_legal);
        moves
    }

    fn find_castling_move(&self, side: CastlingSide) -> Option<Move> {
        let (king, rook) = (self.board.king_of(self.turn)?, self.castles.rook(self.turn, side)?);
        let occupied = self.board.occupied();
        let mut king_path = attacks::between(king, side.king_to(self.turn)).with(king).into_iter();
        let is_path_empty = (self.castles.path(self.turn, side) & occupied).is_empty();
        (is_path_empty && king_path.all(|square| self.board.attacks_to(square, !self.turn, occupied).is_empty()))
            .then_some(Move::Castle { king, rook })
    }

    pub(crate) fn play_unchecked(&mut self, chess_move: Move) {
        move_pieces(&mut self.board, self.turn, chess_move);
        if chess_move.role() == Role::King {
            self.castles.discard_color(self.turn);
        }
        chess_move.from().into_iter().chain([chess_move.to()]).for_each(|square| self.castles.discard_rook(square));
        self.ep_square = chess_move
            .from()
            .filter(|from| chess_move.role() == Role::Pawn && from.distance(chess_move.to()) == 2 && !self.is_solo)
            .and_then(|from| attacks::between(from, chess_move.to()).first());
        self.halfmoves = if chess_move.is_zeroing() { 0 } else { self.halfmoves.saturating_add(1) };
        if self.is_solo || self.turn.is_black() {
            self.fullmoves = self.fullmoves.saturating_add(1);
        }
        if !self.is_solo {
            self.turn = !self.turn;
        }
    }
}

/// The squares a piece can go to, leaving aside check, castling and en passant.
pub(crate) fn find_reachable_squares(board: &Board, from: Square, piece: Piece) -> Bitboard {
    let attacked = attacks::attacks(from, piece, board.occupied());
    if piece.role != Role::Pawn {
        return attacked & !board.by_color(piece.color);
    }
    let advance_pawn = |squares: Bitboard| squares.shift(piece.color.fold_wb(8, -8)) & !board.occupied();
    let single_step = advance_pawn(Bitboard::from(from));
    single_step
        | advance_pawn(single_step & piece.color.relative_rank(Rank::Third))
        | (attacked & board.by_color(!piece.color))
}

/// The pieces that would attack the mover's king after a move.
pub(crate) fn find_checkers_after(board: &Board, mover: Color, chess_move: Move) -> Bitboard {
    let mut board = board.clone();
    move_pieces(&mut board, mover, chess_move);
    board.king_of(mover).map_or(Bitboard::EMPTY, |king| board.attacks_to(king, !mover, board.occupied()))
}

fn move_pieces(board: &mut Board, mover: Color, chess_move: Move) {
    chess_move.from().into_iter().for_each(|from| board.discard_piece_at(from));
    if let Some(side) = chess_move.castling_side() {
        board.discard_piece_at(chess_move.to());
        board.set_piece_at(side.rook_to(mover), mover.rook());
    } else if let Move::EnPassant { from, to } = chess_move {
        board.discard_piece_at(Square::from_coords(to.file(), from.rank()));
    }
    board.set_piece_at(get_destination(chess_move), chess_move.promotion().unwrap_or(chess_move.role()).of(mover));
}
