use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, Move, MoveList,
    Outcome, Position as _, Rank, RemainingChecks, Role, Square, attacks, san::SanPlus,
};

use crate::{fen::writer::format_setup, move_destination::get_destination, sandbox::Sandbox};

/// A position of chess, or of a teaching board where kings may be missing and the opponent may pass.
#[derive(Clone, Debug)]
pub struct Position(Rules);

#[derive(Clone, Debug)]
enum Rules {
    Chess(Chess),
    Sandbox(Sandbox),
}

macro_rules! dispatch_rules {
    ($rules:expr, $inner:ident => $body:expr) => {
        match $rules {
            Rules::Chess($inner) => $body,
            Rules::Sandbox($inner) => $body,
        }
    };
}

impl Position {
    /// The position under the full rules, if both kings are there and both sides move.
    pub fn as_chess(&self) -> Option<&Chess> {
        match &self.0 {
            Rules::Chess(chess) => Some(chess),
            Rules::Sandbox(_) => None,
        }
    }

    /// Creates a position from `setup` without validating it.
    pub fn of_setup(setup: shakmaty::Setup) -> Position {
        Sandbox::new(setup, false).into()
    }

    /// Where a piece might go after the opponent's move, for a premove.
    pub fn premove_targets(&self, from: Square) -> Bitboard {
        let Some(piece) = self.board().piece_at(from) else { return Bitboard::EMPTY };
        let mut empty_board = Board::empty();
        empty_board.set_piece_at(from, piece);
        let castles = CastlingSide::ALL.into_iter().filter(|_| piece.role == Role::King);
        let castles =
            castles.filter_map(|side| Some([self.castles().rook(piece.color, side)?, side.king_to(piece.color)]));
        (crate::sandbox::find_reachable_squares(&empty_board, from, piece)
            | empty_board.attacks_from(from)
            | castles.flatten().collect::<Bitboard>())
        .without(from)
    }

    /// The same board, where the side to move plays every move.
    pub fn solo(&self) -> Position {
        Sandbox::new(self.to_setup(EnPassantMode::Legal), true).into()
    }

    /// The position after a move, which must be legal.
    pub fn after(&self, chess_move: Move) -> Position {
        let mut next = self.clone();
        next.play_unchecked(chess_move);
        next
    }

    /// The position after a null move. Returns `None` if the side to move is in check.
    pub fn pass(&self) -> Option<Position> {
        let mut setup = self.to_setup(EnPassantMode::Legal).into_swapped_turn();
        setup.halfmoves = setup.halfmoves.saturating_add(1);
        if setup.turn.is_white() {
            setup.fullmoves = setup.fullmoves.saturating_add(1);
        }
        match &self.0 {
            _ if self.is_check() => None,
            Rules::Chess(chess) => setup.position::<Chess>(chess.castles().mode()).ok().map(Position::from),
            Rules::Sandbox(_) => Some(Sandbox::new(setup, false).into()),
        }
    }

    /// The same board where both sides move and `turn` is next, whoever is in check.
    pub fn with_turn(&self, turn: Color) -> Position {
        let mut setup = self.to_setup(EnPassantMode::Legal);
        if setup.turn != turn {
            setup.swap_turn();
        }
        Sandbox::new(setup, false).into()
    }

    /// Returns the position with the piece on `square` removed, even if it is a king.
    pub fn without(&self, square: Square) -> Position {
        let mut setup = self.to_setup(EnPassantMode::Legal);
        setup.board.discard_piece_at(square);
        Sandbox::new(setup, false).into()
    }

    /// The legal moves that dragging `from` to `to` may mean: several for a promotion.
    /// A king castles by going to its new square or onto the rook.
    pub fn moves_between(&self, from: Square, to: Square) -> MoveList {
        let mut moves = self.legal_moves();
        moves.retain(|chess_move| {
            chess_move.from() == Some(from)
                && (chess_move.to() == to || (get_destination(*chess_move) == to && to != from))
        });
        // In Chess960 a plain king step can share its square with castling.
        if moves.iter().any(|chess_move| chess_move.to() == to) {
            moves.retain(|chess_move| chess_move.to() == to);
        }
        moves
    }

    /// The fast path of move parsing, which generates no move list. Returns `None` unless exactly one `role` in
    /// `origins` reaches `to`, legally and without castling, en passant or promotion.
    #[inline]
    pub(crate) fn find_simple_move(&self, role: Role, origins: Bitboard, to: Square) -> Option<Move> {
        let chess = self.as_chess()?;
        let (board, turn, occupied) = (chess.board(), chess.turn(), chess.board().occupied());
        let sources = match role {
            Role::Pawn if Bitboard::BACKRANKS.contains(to) => return None,
            Role::Pawn if !occupied.contains(to) => {
                let shift_back = |squares: Bitboard| squares.shift(turn.fold_wb(-8, 8));
                shift_back(to.into()) | shift_back(shift_back(to.into()) & !occupied & turn.relative_rank(Rank::Third))
            }
            _ => attacks::attacks(to, role.of(!turn), occupied),
        };
        let from = (sources & origins & chess.our(role)).single_square().filter(|_| !chess.us().contains(to))?;
        let king = if role == Role::King { to } else { board.king_of(turn)? };
        let checkers = board.attacks_to(king, !turn, occupied.without(from).with(to)).without(to);
        checkers.is_empty().then(|| Move::Normal { role, from, capture: board.role_at(to), to, promotion: None })
    }

    pub fn san(&self, chess_move: Move) -> String {
        SanPlus::from_move(self.clone(), chess_move).to_string()
    }

    pub fn uci(&self, chess_move: Move) -> String {
        chess_move.to_uci(self.castles().mode()).to_string()
    }

    pub fn is_pawn_ending(&self) -> bool {
        self.board().occupied() == self.board().kings() | self.board().pawns()
    }

    pub fn is_chess960(&self) -> bool {
        self.castles().mode() == CastlingMode::Chess960
    }

    /// Formats all six fields, with `KQkq` for standard castling and file letters for Chess960.
    pub fn fen(&self) -> String {
        format_setup(self.to_setup(EnPassantMode::Legal))
    }

    /// The square of the king that is in check.
    pub fn checked_king(&self) -> Option<Square> {
        self.board().king_of(self.turn()).filter(|_| self.is_check())
    }
}

/// Returns the material value of `role` in pawns, which is 0 for a king.
pub const fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

impl Default for Position {
    fn default() -> Position {
        Chess::default().into()
    }
}

impl From<Chess> for Position {
    fn from(chess: Chess) -> Position {
        Position(Rules::Chess(chess))
    }
}

impl From<Sandbox> for Position {
    fn from(sandbox: Sandbox) -> Position {
        Position(Rules::Sandbox(sandbox))
    }
}

/// Positions are equal as the repetition rule has it: the counters do not matter.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.board() == other.board()
            && self.turn() == other.turn()
            && self.castles().castling_rights() == other.castles().castling_rights()
            && self.legal_ep_square() == other.legal_ep_square()
    }
}

impl shakmaty::Position for Position {
    fn board(&self) -> &Board {
        dispatch_rules!(&self.0, inner => inner.board())
    }
    fn turn(&self) -> Color {
        dispatch_rules!(&self.0, inner => inner.turn())
    }
    fn castles(&self) -> &Castles {
        dispatch_rules!(&self.0, inner => inner.castles())
    }
    fn maybe_ep_square(&self) -> Option<Square> {
        dispatch_rules!(&self.0, inner => inner.maybe_ep_square())
    }
    fn halfmoves(&self) -> u32 {
        dispatch_rules!(&self.0, inner => inner.halfmoves())
    }
    fn fullmoves(&self) -> NonZeroU32 {
        dispatch_rules!(&self.0, inner => inner.fullmoves())
    }
    fn legal_moves(&self) -> MoveList {
        dispatch_rules!(&self.0, inner => inner.legal_moves())
    }
    fn play_unchecked(&mut self, chess_move: Move) {
        dispatch_rules!(&mut self.0, inner => inner.play_unchecked(chess_move))
    }
    fn san_candidates(&self, role: Role, to: Square) -> MoveList {
        match &self.0 {
            Rules::Chess(chess) => chess.san_candidates(role, to),
            Rules::Sandbox(sandbox) => sandbox
                .legal_moves()
                .into_iter()
                .filter(|chess_move| chess_move.role() == role && chess_move.to() == to && !chess_move.is_castle())
                .collect(),
        }
    }
    fn castling_moves(&self, side: CastlingSide) -> MoveList {
        self.legal_moves().into_iter().filter(|chess_move| chess_move.castling_side() == Some(side)).collect()
    }
    fn has_insufficient_material(&self, color: Color) -> bool {
        self.as_chess().is_some_and(|chess| chess.has_insufficient_material(color))
    }
    fn promoted(&self) -> Bitboard {
        Bitboard::EMPTY
    }
    fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        None
    }
    fn remaining_checks(&self) -> Option<&ByColor<RemainingChecks>> {
        None
    }
    fn is_variant_end(&self) -> bool {
        false
    }
    fn variant_outcome(&self) -> Outcome {
        Outcome::Unknown
    }
}
