//! The events of every profile, in counter order.

use std::{collections::BTreeMap, ops::Bound};

use tabiya_coach::review::ReviewSummary;

use super::{
    event::{Event, EventFactory, EventKind, StepKey},
    timeline,
};
use crate::judge::Verdict;

/// The id of each device's first profile. It is local to the device, so a restore never matches learners by it.
pub const FIRST_PROFILE: &str = "default";
/// A clock that is behind the last event by less than this, in milliseconds, has not been set back.
const CLOCK_TOLERANCE: u64 = 60_000;

/// The last `Deleted` or `Restored` event that names an event.
#[derive(Clone, Debug)]
struct StatusChange {
    counter: u64,
    is_deletion: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    events: BTreeMap<String, Event>,
    status_changes: BTreeMap<String, StatusChange>,
    /// The ids of the events that completed each step.
    pub(super) completions: BTreeMap<StepKey, Vec<String>>,
    /// The ids of the `Named` events, sorted.
    pub(super) naming_ids: Vec<String>,
    /// Each profile's id, and the id of its last event.
    last_event_ids: Vec<(String, String)>,
    last_counter: u64,
    profile: Option<String>,
    revision: u64,
}

impl Log {
    /// Returns `false`, and changes nothing, if the log already has an event with this id.
    pub fn insert(&mut self, event: Event) -> bool {
        if self.events.contains_key(&event.id) {
            return false;
        }
        let previous = self.get_last_event(&event.profile);
        let is_out_of_order = previous.is_some_and(|previous| previous.id > event.id);
        let is_clock_set_back = previous.is_some_and(|previous| previous.clock_time > event.clock_time);
        if is_out_of_order || is_clock_set_back {
            self.revision += 1;
        }
        if !is_out_of_order {
            self.last_event_ids.retain(|(profile, _)| *profile != event.profile);
            self.last_event_ids.push((event.profile.clone(), event.id.clone()));
        }
        let counter = event.get_counter();
        self.last_counter = self.last_counter.max(counter);
        match &event.kind {
            EventKind::Named { .. } => {
                self.naming_ids.insert(self.naming_ids.partition_point(|id| *id < event.id), event.id.clone());
            }
            EventKind::Read { key } | EventKind::Tried { key, verdict: Verdict::Solves, session_id: None, .. } => {
                self.completions.entry(key.clone()).or_default().push(event.id.clone());
            }
            EventKind::Deleted { event_ids } => self.change_status(event_ids, counter, true),
            EventKind::Restored { event_ids } => self.change_status(event_ids, counter, false),
            _ => {}
        }
        self.events.insert(event.id.clone(), event);
        true
    }

    /// Adds the events of `other`, which is usually the longer log.
    pub fn merge_log(&mut self, mut other: Log) {
        other.extend(std::mem::take(&mut self.events).into_values());
        *self = Log { profile: self.profile.take(), revision: self.revision + 1, ..other };
    }

    fn change_status(&mut self, event_ids: &[String], counter: u64, is_deletion: bool) {
        self.revision += 1;
        for id in event_ids {
            // With equal counters, the restoration wins.
            let is_later = |last: &StatusChange| (counter, !is_deletion) > (last.counter, !last.is_deletion);
            if self.status_changes.get(id).is_none_or(is_later) {
                self.status_changes.insert(id.clone(), StatusChange { counter, is_deletion });
            }
        }
    }

    fn get_last_event(&self, profile: &str) -> Option<&Event> {
        self.get(&self.last_event_ids.iter().find(|(other, _)| other == profile)?.1)
    }

    /// `nonce` is a random number, which makes ids unique across tabs and devices.
    pub fn create_event_factory(&self, clock_time: u64, nonce: u64) -> EventFactory {
        EventFactory::new(self.get_profile(), self.last_counter, clock_time, nonce)
    }

    /// Whether a `ClockAdjusted` event is needed, so that the current profile's last event is not in the future.
    pub fn is_clock_behind(&self, clock_time: u64) -> bool {
        self.get_last_event(self.get_profile()).is_some_and(|last| last.clock_time > clock_time + CLOCK_TOLERANCE)
    }

    pub fn get(&self, id: &str) -> Option<&Event> {
        self.events.get(id)
    }

    /// Every event, including deleted events and deletions.
    pub fn iter_all(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.values()
    }

    pub fn is_deleted(&self, id: &str) -> bool {
        self.status_changes.get(id).is_some_and(|change| change.is_deletion)
    }

    /// An event is active unless it is deleted, or only deletes or restores others.
    pub fn is_active(&self, event: &Event) -> bool {
        !matches!(event.kind, EventKind::Deleted { .. } | EventKind::Restored { .. }) && !self.is_deleted(&event.id)
    }

    /// The current profile's active events.
    pub fn iter_current(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.iter_all().filter(|event| event.profile == self.get_profile() && self.is_active(event))
    }

    /// The current profile's active events after `after_id`, each with a time that never decreases.
    pub fn get_timeline(&self, after_id: &str) -> Vec<(u64, &Event)> {
        let events = self.events.range::<str, _>((Bound::Excluded(after_id), Bound::Unbounded)).map(|(_, event)| event);
        let mut timeline: Vec<_> =
            events.filter(|event| event.profile == self.get_profile()).map(|event| (event.clock_time, event)).collect();
        timeline::correct_times(timeline.iter_mut().map(|(time, _)| time));
        timeline.retain(|(_, event)| self.is_active(event));
        timeline
    }

    /// The last review of each game, sorted by game id.
    pub fn list_reviews(&self) -> Vec<ReviewSummary> {
        let reviews = self.iter_current().filter_map(|event| match &event.kind {
            EventKind::Reviewed(digest) => Some((&digest.game, digest)),
            _ => None,
        });
        reviews.collect::<BTreeMap<_, _>>().into_values().cloned().collect()
    }

    /// Changes whenever the timeline changes other than by growing at its end.
    pub fn get_revision(&self) -> u64 {
        self.revision
    }

    /// The highest counter of any event.
    pub fn get_last_counter(&self) -> u64 {
        self.last_counter
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The id of the profile whose progress is derived.
    pub fn get_profile(&self) -> &str {
        self.profile.as_deref().unwrap_or(FIRST_PROFILE)
    }

    pub fn set_profile(&mut self, profile: &str) {
        self.profile = Some(profile.to_owned());
        self.revision += 1;
    }
}

impl Extend<Event> for Log {
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        for event in events {
            self.insert(event);
        }
    }
}
