//! Tells each learner once that the browser may delete their data.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_storage::settings::{DURABILITY, Durability, HAS_SEEN_EVICTION_NOTICE};

use crate::{
    route::BACKUP_HREF,
    services::settings::{read_setting, write_setting},
};

pub fn describe_durability(durability: Durability) -> String {
    match durability {
        Durability::Persistent => text!("storage-durability-persistent"),
        Durability::BestEffort => text!("storage-durability-best-effort"),
        Durability::SevenDays => text!("storage-durability-seven-days"),
    }
}

/// Returns `None` if the data is safe, or the learner has been told.
pub fn render_eviction_notice() -> Option<AnyView> {
    let durability = read_setting(DURABILITY).filter(|durability| *durability != Durability::Persistent)?;
    if read_setting(HAS_SEEN_EVICTION_NOTICE) {
        return None;
    }
    write_setting(HAS_SEEN_EVICTION_NOTICE, &true);
    let is_dismissed = RwSignal::new(false);
    let notice = view! {
        <aside class="storage-notice" aria-label="Keeping your progress" hidden=is_dismissed>
            <span>{describe_durability(durability)}</span>
            <a class="button" href=BACKUP_HREF>"Save a backup"</a>
            <button on:click=move |_| is_dismissed.set(true)>"Got it"</button>
        </aside>
    };
    Some(notice.into_any())
}
