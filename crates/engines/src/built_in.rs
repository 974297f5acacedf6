//! Tabiya's own searches and opponents, and a UCI front end for them.

use std::{mem, sync::Arc};

use tabiya_chess::{Position, prelude::*};
use tabiya_patterns::plans::Playbook;
use tabiya_search::{
    Outcome, Planner, Problem, Search,
    human::{HumanOpponent, Model, RATINGS},
    moves_to_win,
};

use crate::{
    analysis::{Line, SearchResult},
    options::{EngineIdentity, EngineOption, OptionKind},
    request::{Limit, Request},
    score::Score,
    uci_server::{ServerCommand, UciServer},
};

/// The name of the human-like opponents. `human-1200` has a fixed rating, and `human` takes it from `UCI_Elo`.
pub const HUMAN: &str = "human";
const DEFAULT_RATING: u32 = 1200;
/// A search cannot be interrupted, so a timed one starts with this budget and is repeated with twice the nodes.
const FIRST_ITERATION_NODES: u64 = 256;
/// No iteration starts that is expected to take longer, since `stop` would go unanswered.
const MAX_ITERATION_MS: u64 = 1_500;

enum SearchAlgorithm {
    Named(String),
    Planner(Arc<Playbook>),
    Human { model: Arc<Model>, default_rating: u32 },
}

pub struct BuiltIn {
    algorithm: SearchAlgorithm,
    identity: EngineIdentity,
    seed: u64,
}

/// Returns every name that [`BuiltIn::new`] accepts, except plain [`HUMAN`].
pub fn list_names() -> impl Iterator<Item = String> {
    tabiya_search::NAMES.into_iter().map(str::to_owned).chain(RATINGS.map(|rating| format!("{HUMAN}-{rating}")))
}

pub fn is_built_in_name(name: &str) -> bool {
    name == HUMAN || list_names().any(|known| known == name)
}

impl BuiltIn {
    /// `load_model` is called only for a human-like opponent. The same `seed` gives the same moves.
    pub fn new(name: &str, seed: u64, load_model: impl FnOnce() -> Option<Arc<Model>>) -> Option<BuiltIn> {
        if !is_built_in_name(name) {
            return None;
        }
        let create_option = |name: &str, default: String, kind| EngineOption { name: name.to_owned(), default, kind };
        let mut options = vec![create_option("UCI_Chess960", "false".to_owned(), OptionKind::Check)];
        let algorithm = match name.strip_prefix(HUMAN) {
            Some(suffix) => {
                let default_rating = suffix.trim_start_matches('-').parse().unwrap_or(DEFAULT_RATING);
                let range = OptionKind::Spin { min: RATINGS[0].into(), max: RATINGS[RATINGS.len() - 1].into() };
                options.push(create_option("UCI_Elo", default_rating.to_string(), range));
                SearchAlgorithm::Human { model: load_model()?, default_rating }
            }
            None => SearchAlgorithm::Named(name.to_owned()),
        };
        Some(BuiltIn {
            algorithm,
            identity: EngineIdentity { name: format!("Tabiya {name}"), options, build: None },
            seed,
        })
    }

    /// Replaces the planner's shipped plans. Other engines are unaffected.
    pub fn with_plans(mut self, playbook: Arc<Playbook>) -> BuiltIn {
        if matches!(&self.algorithm, SearchAlgorithm::Named(name) if name == "planner") {
            self.algorithm = SearchAlgorithm::Planner(playbook);
        }
        self
    }

    /// Runs one search with a budget of `nodes`.
    pub fn search(&self, request: &Request, nodes: u64) -> Option<Outcome> {
        let play_move = |position: &mut Position, m: &_| Some(mem::replace(position, position.after(*m)));
        let history: Vec<Position> = request.moves().iter().scan(request.start().clone(), play_move).collect();
        let mut problem = Problem { history: &history, only: &request.only, ..Problem::new(request.position(), nodes) };
        if let Limit::Depth(plies) = request.limit {
            problem.plies = plies.max(1) as usize;
        }
        Some(match &self.algorithm {
            SearchAlgorithm::Named(name) => tabiya_search::by_name(name)?.run(&problem),
            SearchAlgorithm::Planner(book) => Planner { book }.run(&problem),
            SearchAlgorithm::Human { model, default_rating } => {
                let elo_option = request.options.iter().find(|(name, _)| name == "UCI_Elo");
                let rating = elo_option.and_then(|(_, value)| value.parse().ok()).unwrap_or(*default_rating);
                let last = [0, 1].map(|offset| request.moves().iter().rev().nth(offset).copied());
                let seed = (self.seed ^ request.id << 20 ^ history.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                if !matches!(request.limit, Limit::Nodes(_)) {
                    problem.nodes = u64::MAX;
                }
                HumanOpponent { model, rating, last, seed }.run(&problem)
            }
        })
    }
}

/// A search that is repeated with a doubling node budget.
struct IterativeSearch {
    request: Request,
    started_at_ms: u64,
    iteration_started_at_ms: u64,
    node_budget: u64,
    lines: Vec<Line>,
    is_complete: bool,
}

impl IterativeSearch {
    fn has_time_for_iteration(&self, now_ms: u64) -> bool {
        let time_budget_ms = match self.request.limit {
            Limit::Millis(time_ms) => time_ms,
            Limit::Clock { white, black, increment } => {
                let remaining_ms = self.request.position().turn().fold_wb(white, black);
                (remaining_ms / 30 + increment / 2).min(remaining_ms / 2)
            }
            _ => u64::MAX,
        };
        let expected_ms = 2 * now_ms.saturating_sub(self.iteration_started_at_ms);
        self.node_budget == 0
            || (expected_ms <= MAX_ITERATION_MS
                && now_ms.saturating_sub(self.started_at_ms) + expected_ms <= time_budget_ms)
    }

    fn run_iteration(&mut self, engine: &BuiltIn, now_ms: u64) {
        self.iteration_started_at_ms = now_ms;
        self.node_budget = match self.request.limit {
            Limit::Nodes(nodes) => nodes,
            _ => FIRST_ITERATION_NODES.max(2 * self.node_budget),
        };
        let outcome = engine.search(&self.request, self.node_budget).filter(|outcome| !outcome.line.is_empty());
        self.is_complete =
            matches!(self.request.limit, Limit::Nodes(_)) || outcome.as_ref().is_none_or(|outcome| outcome.exhausted);
        self.lines.clear();
        if let Some(outcome) = outcome {
            let score = moves_to_win(outcome.value).map_or(Score::Cp(outcome.value), Score::Mate);
            let score = score.for_side(self.request.position().turn());
            self.lines.push(Line {
                score,
                depth: outcome.line.len() as u32,
                nodes: outcome.nodes,
                moves: outcome.line,
            });
        }
    }

    fn into_result(self) -> SearchResult {
        let best_move = (self.lines.first().map(|line| line.moves[0]))
            .or(self.request.only.first().copied())
            .or_else(|| self.request.position().legal_moves().first().copied());
        SearchResult::new(best_move, self.lines)
    }
}

/// A built-in engine that speaks UCI.
pub struct BuiltInServer {
    engine: BuiltIn,
    server: UciServer,
    search: Option<IterativeSearch>,
}

impl BuiltInServer {
    pub fn new(engine: BuiltIn) -> BuiltInServer {
        BuiltInServer { server: UciServer::new(engine.identity.clone()), engine, search: None }
    }

    /// Processes a client's line, or with `None` runs the next iteration. Returns the lines to print.
    pub fn handle_line(&mut self, line: Option<&str>, now_ms: u64) -> Vec<String> {
        match line.map(|line| self.server.parse_command(line)) {
            None => self.continue_search(now_ms),
            Some(ServerCommand::Reply(lines)) => lines,
            Some(ServerCommand::CheckReady(_)) => vec!["readyok".to_owned()],
            Some(ServerCommand::Search(request)) => {
                self.search = Some(IterativeSearch {
                    request: *request,
                    started_at_ms: now_ms,
                    iteration_started_at_ms: now_ms,
                    node_budget: 0,
                    lines: Vec::new(),
                    is_complete: false,
                });
                self.continue_search(now_ms)
            }
            Some(ServerCommand::Stop) => self.finish_search(),
            Some(ServerCommand::Quit) => {
                self.search = None;
                Vec::new()
            }
        }
    }

    /// While this is `true`, the host must call [`BuiltInServer::handle_line`] without pause.
    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.is_complete)
    }

    fn continue_search(&mut self, now_ms: u64) -> Vec<String> {
        let Some(search) = &mut self.search else { return Vec::new() };
        if !search.is_complete && search.has_time_for_iteration(now_ms) {
            search.run_iteration(&self.engine, now_ms);
        } else {
            search.is_complete = true;
        }
        // An infinite search withholds its move until `stop`.
        if search.is_complete && search.request.limit != Limit::Infinite {
            self.finish_search()
        } else {
            self.server.format_lines(search.lines.clone())
        }
    }

    fn finish_search(&mut self) -> Vec<String> {
        self.search.take().map(|search| self.server.format_result(search.into_result())).unwrap_or_default()
    }
}
