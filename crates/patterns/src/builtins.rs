//! The words that the language knows, each a few bitboard operations.

use tabiya_chess::{
    Bitboard, Board, Color, Move, Position, Rank, Role, Square, attack_map, attack_map::Candidate, get_destination,
    prelude::*, shakmaty::attacks, value,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Squares,
    Number,
    Condition,
}
use ValueKind::{Condition, Number, Squares};

/// What a word is about: a position, the move that led to it, and the side that is "us".
#[derive(Clone, Copy)]
pub(crate) struct BuiltinContext<'a> {
    pub(crate) position: &'a Position,
    pub(crate) played: Option<Move>,
    pub(crate) us: Color,
}

/// Every value is 64 bits: a set of squares, a signed number, or 0 and 1.
pub(crate) type BuiltinFunction = fn(BuiltinContext<'_>, Bitboard, Bitboard) -> u64;

fn each(squares: Bitboard, of: impl Fn(Square) -> Bitboard) -> u64 {
    squares.into_iter().fold(0, |all, square| all | of(square).0)
}

/// Joins every pair of a square from each set. Sets of more than a few squares are rare here.
fn pairs(one: Bitboard, other: Bitboard, of: impl Fn(Square, Square) -> Bitboard) -> u64 {
    each(one, |a| Bitboard(each(other, |b| of(a, b))))
}

fn number(value: impl TryInto<i64>) -> u64 {
    value.try_into().unwrap_or(i64::MAX).cast_unsigned()
}

fn worth(board: &Board, squares: Bitboard) -> i32 {
    Role::ALL.into_iter().map(|role| value(role) * (board.by_role(role) & squares).count() as i32).sum()
}

fn forward(squares: Bitboard, color: Color) -> Bitboard {
    squares.shift(color.fold_wb(8, -8))
}

/// Every square in front of these, as one side's pawns move.
fn span(squares: Bitboard, color: Color) -> u64 {
    [1, 2, 4].into_iter().fold(forward(squares, color), |all, ranks| all | all.shift(ranks * color.fold_wb(8, -8))).0
}

fn left(squares: Bitboard) -> Bitboard {
    Bitboard((squares.0 >> 1) & !Bitboard::from(tabiya_chess::File::H).0)
}

fn right(squares: Bitboard) -> Bitboard {
    Bitboard((squares.0 << 1) & !Bitboard::from(tabiya_chess::File::A).0)
}

/// The squares past `through` on the line from `from`.
fn beyond(from: Square, through: Square) -> Bitboard {
    let above = Bitboard(u64::MAX << through.to_u32()).without(through);
    if from == through {
        Bitboard::EMPTY
    } else {
        attacks::ray(from, through) & if through > from { above } else { !above.with(through) }
    }
}

fn first_beyond(board: &Board, from: Square, through: Square) -> Bitboard {
    let men = beyond(from, through) & board.occupied();
    if through > from { men.isolate_first() } else { men.isolate_last() }
}

fn attackers(board: &Board, square: Square) -> Bitboard {
    Color::ALL.into_iter().fold(Bitboard::EMPTY, |all, color| all | board.attacks_to(square, color, board.occupied()))
}

impl BuiltinContext<'_> {
    fn board(&self) -> &Board {
        self.position.board()
    }

    fn is(self, test: fn(Move) -> bool) -> u64 {
        self.played.is_some_and(test).into()
    }

    /// The move, if it is one that a plan is only considering: then its piece has not left its square.
    fn candidate(&self) -> Option<Candidate<'_>> {
        let waiting = |m: &Move| m.from().is_some_and(|from| self.position.us().contains(from));
        self.played.filter(waiting).map(|m| Candidate::new(self.position, m))
    }

    /// Where the pieces on these squares could legally go if it were their turn.
    fn destinations(self, squares: Bitboard) -> u64 {
        let of = |position: &Position| {
            position
                .legal_moves()
                .into_iter()
                .filter(|m| m.from().is_some_and(|from| squares.contains(from)))
                .map(get_destination)
                .collect::<Bitboard>()
                .0
        };
        let theirs = if squares.intersects(self.position.them()) {
            of(&self.position.with_turn(!self.position.turn()))
        } else {
            0
        };
        theirs | if squares.intersects(self.position.us()) { of(self.position) } else { 0 }
    }
}

/// Each word, the kinds that it takes, the kind that it gives, and what it does.
pub(crate) static BUILTINS: &[(&str, &[ValueKind], ValueKind, BuiltinFunction)] = &[
    ("us", &[], Squares, |at, _, _| at.board().by_color(at.us).0),
    ("them", &[], Squares, |at, _, _| at.board().by_color(!at.us).0),
    ("piece", &[], Squares, |at, _, _| at.board().occupied().0),
    ("empty", &[], Squares, |at, _, _| !at.board().occupied().0),
    ("pawn", &[], Squares, |at, _, _| at.board().pawns().0),
    ("knight", &[], Squares, |at, _, _| at.board().knights().0),
    ("bishop", &[], Squares, |at, _, _| at.board().bishops().0),
    ("rook", &[], Squares, |at, _, _| at.board().rooks().0),
    ("queen", &[], Squares, |at, _, _| at.board().queens().0),
    ("king", &[], Squares, |at, _, _| at.board().kings().0),
    ("anywhere", &[], Squares, |_, _, _| u64::MAX),
    // Colours swap with the sides, so that a pattern means the same for both.
    ("light", &[], Squares, |at, _, _| at.us.fold_wb(Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES).0),
    ("dark", &[], Squares, |at, _, _| at.us.fold_wb(Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES).0),
    ("checkers", &[], Squares, |at, _, _| at.position.checkers().0),
    ("pinned", &[], Squares, |at, _, _| attack_map::pinned(at.board()).0),
    ("from", &[], Squares, |at, _, _| at.played.and_then(Move::from).map_or(0, |square| Bitboard::from(square).0)),
    ("to", &[], Squares, |at, _, _| at.played.map_or(0, |m| Bitboard::from(get_destination(m)).0)),
    ("captured", &[], Number, |at, _, _| number(at.played.and_then(Move::capture).map_or(0, value))),
    ("material", &[], Number, |at, _, _| {
        number(worth(at.board(), at.board().by_color(at.us)) - worth(at.board(), at.board().by_color(!at.us)))
    }),
    ("capture", &[], Condition, |at, _, _| at.is(Move::is_capture)),
    ("promotes", &[], Condition, |at, _, _| at.is(Move::is_promotion)),
    ("castles", &[], Condition, |at, _, _| at.is(Move::is_castle)),
    ("takes-en-passant", &[], Condition, |at, _, _| at.is(Move::is_en_passant)),
    ("in-check", &[], Condition, |at, _, _| at.position.is_check().into()),
    ("mated", &[], Condition, |at, _, _| at.position.is_checkmate().into()),
    ("stalemated", &[], Condition, |at, _, _| at.position.is_stalemate().into()),
    ("our-turn", &[], Condition, |at, _, _| (at.position.turn() == at.us).into()),
    ("aims", &[], Squares, |at, _, _| at.candidate().map_or(0, |m| m.aims().0)),
    ("uncovers", &[], Squares, |at, _, _| at.candidate().map_or(0, |m| m.uncovers().0)),
    ("risk", &[], Number, |at, _, _| number(at.candidate().map_or(0, Candidate::risk))),
    ("attackers-then", &[Squares], Squares, |at, set, _| {
        at.candidate().map_or(0, |m| each(set, |square| m.attackers(square)))
    }),
    ("would-attack", &[Squares, Squares], Squares, |at, men, places| {
        let board = at.board();
        pairs(men, places, |man, place| {
            board
                .piece_at(man)
                .map_or(Bitboard::EMPTY, |piece| attacks::attacks(place, piece, board.occupied().without(man)))
        })
    }),
    ("room", &[Squares], Squares, |at, set, _| each(set, |king| attack_map::room(at.board(), king))),
    ("attacks", &[Squares], Squares, |at, set, _| {
        each(set & at.board().occupied(), |square| at.board().attacks_from(square))
    }),
    ("attackers", &[Squares], Squares, |at, set, _| each(set, |square| attackers(at.board(), square))),
    ("x-rays", &[Squares], Squares, |at, set, _| each(set, |square| attack_map::x_rays(at.board(), square))),
    ("moves", &[Squares], Squares, |at, set, _| at.destinations(set)),
    ("side", &[Squares], Squares, |at, set, _| {
        each(set, |square| at.board().color_at(square).map_or(Bitboard::EMPTY, |color| at.board().by_color(color)))
    }),
    ("around", &[Squares], Squares, |_, set, _| each(set, attacks::king_attacks)),
    ("jumps", &[Squares], Squares, |_, set, _| each(set, attacks::knight_attacks)),
    ("diagonals", &[Squares], Squares, |_, set, _| {
        each(set, |square| attacks::bishop_attacks(square, Bitboard::EMPTY).with(square))
    }),
    ("files", &[Squares], Squares, |_, set, _| set.0 | span(set, Color::White) | span(set, Color::Black)),
    ("ranks", &[Squares], Squares, |_, set, _| each(set, |square| square.rank().into())),
    ("up", &[Squares], Squares, |at, set, _| forward(set, at.us).0),
    ("down", &[Squares], Squares, |at, set, _| forward(set, !at.us).0),
    ("ahead", &[Squares], Squares, |at, set, _| span(set, at.us)),
    ("behind", &[Squares], Squares, |at, set, _| span(set, !at.us)),
    ("beside", &[Squares], Squares, |_, set, _| (left(set) | right(set)).0),
    ("rank", &[Number], Squares, |at, number, _| {
        Rank::try_from(number.0.wrapping_sub(1)).map_or(0, |rank| Bitboard::from(at.us.relative_rank(rank)).0)
    }),
    ("between", &[Squares, Squares], Squares, |_, one, other| pairs(one, other, attacks::between)),
    ("beyond", &[Squares, Squares], Squares, |_, one, other| pairs(one, other, beyond)),
    ("first-beyond", &[Squares, Squares], Squares, |at, one, other| {
        pairs(one, other, |a, b| first_beyond(at.board(), a, b))
    }),
    ("count", &[Squares], Number, |_, set, _| number(set.count())),
    ("value", &[Squares], Number, |at, set, _| number(worth(at.board(), set))),
    ("exchange", &[Squares], Number, |at, set, _| {
        number(set.into_iter().map(|square| attack_map::exchange(at.board(), square)).max().unwrap_or(0))
    }),
    ("distance", &[Squares, Squares], Number, |_, one, other| {
        number(one.into_iter().flat_map(|a| other.into_iter().map(move |b| a.distance(b))).min().unwrap_or(99))
    }),
];
