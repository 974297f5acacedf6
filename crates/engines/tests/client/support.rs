use tabiya_chess::{Position, notation};
use tabiya_engines::{
    ClientPolicy, EngineClient, EngineError, EngineSpec, Limit, MatchLimits, ProtocolKind, Request, SearchResult,
    testing::{MockEngine, MockLauncher, run_to_completion},
};

pub const ADDRESS: &str = "mock";
pub const INFO_LINE: &str = "info depth 3 nodes 50 score cp 20 pv e2e4 e7e5";

pub fn create_match_policy() -> ClientPolicy {
    ClientPolicy::Match(MatchLimits::default())
}

/// `moves` are played from the starting position.
pub fn create_request(moves: &str, limit: Limit) -> Request {
    let tokens: Vec<&str> = moves.split_whitespace().collect();
    let (_, moves) = notation::replay(&Position::default(), &tokens).unwrap();
    Request::new(0, &Position::default(), &moves, limit).unwrap()
}

pub fn format_best_move(result: &SearchResult) -> String {
    Position::default().uci(result.get_best_move().unwrap())
}

pub struct ClientFixture {
    pub launcher: MockLauncher,
    pub client: EngineClient,
}

impl ClientFixture {
    pub fn new(engine: MockEngine, protocol: ProtocolKind, policy: ClientPolicy) -> ClientFixture {
        let client = EngineClient::new(EngineSpec { protocol, ..EngineSpec::uci(ADDRESS) }, policy);
        ClientFixture { launcher: MockLauncher::default().with_engine(ADDRESS, engine), client }
    }

    pub fn search(&mut self, moves: &str, limit: Limit) -> Result<SearchResult, EngineError> {
        self.run_request(create_request(moves, limit))
    }

    pub fn run_request(&mut self, request: Request) -> Result<SearchResult, EngineError> {
        run_to_completion(self.client.search(&self.launcher, request))
    }
}
