//! One instance of the worker script, and the encoding of its messages.

use futures::{StreamExt, channel::mpsc};
use js_sys::Array;
use tabiya_protocol::{WorkerError, WorkerRequest, WorkerResponse};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::platform::worker::WebWorker;

const WORKER_SCRIPT: &str = "worker.js";

/// A response and its attachments. [`WorkerResponse::Failed`] arrives as an error.
pub type ResponseResult = Result<(WorkerResponse, Array), WorkerError>;

fn decode_response(message: Option<JsValue>) -> ResponseResult {
    let parts: Array = message.ok_or(WorkerError::Unavailable)?.dyn_into().map_err(|_| WorkerError::InvalidMessage)?;
    let json = parts.shift().as_string().ok_or(WorkerError::InvalidMessage)?;
    match serde_json::from_str(&json).map_err(|_| WorkerError::InvalidMessage)? {
        WorkerResponse::Failed(error) => Err(error),
        response => Ok((response, parts)),
    }
}

/// Dropping it terminates the instance, even during synchronous work.
pub struct WorkerClient(WebWorker);

impl WorkerClient {
    pub fn start(on_response: impl Fn(ResponseResult) + 'static) -> WorkerClient {
        WorkerClient(WebWorker::start_module(WORKER_SCRIPT, move |message| on_response(decode_response(message))))
    }

    pub fn send_request(&self, request: &WorkerRequest, attachment: Option<&Blob>) {
        // If the request cannot be serialized, the worker answers the empty string with `InvalidMessage`.
        let json = serde_json::to_string(request).unwrap_or_default();
        self.0.post_message(&Array::of2(&json.into(), &attachment.cloned().into()));
    }
}

/// A client whose responses are awaited in order.
pub(super) struct WorkerConnection {
    pub client: WorkerClient,
    responses: mpsc::UnboundedReceiver<ResponseResult>,
}

impl WorkerConnection {
    pub fn open() -> WorkerConnection {
        let (sender, responses) = mpsc::unbounded();
        WorkerConnection { client: WorkerClient::start(move |response| _ = sender.unbounded_send(response)), responses }
    }

    pub async fn receive_response(&mut self) -> ResponseResult {
        self.responses.next().await.unwrap_or(Err(WorkerError::Unavailable))
    }
}
