//! Runs Stockfish in a worker that this worker owns.

use js_sys::{Array, Object, Reflect};
use tabiya_engines::{EngineError, EngineLauncher, LocalFuture, Transport, TransportEvent};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageChannel, MessageEvent, MessagePort, Worker};

use crate::{
    event_queue::{EventQueue, EventSender, create_event_queue},
    port,
};

/// An address is the path of a script, relative to the site's root.
pub struct NestedWorkerLauncher;

struct NestedWorkerTransport {
    worker: Worker,
    events: EventQueue,
    _listener: Closure<dyn FnMut(Event)>,
    _progress_listener: Option<ProgressListener>,
}

/// Receives Stockfish's download progress, which extends the handshake's timeout.
struct ProgressListener {
    port: MessagePort,
    _closure: Closure<dyn FnMut()>,
}

impl ProgressListener {
    fn attach(worker: &Worker, mut sender: EventSender) -> Result<ProgressListener, JsValue> {
        let channel = MessageChannel::new()?;
        let message = Object::new();
        Reflect::set(&message, &"progressPort".into(), &channel.port2())?;
        worker.post_message_with_transfer(&message, &Array::of1(&channel.port2()))?;
        let closure = Closure::new(move || sender.report_loading());
        channel.port1().set_onmessage(Some(closure.as_ref().unchecked_ref()));
        Ok(ProgressListener { port: channel.port1(), _closure: closure })
    }
}

impl Drop for ProgressListener {
    fn drop(&mut self) {
        self.port.set_onmessage(None);
        self.port.close();
    }
}

impl EngineLauncher for NestedWorkerLauncher {
    fn get_time_ms(&self) -> u64 {
        port::get_time_ms()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        let worker = Worker::new(&format!("../{address}")).map_err(|_| EngineError::WorkerCrashed)?;
        let (mut sender, events) = create_event_queue();
        let progress_listener = ProgressListener::attach(&worker, sender.clone()).ok();
        let listener = Closure::new(move |event: Event| match event.dyn_ref::<MessageEvent>() {
            Some(message) => {
                for line in message.data().as_string().unwrap_or_default().lines() {
                    sender.send_line(line.to_owned());
                }
            }
            None => {
                // Otherwise the error would propagate to the page, as a crash of this worker.
                event.prevent_default();
                sender.close_with_error(EngineError::WorkerCrashed);
            }
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Box::new(NestedWorkerTransport {
            worker,
            events,
            _listener: listener,
            _progress_listener: progress_listener,
        }))
    }
}

impl Transport for NestedWorkerTransport {
    fn send_line(&mut self, line: &str) {
        // Posting fails only for a value that cannot be cloned.
        _ = self.worker.post_message(&line.into());
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        Box::pin(self.events.receive_event(timeout_ms))
    }
}

impl Drop for NestedWorkerTransport {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
