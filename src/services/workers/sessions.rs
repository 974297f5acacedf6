//! Sessions that exchange messages with an instance of their own until they are dropped.

use tabiya_protocol::{ConsoleInput, ConsoleOutput, WorkerError, WorkerRequest, WorkerResponse};
use web_sys::Blob;

use super::client::WorkerClient;

/// A built-in engine that speaks UCI.
pub struct BuiltInEngineWorker(WorkerClient);

impl BuiltInEngineWorker {
    /// `on_output` is called once for each line.
    pub fn start(name: &str, on_output: impl Fn(Result<&str, WorkerError>) + 'static) -> BuiltInEngineWorker {
        let client = WorkerClient::start(move |response| match response {
            Ok((WorkerResponse::EngineOutput { lines }, _)) => lines.iter().for_each(|line| on_output(Ok(line))),
            Ok(_) => on_output(Err(WorkerError::InvalidMessage)),
            Err(error) => on_output(Err(error)),
        });
        client.send_request(&WorkerRequest::StartEngine { name: name.to_owned() }, None);
        BuiltInEngineWorker(client)
    }

    pub fn send_line(&self, line: &str) {
        self.0.send_request(&WorkerRequest::SendEngineLine { line: line.to_owned() }, None);
    }
}

pub struct ConsoleWorker(WorkerClient);

impl ConsoleWorker {
    pub fn start(on_output: impl Fn(Result<ConsoleOutput, WorkerError>) + 'static) -> ConsoleWorker {
        ConsoleWorker(WorkerClient::start(move |response| {
            on_output(response.and_then(|(response, _)| match response {
                WorkerResponse::Console(output) => Ok(output),
                _ => Err(WorkerError::InvalidMessage),
            }));
        }))
    }

    pub fn send_input(&self, input: ConsoleInput) {
        self.0.send_request(&WorkerRequest::Console(input), None);
    }

    /// Answers [`ConsoleOutput::ReadFile`], with `None` if the file does not exist.
    pub fn send_file(&self, file: Option<&Blob>) {
        self.0.send_request(&WorkerRequest::Console(ConsoleInput::File), file);
    }
}
