use tabiya_engines::{
    AnalysisEvent, ClientPolicy, EngineError, Limit, ProtocolKind, SearchOutcome, TransportEvent,
    testing::{MockEngine, MockStep, run_to_completion},
};

use crate::support::{ClientFixture, INFO_LINE, create_request, format_best_move};

fn create_fixture(engine: MockEngine) -> ClientFixture {
    ClientFixture::new(engine, ProtocolKind::Uci, ClientPolicy::Analysis)
}

#[test]
fn crashed_engine_is_restarted_once() {
    let mut fixture = create_fixture(MockEngine::uci("Mock").script("go", vec![MockStep::crash()]));
    let mut search = fixture.client.start_search(&fixture.launcher, create_request("", Limit::Infinite));
    assert!(matches!(run_to_completion(search.next_event()), AnalysisEvent::Restarted(EngineError::Exited { .. })));
    assert!(matches!(run_to_completion(search.next_event()), AnalysisEvent::Failed(EngineError::Exited { .. })));
    assert_eq!(fixture.launcher.get_launch_count(), 2);
}

#[test]
fn stalled_search_falls_back_on_pv() {
    let result = create_fixture(MockEngine::uci("Mock").reply("go", INFO_LINE)).search("", Limit::Millis(100));
    assert_eq!(format_best_move(&result.unwrap()), "e2e4");
    assert_eq!(create_fixture(MockEngine::uci("Mock")).search("", Limit::Millis(100)), Err(EngineError::Unresponsive));
}

#[test]
fn dropped_handle_stops_search_and_its_output_is_discarded() {
    let engine =
        MockEngine::uci("Mock").reply("go infinite", INFO_LINE).reply("stop", &format!("{INFO_LINE}\nbestmove e2e4"));
    let mut fixture = create_fixture(engine.reply("go depth 5", "bestmove d2d4"));
    let mut search = fixture.client.start_search(&fixture.launcher, create_request("", Limit::Infinite));
    assert!(matches!(run_to_completion(search.next_event()), AnalysisEvent::Lines(_)));
    drop(search);
    assert_eq!(fixture.launcher.take_sent_lines().last().unwrap(), "stop");
    let result = fixture.search("", Limit::Depth(5)).unwrap();
    assert_eq!((format_best_move(&result).as_str(), result.lines.len()), ("d2d4", 0));
    assert_eq!(fixture.launcher.get_launch_count(), 1);
}

#[test]
fn engine_that_ignores_stop_is_replaced() {
    let engine = MockEngine::uci("Mock").reply("go infinite", INFO_LINE).reply("go depth 5", "bestmove d2d4");
    let mut fixture = create_fixture(engine);
    run_to_completion(fixture.client.start_search(&fixture.launcher, create_request("", Limit::Infinite)).next_event());
    assert_eq!(format_best_move(&fixture.search("", Limit::Depth(5)).unwrap()), "d2d4");
    assert_eq!(fixture.launcher.get_launch_count(), 2);
}

#[test]
fn terminal_position_launches_no_engine() {
    let mut fixture = create_fixture(MockEngine::uci("Mock"));
    assert_eq!(fixture.search("f3 e5 g4 Qh4", Limit::Infinite).unwrap().outcome, SearchOutcome::NoLegalMove);
    assert_eq!(fixture.launcher.get_launch_count(), 0);
}

#[test]
fn download_progress_extends_handshake_timeout() {
    let search_after_download = |report: MockStep| {
        let mut steps: Vec<_> =
            (0..6).flat_map(|_| [MockStep::Sleep { duration_ms: 10_000 }, report.clone()]).collect();
        steps.push(MockStep::print("uciok"));
        create_fixture(MockEngine::uci("Mock").script("uci", steps)).search("", Limit::Depth(1))
    };
    assert!(search_after_download(MockStep::Emit(TransportEvent::Loading)).is_ok());
    assert_eq!(search_after_download(MockStep::print("noise")), Err(EngineError::HandshakeTimeout));
}
