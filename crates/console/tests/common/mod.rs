#![allow(dead_code)] // Each test file uses a subset.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    io::{self, Read},
};

use tabiya_console::{Console, ConsoleError, Host, HostError};
use tabiya_engines::{
    EngineError, EngineLauncher, LocalFuture, Transport,
    testing::{MockLauncher, run_to_completion},
};

/// A host with files in memory and scripted engines. It refuses to write under `readonly/`.
#[derive(Default)]
pub struct MemoryHost {
    pub launcher: MockLauncher,
    pub files: RefCell<BTreeMap<String, Vec<u8>>>,
    pub input_lines: RefCell<VecDeque<String>>,
    pub output: RefCell<Vec<String>>,
    pub warnings: RefCell<Vec<String>>,
    pub is_output_broken: Cell<bool>,
}

impl MemoryHost {
    pub fn add_file(&self, name: &str, content: impl Into<Vec<u8>>) {
        self.files.borrow_mut().insert(name.to_owned(), content.into());
    }

    /// Returns the printed lines.
    pub fn run_with_arguments(&self, scenario: &str, arguments: &[(&str, &str)]) -> Result<Vec<String>, ConsoleError> {
        let arguments = arguments.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
        run_to_completion(Console::new(self).run_scenario("test", scenario, arguments))?;
        Ok(self.output.take())
    }

    pub fn run_scenario(&self, scenario: &str) -> Result<Vec<String>, ConsoleError> {
        self.run_with_arguments(scenario, &[])
    }
}

impl EngineLauncher for MemoryHost {
    fn get_time_ms(&self) -> u64 {
        self.launcher.get_time_ms()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        self.launcher.launch(address)
    }
}

impl Host for MemoryHost {
    fn print_line(&self, text: &str) -> Result<(), HostError> {
        if self.is_output_broken.get() {
            return Err(HostError::Output(io::ErrorKind::StorageFull.into()));
        }
        self.output.borrow_mut().push(text.to_owned());
        Ok(())
    }

    fn print_warning(&self, text: &str) -> Result<(), HostError> {
        self.warnings.borrow_mut().push(text.to_owned());
        Ok(())
    }

    fn read_line(&self, _: &str) -> LocalFuture<'_, Result<Option<String>, HostError>> {
        Box::pin(async { Ok(self.input_lines.borrow_mut().pop_front()) })
    }

    fn open_file(&self, name: &str) -> LocalFuture<'_, Result<Box<dyn Read>, HostError>> {
        let content = self.files.borrow().get(name).cloned().ok_or(HostError::FileNotFound { name: name.to_owned() });
        Box::pin(async { Ok(Box::new(io::Cursor::new(content?)) as Box<dyn Read>) })
    }

    fn check_output_file(&self, name: &str) -> Result<(), HostError> {
        if name.starts_with("readonly/") { Err(HostError::SavingUnsupported) } else { Ok(()) }
    }

    fn save_file(&self, name: &str, text: &str) -> Result<String, HostError> {
        self.add_file(name, text);
        Ok(name.to_owned())
    }
}

pub fn run_scenario(scenario: &str) -> Result<Vec<String>, ConsoleError> {
    MemoryHost::default().run_scenario(scenario)
}

pub fn format_failure(scenario: &str) -> String {
    run_scenario(scenario).expect_err(scenario).to_string()
}
