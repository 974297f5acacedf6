//! The browser's I/O for an engine that takes UCI by HTTP GET.

use std::{pin::pin, rc::Weak};

use futures::{
    channel::mpsc::{self, UnboundedReceiver, UnboundedSender},
    future::{self, Either},
};
use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::window, task::spawn_local};
use tabiya_engines::{
    HttpError, TransportEvent,
    http::{
        HttpHost, HttpResponse, MAX_RESPONSE_BYTES, REQUEST_TIMEOUT_MS, TransportCommand, get_connect_timeout_ms,
        run_http_session,
    },
};

use super::timeout::receive_within;
use crate::platform::{self, web};

/// While a connection is pending, the handshake timeout is restarted at this interval.
const LOADING_INTERVAL_MS: u32 = 5_000;

pub fn get_page_origin() -> String {
    window().location().origin().unwrap_or_default()
}

pub async fn fetch_from_engine(url: &str, timeout_ms: u64) -> Result<HttpResponse, HttpError> {
    web::fetch_text(url, &[], timeout_ms as u32, MAX_RESPONSE_BYTES).await
}

struct BrowserHttpHost {
    commands: UnboundedReceiver<TransportCommand>,
    listener: Weak<dyn Fn(TransportEvent)>,
}

impl HttpHost for BrowserHttpHost {
    fn get_time_ms(&self) -> u64 {
        platform::get_monotonic_time()
    }

    async fn fetch(&mut self, url: &str, is_first: bool) -> Result<HttpResponse, HttpError> {
        if !is_first {
            return fetch_from_engine(url, REQUEST_TIMEOUT_MS).await;
        }
        let mut response = pin!(fetch_from_engine(url, get_connect_timeout_ms(&get_page_origin(), url)));
        loop {
            match future::select(response.as_mut(), TimeoutFuture::new(LOADING_INTERVAL_MS)).await {
                Either::Left((response, _)) => return response,
                Either::Right(_) => self.emit_event(TransportEvent::Loading),
            }
        }
    }

    async fn receive_command(&mut self, timeout_ms: u64) -> Option<TransportCommand> {
        Some(receive_within(&mut self.commands, timeout_ms).await?.unwrap_or(TransportCommand::Close))
    }

    fn emit_event(&mut self, event: TransportEvent) {
        if let Some(listener) = self.listener.upgrade() {
            listener(event);
        }
    }
}

/// Starts a session, which ends when the returned sender is dropped.
pub fn spawn_http_session(
    address: String,
    listener: Weak<dyn Fn(TransportEvent)>,
) -> UnboundedSender<TransportCommand> {
    let (sender, commands) = mpsc::unbounded();
    spawn_local(async move {
        run_http_session(&mut BrowserHttpHost { commands, listener }, &address, &platform::generate_unique_id()).await;
    });
    sender
}
