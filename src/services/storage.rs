//! The page's store, and the list of storage failures that the user is shown.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures::future::LocalBoxFuture;
use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{Message, message};
use tabiya_storage::{BufferedStore, Key, Namespace, Result, StorageError, Store, Table, Transaction};

use crate::platform::indexed_db::IndexedDb;

#[derive(Clone)]
pub struct FailureAlert {
    /// Says what was not saved, read or deleted.
    pub message: Message,
    pub error: StorageError,
    pub retry: Option<Rc<dyn Fn()>>,
    pub scope: AlertScope,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AlertScope {
    /// The alert is removed with the page, whose signals its `retry` may use.
    Page,
    /// The alert stays until it is retried or dismissed.
    Visit,
    /// The alert stays until the data, which is only in memory, has been saved.
    UnsavedData,
}

thread_local! {
    static STORE: &'static BufferedStore = Box::leak(Box::new(BufferedStore::new(Rc::new(IndexedDb))));
    static ALERTS: RefCell<Vec<FailureAlert>> = RefCell::default();
    static ALERTS_CHANGED: ArcTrigger = ArcTrigger::new();
    /// Increases whenever a page is closed.
    static PAGE_GENERATION: Cell<u32> = const { Cell::new(0) };
}

fn get_buffered_store() -> &'static BufferedStore {
    STORE.with(|store| *store)
}

pub fn get_store() -> &'static dyn Store {
    get_buffered_store()
}

fn update_alerts(update: &mut dyn FnMut(&mut Vec<FailureAlert>)) {
    ALERTS.with_borrow_mut(update);
    ALERTS_CHANGED.with(ArcTrigger::notify);
}

fn describe_unsaved_item(key: &Key) -> Message {
    match key.table {
        Table::Events => message!("storage-unsaved-progress"),
        Table::Rows | Table::Games => message!("storage-unsaved-game"),
        _ if Namespace::Draft.parse_name(key).is_some() => message!("storage-unsaved-draft"),
        _ => message!("storage-unsaved-lesson"),
    }
}

/// The keys of the saves that have failed. Subscribes to changes.
pub fn list_unsaved_keys() -> Vec<Key> {
    ALERTS_CHANGED.with(ArcTrigger::track);
    get_buffered_store().list_failures().into_iter().map(|(key, _)| key).collect()
}

/// Subscribes to changes.
pub fn list_alerts() -> Vec<FailureAlert> {
    ALERTS_CHANGED.with(ArcTrigger::track);
    let mut alerts = ALERTS.with_borrow(Clone::clone);
    for (key, error) in get_buffered_store().list_failures() {
        let message = describe_unsaved_item(&key);
        // The history has one alert for blocked storage.
        if !matches!(error, StorageError::Blocked { .. }) && alerts.iter().all(|alert| alert.message != message) {
            alerts.push(FailureAlert {
                message,
                error,
                retry: Some(Rc::new(retry_saves)),
                scope: AlertScope::UnsavedData,
            });
        }
    }
    alerts
}

/// Replaces any alert with the same message id and arguments.
pub fn add_alert(alert: FailureAlert) {
    remove_alert(&alert.message);
    update_alerts(&mut |alerts| alerts.push(alert.clone()));
}

pub fn remove_alert(message: &Message) {
    update_alerts(&mut |alerts| alerts.retain(|alert| alert.message != *message));
}

pub fn dismiss_page_alerts() {
    PAGE_GENERATION.set(PAGE_GENERATION.get() + 1);
    update_alerts(&mut |alerts| alerts.retain(|alert| alert.scope != AlertScope::Page));
}

/// Reports the items of a list that are corrupt or from a newer release.
pub fn report_unreadable_items(errors: Vec<StorageError>) {
    if let Some(error) = errors.into_iter().next() {
        add_alert(FailureAlert {
            message: message!("storage-unreadable-item"),
            error,
            retry: None,
            scope: AlertScope::Page,
        });
    }
}

fn retry_saves() {
    spawn_local(async {
        // `list_alerts` reports the saves that fail again.
        _ = get_buffered_store().retry_saves().await;
        ALERTS_CHANGED.with(ArcTrigger::notify);
    });
}

/// Starts an automatic save. If it fails, the data stays readable in memory, and an alert offers a retry.
pub fn save_item(transaction: Transaction) {
    let had_failures = !get_buffered_store().list_failures().is_empty();
    let request = get_buffered_store().save_item(transaction);
    spawn_local(async move {
        match request.await {
            Ok(()) if had_failures => retry_saves(),
            Ok(()) => {}
            Err(_) => ALERTS_CHANGED.with(ArcTrigger::notify),
        }
    });
}

/// Drops the unsaved data of an item that another tab has taken over.
pub fn discard_unsaved_item(key: Key) {
    get_buffered_store().discard_save(key);
    ALERTS_CHANGED.with(ArcTrigger::notify);
}

/// Runs `task` for the current page. If it fails, an alert shows `failure_message` and offers to run it again.
pub fn run_storage_task<F: Future<Output = Result<()>> + 'static>(
    failure_message: Message,
    task: impl Fn() -> F + 'static,
) {
    spawn_boxed_task(failure_message, Rc::new(move || Box::pin(task())));
}

fn spawn_boxed_task(message: Message, task: Rc<dyn Fn() -> LocalBoxFuture<'static, Result<()>>>) {
    let generation = PAGE_GENERATION.get();
    let request = task();
    spawn_local(async move {
        let result = request.await;
        match result {
            Ok(()) => remove_alert(&message),
            Err(error) => {
                let retry_message = message.clone();
                let retry: Rc<dyn Fn()> = Rc::new(move || spawn_boxed_task(retry_message.clone(), task.clone()));
                let retry = (generation == PAGE_GENERATION.get()).then_some(retry);
                add_alert(FailureAlert { message, error, retry, scope: AlertScope::Page });
            }
        }
    });
}
