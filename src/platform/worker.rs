//! A web worker that is terminated when it is dropped.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

use super::lazy_assets::get_code_url;

pub struct WebWorker {
    /// `None` if the browser refused to create it.
    worker: Option<web_sys::Worker>,
    _listener: Closure<dyn Fn(web_sys::Event)>,
}

impl WebWorker {
    /// Starts one of the site's modules. `on_message` gets each message, or `None` if the worker fails.
    pub fn start_module(file_name: &str, on_message: impl Fn(Option<JsValue>) + 'static) -> WebWorker {
        WebWorker::start_script(&get_code_url(file_name), WorkerType::Module, Rc::new(on_message))
    }

    /// Starts the classic script at `url`. `on_message` gets each message, or `None` if the worker fails.
    pub fn start_classic(url: &str, on_message: impl Fn(Option<JsValue>) + 'static) -> WebWorker {
        WebWorker::start_script(url, WorkerType::Classic, Rc::new(on_message))
    }

    fn start_script(url: &str, script_type: WorkerType, on_message: Rc<dyn Fn(Option<JsValue>)>) -> WebWorker {
        let options = WorkerOptions::new();
        options.set_type(script_type);
        let worker = web_sys::Worker::new_with_options(url, &options).ok();
        if worker.is_none() {
            let on_message = on_message.clone();
            leptos::task::spawn_local(async move { on_message(None) });
        }
        let listener = Closure::new(move |event: web_sys::Event| {
            // A handled error is not logged to the browser's console.
            event.prevent_default();
            // The clone keeps the callback alive if it drops this worker.
            on_message.clone()(event.dyn_ref::<MessageEvent>().map(MessageEvent::data));
        });
        if let Some(worker) = &worker {
            worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
            worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        }
        WebWorker { worker, _listener: listener }
    }

    pub fn post_message(&self, message: &JsValue) {
        if let Some(worker) = &self.worker {
            // Posting fails only for a value that cannot be cloned.
            _ = worker.post_message(message);
        }
    }

    /// `transferables` is an array of the objects in `message` that are moved instead of cloned.
    pub fn post_message_with_transfer(&self, message: &JsValue, transferables: &JsValue) {
        if let Some(worker) = &self.worker {
            _ = worker.post_message_with_transfer(message, transferables);
        }
    }
}

impl Drop for WebWorker {
    fn drop(&mut self) {
        if let Some(worker) = &self.worker {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }
}
