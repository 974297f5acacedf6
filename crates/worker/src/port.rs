//! The worker's global scope: messages to the page, and the clock.

use js_sys::{Array, Uint8Array};
use tabiya_protocol::WorkerResponse;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &Array, transferables: &Array);
}

pub fn send_response(response: &WorkerResponse) {
    send_response_with_attachments(response, &[]);
}

/// The buffer of each `Uint8Array` in `attachments` is transferred, not copied.
pub fn send_response_with_attachments(response: &WorkerResponse, attachments: &[JsValue]) {
    // If the response cannot be serialized, the page reports the empty string as `InvalidMessage`.
    let json = JsValue::from(serde_json::to_string(response).unwrap_or_default());
    let buffers = attachments.iter().filter_map(JsValue::dyn_ref::<Uint8Array>).map(Uint8Array::buffer);
    post_message(&[&json].into_iter().chain(attachments).collect(), &buffers.collect());
}

pub fn get_time_ms() -> u64 {
    js_sys::Date::now() as u64
}
