use serde_json::json;
use tabiya_chess::{Color, pgn};
use tabiya_coach::import::{
    ChessSite, CollectionGame, CollectionSurvey, FetchError, FetchOptions, FetchStep, GameFetch, GameSource,
    GameSourceError, ImportCounts, MAX_IMPORTED_GAMES, SiteRequest, SiteResponse, SyncCursor, find_player_color,
};

fn create_source(site: ChessSite, name: &str) -> GameSource {
    GameSource::Player { site, name: name.to_owned() }
}

fn create_fetch(site: ChessSite, options: FetchOptions) -> GameFetch {
    GameFetch::new(create_source(site, "ab"), FetchOptions { max_games: 10, ..options }).unwrap()
}

fn get_request(fetch: &GameFetch, now_ms: u64) -> SiteRequest {
    match fetch.get_next_step(now_ms) {
        FetchStep::Send(request) => request,
        step => panic!("expected a request, got {step:?}"),
    }
}

fn send_response(fetch: &mut GameFetch, status: u16, body: &str) -> Result<(), FetchError> {
    fetch.handle_response(Some(SiteResponse { status, body }), 0)
}

#[test]
fn parse_source_accepts_names_and_links() {
    let parse = |text| GameSource::parse(text, ChessSite::Lichess);
    assert_eq!(parse(" @Some_One "), Ok(create_source(ChessSite::Lichess, "some_one")));
    assert_eq!(parse("https://lichess.org/@/Some_One/all"), Ok(create_source(ChessSite::Lichess, "some_one")));
    assert_eq!(parse("https://www.chess.com/member/Some_One?a=1"), Ok(create_source(ChessSite::ChessCom, "some_one")));
    for link in ["lichess.org/aB3dE5gH/black#12", "https://lichess.org/aB3dE5gHwxyz"] {
        assert_eq!(parse(link), Ok(GameSource::LichessGame { id: "aB3dE5gH".into() }));
    }
    assert_eq!(parse(""), Err(GameSourceError::Empty));
    assert_eq!(parse("../account"), Err(GameSourceError::InvalidName { name: "../account".into() }));
    assert_eq!(parse("https://lichess.org/study/aaaaaaaa"), Err(GameSourceError::UnsupportedLichessLink));
    assert_eq!(parse("https://www.chess.com/game/live/1"), Err(GameSourceError::UnsupportedChessComLink));
}

#[test]
fn cursor_keys_match_the_stored_format() {
    assert_eq!(create_source(ChessSite::Lichess, "ab").format_cursor_key("p"), "p/Lichess/ab");
    assert_eq!(create_source(ChessSite::ChessCom, "ab").format_cursor_key("p"), "p/chess.com/ab");
    assert!(SyncCursor::is_profile_key("p/Lichess/ab", "p") && !SyncCursor::is_profile_key("p2/Lichess/ab", "p"));
}

#[test]
fn lichess_rate_limit_delays_the_retry_across_reloads() {
    let mut fetch = create_fetch(ChessSite::Lichess, FetchOptions::default());
    let request = get_request(&fetch, 0);
    send_response(&mut fetch, 429, "").unwrap();
    assert_eq!(fetch.get_next_step(0), FetchStep::Wait { duration_ms: 5_000, remaining_seconds: 60 });
    assert_eq!(get_request(&fetch, 60_000), request);

    let resume = |retry_time_ms| create_fetch(ChessSite::Lichess, FetchOptions { retry_time_ms, ..Default::default() });
    let step = resume(fetch.get_retry_time_ms()).get_next_step(59_000);
    assert_eq!(step, FetchStep::Wait { duration_ms: 1_000, remaining_seconds: 5 });
    assert_eq!(get_request(&resume(86_400_000), 0), request, "a retry time from a wrong clock is ignored");

    send_response(&mut fetch, 429, "").unwrap();
    assert_eq!(send_response(&mut fetch, 429, ""), Err(FetchError::RateLimited { site: ChessSite::Lichess }));
}

#[test]
fn truncated_response_adds_no_games() {
    let mut fetch = create_fetch(ChessSite::Lichess, FetchOptions::default());
    let error = send_response(&mut fetch, 200, r#"{"createdAt":5,"variant":"standard","pgn":"1. e4"}{"crea"#);
    assert_eq!(error, Err(FetchError::MalformedResponse { site: ChessSite::Lichess }));
    assert!(fetch.into_games().games.is_empty());
}

#[test]
fn token_is_suggested_by_and_sent_to_lichess_only() {
    for site in [ChessSite::Lichess, ChessSite::ChessCom] {
        let mut fetch = create_fetch(site, FetchOptions { token: " lip_a ".into(), ..Default::default() });
        let has_token = get_request(&fetch, 0).headers.contains(&("Authorization", "Bearer lip_a".into()));
        assert!(send_response(&mut fetch, 404, "<html>").is_err());
        assert_eq!([has_token, fetch.may_need_token()], [site == ChessSite::Lichess; 2]);
    }
    let options = FetchOptions { token: "a b".into(), ..Default::default() };
    assert_eq!(GameFetch::new(create_source(ChessSite::Lichess, "ab"), options).err(), Some(FetchError::InvalidToken));
}

#[test]
fn stored_cursor_is_ignored_if_profile_has_no_games() {
    for has_games in [true, false] {
        let stored_cursor = Some(SyncCursor { latest: 7, month: String::new() });
        let fetch = create_fetch(ChessSite::Lichess, FetchOptions { stored_cursor, has_games, ..Default::default() });
        assert_eq!(get_request(&fetch, 0).url.ends_with("&since=8"), has_games);
    }
}

/// A mock chess.com, with three games a month. Each game's PGN is its end time in seconds.
fn create_archive_body(url: &str) -> String {
    match url.rsplit('/').next().unwrap().parse::<u64>() {
        Err(_) => json!({ "archives": (["01", "02", "03"].map(|month| format!("/games/2027/{month}"))) }),
        Ok(month) => {
            let create_game = |time: u64| json!({ "end_time": time, "rules": "chess", "pgn": time.to_string() });
            json!({ "games": (1..=3).map(|day| create_game(10 * month + day)).collect::<Vec<_>>() })
        }
    }
    .to_string()
}

#[test]
fn chess_com_fetch_returns_each_new_game_once_under_random_failures() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let stored_cursor = Some(SyncCursor { latest: 21_000, month: "2027/02".into() });
        let mut fetch =
            create_fetch(ChessSite::ChessCom, FetchOptions { stored_cursor, has_games: true, ..Default::default() });
        let mut now_ms = 0;
        loop {
            match fetch.get_next_step(now_ms) {
                FetchStep::Finished => break,
                FetchStep::Wait { duration_ms, .. } => now_ms += random.u64(0..=duration_ms),
                FetchStep::Send(request) => {
                    assert!(now_ms >= fetch.get_retry_time_ms() && !request.url.ends_with("/01"), "seed {seed}");
                    let body = create_archive_body(&request.url);
                    let response = match random.usize(..6) {
                        0 => None,
                        1 => Some(SiteResponse { status: 429, body: "" }),
                        2 => Some(SiteResponse { status: 200, body: &body[..body.len() / 2] }),
                        _ => Some(SiteResponse { status: 200, body: &body }),
                    };
                    if fetch.handle_response(response, now_ms).is_err() {
                        assert_eq!(get_request(&fetch, now_ms), request, "seed {seed}");
                    }
                }
            }
        }
        // A late response changes nothing.
        send_response(&mut fetch, 200, &create_archive_body("/03")).unwrap();
        let fetched = fetch.into_games();
        assert_eq!(fetched.games, ["33", "32", "31", "23", "22"], "seed {seed}");
        assert_eq!(fetched.cursor, SyncCursor { latest: 33_000, month: "2027/03".into() });
    }
}

#[test]
fn survey_lists_the_learner_first_and_selects_the_latest_finished_games() {
    let create_game = |key: usize, white: &str, black: &str| CollectionGame {
        key,
        white: white.to_owned(),
        black: black.to_owned(),
        date: format!("{key:04}"),
        is_in_progress: key == 299,
    };
    let mut games: Vec<_> = (0..300).map(|key| create_game(key, "Ann", " ")).collect();
    games.push(create_game(300, "Bo", "You"));
    let survey = CollectionSurvey::new(games);
    let players: Vec<_> = survey.players.iter().map(|player| (player.name.as_str(), player.game_count)).collect();
    assert_eq!(players, [("You", 1), ("Ann", 299), ("Black", 299), ("Bo", 1)]);
    let keys = survey.select_games("Black");
    assert_eq!((keys.len(), keys[0]), (MAX_IMPORTED_GAMES, 298));
}

#[test]
fn find_player_color_ignores_case_and_requires_two_plies() {
    let find_color = |moves: &str, name: &str| {
        find_player_color(&pgn::read_all(&format!("[Black \"Me_1\"]\n\n{moves} *")).remove(0).game, name)
    };
    assert_eq!(find_color("1. e4 e5", "me_1"), Some(Color::Black));
    assert_eq!(find_color("1. e4 e5", "White"), Some(Color::White));
    assert_eq!((find_color("1. e4", "me_1"), find_color("1. e4 e5", "other")), (None, None));
}

#[test]
fn import_counts_render_one_sentence_each() {
    let render = |counts: ImportCounts| counts.list_messages().iter().map(ToString::to_string).collect::<Vec<_>>();
    let duplicates = ImportCounts { duplicate_count: 1, ..Default::default() };
    assert_eq!(render(duplicates), ["There are no new games.", "You had 1 already."]);
    let variants = ImportCounts { added_count: 2, variant_count: 1, ..Default::default() };
    assert_eq!(render(variants), ["Added 2 games.", "Skipped 1 game of other variants."]);
}
