use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_engines::{
    ClientPolicy, Limit, ProtocolKind,
    testing::{MockEngine, MockStep},
};

use crate::support::{ClientFixture, create_match_policy, format_best_move};

const TOKENS: &str = "info|score|cp|mate|pv|multipv|depth|e2e4|e7e5|bestmove|option|name|type|spin|min|max|var|feature|\
                      done=1|move|resign|Error|pong|a=\"|-?[0-9]{1,20}|-2147483648|\\PC{0,3}";
const LINES: &str = "uciok|readyok|bestmove e2e4|bestmove 0000|move e2e4|pong [12]|0-1|feature done=[01]|\
                     info depth [1-9] score cp 5 pv d2d4|[1-9] 5 1 10 d2d4";

fn generate_steps() -> impl Strategy<Value = Vec<MockStep>> {
    let step = prop_oneof![
        4 => prop::collection::vec(TOKENS, 0..8).prop_map(|tokens| MockStep::Print(tokens.join(" "))),
        6 => LINES.prop_map(MockStep::Print),
        2 => (0..20_000_u64).prop_map(|duration_ms| MockStep::Sleep { duration_ms }),
        1 => Just(MockStep::crash()),
    ];
    prop::collection::vec(step, 0..8)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Default::default() })]

    /// `d2d4` occurs only in principal variations.
    #[test]
    fn search_terminates_and_match_plays_only_sent_moves(
        startup_steps in generate_steps(),
        search_steps in generate_steps(),
        stop_steps in generate_steps(),
        trigger in "never|isready|ping|uci|protover",
        is_match: bool,
        is_uci: bool,
    ) {
        let (engine, protocol) =
            if is_uci { (MockEngine::uci("Mock"), ProtocolKind::Uci) } else { (MockEngine::xboard("ping=1"), ProtocolKind::XBoard) };
        let engine = engine.script(&trigger, startup_steps).script("go", search_steps).script("stop", stop_steps);
        let mut fixture = ClientFixture::new(engine, protocol, if is_match { create_match_policy() } else { ClientPolicy::Analysis });
        for limit in [Limit::Depth(9), Limit::Millis(100), Limit::Nodes(50)] {
            if let Ok(result) = fixture.search("", limit) && is_match && result.get_best_move().is_some() {
                prop_assert_eq!(format_best_move(&result), "e2e4");
                prop_assert!(limit != Limit::Millis(100) || result.elapsed_ms <= 1_450);
            }
        }
        prop_assert!(!is_match || fixture.launcher.get_launch_count() <= 3);
    }
}
