//! A session with a built-in engine, which speaks UCI.

use std::cell::RefCell;

use futures::{StreamExt, channel::mpsc};
use gloo_timers::future::TimeoutFuture;
use tabiya_engines::built_in::{BuiltIn, BuiltInServer, HUMAN};
use tabiya_protocol::{WorkerError, WorkerResponse};

use crate::{
    human_model,
    port::{get_time_ms, send_response},
};

thread_local!(static COMMANDS: RefCell<Option<mpsc::UnboundedSender<String>>> = const { RefCell::new(None) });

/// Commands are queued while the model loads. Those for an engine that failed to start are discarded.
pub fn enqueue_line(line: String) -> Result<(), WorkerError> {
    COMMANDS.with_borrow(|sender| {
        _ = sender.as_ref().ok_or(WorkerError::InvalidMessage)?.unbounded_send(line);
        Ok(())
    })
}

/// Runs until the instance is terminated, or another engine is started.
pub async fn run_engine(name: &str) -> Result<(), WorkerError> {
    let (sender, mut commands) = mpsc::unbounded();
    COMMANDS.set(Some(sender));
    let model = if name.starts_with(HUMAN) { Some(human_model::load_model().await?) } else { None };
    let engine = BuiltIn::new(name, js_sys::Math::random().to_bits(), || model.clone());
    let mut server = BuiltInServer::new(engine.ok_or(WorkerError::InvalidMessage)?);
    loop {
        let mut command = commands.try_recv().ok();
        if command.is_none() && server.is_busy() {
            // Yielding between the slices of a search lets `stop` arrive.
            TimeoutFuture::new(0).await;
            command = commands.try_recv().ok();
        } else if command.is_none() {
            let Some(line) = commands.next().await else { return Ok(()) };
            command = Some(line);
        }
        let lines = server.handle_line(command.as_deref(), get_time_ms());
        if !lines.is_empty() {
            send_response(&WorkerResponse::EngineOutput { lines });
        }
    }
}
