//! Connects the console, which runs in a worker, to the page's transcript, files and engines.

use std::collections::BTreeMap;

use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::{Position, fen};
use tabiya_console::{
    ConsoleError, MAX_FILE_SIZE,
    terminal::{Transcript, TranscriptEntry, apply_completions, is_site_path},
};
use tabiya_engines::TransportEvent;
use tabiya_protocol::{ConsoleInput, ConsoleOutput, ConsoleState, WorkerError};

use crate::{
    platform::{address, files},
    route::Route,
    services::{
        engine_runtime::{EngineConnection, EngineRegistry},
        workers::ConsoleWorker,
    },
};

#[derive(Clone, PartialEq)]
pub enum PromptState {
    Ready,
    /// A typed loop awaits its next line.
    InBlock,
    Busy,
    /// A call awaits a line from the user, with this prompt.
    AwaitingAnswer(String),
}

#[derive(Clone, Copy)]
pub struct ConsoleController {
    pub transcript: RwSignal<Transcript>,
    pub prompt_state: RwSignal<PromptState>,
    pub input_line: RwSignal<String>,
    registry: EngineRegistry,
    worker: StoredValue<Option<ConsoleWorker>, LocalStorage>,
    /// Counts restarts, so that a file fetched for a stopped worker is not sent to the next.
    generation: StoredValue<u32>,
    connections: StoredValue<BTreeMap<u32, EngineConnection>, LocalStorage>,
    /// The files that were added or saved, undecoded.
    files: StoredValue<BTreeMap<String, gloo_file::Blob>, LocalStorage>,
}

impl ConsoleController {
    pub fn new() -> ConsoleController {
        let controller = ConsoleController {
            transcript: RwSignal::default(),
            prompt_state: RwSignal::new(PromptState::Ready),
            input_line: RwSignal::default(),
            registry: EngineRegistry::load(),
            worker: StoredValue::new_local(None),
            generation: StoredValue::new(0),
            connections: StoredValue::new_local(BTreeMap::new()),
            files: StoredValue::new_local(BTreeMap::new()),
        };
        controller.restart_worker("Call any module's functions here.\nTry: perft 3");
        controller
    }

    /// Terminates the worker and its engines, starts another, and prints `notice`.
    pub fn restart_worker(self, notice: &str) {
        self.connections.write_value().clear();
        *self.generation.write_value() += 1;
        self.worker.set_value(Some(ConsoleWorker::start(move |output| self.handle_output(output))));
        self.prompt_state.set(PromptState::Ready);
        self.add_entry(TranscriptEntry::Output(notice.to_owned()));
    }

    pub fn submit_line(self, text: String) {
        let is_answer = matches!(self.prompt_state.get_untracked(), PromptState::AwaitingAnswer(_));
        self.add_entry(TranscriptEntry::Input(text.clone()));
        self.prompt_state.set(PromptState::Busy);
        self.send_input(if is_answer { ConsoleInput::Answer { text } } else { ConsoleInput::Line { text } });
    }

    pub fn run_scenario(self, text: String) {
        self.add_entry(TranscriptEntry::Input("Run the scenario".to_owned()));
        self.prompt_state.set(PromptState::Busy);
        self.send_input(ConsoleInput::Scenario { name: "the scenario".to_owned(), text });
    }

    pub fn request_completions(self) {
        self.send_input(ConsoleInput::Complete { line: self.input_line.get_untracked() });
    }

    /// Makes `file` readable by its name. Returns its text if it is a scenario, which is not run.
    pub async fn add_file(self, file: web_sys::File) -> Option<String> {
        let name = file.name();
        if file.size() > MAX_FILE_SIZE as f64 {
            self.add_entry(TranscriptEntry::Error(ConsoleError::FileTooLarge { name }.to_string()));
            return None;
        }
        let blob = gloo_file::Blob::from(file);
        self.files.try_update_value(|files| files.insert(name.clone(), blob.clone()));
        self.add_entry(TranscriptEntry::Output(format!("Commands can now read {name}.")));
        if name.ends_with(".scenario") { files::read_text(&blob).await } else { None }
    }

    fn add_entry(self, entry: TranscriptEntry) {
        self.transcript.try_update(|transcript| transcript.add_entry(entry));
    }

    fn use_worker(self, action: impl FnOnce(&ConsoleWorker)) {
        self.worker.try_with_value(|worker| worker.as_ref().map(action));
    }

    fn send_input(self, input: ConsoleInput) {
        self.use_worker(|worker| worker.send_input(input));
    }

    async fn send_file(self, name: String, generation: u32) {
        let mut file = self.files.try_with_value(|files| files.get(&name).cloned()).flatten();
        // Only the site's own files are fetched, so that a file's name cannot reach another host.
        if file.is_none() && is_site_path(&name) {
            file = fetch_site_file(&name).await;
        }
        if self.generation.try_get_value() == Some(generation) {
            self.use_worker(|worker| worker.send_file(file.as_ref().map(AsRef::as_ref)));
        }
    }

    fn open_engine(self, connection_id: u32, address: &str) {
        let handle_event = move |event| match event {
            TransportEvent::Line(line) => self.send_input(ConsoleInput::EngineLine { connection_id, line }),
            TransportEvent::Closed(error) => self.send_input(ConsoleInput::EngineClosed {
                connection_id,
                cause: error.to_string(),
                is_setup_failure: error.is_setup_failure(),
            }),
            TransportEvent::Loading => self.send_input(ConsoleInput::EngineLoading { connection_id }),
            TransportEvent::Timeout => {}
        };
        match EngineConnection::open(&self.registry.engines.get_untracked(), address, handle_event) {
            Ok(connection) => _ = self.connections.write_value().insert(connection_id, connection),
            Err(error) => handle_event(TransportEvent::Closed(error)),
        }
    }

    fn use_connection(self, connection_id: u32, action: impl FnOnce(&EngineConnection)) {
        self.connections.try_with_value(|connections| connections.get(&connection_id).map(action));
    }

    fn show_completions(self, prefix: &str, choices: &[String]) {
        if let Some(line) = apply_completions(&self.input_line.get_untracked(), prefix, choices) {
            self.input_line.set(line);
        }
        if choices.len() > 1 {
            self.add_entry(TranscriptEntry::Output(choices.join("  ")));
        }
    }

    fn show_failure(self, diagnostic: String) {
        self.prompt_state.set(PromptState::Ready);
        self.add_entry(TranscriptEntry::Error(diagnostic));
    }

    fn handle_output(self, output: Result<ConsoleOutput, WorkerError>) {
        let output = match output {
            Ok(output) => output,
            Err(error) => return self.show_failure(error.to_string()),
        };
        match output {
            ConsoleOutput::Print { text } => self.add_entry(TranscriptEntry::Output(text)),
            ConsoleOutput::Draw { fen } => self.add_entry(match fen::read_setup(&fen, fen::Castling::Corners) {
                Ok((setup, _)) => TranscriptEntry::Board(Position::of_setup(setup)),
                Err(_) => TranscriptEntry::Output(fen),
            }),
            ConsoleOutput::Prompt { text } => self.prompt_state.set(PromptState::AwaitingAnswer(text)),
            ConsoleOutput::ReadFile { name } => spawn_local(self.send_file(name, self.generation.get_value())),
            ConsoleOutput::WriteFile { name, text } => {
                self.files.write_value().insert(name.clone(), gloo_file::Blob::new(text.as_str()));
                self.add_entry(TranscriptEntry::Download { name, text });
            }
            ConsoleOutput::OpenEngine { connection_id, address } => self.open_engine(connection_id, &address),
            ConsoleOutput::SendEngineLine { connection_id, line } => {
                self.use_connection(connection_id, |connection| connection.send_line(&line))
            }
            ConsoleOutput::PollEngine { connection_id } => {
                self.use_connection(connection_id, EngineConnection::request_output)
            }
            ConsoleOutput::CloseEngine { connection_id } => _ = self.connections.write_value().remove(&connection_id),
            ConsoleOutput::Completions { prefix, choices } => self.show_completions(&prefix, &choices),
            ConsoleOutput::Finished(ConsoleState::Ready) => self.prompt_state.set(PromptState::Ready),
            ConsoleOutput::Finished(ConsoleState::InBlock) => self.prompt_state.set(PromptState::InBlock),
            ConsoleOutput::Finished(ConsoleState::Quit) => address::navigate(&Route::Tools),
            ConsoleOutput::Failed { diagnostic } => self.show_failure(diagnostic),
        }
    }
}

/// Returns the file's bytes, since the console decides how to decode them.
async fn fetch_site_file(path: &str) -> Option<gloo_file::Blob> {
    let response = gloo_net::http::Request::get(path).send().await.ok().filter(|response| response.status() == 200)?;
    Some(gloo_file::Blob::new(&*response.binary().await.ok()?))
}
