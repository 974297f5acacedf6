//! What the model of human play is told about a position and each of its moves. Everything is from the mover's side.

use tabiya_chess::{
    Bitboard, Board, Color, Move, Piece, Position, Role, Square,
    attack_map::{self, Candidate, gives_check},
    get_destination,
    prelude::*,
    shakmaty::attacks,
    value,
};

use crate::{evaluation, exchange::taken};

/// The numbers that describe a move, and those that describe a position. The network sees eighths of them.
pub const OF_MOVE: usize = 78;
pub const OF_POSITION: usize = 8;
/// Twelve pieces on each square, then the squares that the last two moves left and reached.
pub const PLACES: usize = 16 * 64;
/// A role on a square.
pub const POSTS: usize = 6 * 64;
const YES: i32 = 8;
const MATE: i32 = 2_000;

/// A position as a player meets it.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub position: &'a Position,
    /// The opponent's last move, and the player's own before that.
    pub last: [Option<Move>; 2],
    pub rating: u32,
}

pub struct Described {
    pub m: Move,
    /// Where the piece stands, and where it goes.
    pub posts: [usize; 2],
    pub numbers: [i8; OF_MOVE],
}

/// One side's activity and worries.
struct Army {
    attacks: Bitboard,
    mobility: i32,
    dangers: [i32; 2],
    loose: i32,
    pinned: i32,
    /// Attacks on the squares round the enemy king.
    pressure: i32,
}

fn size(squares: Bitboard) -> i32 {
    squares.count() as i32
}

fn armies(board: &Board, us: Color) -> [Army; 2] {
    let pinned = attack_map::pinned(board);
    [us, !us].map(|color| {
        let men = board.by_color(color);
        let zone = board.king_of(!color).map_or(Bitboard::EMPTY, attacks::king_attacks);
        let (mut attacks, mut mobility, mut pressure) = (Bitboard::EMPTY, 0, 0);
        for reach in men.into_iter().map(|square| board.attacks_from(square)) {
            (attacks, mobility, pressure) =
                (attacks | reach, mobility + size(reach & !men), pressure + size(reach & zone));
        }
        let loose = size(men & !attacks & !board.kings());
        Army {
            attacks,
            mobility,
            dangers: attack_map::dangers(board, color),
            loose,
            pinned: size(pinned & men),
            pressure,
        }
    })
}

/// What a glance along the captures shows, for the side to move. At first it looks at safe checks too.
fn glance(position: &Position, mut alpha: i32, beta: i32, plies: u32, with_checks: bool) -> i32 {
    let (standing, in_check) = (evaluation::material(position), position.is_check());
    if !in_check && (standing >= beta || plies == 0) {
        return standing;
    }
    let mut moves = position.legal_moves();
    if moves.is_empty() || plies == 0 {
        return if !moves.is_empty() {
            standing
        } else if in_check {
            -MATE
        } else {
            0
        };
    }
    if !in_check {
        alpha = alpha.max(standing);
        let hopeful = |m: Move| standing + 100 * taken(m) > alpha || (with_checks && gives_check(position, m));
        moves.retain(|m| hopeful(*m) && taken(*m) >= Candidate::new(position, *m).risk());
    }
    moves.sort_unstable_by_key(|m| value(m.role()) - 16 * taken(*m));
    for m in moves {
        alpha = alpha.max(-glance(&position.after(m), -beta, -alpha, plies - 1, false));
        if alpha >= beta {
            break;
        }
    }
    alpha.min(beta)
}

fn small<const N: usize>(numbers: impl IntoIterator<Item = i32>) -> [i8; N] {
    let mut numbers = numbers.into_iter();
    let small = std::array::from_fn(|_| numbers.next().map_or(0, |number| number.clamp(-40, 40) as i8));
    debug_assert!(numbers.next().is_none());
    small
}

impl Situation<'_> {
    fn seen(&self, square: Square) -> usize {
        self.position.turn().fold_wb(square, square.flip_vertical()).to_usize()
    }

    /// Each is below [`PLACES`].
    pub fn places(&self) -> Vec<usize> {
        let plane = |piece: Piece| piece.role as usize - 1 + if piece.color == self.position.turn() { 0 } else { 6 };
        let men = self.position.board().iter().map(|(square, piece)| (plane(piece), Some(square)));
        let traces = self.last.into_iter().flat_map(|m| [m.and_then(Move::from), m.map(get_destination)]);
        men.chain((12..).zip(traces)).filter_map(|(plane, square)| Some(64 * plane + self.seen(square?))).collect()
    }

    pub fn numbers(&self) -> [i8; OF_POSITION] {
        let (position, board) = (self.position, self.position.board());
        small([
            YES,
            (self.rating.clamp(700, 2600) as i32 - 1600) / 50,
            size(board.occupied() & !board.pawns()) - 8,
            evaluation::material(position) / 75,
            YES * i32::from(position.is_check()),
            2 * self.last[0].map_or(0, taken),
            position.fullmoves().get().min(60) as i32 / 4,
            YES * i32::from(position.castles().has_color(position.turn())),
        ])
    }

    pub fn moves(&self) -> Vec<Described> {
        let (position, before) = (self.position, armies(self.position.board(), self.position.turn()));
        let look = |m: Move| {
            let after = position.after(m);
            (m, [false, true].map(|with_checks| -glance(&after, -MATE, MATE, 5, with_checks)), after)
        };
        let looks: Vec<_> = position.legal_moves().into_iter().map(look).collect();
        let best = [0, 1].map(|depth| looks.iter().map(|look| look.1[depth]).max().unwrap_or(0));
        let describe = |(m, values, after): &(Move, [i32; 2], Position)| {
            let post = |square| 64 * (m.role() as usize - 1) + self.seen(square);
            let shortfalls = [0, 1].map(|depth| (best[depth] - values[depth]) / 100);
            let posts = [post(m.from().unwrap_or(m.to())), post(get_destination(*m))];
            Described { m: *m, posts, numbers: self.describe(*m, after, &before, shortfalls) }
        };
        looks.iter().map(describe).collect()
    }

    fn describe(&self, m: Move, after: &Position, [ours, theirs]: &[Army; 2], shortfalls: [i32; 2]) -> [i8; OF_MOVE] {
        let (position, us, (from, to)) =
            (self.position, self.position.turn(), (m.from().unwrap_or(m.to()), get_destination(m)));
        let (old, new, [our_new, their_new]) = (position.board(), after.board(), armies(after.board(), us));
        let (aims, aimed, enemy) = (new.attacks_from(to), old.attacks_from(from), new.by_color(!us));
        let attackers = |board: &Board, square, color| board.attacks_to(square, color, board.occupied());
        let (risk, peril) = (attack_map::exchange(new, to), attack_map::exchange(old, from));
        let [their_last, our_last] = self.last.map(|m| m.map(get_destination));
        let distance = |one: Square, other: Option<Square>| other.map_or(0, |other| 2 * one.distance(other) as i32 - 7);
        let (their_king, our_king) = (new.king_of(!us), old.king_of(us));
        let richer = Role::ALL
            .into_iter()
            .filter(|role| value(*role) > value(m.role()))
            .fold(new.kings(), |all, role| all | new.by_role(role));
        let file = Bitboard::from(to.file()) & new.pawns();
        let is_passed = |square, color: Color| {
            !evaluation::front_span(square, color).intersects(old.by_piece(Role::Pawn.of(!color)))
        };
        let support = Candidate::new(position, m).uncovers();
        let threatens_mate = || {
            let near = their_king.map_or(Bitboard::EMPTY, attacks::king_attacks);
            (aims | support).intersects(near)
                && after.pass().is_some_and(|passed| {
                    passed.legal_moves().into_iter().any(|m| gives_check(&passed, m) && passed.after(m).is_checkmate())
                })
        };
        let flags = [
            m.promotion() == Some(Role::Queen),
            m.promotion().is_some_and(|role| role != Role::Queen),
            m.is_castle(),
            after.is_check(),
            after.is_checkmate(),
            threatens_mate(),
            risk > taken(m),
            risk < taken(m),
            peril > 0,
            shortfalls[0] == 0,
            shortfalls[1] == 0,
            their_last == Some(to),
            their_last.is_some_and(|square| aims.contains(square)),
            their_last.is_some_and(|square| old.attacks_from(square).contains(from)),
            their_last
                .is_some_and(|square| (aims | Bitboard::from(to)).intersects(old.attacks_from(square) & position.us())),
            our_last == Some(from),
            our_last.is_some_and(|square| old.attacks_from(square).contains(to)),
            self.last[1].and_then(Move::from) == Some(to),
            attackers(old, from, !us).intersects(old.pawns()),
            attackers(new, to, !us).intersects(new.pawns()),
            attackers(new, to, us).intersects(new.pawns()),
            m.role() == Role::Pawn && is_passed(to, us),
            is_passed(to, us),
            !file.intersects(new.by_color(us).without(to)),
            !file.intersects(enemy),
            attack_map::x_rays(new, to).intersects(enemy & (new.kings() | new.queens())),
            attack_map::x_rays(old, from).intersects(enemy & (old.kings() | old.queens())),
            support.intersects(enemy & !new.pawns()),
            aims.intersects(enemy & new.by_role(m.role())),
        ];
        let roles = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        let kinds =
            roles.into_iter().flat_map(|role| [m.capture() == Some(role), aims.intersects(enemy & new.by_role(role))]);
        let amounts = [
            2 * shortfalls[0].min(10),
            2 * shortfalls[1].min(15),
            2 * (taken(m) - risk),
            2 * peril,
            2 * ours.dangers[0],
            2 * our_new.dangers[0],
            2 * our_new.dangers[1],
            2 * (their_new.dangers[0] - theirs.dangers[0]),
            2 * their_new.dangers[0],
            3 * their_new.dangers[1],
            4 * size(attackers(old, from, !us)),
            4 * size(attackers(old, from, us)),
            4 * size(attackers(new, to, !us)),
            4 * size(attackers(new, to, us)),
            6 * size(aims & enemy & richer),
            6 * size(aims & enemy & !their_new.attacks),
            4 * size(aimed & enemy),
            4 * size(aims & !aimed & new.by_color(us) & their_new.attacks),
            4 * size(aimed & !aims & old.by_color(us) & theirs.attacks),
            4 * size(aims & !aimed & enemy & ours.attacks),
            size(aims & !their_new.attacks) - size(aimed & !theirs.attacks),
            our_new.mobility - ours.mobility,
            their_new.mobility - theirs.mobility,
            4 * (our_new.loose - ours.loose),
            6 * (our_new.pinned - ours.pinned),
            6 * (their_new.pinned - theirs.pinned),
            3 * (our_new.pressure - ours.pressure),
            3 * (their_new.pressure - theirs.pressure),
            our_new.pressure,
            distance(to, their_last),
            distance(from, their_last),
            distance(to, our_last),
            distance(to, their_king),
            distance(from, their_king),
            distance(to, our_king),
            distance(to, Some(from)),
            2 * (self.seen(to) as i32 / 8 - self.seen(from) as i32 / 8),
            (-evaluation::balance(after) - evaluation::balance(position) - 100 * taken(m)) / 4,
            if after.is_check() { 12 - 2 * after.legal_moves().len() as i32 } else { 0 },
        ];
        small(flags.into_iter().chain(kinds).map(|flag| YES * i32::from(flag)).chain(amounts))
    }
}
