#![allow(dead_code)] // Each test file uses some of these.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn tabiya(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let output =
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya")).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// A file of the public test data, if `TABIYA_CORPUS` says where that is.
pub fn corpus(path: &str) -> Option<PathBuf> {
    let directory = std::env::var_os("TABIYA_CORPUS");
    if directory.is_none() {
        eprintln!("skipped: TABIYA_CORPUS is not set");
    }
    Some(PathBuf::from(directory?).join(path))
}

/// The command that wrote the golden `match.pgn`, without its `--pgn`.
pub const GOLDEN_MATCH: &str = "match ./engine.sh ./engine.sh --games 12 --nodes 100 --openings openings.pgn --option 1:Hash=16 --resign 900 --jobs 1";

pub fn list_rounds(round_count: u32) -> Vec<String> {
    (1..=round_count).map(|round| round.to_string()).collect()
}

/// A temporary working directory for shell commands.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn with_golden_files() -> Sandbox {
        let sandbox = Sandbox::new();
        // A child process copies them: a descriptor that another test's fork inherits makes a script fail with ETXTBSY.
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/golden/0.1.0/cli/.");
        assert!(Command::new("cp").arg("-R").arg(source).arg(sandbox.0.path()).status().unwrap().success());
        sandbox
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_file(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.get_path(name), content).unwrap();
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.get_path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read_bytes(name)).unwrap()
    }

    /// Returns the path and content of every file, in order of path.
    pub fn take_snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(self.0.path()).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap())).collect()
    }

    /// Builds a bash command with `tabiya` on its PATH.
    pub fn build_command(&self, script: &str) -> Command {
        let binary_directory = Path::new(env!("CARGO_BIN_EXE_tabiya")).parent().unwrap();
        let mut command = Command::new("bash");
        command
            .args(["-c", script])
            .current_dir(self.0.path())
            .env("PATH", format!("{}:{}", binary_directory.display(), std::env::var("PATH").unwrap()))
            .env("XDG_CACHE_HOME", self.get_path("cache"));
        command
    }

    pub fn run_script(&self, script: &str) -> Run {
        collect_output(&mut self.build_command(script))
    }

    /// Runs `tabiya` with `arguments`, in shell syntax.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_script(&format!("tabiya {arguments}"))
    }

    /// Simulates a full disk: no file can grow beyond `kibibytes`.
    pub fn run_with_size_limit(&self, kibibytes: u32, arguments: &str) -> Run {
        self.run_script(&format!("ulimit -f {kibibytes}; tabiya {arguments}"))
    }

    /// Standard output is a pipe whose reader has exited.
    pub fn run_with_closed_stdout(&self, arguments: &str) -> Run {
        collect_output(self.build_command(&format!("tabiya {arguments}")).stdout(create_closed_pipe()))
    }

    /// Returns the value of `tag` in each game of a PGN file that must be valid.
    pub fn read_tags(&self, name: &str, tag: &str) -> Vec<String> {
        let run = self.run(&format!("pgn {name} --json"));
        assert_eq!(run.code, 0, "{}", run.err);
        run.json().iter().map(|game| game["tags"][tag].as_str().unwrap_or_default().to_owned()).collect()
    }
}

pub fn create_closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

/// The exit code is -1 if a signal ended the process.
fn collect_output(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let decode = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap_or(-1), out: decode(output.stdout), err: decode(output.stderr) }
}
