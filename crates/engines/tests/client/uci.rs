use tabiya_chess::{Position, fen};
use tabiya_engines::{
    ClientPolicy, EngineClient, EngineSpec, Limit, ProtocolKind, Request, Score,
    testing::{MockEngine, MockStep, run_to_completion},
};

use crate::support::{ADDRESS, ClientFixture, create_request};

fn create_fixture(search_output: &str) -> ClientFixture {
    ClientFixture::new(MockEngine::uci("Mock").reply("go", search_output), ProtocolKind::Uci, ClientPolicy::Analysis)
}

#[test]
fn isready_is_sent_once_and_loading_is_not_search_time() {
    let loading = vec![MockStep::Sleep { duration_ms: 5_000 }, MockStep::print("readyok")];
    let engine = MockEngine::uci("Mock").script("isready", loading).reply("go", "bestmove e7e5");
    let mut fixture = ClientFixture::new(engine, ProtocolKind::Uci, ClientPolicy::Analysis);
    for _ in 0..2 {
        assert_eq!(fixture.search("Nf3", Limit::Millis(50)).unwrap().elapsed_ms, 0);
    }
    drop(fixture.client);
    let position = format!("position fen {} moves g1f3", Position::default().fen());
    let expected = ["uci", "isready", &position, "go movetime 50", &position, "go movetime 50", "quit"];
    assert_eq!(fixture.launcher.take_sent_lines(), expected);
}

#[test]
fn final_scores_are_last_exact_ones_from_whites_side() {
    let output = "info depth 5 multipv 1 score cp -20 pv e7e5\ninfo depth 5 multipv 2 score mate -3 pv f7f5\n\
                  info depth 6 multipv 1 score cp 90 lowerbound pv e7e5\ninfo string score cp 1 pv e7e5\nbestmove e7e5";
    let mut request = create_request("e4", Limit::Depth(6));
    request.lines = 2;
    let lines = create_fixture(output).run_request(request).unwrap().lines;
    assert_eq!(lines.iter().map(|line| line.score).collect::<Vec<_>>(), [Score::Cp(20), Score::Mate(3)]);
}

#[test]
fn truncated_pv_keeps_longer_line_only_if_it_agrees() {
    for (last_line, expected_length) in
        [("cp 31 pv e2e4", 3), ("cp 31 pv e2e4 c7c5", 2), ("cp 31 pv d2d4", 1), ("mate 9 pv e2e4", 1)]
    {
        let output =
            format!("info depth 8 score cp 25 pv e2e4 e7e5 g1f3\ninfo depth 9 score {last_line}\nbestmove e2e4");
        let line = create_fixture(&output).search("", Limit::Nodes(9)).unwrap().lines.remove(0);
        assert_eq!((line.moves.len(), line.depth), (expected_length, 9), "{last_line}");
        assert_ne!(line.score, Score::Cp(25));
    }
}

#[test]
fn analysis_clamps_numbers_and_drops_text_with_line_break() {
    let identity = "option name Book type string default\noption name Hash type spin default 16 min 1 max 64\nuciok";
    let mut fixture = create_fixture("");
    fixture.launcher.set_engine(ADDRESS, MockEngine::uci("Mock").reply("uci", identity));
    let options = vec![("Book".into(), "a\nquit".into()), ("Hash".into(), "99999".into())];
    fixture.client = EngineClient::new(EngineSpec { options, ..EngineSpec::uci(ADDRESS) }, ClientPolicy::Analysis);
    fixture.search("", Limit::Depth(1)).unwrap();
    assert_eq!(fixture.launcher.take_sent_lines()[1..3], ["setoption name Hash value 64", "isready"]);
}

#[test]
fn request_rejects_illegal_position() {
    assert!(Request::new(1, &fen::read_teaching("8/8/8/8/8/8/8/R7").unwrap(), &[], Limit::Infinite).is_err());
}

#[test]
fn raw_lines_and_managed_calls_share_one_engine() {
    let ClientFixture { launcher, mut client } = create_fixture("bestmove e2e4");
    run_to_completion(async {
        client.open(&launcher).unwrap();
        client.send_line("isready");
        assert_eq!(client.receive_line(&launcher, 100).await, Ok(Some("readyok".to_owned())));
        assert_eq!(client.receive_line(&launcher, 100).await, Ok(None));
        assert_eq!(client.get_protocol(), None);
        client.handshake(&launcher, ProtocolKind::Uci).await.unwrap();
        assert_eq!(client.check_ready(&launcher).await, Ok(true));
        client.search(&launcher, create_request("", Limit::Depth(2))).await.unwrap();
        client.quit(&launcher).await;
    });
    assert_eq!(launcher.get_launch_count(), 1);
    assert_eq!(launcher.take_sent_lines().iter().filter(|line| *line == "quit").count(), 1);
}
