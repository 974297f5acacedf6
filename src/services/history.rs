//! The event log as signals. Each tab has one copy, and broadcasts its new events to the others.

use std::sync::Arc;

use futures::channel::oneshot;
use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::message;
use tabiya_protocol::TabMessage;
use tabiya_storage::{
    Namespace, StorageError, events,
    ownership::create_profile_id,
    records::event::{decode_event, encode_event},
    settings::SUMMARY,
};
use tabiya_tutor::{
    learner::Learner,
    progress::{Event, EventFactory, EventKind, Log, create_unique_name},
};

use super::{
    durability,
    settings::{self, read_setting, write_setting},
    site_content,
    storage::{self, AlertScope, FailureAlert},
    with_root_owner,
};
use crate::platform::{self, tabs::TabChannel};

#[derive(Clone, Copy)]
pub struct History {
    pub log: RwSignal<Log>,
    /// The stored events have been read, or the learner goes on without them.
    pub loaded: RwSignal<bool>,
    /// Why the stored events could not be read.
    pub load_error: RwSignal<Option<StorageError>>,
    /// The learner model. While a long log is loading, it is the cached summary.
    pub learner: Memo<Option<Arc<Learner>>>,
    /// The number of stored events that are corrupt or from a newer release.
    pub unreadable_count: RwSignal<usize>,
    channel: TabChannel,
    /// One sender for each pending call of `wait_until_loaded`.
    load_waiters: StoredValue<Vec<oneshot::Sender<()>>>,
}

fn derive_learner(log: RwSignal<Log>, loaded: RwSignal<bool>) -> Memo<Option<Arc<Learner>>> {
    let derive = move |previous: Option<&Option<Arc<Learner>>>| {
        let concepts = site_content::get_concepts()?;
        if !loaded.get() {
            return Some(Arc::new(Learner::from_snapshot(read_setting(SUMMARY)?.into(), concepts)));
        }
        let mut learner = previous.cloned().flatten().map_or_else(|| Learner::new(concepts), Arc::unwrap_or_clone);
        learner.sync_with_log(&log.read());
        Some(Arc::new(learner))
    };
    Memo::new_with_compare(derive, |_, _| true)
}

impl History {
    /// Returns this tab's copy, which outlives its pages.
    pub fn get_instance() -> History {
        thread_local!(static INSTANCE: History = with_root_owner(History::open));
        INSTANCE.with(|history| *history)
    }

    fn open() -> History {
        let log = RwSignal::new(Log::default());
        let loaded = RwSignal::new(false);
        log.write().set_profile(&settings::get_profile());
        let history = History {
            log,
            loaded,
            load_error: RwSignal::default(),
            learner: derive_learner(log, loaded),
            unreadable_count: RwSignal::default(),
            channel: TabChannel::open(),
            load_waiters: StoredValue::default(),
        };
        history.channel.add_listener(move |message| history.handle_message(message));
        history.channel.send_message(TabMessage::UnsavedEventsRequested);
        Effect::new(move || {
            if history.is_load_settled() {
                for waiter in history.load_waiters.write_value().drain(..) {
                    _ = waiter.send(());
                }
            }
        });
        let profile = settings::get_profile_signal();
        Effect::watch(move || profile.get(), move |profile, _, _| history.log.write().set_profile(profile), false);
        spawn_local(history.load_events());
        history
    }

    fn handle_message(self, message: TabMessage<'_>) {
        match message {
            TabMessage::EventsChanged => spawn_local(self.load_events()),
            TabMessage::UnsavedEventsRequested => {
                let log = self.log.read_untracked();
                for key in storage::list_unsaved_keys() {
                    if let Some(event) = Namespace::Event.parse_name(&key).and_then(|id| log.get(id)) {
                        self.broadcast_event(event);
                    }
                }
            }
            TabMessage::EventAdded { record } => self.log.write().extend(decode_event(record)),
            _ => {}
        }
    }

    fn broadcast_event(self, event: &Event) {
        self.channel.send_message(TabMessage::EventAdded { record: &encode_event(event) });
    }

    pub async fn load_events(self) {
        match events::load_log(storage::get_store()).await {
            Ok(stored) => {
                self.unreadable_count.set(stored.unreadable_ids.len());
                self.log.write().merge_log(stored.log);
                self.load_error.set(None);
                self.loaded.set(true);
                self.check_clock();
            }
            Err(error @ StorageError::Blocked { .. }) => {
                self.load_error.set(Some(error));
                self.loaded.set(true);
            }
            Err(error) => self.load_error.set(Some(error)),
        }
    }

    /// Subscribes to changes.
    pub fn has_load_failed(self) -> bool {
        !self.loaded.get() && self.load_error.read().is_some()
    }

    /// Reads the database again here and in every other tab.
    pub async fn reload_everywhere(self) {
        self.channel.send_message(TabMessage::EventsChanged);
        self.load_events().await;
    }

    /// Whether the first read has succeeded or failed. Subscribes to changes.
    fn is_load_settled(self) -> bool {
        self.loaded.get() || self.load_error.read().is_some()
    }

    /// Waits for the first read of the stored events, and retries it once if it has failed.
    pub async fn wait_until_loaded(self) -> Result<(), StorageError> {
        if !untrack(|| self.is_load_settled()) {
            let (sender, receiver) = oneshot::channel();
            self.load_waiters.write_value().push(sender);
            _ = receiver.await;
        }
        if !self.loaded.get_untracked() {
            self.load_events().await;
        }
        self.load_error.get_untracked().filter(|_| !self.loaded.get_untracked()).map_or(Ok(()), Err)
    }

    /// Keeps the cached summary and the alert for an unread log up to date. The app calls this once.
    pub fn start_frame_effects(self) {
        Effect::new(move || {
            if self.loaded.get() && self.load_error.read().is_none() {
                let is_long = self.log.read().len() > events::PAGE_SIZE as usize;
                if is_long && let Some(learner) = self.learner.get() {
                    write_setting(SUMMARY, &Some(learner.create_snapshot().into()));
                }
            }
        });
        Effect::new(move || {
            if let Some(error) = self.load_error.get().filter(|_| self.loaded.get()) {
                let (message, scope) = match error {
                    StorageError::Blocked { .. } => (message!("history-not-saved"), AlertScope::UnsavedData),
                    _ => (message!("history-unreadable"), AlertScope::Visit),
                };
                storage::add_alert(FailureAlert { message, error, retry: None, scope });
            }
        });
    }

    pub fn is_current_profile(self, profile: &str) -> bool {
        self.log.read_untracked().get_profile() == profile
    }

    pub fn switch_profile(self, profile: &str) {
        settings::get_profile_signal().set(profile.to_owned());
        self.log.write().set_profile(profile);
    }

    /// Creates a profile, and switches to it.
    pub fn add_profile(self, name: &str) {
        self.switch_profile(&create_profile_id(&platform::generate_unique_id()));
        self.name_profile(name);
    }

    /// A name that another profile has gets a number.
    pub fn name_profile(self, name: &str) {
        let mut others = self.log.read_untracked().list_profiles();
        others.retain(|profile| profile.id != settings::get_profile());
        self.record_event(EventKind::Named { name: create_unique_name(name, &others) });
    }

    /// Records that the clock has been set back, so that reviews and time limits continue from now.
    pub fn check_clock(self) {
        if self.loaded.get_untracked() && self.log.read_untracked().is_clock_behind(platform::get_time_ms()) {
            self.record_event(EventKind::ClockAdjusted);
        }
    }

    pub fn create_event_factory(self) -> EventFactory {
        self.log.read_untracked().create_event_factory(platform::get_time_ms(), platform::generate_random_u64())
    }

    /// Creates, but does not record, the event that deletes the current profile's matching events.
    pub fn create_deletion(self, matches: impl Fn(&EventKind) -> bool) -> Option<Event> {
        let kind = self.log.read_untracked().create_deletion(matches)?;
        Some(self.create_event_factory().create_event(kind))
    }

    /// Adds events that the caller has stored.
    pub fn publish_events(self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.broadcast_event(&event);
            self.log.write().insert(event);
        }
    }

    /// Adds an event for the current profile. The write has started when this returns.
    pub fn record_event(self, kind: EventKind) {
        let is_answer = matches!(kind, EventKind::Tried { .. } | EventKind::PuzzleAttempted(_));
        let event = self.create_event_factory().create_event(kind);
        storage::save_item(events::create_write([&event]));
        self.publish_events([event]);
        if is_answer {
            durability::request_persistence();
        }
    }
}
