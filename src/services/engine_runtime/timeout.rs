//! Receiving from a channel with a timeout.

use futures::{
    FutureExt, StreamExt,
    channel::mpsc::UnboundedReceiver,
    future::{self, Either},
};
use gloo_timers::future::TimeoutFuture;

/// Returns `None` after `timeout_ms`, and `Some(None)` if the channel is closed.
///
/// No timer is set if a message is ready or `timeout_ms` is 0, since a background tab delays timers by up to a second.
pub async fn receive_within<T>(receiver: &mut UnboundedReceiver<T>, timeout_ms: u64) -> Option<Option<T>> {
    let ready_message = receiver.next().now_or_never();
    if ready_message.is_some() || timeout_ms == 0 {
        return ready_message;
    }
    match future::select(receiver.next(), TimeoutFuture::new(timeout_ms.min(i32::MAX as u64) as u32)).await {
        Either::Left((message, _)) => Some(message),
        Either::Right(_) => None,
    }
}
