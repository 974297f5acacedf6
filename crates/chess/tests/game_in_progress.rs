use tabiya_chess::{
    Color, GameEnding, GameInProgress, Position,
    clock::Clock,
    fen, notation,
    pgn::{self, Game},
};

/// Plays one move a second, with a clock of 60 s + 2 s.
fn play_moves(start: Position, moves: &str) -> GameInProgress {
    let mut game = GameInProgress::new(Game::new(start), Some(Clock::new(60_000, 2_000)), 0);
    for (second, text) in (1..).zip(moves.split(' ')) {
        assert!(game.play_move(notation::read(game.get_position(), text).unwrap(), second * 1000));
    }
    game
}

fn reload_ending(game: &GameInProgress) -> Option<GameEnding> {
    GameEnding::from_record(&pgn::read_all(&game.game.to_pgn())[0].game)
}

#[test]
fn timeout_draws_only_if_the_opponent_cannot_mate() {
    let draw = GameEnding::TimeoutAgainstInsufficientMaterial { flagged: Color::White };
    for (fen, result, expected) in [
        ("4k3/8/8/8/8/8/8/3QK3 w", "1/2-1/2", draw.clone()),
        ("4k1n1/8/8/8/8/8/P7/4K3 w", "0-1", GameEnding::Timeout { loser: Color::White }),
        ("4k1n1/8/8/8/8/8/8/3QK3 w", "1/2-1/2", draw),
    ] {
        let mut game = play_moves(fen::read(fen).unwrap(), "Kf1 Kf8");
        assert!(!game.check_flag(61_999));
        assert!(!game.play_move(notation::read(game.get_position(), "Ke1").unwrap(), 62_000));
        assert_eq!(game.game.result(), result);
        assert_eq!(game.get_ending(), Some(&expected));
        assert_eq!(reload_ending(&game), Some(expected));
    }
}

#[test]
fn first_moves_are_untimed_and_later_moves_earn_the_increment() {
    let mut game = play_moves(Position::default(), "e4 e5 Nf3");
    let clock = game.clock.unwrap();
    assert_eq!([Color::White, Color::Black].map(|color| clock.get_remaining_ms(color, 8_000)), [61_000, 55_000]);
    assert!(game.game.to_pgn().contains("2. Nf3 { [%clk 0:01:01] }"));
    game.take_back(1, 8_000);
    assert_eq!(game.get_ply_count(), 2);
    assert_eq!(game.clock.unwrap().get_running_side(), Some(Color::White));
    assert_eq!(game.clock.unwrap().get_remaining_ms(Color::White, 8_000), 59_000);
}

#[test]
fn ending_is_reconstructed_without_its_comment() {
    let mated = play_moves(Position::default(), "f3 e5 g4 Qh4#");
    let mut resigned = play_moves(Position::default(), "e4");
    resigned.resign(Color::White, 2_000);
    let mut drawn = play_moves(Position::default(), "e4");
    drawn.agree_draw(2_000);
    for (mut game, expected) in [
        (mated, "Checkmate. Black wins."),
        (resigned, "White resigned. Black wins."),
        (drawn, "The players agreed to a draw."),
    ] {
        let last_node = game.get_last_node();
        assert_eq!(game.game.tree[last_node].notes.text, expected);
        game.game.tree[last_node].notes.text = "Another comment".to_owned();
        assert_eq!(reload_ending(&game).unwrap().to_string(), expected);
    }
}

#[test]
fn foreign_result_is_not_assumed_to_be_a_resignation() {
    let game = GameInProgress::resume(pgn::read_all("1. e4 e5 1-0").remove(0).game);
    assert_eq!(game.get_ending(), Some(&GameEnding::Unspecified { winner: Some(Color::White) }));
}
