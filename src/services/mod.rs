//! Connects the library crates to the browser, for every page.

pub mod confirmation;
pub mod content_store;
pub mod durability;
pub mod engine_runtime;
pub mod exports;
pub mod game_library;
pub mod history;
pub mod play;
pub mod puzzle_bank;
pub mod review_queue;
pub mod reviews;
pub mod settings;
pub mod site_content;
pub mod storage;
pub mod workers;

use leptos::prelude::Owner;

/// Runs `create` under an owner that is never disposed, so that its signals outlive the current page.
fn with_root_owner<T>(create: impl FnOnce() -> T) -> T {
    thread_local!(static ROOT_OWNER: Owner = {
        let page_owner = Owner::current();
        // A new root makes itself the current owner.
        let root_owner = Owner::new_root(None);
        if let Some(owner) = page_owner {
            owner.set();
        }
        root_owner
    });
    ROOT_OWNER.with(Owner::clone).with(create)
}
