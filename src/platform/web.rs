//! Requests to other sites.

use js_sys::{Reflect, Uint8Array};
use tabiya_engines::{HttpError, http::HttpResponse};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, ReadableStreamDefaultReader, ReferrerPolicy, RequestCredentials};

/// Sends a GET request without cookies or a referrer.
pub async fn fetch_text(
    url: &str,
    headers: &[(&str, &str)],
    timeout_ms: u32,
    limit_bytes: usize,
) -> Result<HttpResponse, HttpError> {
    let timeout = AbortSignal::timeout_with_u32(timeout_ms);
    let request = gloo_net::http::Request::get(url).abort_signal(Some(&timeout));
    let request = request.credentials(RequestCredentials::Omit).referrer_policy(ReferrerPolicy::NoReferrer);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(name, value));
    let create_error = || if timeout.aborted() { HttpError::Timeout } else { HttpError::Unreachable { cause: None } };
    let response = request.send().await.map_err(|_| create_error())?;
    let reader = response.body().and_then(|stream| ReadableStreamDefaultReader::new(&stream).ok());
    let mut body = Vec::new();
    while let Some(reader) = &reader
        && let chunk = JsFuture::from(reader.read()).await.map_err(|_| create_error())?
        && let Some(bytes) = Reflect::get(&chunk, &"value".into()).ok().filter(JsValue::is_object)
    {
        body.extend(Uint8Array::from(bytes).to_vec());
        if body.len() > limit_bytes {
            _ = reader.cancel();
            return Err(HttpError::ResponseTooLarge { limit_bytes });
        }
    }
    Ok(HttpResponse { status: response.status(), body: String::from_utf8_lossy(&body).into_owned() })
}
