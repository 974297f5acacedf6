//! Loads the table of opening names.

use std::{cell::RefCell, sync::Arc};

use tabiya_coach::review::OpeningNames;

use crate::platform::files;

thread_local!(static CACHED_NAMES: RefCell<Option<Arc<OpeningNames>>> = const { RefCell::new(None) });

/// Returns an empty table if the file cannot be fetched. The next call then fetches it again.
pub async fn load_opening_names() -> Arc<OpeningNames> {
    if CACHED_NAMES.with_borrow(Option::is_none)
        && let Ok(text) = files::fetch_text("openings.tsv").await
    {
        CACHED_NAMES.set(Some(Arc::new(OpeningNames::parse_table(&text))));
    }
    CACHED_NAMES.with_borrow(Clone::clone).unwrap_or_default()
}
