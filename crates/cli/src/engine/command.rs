//! The value of `--engine`.

use std::path::Path;

use tabiya_engines::{EngineError, LOCAL, ProtocolKind, http, redact_address};

const WASM_STOCKFISH: &str = "node_modules/stockfish/bin/stockfish-19-lite-single.js";

/// A program with its arguments, a URL, or the name of a built-in engine.
#[derive(Clone)]
pub struct EngineCommand {
    /// The address from which a launcher parses this command again.
    pub address: String,
    /// The program and then its arguments. Never empty.
    pub arguments: Vec<String>,
}

impl EngineCommand {
    /// Splits `address` without a shell. `None` selects Stockfish.
    pub fn parse(address: Option<&str>) -> Result<EngineCommand, EngineError> {
        let address = address.unwrap_or(LOCAL);
        let command = address.strip_prefix("uci:").or_else(|| address.strip_prefix("xboard:")).unwrap_or(address);
        let arguments = if address == LOCAL {
            find_stockfish().ok_or(EngineError::StockfishNotFound)?
        } else if Path::new(command).is_file() || http::is_url(command) {
            vec![command.to_owned()]
        } else {
            shlex::split(command)
                .filter(|arguments| !arguments.is_empty())
                .ok_or_else(|| EngineError::InvalidCommand { command: command.to_owned() })?
        };
        Ok(EngineCommand { address: address.to_owned(), arguments })
    }

    /// Returns the command line, without a URL's query.
    pub fn get_display_name(&self) -> String {
        let command_line = self.arguments.join(" ");
        if ProtocolKind::from_address(&command_line).is_some() { redact_address(&command_line) } else { command_line }
    }
}

/// Prefers a native build on `PATH` to the WebAssembly one of a checkout.
fn find_stockfish() -> Option<Vec<String>> {
    let format_path = |path: &Path| path.to_string_lossy().into_owned();
    if let Ok(path) = which::which("stockfish") {
        return Some(vec![format_path(&path)]);
    }
    let executable = std::env::current_exe().ok()?;
    let directories = executable.ancestors().chain(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors());
    let script = directories.map(|directory| directory.join(WASM_STOCKFISH)).find(|script| script.is_file())?;
    Some(vec![format_path(&which::which("node").ok()?), format_path(&script)])
}
