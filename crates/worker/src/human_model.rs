//! The model of human play, which is downloaded on first use.

use std::sync::{Arc, OnceLock};

use gloo_net::http::Request;
use tabiya_protocol::WorkerError;
use tabiya_search::human::Model;

/// Relative to the worker script.
const MODEL_URL: &str = "../models/human.bin";

static MODEL: OnceLock<Arc<Model>> = OnceLock::new();

async fn fetch_model() -> Option<Model> {
    Model::read(&Request::get(MODEL_URL).send().await.ok()?.binary().await.ok()?).ok()
}

pub async fn load_model() -> Result<Arc<Model>, WorkerError> {
    if let Some(model) = MODEL.get() {
        return Ok(model.clone());
    }
    let model = fetch_model().await.ok_or(WorkerError::Unavailable)?;
    Ok(MODEL.get_or_init(|| Arc::new(model)).clone())
}
