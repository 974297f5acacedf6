//! Buffers an engine's output until its `Transport` is asked for it.

use std::pin::pin;

use futures::{
    StreamExt,
    channel::mpsc,
    future::{self, Either},
};
use gloo_timers::future::TimeoutFuture;
use tabiya_engines::{EngineError, TransportEvent};

/// Further lines are dropped, so that an engine whose output is never read cannot exhaust the memory.
const MAX_QUEUED_LINES: usize = 100_000;

#[derive(Clone)]
pub struct EventSender(mpsc::Sender<TransportEvent>);

pub struct EventQueue(mpsc::Receiver<TransportEvent>);

pub fn create_event_queue() -> (EventSender, EventQueue) {
    let (sender, receiver) = mpsc::channel(MAX_QUEUED_LINES);
    (EventSender(sender), EventQueue(receiver))
}

impl EventSender {
    pub fn send_line(&mut self, line: String) {
        _ = self.0.try_send(TransportEvent::Line(line));
    }

    pub fn report_loading(&mut self) {
        _ = self.0.try_send(TransportEvent::Loading);
    }

    pub fn close_with_error(&mut self, error: EngineError) {
        // A new sender has a slot of its own, even if the queue is full.
        _ = self.0.clone().try_send(TransportEvent::Closed(error));
        self.0.close_channel();
    }
}

impl EventQueue {
    pub async fn receive_event(&mut self, timeout_ms: u64) -> TransportEvent {
        if let Ok(event) = self.0.try_recv() {
            return event;
        }
        let timeout = pin!(TimeoutFuture::new(timeout_ms.min(i32::MAX as u64) as u32));
        match future::select(self.0.next(), timeout).await {
            Either::Left((event, _)) => event.unwrap_or(TransportEvent::Closed(EngineError::WorkerCrashed)),
            Either::Right(_) => TransportEvent::Timeout,
        }
    }
}
