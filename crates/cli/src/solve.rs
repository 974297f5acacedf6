//! `tabiya solve` and `tabiya mate`.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
    time::Instant,
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tabiya_chess::{
    Move, NodeId, Position, Tree, epd,
    epd_operation::parse_operations,
    fen, movetext,
    pgn::{Entry, Game},
};
use tabiya_engines::{Limit, Request, built_in::BuiltIn};
use tabiya_messages::text;
use tabiya_search::{
    mate::MateSearch,
    suite::{AnswerKey, SuiteVerdict},
};

use crate::{
    engine::{EngineOptions, SharedEngines, built_in::create_engine},
    games, patterns,
    position::print_for_each_position,
};

#[derive(clap::Args)]
pub struct SolveOptions {
    /// An EPD suite, or - for standard input
    file: PathBuf,
    /// Print what the search kept of its tree too
    #[arg(long)]
    tree: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

// A doc comment here would replace the help of each command that flattens these options.
#[derive(clap::Args)]
pub struct SolverOptions {
    /// One of Tabiya's own engines, in place of an --engine
    #[arg(long = "with", value_name = "NAME", conflicts_with = "command")]
    name: Option<String>,
    /// The most moves to make in one position
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// A file of further plans for the planner
    #[arg(long, value_name = "FILE")]
    plans: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Default)]
pub struct SolverAnswer {
    pub m: Option<Move>,
    nodes: u64,
    plan: Option<String>,
    tree: Option<Tree>,
}

enum SolverEngine {
    BuiltIn(BuiltIn),
    External(SharedEngines),
}

/// Searches positions with a fixed budget of nodes, on any number of threads.
pub struct Solver {
    engine: SolverEngine,
    nodes: u64,
}

impl Solver {
    pub fn new(SolverOptions { name, nodes, plans, engine }: &SolverOptions) -> Result<Solver> {
        engine.configure_threads();
        let name = name.as_deref().unwrap_or("planner");
        let playbook = Arc::new(patterns::load_playbook(plans)?);
        let engine = if engine.command.is_some() || name == "stockfish" {
            SolverEngine::External(SharedEngines::start(engine.command.as_deref())?)
        } else {
            SolverEngine::BuiltIn(create_engine(name, 1)?.with_plans(playbook))
        };
        Ok(Solver { engine, nodes: *nodes })
    }

    /// Replaces the limit of `request` with the solver's own.
    pub fn search_position(&self, mut request: Request) -> Result<SolverAnswer> {
        request.limit = Limit::Nodes(self.nodes);
        request.fresh = true;
        match &self.engine {
            SolverEngine::BuiltIn(engine) => {
                let outcome = engine.search(&request, self.nodes).context("the engine found no move")?;
                let m = outcome.line.first().copied();
                Ok(SolverAnswer { m, nodes: outcome.nodes, plan: outcome.plan, tree: Some(outcome.tree) })
            }
            SolverEngine::External(engines) => {
                let result = engines.with_engine(|engine| engine.search(request))?;
                let nodes = result.lines.first().map_or(0, |line| line.nodes);
                Ok(SolverAnswer { m: result.get_best_move(), nodes, ..SolverAnswer::default() })
            }
        }
    }
}

struct RecordResult {
    position: Position,
    answer: SolverAnswer,
    /// `None` if the record has no answer to judge by.
    verdict: Option<SuiteVerdict>,
}

impl RecordResult {
    fn compute(solver: &Solver, record: &Game, keeps_tree: bool) -> Result<RecordResult> {
        let key = AnswerKey::from_record(record)?;
        let position = record.tree.start().clone();
        let mut answer = solver.search_position(Request::new(1, &position, &[], Limit::Infinite)?)?;
        answer.tree.take_if(|_| !keeps_tree);
        Ok(RecordResult { verdict: key.map(|key| key.judge_move(answer.m)), position, answer })
    }

    fn format_json(&self, id: &str) -> String {
        let SolverAnswer { m, nodes, plan, tree } = &self.answer;
        let mut object = json!({ "id": id, "move": m.map(|m| self.position.uci(m)), "nodes": nodes });
        let optional_fields = [
            ("solved", self.verdict.map(|verdict| Value::from(verdict == SuiteVerdict::Solved))),
            ("unproven", (self.verdict == Some(SuiteVerdict::Unproven)).then_some(true.into())),
            ("plan", plan.as_deref().map(Value::from)),
            ("tree", tree.as_ref().map(|tree| movetext::write(tree).into())),
        ];
        for (name, value) in optional_fields {
            if let Some(value) = value {
                object[name] = value;
            }
        }
        object.to_string()
    }

    fn format_text(&self, id: &str) -> String {
        let SolverAnswer { m, nodes, plan, tree } = &self.answer;
        let san = m.map_or("-".to_owned(), |m| self.position.san(m));
        let verdict = match self.verdict {
            Some(SuiteVerdict::Solved) => "right",
            Some(SuiteVerdict::Missed) => "wrong",
            Some(SuiteVerdict::Unproven) => "unproven",
            None => "",
        };
        let plan = plan.as_deref().unwrap_or_default();
        let tree = tree.as_ref().map(movetext::write).unwrap_or_default();
        format!("{id:<12} {san:<7} {verdict:<5} {nodes:>8} nodes  {plan}\n{tree}").trim_end().to_owned()
    }
}

#[derive(Default)]
struct SuiteTotals {
    judged_count: usize,
    solved_count: usize,
    solved_by_plan_count: usize,
    unproven_count: usize,
    unanswered_count: usize,
}

impl SuiteTotals {
    fn add_result(&mut self, result: &RecordResult) {
        self.judged_count += usize::from(result.verdict.is_some());
        match result.verdict {
            Some(SuiteVerdict::Solved) => {
                self.solved_count += 1;
                self.solved_by_plan_count += usize::from(result.answer.plan.is_some());
            }
            Some(SuiteVerdict::Missed) => {}
            Some(SuiteVerdict::Unproven) => self.unproven_count += 1,
            None => self.unanswered_count += 1,
        }
    }

    fn print_summary(&self, seconds: f64) {
        let SuiteTotals { judged_count, solved_count, solved_by_plan_count, unproven_count, unanswered_count } = *self;
        print_diagnostic!(
            "{solved_count} of {judged_count} solved in {seconds:.2} s, {solved_by_plan_count} of them by a confirmed plan"
        );
        if unproven_count > 0 {
            print_diagnostic!("{unproven_count} counted as unsolved: the mate is too deep to prove or refute");
        }
        if unanswered_count > 0 {
            print_diagnostic!("{unanswered_count} left out of the count: no bm, am or dm");
        }
    }
}

fn find_record_id(record: &Game) -> Option<String> {
    let operations = parse_operations(record.tags.get(epd::TAG)?);
    Some(operations.iter().find(|operation| operation.opcode == "id")?.get_unquoted_operands().to_owned())
}

pub fn solve_suite(options: &SolveOptions, json: bool) -> Result<bool> {
    let solver = Solver::new(&options.solver)?;
    let solve_record = |Entry { game, error }: &Entry| {
        error.is_none().then(|| (find_record_id(game), RecordResult::compute(&solver, game, options.tree)))
    };
    let start_time = Instant::now();
    let mut totals = SuiteTotals::default();
    let mut has_failure = false;
    let is_input_valid = games::process_games(&options.file, solve_record, |number, result| {
        let Some((id, result)) = result else { return Ok(()) };
        let id = id.unwrap_or_else(|| number.to_string());
        match result {
            Ok(result) => {
                totals.add_result(&result);
                writeln!(io::stdout(), "{}", if json { result.format_json(&id) } else { result.format_text(&id) })?;
            }
            Err(error) => {
                has_failure = true;
                print_diagnostic!("{}: {id}: {error:#}", options.file.display());
            }
        }
        Ok(())
    })?;
    totals.print_summary(start_time.elapsed().as_secs_f64());
    Ok(is_input_valid && !has_failure)
}

#[derive(clap::Args)]
pub struct MateOptions {
    /// A position, or - for one a line on standard input
    fen: String,
    /// The most moves that the mate may take
    #[arg(value_parser = clap::value_parser!(u32).range(1..=30))]
    moves: u32,
    /// Stop at the first key
    #[arg(long)]
    first: bool,
    /// Give up on a position after this many moves
    #[arg(long, default_value_t = 200_000_000)]
    nodes: u64,
}

/// Returns the key at the node `key_id` of `proof`, with each defence and its answer.
fn encode_key(proof: &Tree, key_id: NodeId) -> Value {
    let format_move = |id: NodeId| proof[id].played.map(|m| proof.start().uci(m));
    let encode_defence =
        |id: &NodeId| json!({ "move": format_move(*id), "answer": proof[*id].next().and_then(format_move) });
    json!({ "move": format_move(key_id), "defences": proof[key_id].children().iter().map(encode_defence).collect::<Vec<_>>() })
}

pub fn prove_mate(options: &MateOptions, json: bool) -> Result<bool> {
    print_for_each_position(&options.fen, |text| {
        let position = fen::read(text)?;
        let mut search = MateSearch::new(options.nodes);
        let proof = if options.first {
            Tree::of_line(&position, search.first_key(&position, options.moves)?.as_slice())
        } else {
            search.proof(&position, options.moves)?
        };
        let key_ids = proof[Tree::ROOT].children();
        Ok(if json {
            let keys: Vec<Value> = key_ids.iter().map(|id| encode_key(&proof, *id)).collect();
            json!({ "fen": position.fen(), "keys": keys, "nodes": search.nodes() }).to_string()
        } else if key_ids.is_empty() {
            format!("There is no mate in {}.", text!("count-moves", count = options.moves))
        } else {
            movetext::write(&proof)
        })
    })
}
