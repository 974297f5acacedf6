//! One running engine, in a worker or behind a URL, whose output goes to a callback.

use std::rc::Rc;

use futures::channel::mpsc::UnboundedSender;
use js_sys::{Array, Object, Reflect};
use tabiya_engines::{EngineConfig, EngineError, EngineKind, TransportEvent, http::TransportCommand};
use wasm_bindgen::prelude::*;

use super::http_session::spawn_http_session;
use crate::{platform::worker::WebWorker, services::workers::BuiltInEngineWorker};

/// How long an engine behind a URL is polled after [`EngineConnection::request_output`].
const DEFAULT_POLL_DURATION_MS: u64 = 400;

#[wasm_bindgen]
extern "C" {
    type MessageChannel;
    type MessagePort;

    #[wasm_bindgen(constructor, catch)]
    fn new() -> Result<MessageChannel, JsValue>;

    #[wasm_bindgen(method, getter)]
    fn port1(this: &MessageChannel) -> MessagePort;

    #[wasm_bindgen(method, getter)]
    fn port2(this: &MessageChannel) -> MessagePort;

    #[wasm_bindgen(method, setter)]
    fn set_onmessage(this: &MessagePort, listener: Option<&js_sys::Function>);

    #[wasm_bindgen(method)]
    fn close(this: &MessagePort);
}

type TransportListener = Rc<dyn Fn(TransportEvent)>;

enum ConnectionBackend {
    BuiltIn(BuiltInEngineWorker),
    Script { worker: WebWorker, _progress_port: Option<ProgressPort> },
    Http { commands: UnboundedSender<TransportCommand>, _listener: TransportListener },
}

/// Dropping it terminates the engine, and the listener is not called again.
pub struct EngineConnection(ConnectionBackend);

impl EngineConnection {
    /// See [`EngineConfig::resolve_address`] for `address`.
    pub fn open(
        configs: &[EngineConfig],
        address: &str,
        listener: impl Fn(TransportEvent) + 'static,
    ) -> Result<EngineConnection, EngineError> {
        let config = EngineConfig::resolve_address(configs, address)?;
        let listener: TransportListener = Rc::new(listener);
        Ok(EngineConnection(match (config.kind, config.get_built_in_name()) {
            (EngineKind::Worker, Some(name)) => {
                ConnectionBackend::BuiltIn(BuiltInEngineWorker::start(name, move |output| {
                    listener(match output {
                        Ok(line) => TransportEvent::Line(line.to_owned()),
                        Err(_) => TransportEvent::Closed(EngineError::WorkerCrashed),
                    });
                }))
            }
            (EngineKind::Worker, None) => start_script(&config.address, listener),
            (EngineKind::Http | EngineKind::Service, _) => ConnectionBackend::Http {
                commands: spawn_http_session(config.address, Rc::downgrade(&listener)),
                _listener: listener,
            },
        }))
    }

    pub fn send_line(&self, line: &str) {
        match &self.0 {
            ConnectionBackend::BuiltIn(worker) => worker.send_line(line),
            ConnectionBackend::Script { worker, .. } => worker.post_message(&line.into()),
            ConnectionBackend::Http { commands, .. } => {
                _ = commands.unbounded_send(TransportCommand::SendLine(line.to_owned()));
            }
        }
    }

    /// Declares that output is awaited, which makes an engine behind a URL be polled for it.
    pub fn request_output(&self) {
        self.request_output_for(DEFAULT_POLL_DURATION_MS);
    }

    pub(super) fn request_output_for(&self, duration_ms: u64) {
        if let ConnectionBackend::Http { commands, .. } = &self.0 {
            _ = commands.unbounded_send(TransportCommand::RequestOutput { duration_ms });
        }
    }
}

fn start_script(url: &str, listener: TransportListener) -> ConnectionBackend {
    let progress_listener = listener.clone();
    let worker = WebWorker::start_classic(url, move |message| match message {
        Some(message) => {
            for line in message.as_string().unwrap_or_default().lines() {
                listener(TransportEvent::Line(line.to_owned()));
            }
        }
        None => listener(TransportEvent::Closed(EngineError::WorkerCrashed)),
    });
    let is_stockfish = url == EngineConfig::stockfish().address;
    let progress_port = is_stockfish.then(|| ProgressPort::attach(&worker, progress_listener)).flatten();
    ConnectionBackend::Script { worker, _progress_port: progress_port }
}

/// Receives Stockfish's download progress, so that a slow connection does not time the handshake out.
struct ProgressPort {
    port: MessagePort,
    _listener: Closure<dyn Fn()>,
}

impl ProgressPort {
    fn attach(worker: &WebWorker, listener: TransportListener) -> Option<ProgressPort> {
        let channel = MessageChannel::new().ok()?;
        let message = Object::new();
        Reflect::set(&message, &"progressPort".into(), &channel.port2()).ok()?;
        worker.post_message_with_transfer(&message, &Array::of1(&channel.port2()));
        let listener = Closure::new(move || listener(TransportEvent::Loading));
        channel.port1().set_onmessage(Some(listener.as_ref().unchecked_ref()));
        Some(ProgressPort { port: channel.port1(), _listener: listener })
    }
}

impl Drop for ProgressPort {
    fn drop(&mut self) {
        self.port.set_onmessage(None);
        self.port.close();
    }
}
