//! The look-up services, against responses in their published formats.

use tabiya_chess::fen;
use tabiya_engines::{
    AnalysisEvent, EngineError, HttpError, Limit, Request,
    http::HttpResponse,
    lookup::{LookupAction, LookupClient, LookupState},
    services::LOOKUP_SERVICES,
};

const CASTLING_FEN: &str = "r3k3/8/8/8/8/8/8/4K3 b q - 0 1";
const ENDGAME_FEN: &str = "8/8/8/8/8/1k6/7r/1K6 b - - 0 1";
const CLOUD_BODY: &str = r#"{"depth":30,"pvs":[{"moves":"e8a8 e1e2","mate":-9},{"moves":"a8a2","cp":-900}]}"#;
const MINUTE_MS: u64 = 60_000;

fn create_client(service_id: &str, state: LookupState) -> LookupClient {
    let service = LOOKUP_SERVICES.into_iter().find(|service| service.get_description().id == service_id).unwrap();
    LookupClient::new(service, "mock".to_owned(), state)
}

fn create_request(fen: &str) -> Request {
    let mut request = Request::new(1, &fen::read(fen).unwrap(), &[], Limit::Infinite).unwrap();
    request.lines = 5;
    request
}

/// Returns the final event, and whether `response` was fetched for it.
fn look_up(
    client: &mut LookupClient,
    fen: &str,
    mut now_ms: u64,
    (status, body): (u16, &str),
) -> (AnalysisEvent, bool) {
    client.set_request(Some(create_request(fen)), now_ms);
    loop {
        match client.poll(now_ms).unwrap() {
            LookupAction::Wait { duration_ms } => now_ms += duration_ms,
            LookupAction::Complete(event) => return (event, false),
            LookupAction::Fetch(_) => {
                return (
                    client.handle_response(Ok(HttpResponse { status, body: body.to_owned() }), now_ms).unwrap(),
                    true,
                );
            }
        }
    }
}

/// Returns each line's first move and White's score.
fn summarize_response(service_id: &str, fen: &str, status: u16, body: &str) -> Result<String, EngineError> {
    let position = fen::read(fen).unwrap();
    match look_up(&mut create_client(service_id, LookupState::default()), fen, 0, (status, body)).0 {
        AnalysisEvent::Finished(result) => {
            Ok(result.lines.iter().map(|line| format!("{} {} ", position.san(line.moves[0]), line.score)).collect())
        }
        AnalysisEvent::Failed(error) => Err(error),
        event => panic!("{event:?}"),
    }
}

#[test]
fn scores_and_castling_are_parsed_for_each_service() {
    let tablebase = r#"{"category":"win","moves":[{"uci":"h2h1","category":"loss","dtm":null,"checkmate":true},
        {"uci":"h2c2","category":"loss","dtm":-2},{"uci":"h2h8","category":"loss","dtm":null},{"uci":"h2b2","category":"blessed-loss"}]}"#;
    let chessdb = r#"{"status":"ok","moves":[{"uci":"e8c8","score":29997},{"uci":"a8a2","score":24990},{"uci":"a8a3","score":45},
        {"uci":"a8a4","score":19900},{"uci":"a8a5","score":"??"}]}"#;
    let online = r#"{"success":true,"evaluation":-5.31,"mate":null,"bestmove":"bestmove e8c8 ponder e1e2","continuation":"e8c8 e1e2"}"#;
    for (service_id, fen, body, expected) in [
        ("lichess-cloud", CASTLING_FEN, CLOUD_BODY, "O-O-O #-9 Ra2 -9.00 "),
        ("lichess-tablebase", ENDGAME_FEN, tablebase, "Rh1# #-1 Rc2 #-2 Rh8 0-1 Rb2+ 0.00 "),
        ("chessdb", CASTLING_FEN, chessdb, "O-O-O #-2 Ra2 0-1 Ra3 -0.45 Ra4 0.00 "),
        ("stockfish-online", CASTLING_FEN, online, "O-O-O -5.31 "),
    ] {
        assert_eq!(summarize_response(service_id, fen, 200, body).unwrap(), expected);
    }
}

#[test]
fn uncertain_tablebase_results_are_not_scored_as_wins() {
    let body = r#"{"category":"maybe-win","moves":[{"uci":"h2c2","category":"maybe-loss","dtm":-2},
        {"uci":"h2h8","category":"syzygy-loss"},{"uci":"h2b2","category":"syzygy-win"}]}"#;
    assert_eq!(
        summarize_response("lichess-tablebase", ENDGAME_FEN, 200, body).unwrap(),
        "Rc2 -10.00 Rh8 -10.00 Rb2+ +10.00 "
    );
}

#[test]
fn failures_are_typed() {
    let refusal = EngineError::ServiceRefused { message: "Invalid FEN".to_owned() };
    for (service_id, status, body, expected) in [
        ("lichess-cloud", 404, "{}", EngineError::PositionUnknown),
        ("lichess-tablebase", 200, r#"{"category":"unknown","moves":[]}"#, EngineError::PositionUnknown),
        ("chessdb", 200, r#"{"status":"unknown"}"#, EngineError::PositionUnknown),
        ("chessdb", 200, r#"{"status":"rate limit exceeded"}"#, EngineError::RateLimited { retry_after_ms: MINUTE_MS }),
        ("chessdb", 503, "", HttpError::Status(503).into()),
        ("stockfish-online", 200, r#"{"success":false,"data":"Invalid FEN"}"#, refusal),
        ("lichess-cloud", 200, "<html>", EngineError::MalformedResponse),
    ] {
        assert_eq!(summarize_response(service_id, ENDGAME_FEN, status, body), Err(expected));
    }
}

#[test]
fn rapid_requests_are_debounced_and_spaced() {
    let mut client = create_client("lichess-cloud", LookupState::default());
    for now_ms in [0, 300, 600] {
        client.set_request(Some(create_request(ENDGAME_FEN)), now_ms);
        assert_eq!(client.poll(now_ms + 299), Some(LookupAction::Wait { duration_ms: 101 }));
    }
    assert!(matches!(client.poll(1_000), Some(LookupAction::Fetch(_))));
    client.handle_response(Err(HttpError::Timeout), 1_000);
    client.set_request(Some(create_request(CASTLING_FEN)), 1_000);
    assert_eq!(client.poll(1_000), Some(LookupAction::Wait { duration_ms: 500 }));
}

#[test]
fn cache_survives_reload_until_it_expires() {
    let mut client = create_client("lichess-cloud", LookupState::default());
    let (event, _) = look_up(&mut client, CASTLING_FEN, 0, (200, CLOUD_BODY));
    look_up(&mut client, ENDGAME_FEN, 0, (404, ""));
    let mut client = create_client("lichess-cloud", client.get_state().clone());
    assert_eq!(look_up(&mut client, CASTLING_FEN, MINUTE_MS, (500, "")), (event, false));
    assert_eq!(
        look_up(&mut client, ENDGAME_FEN, MINUTE_MS, (500, "")),
        (AnalysisEvent::Failed(EngineError::PositionUnknown), false)
    );
    assert!(look_up(&mut client, CASTLING_FEN, 8 * 24 * 60 * MINUTE_MS, (500, "")).1);
}

#[test]
fn backoff_lengthens_survives_reload_and_resets_on_success() {
    let mut state = LookupState::default();
    for (minutes, text) in
        [(1, "a minute"), (10, "10 minutes"), (60, "60 minutes"), (360, "360 minutes"), (360, "360 minutes")]
    {
        let now_ms = state.blocked_until_ms;
        let mut client = create_client("lichess-cloud", state);
        let error = EngineError::RateLimited { retry_after_ms: minutes * MINUTE_MS };
        assert!(error.to_string().ends_with(text));
        assert_eq!(look_up(&mut client, ENDGAME_FEN, now_ms, (429, "")), (AnalysisEvent::Failed(error), true));
        state = client.get_state().clone();
        let mut reloaded_client = create_client("lichess-cloud", state.clone());
        assert!(!look_up(&mut reloaded_client, CASTLING_FEN, state.blocked_until_ms - 1, (200, CLOUD_BODY)).1);
    }
    let now_ms = state.blocked_until_ms;
    let mut client = create_client("lichess-cloud", state);
    look_up(&mut client, CASTLING_FEN, now_ms, (200, CLOUD_BODY));
    assert_eq!(client.get_state().rate_limit_count, 0);
}
