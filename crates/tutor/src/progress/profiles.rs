//! The learners who share a device.

use tabiya_messages::text;

use super::{
    event::EventKind,
    log::{FIRST_PROFILE, Log},
};

/// In characters.
pub const MAX_NAME_LENGTH: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub id: String,
    /// Unique in the list, ignoring case: a repeated name gets a number, as in "Sam (2)".
    pub name: String,
}

/// Returns `name`, with a number if one of `profiles` has it.
pub fn create_unique_name(name: &str, profiles: &[Profile]) -> String {
    let mut unique_name = name.to_owned();
    let mut number = 1;
    let numbered = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    let name = numbered.filter(|(_, digits)| digits.parse::<u32>().is_ok()).map_or(name, |(base_name, _)| base_name);
    while profiles.iter().any(|profile| profile.name.to_lowercase() == unique_name.to_lowercase()) {
        number += 1;
        unique_name = format!("{name} ({number})");
    }
    unique_name
}

impl Log {
    /// The first profile, the named ones in order of creation, and the current one.
    pub fn list_profiles(&self) -> Vec<Profile> {
        let mut names = vec![(FIRST_PROFILE, text!("profile-first"))];
        for event in self.naming_ids.iter().filter(|id| !self.is_deleted(id)).filter_map(|id| self.get(id)) {
            let EventKind::Named { name } = &event.kind else { continue };
            match names.iter_mut().find(|(id, _)| *id == event.profile) {
                Some(entry) => entry.1.clone_from(name),
                None => names.push((&event.profile, name.clone())),
            }
        }
        if names.iter().all(|(id, _)| *id != self.get_profile()) {
            names.push((self.get_profile(), text!("profile-unnamed")));
        }
        let mut profiles: Vec<Profile> = Vec::new();
        for (id, name) in names {
            profiles.push(Profile { id: id.to_owned(), name: create_unique_name(&name, &profiles) });
        }
        profiles
    }

    /// Deletes the current profile's active events whose kind matches. Returns `None` if there is none.
    pub fn create_deletion(&self, matches: impl Fn(&EventKind) -> bool) -> Option<EventKind> {
        let event_ids: Vec<String> =
            self.iter_current().filter(|event| matches(&event.kind)).map(|event| event.id.clone()).collect();
        (!event_ids.is_empty()).then_some(EventKind::Deleted { event_ids })
    }
}
