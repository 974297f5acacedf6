//! The scheduling of the page's requests.

use std::collections::{BTreeMap, BTreeSet};

use tabiya_chess::{Position, prelude::*};
use tabiya_engines::{
    AnalysisEvent, EngineConfig, EngineError, EngineNotice, LOCAL, Limit, Line, PoolEvent, Request, Score,
    SearchResult,
    pool::{EngineInstruction, EnginePool, FailoverPolicy, PoolEffect, PoolRequestId, SearchId},
};

/// A pool with a model of what its effects make each engine do.
#[derive(Default)]
struct PoolFixture {
    pool: EnginePool,
    running_searches: BTreeMap<String, (SearchId, Request)>,
    issued_search_ids: Vec<SearchId>,
    events: Vec<(PoolRequestId, PoolEvent)>,
}

fn list_enabled_configs() -> Vec<EngineConfig> {
    EngineConfig::list_defaults().into_iter().map(|config| EngineConfig { on: true, ..config }).collect()
}

fn create_lines(depth: u32, score: Score) -> Vec<Line> {
    vec![Line { score, depth, nodes: 0, moves: vec![Position::default().legal_moves()[0]] }]
}

fn create_result(depth: u32, score: Score) -> AnalysisEvent {
    let lines = create_lines(depth, score);
    AnalysisEvent::Finished(SearchResult::new(Some(lines[0].moves[0]), lines))
}

impl PoolFixture {
    fn with_all_engines() -> PoolFixture {
        let mut fixture = PoolFixture::default();
        fixture.update(|pool| pool.configure(&list_enabled_configs()));
        fixture
    }

    fn update<T>(&mut self, update: impl FnOnce(&mut EnginePool) -> T) -> T {
        let value = update(&mut self.pool);
        for effect in self.pool.take_effects() {
            match effect {
                PoolEffect::Instruct { config, instruction: EngineInstruction::Search(id, request) } => {
                    self.issued_search_ids.push(id);
                    self.running_searches.insert(config.id, (id, *request));
                }
                PoolEffect::Instruct { instruction: EngineInstruction::Stop, .. } => {}
                PoolEffect::Instruct { config: EngineConfig { id: engine_id, .. }, .. }
                | PoolEffect::Terminate { engine_id } => {
                    self.running_searches.remove(&engine_id);
                }
                PoolEffect::Notify { request_id, event } => self.events.push((request_id, event)),
            }
        }
        value
    }

    fn submit(&mut self, engine_id: &str, limit: Limit) -> PoolRequestId {
        self.update(|pool| pool.submit(engine_id, Request::from_initial_position(limit), FailoverPolicy::UseStockfish))
    }

    fn emit(&mut self, search_id: SearchId, event: AnalysisEvent) {
        if let AnalysisEvent::Finished(_) | AnalysisEvent::Failed(_) = event {
            self.running_searches.retain(|_, (id, _)| *id != search_id);
        }
        self.update(|pool| pool.handle_event(search_id, event));
    }

    fn emit_from(&mut self, engine_id: &str, event: AnalysisEvent) {
        self.emit(self.running_searches[engine_id].0, event);
    }

    fn get_running_limit(&self, engine_id: &str) -> Option<Limit> {
        self.running_searches.get(engine_id).map(|(_, request)| request.limit)
    }
}

#[test]
fn finite_requests_preempt_infinite_one_which_then_resumes() {
    let mut fixture = PoolFixture::default();
    let analysis = fixture.submit(LOCAL, Limit::Infinite);
    fixture.emit_from(LOCAL, AnalysisEvent::Lines(create_lines(15, Score::Cp(1))));
    let queries = [1, 2].map(|nodes| fixture.submit(LOCAL, Limit::Nodes(nodes)));
    for nodes in [1, 2] {
        assert_eq!(fixture.get_running_limit(LOCAL), Some(Limit::Nodes(nodes)));
        fixture.emit_from(LOCAL, create_result(3, Score::Cp(2)));
    }
    assert_eq!(fixture.get_running_limit(LOCAL), Some(Limit::Infinite));
    for depth in [1, 14, 15] {
        fixture.emit_from(LOCAL, AnalysisEvent::Lines(create_lines(depth, Score::Cp(3))));
    }
    let recipients: Vec<_> = fixture.events.iter().map(|(id, _)| *id).collect();
    assert_eq!(recipients, [analysis, queries[0], queries[1], analysis]);
    assert_eq!(fixture.events[3].1, PoolEvent::Lines(create_lines(15, Score::Cp(3))));
}

#[test]
fn cancel_affects_only_its_request() {
    let mut fixture = PoolFixture::default();
    let analysis = fixture.submit(LOCAL, Limit::Infinite);
    let query = fixture.submit(LOCAL, Limit::Depth(9));
    fixture.update(|pool| pool.cancel(analysis));
    assert_eq!(fixture.get_running_limit(LOCAL), Some(Limit::Depth(9)));
    fixture.update(|pool| pool.cancel(query));
    assert_eq!((fixture.get_running_limit(LOCAL), fixture.events.len()), (None, 0));
}

#[test]
fn stop_finishes_preempted_analysis_with_its_last_lines() {
    let mut fixture = PoolFixture::default();
    let analysis = fixture.submit(LOCAL, Limit::Infinite);
    fixture.emit_from(LOCAL, AnalysisEvent::Lines(create_lines(15, Score::Cp(1))));
    fixture.submit(LOCAL, Limit::Depth(9));
    fixture.update(|pool| pool.stop(analysis));
    assert!(
        matches!(&fixture.events[1], (id, PoolEvent::Finished(result)) if *id == analysis && result.lines[0].depth == 15)
    );
    assert_eq!(fixture.get_running_limit(LOCAL), Some(Limit::Depth(9)));
}

#[test]
fn stockfish_takes_over_with_notice() {
    for (error, expected) in [
        (EngineError::PositionUnknown, "chessdb does not know this position. Stockfish takes over."),
        (EngineError::MalformedResponse, "chessdb failed: its reply made no sense. Stockfish takes over."),
    ] {
        let mut fixture = PoolFixture::with_all_engines();
        fixture.submit("chessdb", Limit::Infinite);
        fixture.emit_from("chessdb", AnalysisEvent::Failed(error));
        fixture.emit_from(LOCAL, AnalysisEvent::Failed(EngineError::Unresponsive));
        let [(_, PoolEvent::Notice(notice)), (_, PoolEvent::Failed(failure))] = &fixture.events[..] else {
            panic!("{:?}", fixture.events)
        };
        assert_eq!([notice.to_string(), failure.to_string()], [expected, "Stockfish failed: it stopped answering."]);
    }
}

#[test]
fn disabled_service_is_never_queried() {
    let mut fixture = PoolFixture::default();
    fixture.update(|pool| pool.configure(&EngineConfig::list_defaults()));
    fixture.submit("chessdb", Limit::Infinite);
    fixture
        .update(|pool| pool.submit("chessdb", Request::from_initial_position(Limit::Depth(1)), FailoverPolicy::Fail));
    assert_eq!(fixture.running_searches.keys().collect::<Vec<_>>(), [LOCAL]);
    assert!(matches!(&fixture.events[..], [(_, PoolEvent::Failed(failure))] if failure.error == EngineError::Disabled));
}

#[test]
fn uncertain_tablebase_result_has_notice() {
    for (score, is_uncertain) in [(Score::Cp(-1_000), true), (Score::WON, false)] {
        let mut fixture = PoolFixture::with_all_engines();
        fixture.submit("lichess-tablebase", Limit::Infinite);
        fixture.emit_from("lichess-tablebase", create_result(0, score));
        assert_eq!(fixture.events[0].1 == PoolEvent::Notice(EngineNotice::UncertainResult), is_uncertain);
    }
}

#[test]
fn random_event_sequences_end_each_request_exactly_once() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut fixture = PoolFixture::with_all_engines();
        let mut request_ids = Vec::new();
        let mut open_ids = BTreeSet::new();
        let check_events = |fixture: &mut PoolFixture, open_ids: &mut BTreeSet<_>| {
            for (id, event) in fixture.events.drain(..) {
                assert!(open_ids.contains(&id), "seed {seed}: event after the end of a request");
                if let PoolEvent::Finished(_) | PoolEvent::Failed(_) = event {
                    open_ids.remove(&id);
                }
            }
        };
        for _ in 0..80 {
            let request_id = random.choice(request_ids.clone());
            // Most of these are stale, which models repeated and late events.
            let search_id = random.choice(fixture.issued_search_ids.iter().rev().take(4).copied());
            match (random.u8(0..9), request_id, search_id) {
                (0, Some(id), _) => {
                    open_ids.remove(&id);
                    fixture.update(|pool| pool.cancel(id));
                }
                (1, Some(id), _) => fixture.update(|pool| pool.stop(id)),
                (2, _, Some(id)) => fixture.emit(id, create_result(random.u32(0..9), Score::Cp(0))),
                (3, _, Some(id)) => fixture.emit(id, AnalysisEvent::Failed(EngineError::Unresponsive)),
                (4 | 5, _, Some(id)) => {
                    fixture.emit(id, AnalysisEvent::Lines(create_lines(random.u32(0..9), Score::Cp(0))))
                }
                (6, ..) => {
                    let mut configs = list_enabled_configs();
                    configs[0].options = vec![("Hash".to_owned(), random.u8(1..3).to_string())];
                    configs[2].on = random.bool();
                    fixture.update(|pool| pool.configure(&configs));
                }
                _ => {
                    let limit = if random.bool() { Limit::Infinite } else { Limit::Depth(5) };
                    let id = fixture.submit(if random.bool() { LOCAL } else { "planner" }, limit);
                    request_ids.push(id);
                    open_ids.insert(id);
                }
            }
            check_events(&mut fixture, &mut open_ids);
            assert_eq!(open_ids.is_empty(), fixture.running_searches.is_empty(), "seed {seed}");
        }
        while let Some((search_id, _)) = fixture.running_searches.values().next() {
            fixture.emit(*search_id, create_result(9, Score::Cp(0)));
        }
        check_events(&mut fixture, &mut open_ids);
        assert!(open_ids.is_empty(), "seed {seed}");
    }
}
