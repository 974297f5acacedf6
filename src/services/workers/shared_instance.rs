//! The instance that serves requests with a single response, one at a time. It starts with the first of them.

use std::rc::Rc;

use futures::lock::Mutex;
use tabiya_protocol::{WorkerError, WorkerRequest, WorkerResponse};
use web_sys::Blob;

use super::client::WorkerConnection;

/// What happens to a request that is dropped while the instance runs it.
#[derive(Clone, Copy, PartialEq)]
pub enum CancellationPolicy {
    Terminate,
    /// For a request that finishes sooner than a new instance would start.
    DiscardResponse,
}

struct SharedInstance {
    connection: WorkerConnection,
    /// The number of requests whose response has not been received.
    pending_count: usize,
}

thread_local!(static INSTANCE: Rc<Mutex<Option<SharedInstance>>> = Rc::default());

impl SharedInstance {
    async fn exchange_messages(
        &mut self,
        request: &WorkerRequest,
        attachment: Option<&Blob>,
    ) -> Result<WorkerResponse, WorkerError> {
        while self.pending_count > 0 {
            if let Err(WorkerError::Unavailable) = self.connection.receive_response().await {
                self.connection = WorkerConnection::open();
            }
            self.pending_count -= 1;
        }
        self.connection.client.send_request(request, attachment);
        self.pending_count += 1;
        let result = self.connection.receive_response().await;
        self.pending_count -= 1;
        Ok(result?.0)
    }
}

/// Waits for earlier requests, and runs `request`. If the future is dropped before that, `request` is never sent.
pub async fn run_request(
    request: &WorkerRequest,
    attachment: Option<&Blob>,
    policy: CancellationPolicy,
) -> Result<WorkerResponse, WorkerError> {
    let mutex = INSTANCE.with(Rc::clone);
    let mut shared_slot = mutex.lock().await;
    // An instance in `owned_slot` is dropped, and so terminated, with this future.
    let mut owned_slot = if policy == CancellationPolicy::Terminate { shared_slot.take() } else { None };
    let slot = if policy == CancellationPolicy::Terminate { &mut owned_slot } else { &mut *shared_slot };
    let instance =
        slot.get_or_insert_with(|| SharedInstance { connection: WorkerConnection::open(), pending_count: 0 });
    let result = instance.exchange_messages(request, attachment).await;
    // After an error, the next request starts a new instance.
    *shared_slot = slot.take().filter(|_| result.is_ok());
    result
}
