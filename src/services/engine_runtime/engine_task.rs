//! The task that executes the pool's instructions on one engine.

use std::{cell::RefCell, pin::pin, rc::Rc};

use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedReceiver, UnboundedSender},
    future::{self, Either},
};
use leptos::task::spawn_local;
use tabiya_engines::{
    AnalysisEvent, ClientPolicy, EngineClient, EngineConfig, EngineIdentity, EngineSpec,
    http::REQUEST_TIMEOUT_MS,
    lookup::{LookupAction, LookupClient},
    pool::{EngineInstruction, SearchId},
    services::LookupService,
};
use tabiya_storage::records::engine::{load_lookup_state, save_lookup_state};

use super::{http_session::fetch_from_engine, launcher::BrowserLauncher, timeout::receive_within};
use crate::platform::{self, local_storage::LocalStorage};

type EventCallback = fn(SearchId, AnalysisEvent);

/// Dropping it ends the task and terminates the engine.
pub struct EngineTask {
    instructions: UnboundedSender<EngineInstruction>,
    identity: Rc<RefCell<EngineIdentity>>,
}

impl EngineTask {
    pub fn spawn(config: EngineConfig, on_event: EventCallback) -> EngineTask {
        let (instructions, receiver) = mpsc::unbounded();
        let identity = Rc::default();
        match config.find_service() {
            Some(service) => spawn_local(run_lookup_client(service, config, receiver, on_event)),
            None => spawn_local(run_engine_client(config, receiver, Rc::clone(&identity), on_event)),
        }
        EngineTask { instructions, identity }
    }

    pub fn send_instruction(&self, instruction: EngineInstruction) {
        _ = self.instructions.unbounded_send(instruction);
    }

    pub fn get_identity(&self) -> EngineIdentity {
        self.identity.borrow().clone()
    }
}

async fn run_engine_client(
    config: EngineConfig,
    mut instructions: UnboundedReceiver<EngineInstruction>,
    identity: Rc<RefCell<EngineIdentity>>,
    on_event: EventCallback,
) {
    let spec = EngineSpec { options: config.options.clone(), ..EngineSpec::uci(&config.id) };
    let mut client: EngineClient = EngineClient::new(spec, ClientPolicy::Analysis);
    let launcher = BrowserLauncher::new(vec![config]);
    let mut search_id = None;
    loop {
        let input = if client.is_busy() {
            match future::select(instructions.next(), pin!(client.poll_event(&launcher, u64::MAX))).await {
                Either::Left((instruction, _)) => Either::Left(instruction),
                Either::Right((event, _)) => Either::Right(event),
            }
        } else {
            let instruction = instructions.next().await;
            client.discard_buffered_output(&launcher).await;
            Either::Left(instruction)
        };
        match input {
            Either::Left(None) => return,
            Either::Left(Some(EngineInstruction::Search(id, request))) => {
                search_id = Some(id);
                client.submit_search(&launcher, *request);
            }
            Either::Left(Some(EngineInstruction::Stop)) => client.stop_search(&launcher),
            Either::Left(Some(EngineInstruction::Cancel)) => client.cancel_search(&launcher),
            Either::Right(event) => {
                let Some((search_id, event)) = search_id.zip(event) else { continue };
                if !matches!(event, AnalysisEvent::Lines(_)) {
                    identity.replace(client.get_identity().clone());
                }
                on_event(search_id, event);
            }
        }
    }
}

async fn run_lookup_client(
    service: &'static dyn LookupService,
    config: EngineConfig,
    mut instructions: UnboundedReceiver<EngineInstruction>,
    on_event: EventCallback,
) {
    // The state is a cache: without storage, it lasts for this visit only.
    let state = load_lookup_state(&LocalStorage, &config.id);
    let mut client = LookupClient::new(service, config.address, state.unwrap_or_default());
    let mut search_id = None;
    let mut timeout_ms = u64::MAX;
    loop {
        // Every queued instruction is applied before the client is polled, so a replaced request is never fetched.
        while let Some(instruction) = receive_within(&mut instructions, timeout_ms).await {
            timeout_ms = 0;
            match instruction {
                None => return,
                Some(EngineInstruction::Search(id, request)) => {
                    search_id = Some(id);
                    client.set_request(Some(*request), platform::get_time_ms());
                }
                Some(EngineInstruction::Cancel) => client.set_request(None, platform::get_time_ms()),
                Some(EngineInstruction::Stop) => {}
            }
        }
        timeout_ms = u64::MAX;
        let event = match client.poll(platform::get_time_ms()) {
            None => None,
            Some(LookupAction::Wait { duration_ms }) => {
                timeout_ms = duration_ms;
                None
            }
            Some(LookupAction::Complete(event)) => Some(event),
            Some(LookupAction::Fetch(url)) => {
                let response = fetch_from_engine(&url, REQUEST_TIMEOUT_MS).await;
                let event = client.handle_response(response, platform::get_time_ms());
                _ = save_lookup_state(&LocalStorage, &config.id, client.get_state());
                event
            }
        };
        if let Some((search_id, event)) = search_id.zip(event) {
            on_event(search_id, event);
        }
    }
}
