//! `tabiya console`.

use std::{
    cell::RefCell,
    fs,
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pollster::block_on;
use rustyline::{
    CompletionType, Config, Editor, Helper, Highlighter, Hinter, Validator, completion::Completer,
    error::ReadlineError, history::DefaultHistory,
};
use serde_json::json;
use tabiya_console::{Console, Host, HostError, MAX_FILE_SIZE, SCENARIOS, format_reference, get_shipped_path};
use tabiya_engines::{EngineError, EngineLauncher, LocalFuture, Transport};
use tabiya_messages::{List, text};

use crate::{
    engine::SystemLauncher,
    input,
    output::{
        replace::{Replacement, replace_file},
        target::check_output_path,
    },
};

#[derive(clap::Args)]
pub struct ConsoleOptions {
    /// A scenario to run: a file, or the name of a shipped one. With none, commands come from standard input
    scenario: Option<String>,
    /// Values for the scenario's names
    #[arg(value_name = "NAME=VALUE")]
    parameters: Vec<String>,
    /// Print the reference of commands and modules, as Markdown
    #[arg(long, exclusive = true)]
    reference: bool,
}

struct TerminalHost {
    launcher: SystemLauncher,
    is_json: bool,
    /// A closed pipe is reported only after the current command or scenario, so that its files are still saved.
    broken_pipe: RefCell<Option<io::Error>>,
}

impl TerminalHost {
    fn check_output(&self) -> io::Result<()> {
        self.broken_pipe.take().map_or(Ok(()), Err)
    }
}

impl EngineLauncher for TerminalHost {
    fn get_time_ms(&self) -> u64 {
        self.launcher.get_time_ms()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        self.launcher.launch(address)
    }

    fn compute_checksum(&self, address: &str, options: &[(String, String)]) -> Option<u32> {
        self.launcher.compute_checksum(address, options)
    }
}

fn create_file_error(error: anyhow::Error) -> HostError {
    HostError::FileSystem(error.into())
}

/// Returns the first of `name`, `name-2`, `name-3`, … that is not a regular file, or for which `is_reusable` holds.
fn find_output_path(name: &str, is_reusable: impl Fn(&Path) -> bool) -> PathBuf {
    let requested = Path::new(name);
    let mut path = requested.to_owned();
    let mut number = 1;
    while path.is_file() && !is_reusable(&path) {
        number += 1;
        path = PathBuf::from(format!("{}-{number}", requested.with_extension("").display()))
            .with_added_extension(requested.extension().unwrap_or_default());
    }
    path
}

fn check_writable(path: &Path) -> Result<()> {
    check_output_path(path, [])?;
    // Opening a device or a pipe has side effects. A directory fails to open, and a new file is discarded.
    if path.is_dir() || !path.exists() {
        Replacement::create(path)?;
    }
    Ok(())
}

impl Host for TerminalHost {
    fn print_line(&self, text: &str) -> Result<(), HostError> {
        let line = if self.is_json { json!({ "result": text }).to_string() } else { text.to_owned() };
        match writeln!(io::stdout(), "{line}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.broken_pipe.replace(Some(error));
                Ok(())
            }
            result => result.map_err(HostError::Output),
        }
    }

    fn print_warning(&self, text: &str) -> Result<(), HostError> {
        print_diagnostic!("{text}");
        Ok(())
    }

    fn can_start_processes(&self) -> bool {
        true
    }

    fn read_line(&self, prompt: &str) -> LocalFuture<'_, Result<Option<String>, HostError>> {
        _ = write!(io::stderr(), "{prompt}: ");
        Box::pin(async { input::read_stdin_line().map_err(HostError::Input) })
    }

    fn open_file(&self, name: &str) -> LocalFuture<'_, Result<Box<dyn Read>, HostError>> {
        let path = Path::new(name);
        let source: Result<Box<dyn Read>> = match input::WWW.get_file(name) {
            Some(shipped) if !path.is_file() => Ok(Box::new(shipped.contents())),
            _ => input::open_file(path).map(|source| source as _),
        };
        Box::pin(async { source.map_err(create_file_error) })
    }

    fn check_output_file(&self, name: &str) -> Result<(), HostError> {
        check_writable(&find_output_path(name, |_| false)).map_err(create_file_error)
    }

    fn save_file(&self, name: &str, text: &str) -> Result<String, HostError> {
        let path = find_output_path(name, |path| fs::read(path).is_ok_and(|content| content == text.as_bytes()));
        replace_file(&path, text.as_bytes()).map_err(create_file_error)?;
        Ok(path.display().to_string())
    }
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct ConsoleCompleter<'a>(Console<'a>);

impl Completer for ConsoleCompleter<'_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut choices) = self.0.complete_line(&line[..cursor]);
        if let [choice] = &mut choices[..] {
            choice.push(' ');
        }
        Ok((start, choices))
    }
}

fn create_history_path() -> Option<PathBuf> {
    let directory = dirs::cache_dir()?.join("tabiya");
    fs::create_dir_all(&directory).ok()?;
    Some(directory.join("history"))
}

fn run_interactive(host: &TerminalHost) -> Result<()> {
    let config =
        Config::builder().completion_type(CompletionType::List).auto_add_history(true).max_history_size(1000)?.build();
    let mut editor = Editor::<ConsoleCompleter<'_>, DefaultHistory>::with_config(config)?;
    let history_path = create_history_path();
    if let Some(path) = &history_path {
        // The file is absent on the first run.
        _ = editor.load_history(path);
    }
    editor.set_helper(Some(ConsoleCompleter(Console::new(host))));
    print_diagnostic!("Type help, or modules. Tab completes.");
    while let Some(ConsoleCompleter(console)) = editor.helper()
        && !console.has_quit()
    {
        let line = match editor.readline(if console.is_in_block() { "   ...> " } else { "tabiya> " }) {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            line => line?,
        };
        if let Some(path) = &history_path {
            _ = editor.append_history(path);
        }
        if let Some(ConsoleCompleter(console)) = editor.helper_mut()
            && let Err(error) = block_on(console.run_line(&line, None))
        {
            print_diagnostic!("{error}");
        }
        host.check_output()?;
    }
    Ok(())
}

/// As at a terminal, the commands after a failed one still run. Returns false if any failed.
fn run_standard_input(host: &TerminalHost) -> Result<bool> {
    let mut console = Console::new(host);
    let mut is_success = true;
    let mut line_number = 0;
    while !console.has_quit()
        && let Some(line) = input::read_stdin_line().context("cannot read standard input")?
    {
        line_number += 1;
        if let Err(error) = block_on(console.run_line(&line, Some(line_number))) {
            ensure!(!error.is_output_failure(), error);
            print_diagnostic!("tabiya: {error}");
            is_success = false;
        }
        host.check_output()?;
    }
    ensure!(!console.is_in_block(), "the input stops inside a loop that has no end");
    Ok(is_success)
}

fn run_scenario(host: &TerminalHost, name: &str, parameters: &[String]) -> Result<()> {
    let parse_parameter = |text: &String| {
        let (name, value) = text.split_once('=').with_context(|| format!("\"{text}\" is not NAME=VALUE"))?;
        Ok((name.to_owned(), value.to_owned()))
    };
    let arguments = parameters.iter().map(parse_parameter).collect::<Result<_>>()?;
    let shipped_path = get_shipped_path(name).filter(|_| !Path::new(name).is_file());
    ensure!(
        shipped_path.is_some() || name == "-" || Path::new(name).exists(),
        "there is no file {name}, and the shipped scenarios are {}",
        text!("verbatim", text = List::and(SCENARIOS.map(|(name, _)| name)))
    );
    let source = block_on(host.open_file(shipped_path.as_deref().unwrap_or(name)))?;
    let text = tabiya_input::read_text(source, MAX_FILE_SIZE).with_context(|| format!("cannot read {name}"))?;
    block_on(Console::new(host).run_scenario(name, &text, arguments))?;
    Ok(host.check_output()?)
}

pub fn run_console(options: &ConsoleOptions, is_json: bool) -> Result<bool> {
    let host = TerminalHost { launcher: SystemLauncher::new(), is_json, broken_pipe: RefCell::default() };
    if options.reference {
        write!(io::stdout(), "{}", format_reference())?;
    } else if let Some(name) = &options.scenario {
        run_scenario(&host, name, &options.parameters)?;
    } else if io::stdin().is_terminal() {
        run_interactive(&host)?;
    } else {
        return run_standard_input(&host);
    }
    Ok(true)
}
