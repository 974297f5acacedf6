mod common;

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use common::{Run, Sandbox, tabiya};
use serde_json::json;

const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const BLACK_MATES_FEN: &str = "r5k1/8/8/8/8/8/5PPP/6K1 b";

fn analyse_position(engine: &str, fen: &str) -> Run {
    tabiya(&["analyse", fen, "--time", "200", "--json", "--engine", engine], "")
}

fn analyse_with_faulty_engine(fault: &str) -> Run {
    analyse_position(&format!("bash ../../tests/fixtures/unruly-engine.sh {fault}"), START_FEN)
}

#[test]
fn real_engines_find_mate_in_either_protocol() {
    for engine in [
        "stockfish",
        "fairymax",
        "xboard:fairymax",
        "node ../../node_modules/stockfish/bin/stockfish-19-lite-single.js",
    ] {
        let run = analyse_position(engine, BLACK_MATES_FEN);
        assert_eq!(run.code, 0, "{engine}: {}", run.err);
        assert_eq!(
            (&run.json()[0]["best"], &run.json()[0]["lines"][0]["score"]),
            (&json!("a8a1"), &json!({ "mate": -1 })),
            "{engine}"
        );
    }
}

#[test]
fn chess960_castling_requires_engine_support() {
    let fen = "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1";
    assert_eq!(analyse_position("stockfish", fen).json()[0]["best"], "b1a1");
    assert!(analyse_position("fairymax", fen).err.contains("does not play Chess960"));
}

#[test]
fn faulty_engine_is_reported_with_its_cause() {
    for (fault, message) in [("dies", "it exited"), ("hangs", "stopped answering"), ("cheats", "not a legal move")] {
        let run = analyse_with_faulty_engine(fault);
        assert!(run.code == 1 && run.err.contains(message), "{fault}: {}", run.err);
    }
    assert_eq!(
        analyse_with_faulty_engine("babbles").json()[0]["lines"],
        json!([{ "score": { "cp": 7 }, "depth": 1, "moves": ["e2e4"] }])
    );
    assert!(analyse_position("no-such-engine", START_FEN).err.contains("cannot be started"));
}

#[test]
fn lesson_check_reports_unsound_solutions_and_missing_answers() {
    let fen = "4k3/pp6/8/3q4/8/2N1N3/PP6/4K3 w";
    for (task, problem) in [
        ("line = 'Ncxd5'", "Nexd5 would do as well as Ncxd5"),
        ("line = 'Ncxd5 (Nexd5?)'", "Nexd5 is marked as wrong"),
        ("line = 'a3'", "a3 is unsound"),
        ("line = 'Ncxd5 (Nexd5!?)'", "0 problems"),
        ("line = 'a3'\nrules = true", "0 problems"),
        ("intro = 'Nexd5'\nplay = 'hold'", "no way to hold"),
    ] {
        let lesson = format!(
            "+++\nformat = 1\nid = 'a'\ntitle = 'A'\n+++\n## A {{#a}}\nA.\n```exercise\nfen = '{fen}'\n{task}\n```"
        );
        let run = tabiya(&["lessons", "check", "-"], lesson);
        assert!(run.err.contains(problem), "{task}: {}", run.err);
    }
}

#[test]
fn xboard_engine_gets_new_and_result_per_game_and_quit() {
    let sandbox = Sandbox::new();
    sandbox.write_file("logged.sh", "tee -a commands.log | fairymax\n");
    let run = sandbox.run("match 'xboard:bash logged.sh' alpha-beta --games 2 --depth 2 --jobs 1 --resign 500");
    assert_eq!(run.code, 0, "{}", run.err);
    let log = sandbox.read_text("commands.log");
    let count_commands = |name| log.lines().filter(|line| line.split(' ').next() == Some(name)).count();
    assert!(count_commands("go") > 10, "{log}");
    // The test search at registration is one more game.
    assert_eq!((count_commands("new"), count_commands("result")), (3, 2), "{log}");
    assert_eq!(count_commands("quit"), count_commands("xboard"), "{log}");
}

#[test]
fn xboard_resignation_is_not_reported_as_move() {
    let sandbox = Sandbox::new();
    let script = r#"while read -r command _; do case $command in
        protover) echo 'feature done=1' ;;
        go) printf '1 -900 0 5 e2e4\nresign\n' ;;
    esac; done"#;
    sandbox.write_file("resigning.sh", script);
    let run = sandbox.run(&format!("analyse '{START_FEN}' --json --engine 'xboard:bash resigning.sh'"));
    assert_eq!((&run.json()[0]["best"], &run.json()[0]["lines"][0]["moves"]), (&json!(null), &json!(["e2e4"])));
}

/// A `tabiya serve` on a free loopback port, which ends when this is dropped.
struct EngineServer {
    process: Child,
    engine_urls: Vec<String>,
}

impl EngineServer {
    fn start(sandbox: &Sandbox, engines: &[&str]) -> EngineServer {
        sandbox.write_file("index.html", "");
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.args(["serve", "--port", "0", "--site"]).arg(sandbox.get_path("."));
        command.args(engines.iter().flat_map(|engine| ["--engine", engine]));
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stderr.take().unwrap()).lines().take(engines.len());
        let engine_urls = lines.map(|line| line.unwrap().split_once(" answers at ").unwrap().1.to_owned()).collect();
        EngineServer { process, engine_urls }
    }
}

impl Drop for EngineServer {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn served_engines_answer_and_report_faults_over_http() {
    let sandbox = Sandbox::new();
    let server =
        EngineServer::start(&sandbox, &["stockfish", "fairymax", "bash ../../tests/fixtures/unruly-engine.sh dies"]);
    for url in &server.engine_urls[..2] {
        let run = analyse_position(url, BLACK_MATES_FEN);
        assert_eq!((run.code, &run.json()[0]["best"]), (0, &json!("a8a1")), "{}", run.err);
    }
    let run = analyse_position(&server.engine_urls[2], START_FEN);
    assert!(run.code == 1 && run.err.contains("failed: it exited") && !run.err.contains("token"), "{}", run.err);
}

#[test]
fn served_engine_that_cannot_start_is_setup_failure() {
    let sandbox = Sandbox::new();
    sandbox.write_file("engine.sh", "exec stockfish\n");
    let server = EngineServer::start(&sandbox, &[&format!("bash {}", sandbox.get_path("engine.sh").display())]);
    sandbox.write_file("engine.sh", "echo 'no network file' >&2; exit 3\n");
    let url = format!("{}&session=a&send=uci", server.engine_urls[0]);
    let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
    agent.get(&url).call().unwrap();
    let mut response = agent.get(url.replace("send=uci", "send=isready")).call().unwrap();
    while response.status() == 200 {
        response = agent.get(url.replace("&send=uci", "")).call().unwrap();
    }
    assert_eq!(response.status(), 503);
    assert!(response.body_mut().read_to_string().unwrap().contains("no network file"));
}
