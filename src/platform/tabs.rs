//! Messages between this site's open tabs.

use leptos::prelude::*;
use tabiya_protocol::TabMessage;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BroadcastChannel, MessageEvent};

const CHANNEL_NAME: &str = "tabiya";

/// A message reaches every other open `TabChannel`, in this tab too.
#[derive(Clone, Copy)]
pub struct TabChannel(StoredValue<Option<BroadcastChannel>, LocalStorage>);

impl TabChannel {
    /// The channel closes when the current reactive owner is disposed.
    pub fn open() -> TabChannel {
        let channel = TabChannel(StoredValue::new_local(BroadcastChannel::new(CHANNEL_NAME).ok()));
        on_cleanup(move || {
            if let Some(channel) = channel.get_handle() {
                channel.close();
            }
        });
        channel
    }

    fn get_handle(self) -> Option<BroadcastChannel> {
        self.0.try_get_value().flatten()
    }

    pub fn add_listener(self, listener: impl Fn(TabMessage<'_>) + 'static) {
        self.add_boxed_listener(Box::new(listener));
    }

    /// Not generic, so that each caller adds little code.
    fn add_boxed_listener(self, listener: Box<dyn Fn(TabMessage<'_>)>) {
        let Some(channel) = self.get_handle() else { return };
        let handler = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            if let Some(message) = event.data().as_string().as_deref().and_then(TabMessage::decode) {
                listener(message);
            }
        });
        _ = channel.add_event_listener_with_callback("message", handler.into_js_value().unchecked_ref());
    }

    /// Does nothing if the channel is closed.
    pub fn send_message(self, message: TabMessage<'_>) {
        if let Some(channel) = self.get_handle() {
            _ = channel.post_message(&message.encode().into());
        }
    }
}
