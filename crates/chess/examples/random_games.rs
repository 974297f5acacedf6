//! Plays games of random moves, and prints them as PGN.

use tabiya_chess::{GameInProgress, Position, pgn::Game, prelude::*};

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2 {
        let mut game = GameInProgress::new(Game::new(Position::default()), None, 0);
        while let Some(chess_move) = random.choice(game.get_position().legal_moves()).filter(|_| !game.is_over()) {
            game.play_move(chess_move, 0);
        }
        println!("{}", game.game.to_pgn());
        assert_ne!(game.game.result(), "*");
    }
}
