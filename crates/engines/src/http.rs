//! The client side of UCI by HTTP GET, shared by the page and the CLI. See `docs/engines.md`.

use std::net::Ipv4Addr;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{
    error::{EngineError, HttpError},
    transport::TransportEvent,
};

pub const REQUEST_TIMEOUT_MS: u64 = 8_000;
/// The timeout of a request that the browser may hold while it asks the user for access to the local network.
pub const PERMISSION_TIMEOUT_MS: u64 = 120_000;
pub const MAX_RESPONSE_BYTES: usize = 16 << 20;
/// The status with which a server reports that the session does not exist.
pub const STATUS_SESSION_ENDED: u16 = 410;
/// The status with which a server reports that its engine failed.
pub const STATUS_ENGINE_FAILED: u16 = 502;
/// The status with which a server reports that it could not set its engine up.
pub const STATUS_ENGINE_UNAVAILABLE: u16 = 503;
/// An idle session is polled at this interval, so that the server keeps it.
const KEEP_ALIVE_INTERVAL_MS: u64 = 10_000;
/// The minimum interval between polls, for a server that answers at once.
const POLL_INTERVAL_MS: u64 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct HttpResponse {
    pub status: u16,
    pub body: String,
}

/// A message from a transport to its background task.
#[derive(Clone, Debug, PartialEq)]
pub enum TransportCommand {
    SendLine(String),
    /// The client waits for output. The server is polled until it returns some, or for `duration_ms`.
    RequestOutput {
        duration_ms: u64,
    },
    /// The transport was dropped.
    Close,
}

/// The I/O of [`run_http_session`].
pub trait HttpHost {
    fn get_time_ms(&self) -> u64;

    /// `is_first` is `true` for the first request of a session.
    fn fetch(&mut self, url: &str, is_first: bool) -> impl Future<Output = Result<HttpResponse, HttpError>>;

    /// Returns `None` after `timeout_ms`, which may be 0.
    fn receive_command(&mut self, timeout_ms: u64) -> impl Future<Output = Option<TransportCommand>>;

    fn emit_event(&mut self, event: TransportEvent);
}

pub fn is_url(address: &str) -> bool {
    address.starts_with("http://") || address.starts_with("https://")
}

pub fn encode_query_value(value: &str) -> String {
    utf8_percent_encode(value, NON_ALPHANUMERIC).to_string()
}

/// Returns the timeout for the first request from a page at `page_origin` to `url`.
///
/// Chrome asks the user before a secure public page may reach a loopback or private address.
pub fn get_connect_timeout_ms(page_origin: &str, url: &str) -> u64 {
    let may_prompt = page_origin.starts_with("https://") && !is_local_url(page_origin) && is_local_url(url);
    if may_prompt { PERMISSION_TIMEOUT_MS } else { REQUEST_TIMEOUT_MS }
}

fn is_local_url(url: &str) -> bool {
    let authority = url.split('/').nth(2).unwrap_or_default();
    let host = authority.split([':', '?']).next().unwrap_or_default();
    authority.starts_with("[::1]")
        || host == "localhost"
        || host.ends_with(".local")
        || host.parse().is_ok_and(|address: Ipv4Addr| address.is_loopback() || address.is_private())
}

/// Relays lines between a transport and the server at `address`, until either ends the session.
///
/// One request runs at a time, which keeps the lines in order in both directions.
pub async fn run_http_session(host: &mut impl HttpHost, address: &str, session_id: &str) {
    let separator = if address.contains('?') { '&' } else { '?' };
    let mut last_request_ms = host.get_time_ms();
    let mut poll_until_ms = 0;
    for request_index in 0_u64.. {
        let lines = collect_lines(host, last_request_ms, &mut poll_until_ms).await;
        let parameters: String = lines.iter().map(|line| format!("&send={}", encode_query_value(line))).collect();
        let url = format!("{address}{separator}session={session_id}&n={request_index}{parameters}");
        last_request_ms = host.get_time_ms();
        match host.fetch(&url, request_index == 0).await.map_err(EngineError::from).and_then(extract_body) {
            Ok(body) => {
                for line in body.lines() {
                    poll_until_ms = 0;
                    host.emit_event(TransportEvent::Line(line.to_owned()));
                }
            }
            Err(error) => return host.emit_event(TransportEvent::Closed(error)),
        }
        if lines.iter().any(|line| line == "quit") {
            return host.emit_event(TransportEvent::Closed(EngineError::Exited { status: None, stderr: None }));
        }
    }
}

/// Waits until the next request is due, and returns the lines to send with it.
async fn collect_lines(host: &mut impl HttpHost, last_request_ms: u64, poll_until_ms: &mut u64) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        let interval_ms = if *poll_until_ms > last_request_ms { POLL_INTERVAL_MS } else { KEEP_ALIVE_INTERVAL_MS };
        let due_ms = if lines.is_empty() { last_request_ms + interval_ms } else { 0 };
        let timeout_ms = due_ms.saturating_sub(host.get_time_ms());
        match host.receive_command(timeout_ms).await {
            Some(TransportCommand::SendLine(line)) => lines.push(line),
            Some(TransportCommand::RequestOutput { duration_ms }) => {
                *poll_until_ms = host.get_time_ms().saturating_add(duration_ms);
            }
            Some(TransportCommand::Close) => {
                if lines.last().is_none_or(|line| line != "quit") {
                    lines.push("quit".to_owned());
                }
                return lines;
            }
            None => return lines,
        }
    }
}

fn extract_body(HttpResponse { status, body }: HttpResponse) -> Result<String, EngineError> {
    // A proxy's error page may have the same status as a server's message.
    let is_message = !body.is_empty() && !body.starts_with('<');
    match status {
        200..300 => Ok(body),
        STATUS_SESSION_ENDED => Err(EngineError::SessionEvicted),
        STATUS_ENGINE_FAILED if is_message => Err(EngineError::RemoteFailure { message: truncate_message(&body) }),
        STATUS_ENGINE_UNAVAILABLE if is_message => {
            Err(EngineError::RemoteSetupFailure { message: truncate_message(&body) })
        }
        403 if is_message => Err(EngineError::AccessDenied { message: truncate_message(&body) }),
        _ => Err(HttpError::Status(status).into()),
    }
}

/// Limits text from an engine to one short line.
pub fn truncate_message(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(200).collect()
}
