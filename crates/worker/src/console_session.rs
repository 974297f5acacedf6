//! Runs the console, whose files and engines the page provides. Terminating the worker stops a long call.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    io::{BufReader, Read},
};

use futures::channel::oneshot;
use tabiya_console::{Console, ConsoleError, Host, HostError};
use tabiya_engines::{EngineError, EngineLauncher, LocalFuture, Transport, TransportEvent};
use tabiya_protocol::{ConsoleInput, ConsoleOutput, ConsoleState, WorkerError, WorkerResponse};
use web_sys::Blob;

use crate::{
    blob_reader::BlobReader,
    event_queue::{EventQueue, EventSender, create_event_queue},
    port,
};

const FILE_BUFFER_SIZE: usize = 1 << 20;
/// An HTTP engine is polled at least this often while the console waits for its output.
const POLL_INTERVAL_MS: u64 = 200;

thread_local! {
    /// Empty while a command runs.
    static IDLE_CONSOLE: Cell<Option<Console<'static>>> = Cell::new(Some(Console::new(&PageHost)));
    static PENDING_ANSWER: Cell<Option<oneshot::Sender<String>>> = const { Cell::new(None) };
    static PENDING_FILE: Cell<Option<oneshot::Sender<Option<Blob>>>> = const { Cell::new(None) };
    static CONNECTIONS: RefCell<BTreeMap<u32, EventSender>> = const { RefCell::new(BTreeMap::new()) };
    static LAST_CONNECTION_ID: Cell<u32> = const { Cell::new(0) };
}

fn send_output(output: ConsoleOutput) {
    port::send_response(&WorkerResponse::Console(output));
}

/// Carries an engine's lines through the page.
struct PageTransport {
    connection_id: u32,
    events: EventQueue,
}

impl Transport for PageTransport {
    fn send_line(&mut self, line: &str) {
        send_output(ConsoleOutput::SendEngineLine { connection_id: self.connection_id, line: line.to_owned() });
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        send_output(ConsoleOutput::PollEngine { connection_id: self.connection_id });
        Box::pin(self.events.receive_event(timeout_ms.min(POLL_INTERVAL_MS)))
    }
}

impl Drop for PageTransport {
    fn drop(&mut self) {
        CONNECTIONS.with_borrow_mut(|connections| connections.remove(&self.connection_id));
        send_output(ConsoleOutput::CloseEngine { connection_id: self.connection_id });
    }
}

struct PageHost;

impl EngineLauncher for PageHost {
    fn get_time_ms(&self) -> u64 {
        port::get_time_ms()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        let connection_id = LAST_CONNECTION_ID.get() + 1;
        LAST_CONNECTION_ID.set(connection_id);
        let (sender, events) = create_event_queue();
        CONNECTIONS.with_borrow_mut(|connections| connections.insert(connection_id, sender));
        send_output(ConsoleOutput::OpenEngine { connection_id, address: address.to_owned() });
        Ok(Box::new(PageTransport { connection_id, events }))
    }
}

impl Host for PageHost {
    fn print_line(&self, text: &str) -> Result<(), HostError> {
        send_output(ConsoleOutput::Print { text: text.to_owned() });
        Ok(())
    }

    fn draw_board(&self, fen: &str) -> bool {
        send_output(ConsoleOutput::Draw { fen: fen.to_owned() });
        true
    }

    fn read_line(&self, prompt: &str) -> LocalFuture<'_, Result<Option<String>, HostError>> {
        let (sender, answer) = oneshot::channel();
        PENDING_ANSWER.set(Some(sender));
        send_output(ConsoleOutput::Prompt { text: prompt.to_owned() });
        Box::pin(async { Ok(answer.await.ok()) })
    }

    fn open_file(&self, name: &str) -> LocalFuture<'_, Result<Box<dyn Read>, HostError>> {
        let name = name.to_owned();
        let (sender, file) = oneshot::channel();
        PENDING_FILE.set(Some(sender));
        send_output(ConsoleOutput::ReadFile { name: name.clone() });
        Box::pin(async {
            let blob = file.await.ok().flatten().ok_or(HostError::FileNotAdded { name })?;
            Ok(Box::new(BufReader::with_capacity(FILE_BUFFER_SIZE, BlobReader::new(blob))) as Box<dyn Read>)
        })
    }

    fn save_file(&self, name: &str, text: &str) -> Result<String, HostError> {
        send_output(ConsoleOutput::WriteFile { name: name.to_owned(), text: text.to_owned() });
        Ok(name.to_owned())
    }
}

/// Fails if another command is running.
async fn run_command(
    command: impl AsyncFnOnce(&mut Console<'static>) -> Result<(), ConsoleError>,
) -> Result<(), WorkerError> {
    let mut console = IDLE_CONSOLE.take().ok_or(WorkerError::InvalidMessage)?;
    let output = match command(&mut console).await {
        Err(error) => ConsoleOutput::Failed { diagnostic: error.to_string() },
        Ok(()) if console.has_quit() => ConsoleOutput::Finished(ConsoleState::Quit),
        Ok(()) if console.is_in_block() => ConsoleOutput::Finished(ConsoleState::InBlock),
        Ok(()) => ConsoleOutput::Finished(ConsoleState::Ready),
    };
    IDLE_CONSOLE.set(Some(console));
    send_output(output);
    Ok(())
}

/// Sends nothing while a command runs.
fn send_completions(line: &str) {
    if let Some(console) = IDLE_CONSOLE.take() {
        let (start, choices) = console.complete_line(line);
        IDLE_CONSOLE.set(Some(console));
        send_output(ConsoleOutput::Completions { prefix: line[..start].to_owned(), choices });
    }
}

/// Ignores a connection that has been closed, since its last lines may still arrive.
fn use_connection(connection_id: u32, action: impl FnOnce(&mut EventSender)) {
    CONNECTIONS.with_borrow_mut(|connections| connections.get_mut(&connection_id).map(action));
}

pub async fn handle_input(input: ConsoleInput, attachment: Option<Blob>) -> Result<(), WorkerError> {
    match input {
        ConsoleInput::Line { text } => run_command(async |console| console.run_line(&text, None).await).await?,
        ConsoleInput::Scenario { name, text } => {
            run_command(async |console| console.run_scenario(&name, &text, Vec::new()).await).await?
        }
        ConsoleInput::Complete { line } => send_completions(&line),
        ConsoleInput::Answer { text } => {
            PENDING_ANSWER.take().and_then(|sender| sender.send(text).ok()).ok_or(WorkerError::InvalidMessage)?;
        }
        ConsoleInput::File => {
            PENDING_FILE.take().and_then(|sender| sender.send(attachment).ok()).ok_or(WorkerError::InvalidMessage)?;
        }
        ConsoleInput::EngineLine { connection_id, line } => {
            use_connection(connection_id, |sender| sender.send_line(line))
        }
        ConsoleInput::EngineLoading { connection_id } => use_connection(connection_id, EventSender::report_loading),
        ConsoleInput::EngineClosed { connection_id, cause: message, is_setup_failure } => {
            let error = if is_setup_failure {
                EngineError::RemoteSetupFailure { message }
            } else {
                EngineError::RemoteFailure { message }
            };
            use_connection(connection_id, |sender| sender.close_with_error(error));
        }
    }
    Ok(())
}
