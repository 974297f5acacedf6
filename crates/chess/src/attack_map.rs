//! Attacks, x-rays, pins and exchanges, on bitboards.

use shakmaty::{Bitboard, Board, Color, Move, Position as _, Role, Square, attacks};

use crate::{Position, get_destination, value};

/// The squares that one side attacks or guards.
pub fn attacked_by(board: &Board, color: Color) -> Bitboard {
    board.by_color(color).into_iter().fold(Bitboard::EMPTY, |all, square| all | board.attacks_from(square))
}

/// One side's pieces, other than the king, that none of its others guards.
pub fn undefended(board: &Board, color: Color) -> Bitboard {
    board.by_color(color) & !board.kings() & !attacked_by(board, color)
}

/// The squares that a piece would attack if the first piece on each of its lines were lifted.
pub fn x_rays(board: &Board, square: Square) -> Bitboard {
    let direct = board.attacks_from(square);
    board
        .piece_at(square)
        .map_or(Bitboard::EMPTY, |piece| attacks::attacks(square, piece, board.occupied() & !direct) & !direct)
}

/// The pieces of either side that stand alone between their king and an enemy's line.
pub fn pinned(board: &Board) -> Bitboard {
    let mut pinned = Bitboard::EMPTY;
    for color in Color::ALL {
        let Some(king) = board.king_of(color) else { continue };
        for sniper in board.attacks_to(king, !color, Bitboard::EMPTY) & board.sliders() {
            pinned.extend(
                (attacks::between(king, sniper) & board.occupied())
                    .single_square()
                    .filter(|man| board.by_color(color).contains(*man)),
            );
        }
    }
    pinned
}

fn swap_off(board: &Board, square: Square, occupied: Bitboard, taker: Color, prize: i32) -> i32 {
    let takers = board.attacks_to(square, taker, occupied) & occupied;
    // Among equals the same one is chosen for either colour.
    let nearest_home =
        |men: Bitboard| taker.fold_wb(men.first(), men.flip_vertical().first().map(Square::flip_vertical));
    let cheapest = Role::ALL.into_iter().find_map(|role| Some((role, nearest_home(takers & board.by_role(role))?)));
    // A king takes only what is unguarded, so losing it must outweigh everything.
    let stake = |role| if role == Role::King { 100 } else { value(role) };
    cheapest
        .map_or(0, |(role, from)| (prize - swap_off(board, square, occupied.without(from), !taker, stake(role))).max(0))
}

/// What the enemy wins, in pawns, by capturing the piece on a square, if both sides go on capturing there while it pays.
/// It plays no moves, so it is quick, but knows nothing of pins.
pub fn exchange(board: &Board, square: Square) -> i32 {
    board.piece_at(square).map_or(0, |piece| swap_off(board, square, board.occupied(), !piece.color, value(piece.role)))
}

/// The two largest amounts that the enemy could win from one side by capturing.
pub fn dangers(board: &Board, color: Color) -> [i32; 2] {
    let attacked = board.by_color(color) & !board.kings() & attacked_by(board, !color);
    attacked
        .into_iter()
        .map(|square| exchange(board, square))
        .fold([0, 0], |[most, next], loss| [most.max(loss), next.max(most.min(loss))])
}

/// Tests on a move that has not been made.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    board: &'a Board,
    mover: Color,
    role: Role,
    from: Square,
    to: Square,
}

impl Candidate<'_> {
    pub fn new(position: &Position, m: Move) -> Candidate<'_> {
        let (role, to) = (m.promotion().unwrap_or(m.role()), get_destination(m));
        Candidate { board: position.board(), mover: position.turn(), role, from: m.from().unwrap_or(to), to }
    }

    fn occupied(self) -> Bitboard {
        self.board.occupied().without(self.from).with(self.to)
    }

    /// What the piece would attack from its new square.
    pub fn aims(self) -> Bitboard {
        attacks::attacks(self.to, self.role.of(self.mover), self.occupied())
    }

    /// What its friends would attack through the square that it leaves.
    pub fn uncovers(self) -> Bitboard {
        let board = self.board;
        let behind = board.attacks_to(self.from, self.mover, board.occupied()) & board.sliders();
        let opened = |square| {
            Some(attacks::attacks(square, board.piece_at(square)?, self.occupied()) & !board.attacks_from(square))
        };
        behind.into_iter().filter_map(opened).fold(Bitboard::EMPTY, |all, squares| all | squares)
    }

    /// The pieces of both sides that would attack a square. The enemy king shields nothing, since it cannot hide behind itself.
    pub fn attackers(self, square: Square) -> Bitboard {
        let through = self.occupied() & !self.board.by_piece(Role::King.of(!self.mover));
        let others = self.board.attacks_to(square, self.mover, through)
            | self.board.attacks_to(square, !self.mover, self.occupied());
        let others = others.without(self.from).without(self.to);
        if attacks::attacks(self.to, self.role.of(self.mover), through).contains(square) {
            others.with(self.to)
        } else {
            others
        }
    }

    /// What the enemy would win by capturing the piece there, as in [`exchange`].
    pub fn risk(self) -> i32 {
        swap_off(self.board, self.to, self.occupied(), !self.mover, value(self.role))
    }
}

/// Whether a legal move gives check. Only castling and en passant have to be made to tell.
pub fn gives_check(position: &Position, m: Move) -> bool {
    if m.is_castle() || m.is_en_passant() {
        return position.after(m).is_check();
    }
    let (candidate, Some(king)) = (Candidate::new(position, m), position.board().king_of(!position.turn())) else {
        return false;
    };
    let may_uncover = attacks::ray(king, candidate.from).any();
    candidate.aims().contains(king) || (may_uncover && candidate.uncovers().contains(king))
}

/// The squares that a king could walk to, its own too, if no enemy piece moved or could be taken.
pub fn room(board: &Board, king: Square) -> Bitboard {
    let Some(color) = board.color_at(king) else { return Bitboard::EMPTY };
    let occupied = board.occupied().without(king);
    let fence = |square| Some(attacks::attacks(square, board.piece_at(square)?, occupied));
    let open = !board.by_color(!color).into_iter().filter_map(fence).fold(occupied, |all, squares| all | squares);
    let mut room = Bitboard::from(king);
    loop {
        let row = room | Bitboard((room.0 << 1) & 0xfefe_fefe_fefe_fefe | (room.0 >> 1) & 0x7f7f_7f7f_7f7f_7f7f);
        let wider = room | (row | row.shift(8) | row.shift(-8)) & open;
        if wider == room {
            return room;
        }
        room = wider;
    }
}
