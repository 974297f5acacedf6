//! The tab's shared pool of engines, and the handles of its requests.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use futures::{StreamExt, channel::mpsc};
use leptos::task::spawn_local;
use tabiya_engines::{
    AnalysisEvent, EngineConfig, EngineFailure, EngineIdentity, PoolEvent, Request, SearchResult,
    pool::{EnginePool, FailoverPolicy, PoolEffect, PoolRequestId, SearchId},
};

use super::engine_task::EngineTask;

type PoolListener = Rc<dyn Fn(PoolEvent)>;

#[derive(Default)]
struct EngineRuntime {
    pool: EnginePool,
    /// By engine id.
    tasks: BTreeMap<String, EngineTask>,
    listeners: BTreeMap<PoolRequestId, PoolListener>,
}

thread_local!(static RUNTIME: RefCell<EngineRuntime> = RefCell::default());

/// Runs `update` on the pool and executes its effects. Tasks and listeners run later, so no borrow is re-entered.
fn update_pool<T>(update: impl FnOnce(&mut EnginePool) -> T) -> T {
    RUNTIME.with_borrow_mut(|runtime| {
        let value = update(&mut runtime.pool);
        for effect in runtime.pool.take_effects() {
            match effect {
                PoolEffect::Instruct { config, instruction } => {
                    let task = runtime.tasks.entry(config.id.clone());
                    task.or_insert_with(|| EngineTask::spawn(config, handle_engine_event))
                        .send_instruction(instruction);
                }
                PoolEffect::Terminate { engine_id } => _ = runtime.tasks.remove(&engine_id),
                PoolEffect::Notify { request_id, event } => {
                    spawn_local(async move { call_listener(request_id, event) })
                }
            }
        }
        value
    })
}

fn handle_engine_event(search_id: SearchId, event: AnalysisEvent) {
    update_pool(|pool| pool.handle_event(search_id, event));
}

fn call_listener(request_id: PoolRequestId, event: PoolEvent) {
    if let Some(listener) = RUNTIME.with_borrow(|runtime| runtime.listeners.get(&request_id).cloned()) {
        listener(event);
    }
}

/// Dropping it cancels the request, and its listener is not called again.
#[must_use = "dropping the handle cancels the request"]
pub struct RequestHandle(PoolRequestId);

impl RequestHandle {
    /// Ends the search with its best move so far.
    pub fn stop_search(&self) {
        update_pool(|pool| pool.stop(self.0));
    }
}

impl Drop for RequestHandle {
    fn drop(&mut self) {
        update_pool(|pool| pool.cancel(self.0));
        // The listener may own another handle, so it is dropped outside the borrow.
        let listener = RUNTIME.with_borrow_mut(|runtime| runtime.listeners.remove(&self.0));
        drop(listener);
    }
}

fn submit_request(engine_id: &str, request: Request, policy: FailoverPolicy, listener: PoolListener) -> RequestHandle {
    let request_id = update_pool(|pool| pool.submit(engine_id, request, policy));
    RUNTIME.with_borrow_mut(|runtime| runtime.listeners.insert(request_id, listener));
    RequestHandle(request_id)
}

/// Queues `request` on an engine. Stockfish takes over if that is disabled, fails, or does not know the position.
///
/// `listener` is never called before this function returns.
pub fn start_analysis(engine_id: &str, request: Request, listener: impl Fn(PoolEvent) + 'static) -> RequestHandle {
    submit_request(engine_id, request, FailoverPolicy::UseStockfish, Rc::new(listener))
}

/// Runs `request` on that engine alone. Dropping the future cancels it.
pub async fn search(engine_id: &str, request: Request) -> Result<SearchResult, EngineFailure> {
    let (sender, mut events) = mpsc::unbounded();
    let listener = Rc::new(move |event| _ = sender.unbounded_send(event));
    let _handle = submit_request(engine_id, request, FailoverPolicy::Fail, listener);
    loop {
        // The runtime keeps the sender for as long as the handle exists.
        match events.select_next_some().await {
            PoolEvent::Finished(result) => return Ok(result),
            PoolEvent::Failed(failure) => return Err(failure),
            PoolEvent::Lines(_) | PoolEvent::Notice(_) => {}
        }
    }
}

/// Returns an empty identity until the engine has ended a search.
pub fn get_engine_identity(engine_id: &str) -> EngineIdentity {
    RUNTIME.with_borrow(|runtime| runtime.tasks.get(engine_id).map(EngineTask::get_identity)).unwrap_or_default()
}

pub fn configure_engines(configs: &[EngineConfig]) {
    update_pool(|pool| pool.configure(configs));
}
