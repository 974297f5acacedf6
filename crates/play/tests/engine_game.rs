use tabiya_chess::{
    Color, GameEnding, Move, Position, Square, Tree,
    clock::Clock,
    fen, notation,
    pgn::{self, Game},
    prelude::*,
};
use tabiya_coach::explanation::PrincipalVariation;
use tabiya_engines::{Limit, Line, Request, Score, SearchOutcome, SearchResult};
use tabiya_messages::Message;
use tabiya_play::{
    EngineOpponent, GameSetup, Strength,
    engine_game::{
        EngineGamePhase, GameController, GameEffect, GameEvent, MoveInput, Premove, RequestId, StepDirection,
    },
};

/// Black to move, and White threatens Qxf7#.
const SCHOLARS_MATE_FEN: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";

/// Runs a controller's effects on a virtual clock.
struct TestHost {
    controller: GameController,
    now: u64,
    pending_request: Option<GameEffect>,
    saved: Option<(String, GameSetup)>,
    save_count: usize,
}

fn create_opponent(color: Color) -> EngineOpponent {
    EngineOpponent { engine: "stockfish".to_owned(), strength: Strength::Level(3), color, is_coached: false }
}

fn create_result(played: Move, white_score_cp: i32) -> SearchResult {
    let line = Line { score: Score::Cp(white_score_cp), depth: 1, nodes: 1, moves: vec![played] };
    SearchResult::new(Some(played), vec![line])
}

impl TestHost {
    fn start_game(record: Game, opponent: Option<EngineOpponent>, clock: Option<Clock>) -> TestHost {
        let controller = GameController::new(record, GameSetup { opponent, clock }, 0);
        let mut host = TestHost { controller, now: 0, pending_request: None, saved: None, save_count: 0 };
        host.send_event(GameEvent::Start);
        host
    }

    fn start_as_white(clock: Option<Clock>) -> TestHost {
        TestHost::start_game(Game::new(Position::default()), Some(create_opponent(Color::Black)), clock)
    }

    fn start_coached_game() -> TestHost {
        let opponent = EngineOpponent { is_coached: true, ..create_opponent(Color::White) };
        TestHost::start_game(Game::new(fen::read(SCHOLARS_MATE_FEN).unwrap()), Some(opponent), None)
    }

    fn send_event(&mut self, event: GameEvent) {
        for effect in self.controller.handle_event(event, self.now) {
            match effect {
                GameEffect::Save => {
                    self.saved = Some((self.controller.get_record().to_pgn(), self.controller.get_setup(self.now)));
                    self.save_count += 1;
                }
                GameEffect::CancelRequest => self.pending_request = None,
                GameEffect::RequestPersistence | GameEffect::OpenPromotionPicker { .. } => {}
                request => self.pending_request = Some(request),
            }
        }
    }

    fn type_move(&mut self, text: &str) {
        self.send_event(GameEvent::TypeMove(text.to_owned()));
    }

    fn get_position(&self) -> &Position {
        self.controller.get_game().get_position()
    }

    fn get_ply_count(&self) -> usize {
        self.controller.get_game().get_ply_count()
    }

    fn render_feedback(&self) -> String {
        self.controller.list_feedback().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    fn take_search(&mut self) -> (RequestId, Request) {
        let Some(GameEffect::Search { request_id, request, .. }) = self.pending_request.take() else {
            panic!("expected a pending search");
        };
        (request_id, *request)
    }

    fn play_engine_move(&mut self, san: &str, white_score_cp: i32) {
        let (request_id, request) = self.take_search();
        let result = create_result(notation::read(request.position(), san).unwrap(), white_score_cp);
        self.send_event(GameEvent::SearchFinished { request_id, result });
        let Some(GameEffect::StartTimer { request_id, delay_ms }) = self.pending_request.take() else {
            panic!("expected a pending timer");
        };
        self.now += delay_ms;
        self.send_event(GameEvent::TimerElapsed { request_id });
    }

    fn answer_evaluation(&mut self, line: &str, score: Score) {
        let Some(GameEffect::EvaluatePosition { request_id, start, moves }) = self.pending_request.take() else {
            panic!("expected a pending evaluation");
        };
        let position = moves.iter().fold(*start, |position, played| position.after(*played));
        let (_, moves) = notation::replay(&position, line.split(' ')).unwrap();
        self.send_event(GameEvent::PositionEvaluated {
            request_id,
            best_line: Some(PrincipalVariation { moves, score }),
        });
    }

    fn play_blunder(&mut self) {
        self.type_move("Nf6");
        self.answer_evaluation("g6 Qf3 Nf6", Score::Cp(30));
        self.answer_evaluation("Qxf7#", Score::Mate(1));
    }
}

#[test]
fn engine_replies_after_the_minimum_delay() {
    let mut host = TestHost::start_as_white(None);
    host.type_move("e4");
    assert_eq!(host.render_feedback(), "Your opponent is thinking…");
    host.play_engine_move("e5", 0);
    assert_eq!(host.now, 450);
    assert_eq!(host.render_feedback(), "White to move.");
    assert!(host.saved.unwrap().0.contains("1. e4 e5"));
}

#[test]
fn strength_and_clock_determine_the_search() {
    for (strength, expected_limit, expected_options) in [
        (Strength::Level(1), Limit::Depth(1), "Skill Level=0"),
        (Strength::Level(8), Limit::Millis(750), "Skill Level=20"),
        (Strength::Rating(1200), Limit::Depth(7), "Skill Level=9,UCI_Elo=1200"),
    ] {
        let opponent = EngineOpponent { strength, ..create_opponent(Color::White) };
        let clock = Some(Clock::new(10_000, 1_000));
        let (_, request) = TestHost::start_game(Game::new(Position::default()), Some(opponent), clock).take_search();
        let options: Vec<_> = request.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(request.limit, expected_limit);
        assert_eq!(options.join(","), expected_options);
    }
}

#[test]
fn take_back_discards_the_pending_search_and_its_late_result() {
    let mut host = TestHost::start_as_white(None);
    host.type_move("e4");
    let (request_id, request) = host.take_search();
    host.send_event(GameEvent::TakeBack);
    assert_eq!(host.get_ply_count(), 0);
    host.type_move("d4");
    let result = create_result(notation::read(request.position(), "e5").unwrap(), 0);
    host.send_event(GameEvent::SearchFinished { request_id, result });
    host.play_engine_move("d5", 0);
    host.send_event(GameEvent::TakeBack);
    assert_eq!(host.get_ply_count(), 0);
    assert!(!host.controller.can_take_back());
}

#[test]
fn premove_is_played_only_if_it_is_legal_after_the_reply() {
    for (reply, expected_ply_count) in [("d5", 3), ("e5", 2)] {
        let mut host = TestHost::start_as_white(None);
        host.type_move("e4");
        assert_eq!(host.controller.get_move_input(), MoveInput::Premove(Color::White));
        host.type_move("e5");
        host.play_engine_move(reply, 0);
        assert_eq!(host.get_ply_count(), expected_ply_count);
        assert_eq!(host.controller.get_premove(), None);
    }
}

#[test]
fn premove_promotes_to_a_queen() {
    let record = Game::new(fen::read("8/P7/7k/8/8/8/8/K7 b").unwrap());
    let mut host = TestHost::start_game(record, Some(create_opponent(Color::Black)), None);
    host.type_move("a8");
    host.play_engine_move("Kg6", 0);
    assert_eq!(host.get_position().board().piece_at(Square::A8), Some(Color::White.queen()));
}

#[test]
fn engine_accepts_a_draw_only_when_it_is_worse() {
    for (white_score_cp, expected) in
        [(99, "Your opponent declines the draw."), (100, "**The players agreed to a draw.**")]
    {
        let mut host = TestHost::start_as_white(None);
        host.type_move("e4");
        host.play_engine_move("e5", white_score_cp);
        host.send_event(GameEvent::OfferDraw);
        host.send_event(GameEvent::AcceptDraw);
        assert_eq!(host.render_feedback(), expected);
    }
}

#[test]
fn draw_offer_stands_until_the_opponent_answers_or_moves() {
    let mut host = TestHost::start_game(Game::new(Position::default()), None, None);
    host.send_event(GameEvent::OfferDraw);
    host.type_move("e4");
    assert_eq!(host.render_feedback(), "White offers a draw. Does Black accept?");
    host.type_move("e5");
    assert_eq!(host.controller.get_phase(), EngineGamePhase::Playing);
    for event in [GameEvent::OfferDraw, GameEvent::Continue, GameEvent::AcceptDraw] {
        host.send_event(event);
    }
    assert_eq!(host.controller.get_phase(), EngineGamePhase::Playing);
    host.send_event(GameEvent::OfferDraw);
    host.send_event(GameEvent::AcceptDraw);
    assert_eq!(host.controller.get_game().get_ending(), Some(&GameEnding::DrawAgreement));
}

#[test]
fn resignation_is_shown_after_an_engine_failure() {
    let mut host = TestHost::start_as_white(Some(Clock::new(60_000, 0)));
    host.type_move("e4");
    host.play_engine_move("e5", 0);
    host.type_move("Nf3");
    let (request_id, _) = host.take_search();
    host.send_event(GameEvent::SearchFailed { request_id, failure: Message::from_text("It crashed.") });
    host.now += 120_000;
    host.send_event(GameEvent::Tick);
    assert_eq!(host.render_feedback(), "It crashed. The game is saved: reload the page to go on.");
    host.send_event(GameEvent::Resign);
    assert_eq!(host.render_feedback(), "**White resigned. Black wins.**");
}

#[test]
fn engine_resignation_ends_the_game() {
    let mut host = TestHost::start_as_white(None);
    host.type_move("e4");
    let (request_id, _) = host.take_search();
    let result = SearchResult { outcome: SearchOutcome::Resigned, lines: Vec::new(), elapsed_ms: 0 };
    host.send_event(GameEvent::SearchFinished { request_id, result });
    assert_eq!(host.controller.get_game().get_ending(), Some(&GameEnding::Resignation { loser: Color::Black }));
}

#[test]
fn running_clock_is_saved_and_expires_after_resuming() {
    let mut host = TestHost::start_game(Game::new(Position::default()), None, Some(Clock::new(60_000, 0)));
    host.type_move("e4");
    host.type_move("e5");
    host.now = 30_000;
    host.send_event(GameEvent::Tick);
    let (saved_pgn, setup) = host.saved.unwrap();
    let mut resumed = TestHost::start_game(pgn::read_all(&saved_pgn).remove(0).game, setup.opponent, setup.clock);
    resumed.now = 29_999;
    resumed.send_event(GameEvent::Tick);
    assert_eq!(resumed.controller.get_phase(), EngineGamePhase::Playing);
    resumed.now = 30_000;
    resumed.send_event(GameEvent::TakeBack);
    assert_eq!(resumed.render_feedback(), "**White ran out of time. Black wins.**");
}

#[test]
fn coach_stops_a_blunder_and_judges_the_guess() {
    for (guess, expected_start) in [("Qxf7", "**Yes.** "), ("Qxe5", "I had another move than Qxe5+ in mind. ")] {
        let mut host = TestHost::start_coached_game();
        host.play_blunder();
        assert_eq!(host.render_feedback(), "**Wait.** What does White threaten after Nf6? Play that move for White.");
        host.type_move(guess);
        assert!(host.render_feedback().starts_with(expected_start), "{}", host.render_feedback());
        assert_eq!(host.controller.get_phase(), EngineGamePhase::StoppedByCoach { is_revealed: true });
        assert_eq!(host.get_ply_count(), 1);
        host.send_event(GameEvent::TakeBack);
        assert_eq!(host.get_position().fen(), SCHOLARS_MATE_FEN);
    }
}

#[test]
fn kept_blunder_is_answered_by_the_engine() {
    let mut host = TestHost::start_coached_game();
    host.play_blunder();
    assert!(host.pending_request.is_none());
    host.send_event(GameEvent::Continue);
    host.play_engine_move("Qxf7#", 0);
    assert_eq!(host.render_feedback(), "**Checkmate. White wins.**");
}

#[test]
fn best_move_needs_no_second_evaluation() {
    let mut host = TestHost::start_coached_game();
    host.type_move("g6");
    host.answer_evaluation("g6 Qf3 Nf6", Score::Cp(30));
    assert!(matches!(host.pending_request, Some(GameEffect::Search { .. })));
}

fn create_random_response(request: GameEffect, random: &mut fastrand::Rng) -> GameEvent {
    match request {
        GameEffect::Search { request_id, .. } if random.u8(..20) == 0 => {
            GameEvent::SearchFailed { request_id, failure: Message::from_text("It crashed.") }
        }
        GameEffect::Search { request_id, request, .. } => {
            let played = random.choice(request.position().legal_moves()).unwrap();
            GameEvent::SearchFinished { request_id, result: create_result(played, random.i32(-110..110)) }
        }
        GameEffect::EvaluatePosition { request_id, start, moves } => {
            let position = moves.iter().fold(*start, |position, played| position.after(*played));
            let score = Score::Cp(random.i32(-900..900));
            let best_line =
                random.choice(position.legal_moves()).map(|best| PrincipalVariation { moves: vec![best], score });
            GameEvent::PositionEvaluated { request_id, best_line }
        }
        GameEffect::StartTimer { request_id, .. } => GameEvent::TimerElapsed { request_id },
        effect => panic!("{effect:?} is not a request"),
    }
}

fn create_random_input(host: &TestHost, random: &mut fastrand::Rng) -> GameEvent {
    let mut choose_square = || Square::new(random.u32(..64));
    let premove = Premove { from: choose_square(), to: choose_square() };
    let legal_move = random.choice(host.get_position().legal_moves());
    match (random.u8(..100), legal_move) {
        (0..5, _) => GameEvent::TakeBack,
        (5..8, _) => GameEvent::OfferDraw,
        (8, _) => GameEvent::AcceptDraw,
        (9, _) if random.u8(..8) == 0 => GameEvent::Resign,
        (9..25, _) => GameEvent::Continue,
        (25..28, _) => GameEvent::RevealBlunder,
        (28..32, _) => GameEvent::Step(StepDirection::Backward),
        (32..36, _) => GameEvent::Step(StepDirection::Forward),
        (36..40, _) => GameEvent::SetPremove(Some(premove)),
        (40..46, _) => GameEvent::TypeMove(premove.to.to_string()),
        (46, _) if random.u8(..4) == 0 => GameEvent::OpenedElsewhere,
        (47, _) => GameEvent::Suspend,
        (60.., Some(played)) => GameEvent::PlayMove(played),
        _ => GameEvent::Tick,
    }
}

fn list_moves(record: &Game) -> Vec<Move> {
    record.tree.history(record.tree.end_of(Tree::ROOT)).1
}

#[test]
fn random_events_preserve_the_invariants() {
    let mut total_ply_count = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let opponent = (seed % 4 != 0)
            .then(|| EngineOpponent { is_coached: random.bool(), ..create_opponent(Color::from_white(random.bool())) });
        let engine_color = opponent.as_ref().map(|opponent| opponent.color);
        let clock = random.bool().then(|| Clock::new(20_000, 500));
        let mut host = TestHost::start_game(Game::new(Position::default()), opponent, clock);
        let mut stale_responses: Vec<GameEvent> = Vec::new();
        let mut has_engine_failed = false;
        for _ in 0..200 {
            host.now += random.u64(..500);
            host.send_event(GameEvent::Tick);
            let previous_pgn = host.controller.get_record().to_pgn();
            let previous_phase = host.controller.get_phase();
            let previous_save_count = host.save_count;
            let previous_ply_count = host.get_ply_count();
            let was_engine_turn = engine_color == Some(host.get_position().turn());

            if random.u8(..5) == 0
                && let Some(response) = random.choice(&stale_responses)
            {
                let previous_request = format!("{:?}", host.pending_request);
                host.send_event(response.clone());
                assert_eq!(host.controller.get_record().to_pgn(), previous_pgn, "seed {seed}");
                assert_eq!(format!("{:?}", host.pending_request), previous_request, "seed {seed}");
            } else if let Some(request) = host.pending_request.take_if(|_| random.bool()) {
                let response = create_random_response(request, &mut random);
                has_engine_failed |= matches!(response, GameEvent::SearchFailed { .. });
                stale_responses.push(response.clone());
                host.send_event(response);
            } else {
                let request = host.pending_request.clone();
                let input = create_random_input(&host, &mut random);
                host.send_event(input);
                if host.get_ply_count() != previous_ply_count {
                    stale_responses.extend(request.map(|request| create_random_response(request, &mut random)));
                }
                assert!(!was_engine_turn || host.get_ply_count() <= previous_ply_count, "seed {seed}");
            }

            let record = host.controller.get_record();
            let phase = host.controller.get_phase();
            assert_eq!(host.saved.as_ref().unwrap().0, record.to_pgn(), "seed {seed}");
            assert_eq!(list_moves(record).len(), host.get_ply_count(), "seed {seed}");
            assert!(!host.controller.list_feedback().is_empty(), "seed {seed}");
            if matches!(previous_phase, EngineGamePhase::Over | EngineGamePhase::OpenedElsewhere) {
                assert_eq!(record.to_pgn(), previous_pgn, "seed {seed}");
                assert!(host.pending_request.is_none(), "seed {seed}");
            }
            if previous_phase == EngineGamePhase::OpenedElsewhere {
                assert_eq!(host.save_count, previous_save_count, "seed {seed}");
            }
            if phase == EngineGamePhase::Playing && !has_engine_failed {
                let is_engine_turn = engine_color == Some(host.get_position().turn());
                assert_eq!(host.pending_request.is_some(), is_engine_turn, "seed {seed}");
            }
        }
        total_ply_count += host.get_ply_count();
    }
    assert!(total_ply_count > 600, "only {total_ply_count} plies were played");
}
