//! An engine at a URL, polled by a thread.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use tabiya_engines::{
    EngineError, HttpError, LocalFuture, Transport, TransportEvent,
    http::{HttpHost, HttpResponse, MAX_RESPONSE_BYTES, REQUEST_TIMEOUT_MS, TransportCommand, run_http_session},
};

struct ThreadHttpHost {
    agent: ureq::Agent,
    started_at: Instant,
    commands: Receiver<TransportCommand>,
    events: Sender<TransportEvent>,
}

impl HttpHost for ThreadHttpHost {
    fn get_time_ms(&self) -> u64 {
        self.started_at.elapsed().as_millis() as u64
    }

    async fn fetch(&mut self, url: &str, _is_first: bool) -> Result<HttpResponse, HttpError> {
        let response = self.agent.get(url).call().and_then(|mut response| {
            let reader = response.body_mut().with_config().limit(MAX_RESPONSE_BYTES as u64).lossy_utf8(true);
            let body = reader.read_to_string()?;
            Ok(HttpResponse { status: response.status().as_u16(), body })
        });
        response.map_err(|error| match error {
            ureq::Error::Timeout(_) => HttpError::Timeout,
            ureq::Error::BodyExceedsLimit(_) => HttpError::ResponseTooLarge { limit_bytes: MAX_RESPONSE_BYTES },
            error => HttpError::Unreachable { cause: Some(error.to_string()) },
        })
    }

    async fn receive_command(&mut self, timeout_ms: u64) -> Option<TransportCommand> {
        match self.commands.recv_timeout(Duration::from_millis(timeout_ms)) {
            Ok(command) => Some(command),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(TransportCommand::Close),
        }
    }

    fn emit_event(&mut self, event: TransportEvent) {
        _ = self.events.send(event);
    }
}

pub struct HttpThreadTransport {
    commands: Sender<TransportCommand>,
    events: Receiver<TransportEvent>,
    thread: Option<JoinHandle<()>>,
}

impl HttpThreadTransport {
    pub fn connect(address: String) -> HttpThreadTransport {
        let (commands, command_receiver) = mpsc::channel();
        let (event_sender, events) = mpsc::channel();
        let config = ureq::Agent::config_builder()
            .timeout_global(Some(Duration::from_millis(REQUEST_TIMEOUT_MS)))
            .http_status_as_error(false)
            .proxy(None);
        let mut host = ThreadHttpHost {
            agent: config.build().new_agent(),
            started_at: Instant::now(),
            commands: command_receiver,
            events: event_sender,
        };
        let session_id = format!("{:016x}", getrandom::u64().unwrap_or_default());
        let thread = thread::spawn(move || pollster::block_on(run_http_session(&mut host, &address, &session_id)));
        HttpThreadTransport { commands, events, thread: Some(thread) }
    }
}

impl Transport for HttpThreadTransport {
    fn send_line(&mut self, line: &str) {
        _ = self.commands.send(TransportCommand::SendLine(line.to_owned()));
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        Box::pin(async move {
            if let Ok(event) = self.events.try_recv() {
                return event;
            }
            _ = self.commands.send(TransportCommand::RequestOutput { duration_ms: timeout_ms });
            match self.events.recv_timeout(Duration::from_millis(timeout_ms)) {
                Ok(event) => event,
                Err(RecvTimeoutError::Timeout) => TransportEvent::Timeout,
                Err(RecvTimeoutError::Disconnected) => {
                    TransportEvent::Closed(EngineError::Exited { status: None, stderr: None })
                }
            }
        })
    }
}

impl Drop for HttpThreadTransport {
    /// Waits for `quit` to be delivered, so that the server frees the session even if this process is exiting.
    fn drop(&mut self) {
        _ = self.commands.send(TransportCommand::Close);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
