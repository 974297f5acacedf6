//! The `Store` that is backed by IndexedDB.

use std::{cell::RefCell, future::ready};

use js_sys::{Array, Promise, Uint8Array};
use tabiya_storage::{Key, Result, StorageError, Store, StoreFuture, Table, Transaction, Value};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DomException, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

const DATABASE_NAME: &str = "tabiya";
const SCHEMA_VERSION: u32 = 2;
/// A transaction with at most this many writes, and no conditions, starts synchronously.
const MAX_SYNCHRONOUS_WRITES: usize = 8;
/// A larger one yields to the page after this many bytes. Each write counts as at least `MIN_WRITE_SIZE`.
const CHUNK_SIZE: usize = 4 << 20;
const MIN_WRITE_SIZE: usize = 8 << 10;

thread_local! {
    static CONNECTION: RefCell<Option<IdbDatabase>> = const { RefCell::new(None) };
}

pub struct IndexedDb;

/// Converts an exception of IndexedDB or local storage.
pub fn to_storage_error(exception: JsValue) -> StorageError {
    let Some(exception) = exception.dyn_ref::<DomException>() else {
        let cause =
            exception.dyn_ref::<js_sys::Error>().map_or("the request was aborted".into(), js_sys::Error::message);
        return StorageError::Failed { cause: cause.into() };
    };
    let cause = format!("{}: {}", exception.name(), exception.message());
    match exception.name().as_str() {
        "QuotaExceededError" => StorageError::QuotaExceeded { cause },
        "SecurityError" => StorageError::Blocked { cause },
        "VersionError" => StorageError::NewerFormat { item: "the database".to_owned() },
        // Safari reports a lost connection as `UnknownError`, without a `close` event.
        "InvalidStateError" | "UnknownError" => {
            close_connection();
            StorageError::ConnectionLost { cause }
        }
        _ => StorageError::Failed { cause },
    }
}

fn close_connection() {
    if let Some(database) = CONNECTION.take() {
        database.close();
    }
}

/// Attaches its handlers at once, so the future may be polled later.
fn await_request(request: IdbRequest) -> impl Future<Output = Result<JsValue, JsValue>> {
    let settled = Promise::new(&mut |resolve, _| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
    });
    async move {
        JsFuture::from(settled).await?;
        request.error()?.map_or_else(|| request.result(), |exception| Err(exception.into()))
    }
}

async fn open_connection() -> Result<IdbDatabase, JsValue> {
    if let Some(database) = CONNECTION.with_borrow(Clone::clone) {
        return Ok(database);
    }
    let Some(factory) = leptos::prelude::window().indexed_db()? else {
        return Err(DomException::new_with_message_and_name("IndexedDB is disabled", "SecurityError")?.into());
    };
    let request = factory.open_with_u32(DATABASE_NAME, SCHEMA_VERSION)?;
    let upgrade = Closure::<dyn Fn() -> Result<(), JsValue>>::new({
        let request = request.clone();
        move || {
            let database: IdbDatabase = request.result()?.unchecked_into();
            let existing_names = database.object_store_names();
            let missing_names =
                Table::ALL.map(Table::get_name).into_iter().filter(|name| !existing_names.contains(name));
            missing_names.map(|name| database.create_object_store(name)).try_for_each(|result| result.map(drop))
        }
    });
    request.set_onupgradeneeded(Some(upgrade.as_ref().unchecked_ref()));
    let database: IdbDatabase = await_request(request.into()).await?.unchecked_into();
    if let Some(concurrent_connection) = CONNECTION.with_borrow(Clone::clone) {
        database.close();
        return Ok(concurrent_connection);
    }
    // An open connection would block a newer release's upgrade in another tab.
    let on_close = Closure::<dyn Fn()>::new(close_connection).into_js_value();
    database.set_onversionchange(Some(on_close.unchecked_ref()));
    database.set_onclose(Some(on_close.unchecked_ref()));
    CONNECTION.set(Some(database.clone()));
    Ok(database)
}

async fn open_table(table: Table) -> Result<IdbObjectStore, JsValue> {
    open_connection().await?.transaction_with_str(table.get_name())?.object_store(table.get_name())
}

fn to_value(value: JsValue) -> Option<Value> {
    if let Some(bytes) = value.dyn_ref::<Uint8Array>() {
        return Some(bytes.to_vec().into());
    }
    // `undefined`, which means absent, has no JSON text.
    value.as_string().or_else(|| js_sys::JSON::stringify(&value).ok()?.as_string()).map(Value::from)
}

fn to_keys(table: Table, ids: JsValue) -> impl Iterator<Item = Key> {
    ids.unchecked_into::<Array>().into_iter().map(move |id| Key { table, id: id.as_string().unwrap_or_default() })
}

/// A read-write transaction, and a promise that resolves when it has completed or aborted.
struct WriteTransaction {
    transaction: IdbTransaction,
    ended: Promise,
}

impl WriteTransaction {
    fn begin(database: &IdbDatabase) -> Result<WriteTransaction, JsValue> {
        let names: Array = Table::ALL.iter().map(|table| JsValue::from(table.get_name())).collect();
        let transaction = database.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite)?;
        let ended = Promise::new(&mut |resolve, _| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&resolve));
        });
        Ok(WriteTransaction { transaction, ended })
    }

    fn request_write(&self, key: &Key, value: Option<&Value>) -> Result<IdbRequest, JsValue> {
        let table = self.transaction.object_store(key.table.get_name())?;
        let id = JsValue::from(&key.id);
        match value {
            Some(Value::Text(text)) => table.put_with_key(&text.as_str().into(), &id),
            Some(Value::Bytes(bytes)) => table.put_with_key(&Uint8Array::from(bytes.as_slice()), &id),
            None => table.delete(&id),
        }
    }

    /// Returns `false`, and writes nothing, if a condition does not hold.
    async fn write_in_chunks(&self, Transaction { conditions, writes }: Transaction) -> Result<bool, JsValue> {
        for (key, expected) in conditions {
            let request = self.transaction.object_store(key.table.get_name())?.get(&key.id.into())?;
            if to_value(await_request(request).await?) != expected {
                return Ok(false);
            }
        }
        let mut chunk_size = 0;
        for (key, value) in writes {
            let request = self.request_write(&key, value.as_ref())?;
            chunk_size += value.map_or(0, |value| value.as_bytes().len()).max(MIN_WRITE_SIZE);
            if chunk_size >= CHUNK_SIZE {
                // The transaction is active again while a request's result is being handled.
                await_request(request).await?;
                chunk_size = 0;
            }
        }
        Ok(true)
    }

    /// Commits if `writes_result` is `Ok`, and otherwise aborts.
    fn end(self, writes_result: Result<(), JsValue>) -> StoreFuture<()> {
        let commit_result = writes_result.and_then(|()| commit_transaction(&self.transaction));
        if commit_result.is_err() {
            // This fails only if the transaction has ended, and `ended` reports how.
            _ = self.transaction.abort();
        }
        Box::pin(async move {
            let event: web_sys::Event = JsFuture::from(self.ended).await.map_err(to_storage_error)?.unchecked_into();
            if event.type_() == "complete" {
                return Ok(());
            }
            let exception = self.transaction.error().map(JsValue::from).or(commit_result.err());
            Err(to_storage_error(exception.unwrap_or_default()))
        })
    }
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    type CommittableTransaction;

    /// web-sys has this method only as a deprecated or unstable API.
    #[wasm_bindgen(method, catch)]
    fn commit(this: &CommittableTransaction) -> Result<(), JsValue>;
}

fn commit_transaction(transaction: &IdbTransaction) -> Result<(), JsValue> {
    transaction.unchecked_ref::<CommittableTransaction>().commit()
}

fn box_request<T>(request: impl Future<Output = Result<T, JsValue>> + 'static) -> StoreFuture<T> {
    Box::pin(async { request.await.map_err(to_storage_error) })
}

impl Store for IndexedDb {
    fn get(&self, key: &Key) -> StoreFuture<Option<Value>> {
        let Key { table, id } = key.clone();
        box_request(async move { Ok(to_value(await_request(open_table(table).await?.get(&id.into())?).await?)) })
    }

    fn list_keys(&self, prefix: &Key) -> StoreFuture<Vec<Key>> {
        let Key { table, id } = prefix.clone();
        box_request(async move {
            let range = IdbKeyRange::bound(&id.as_str().into(), &(id + "\u{ffff}").into())?;
            Ok(to_keys(table, await_request(open_table(table).await?.get_all_keys_with_key(&range)?).await?).collect())
        })
    }

    fn scan_table(&self, table: Table, after_id: &str, limit: u32) -> StoreFuture<Vec<(Key, Value)>> {
        let after_id = JsValue::from(after_id);
        box_request(async move {
            let range = IdbKeyRange::lower_bound_with_open(&after_id, true)?;
            let object_store = open_table(table).await?;
            let ids = await_request(object_store.get_all_keys_with_key_and_limit(&range, limit)?);
            let values = await_request(object_store.get_all_with_key_and_limit(&range, limit)?);
            let items = to_keys(table, ids.await?).zip(values.await?.unchecked_into::<Array>());
            Ok(items.map(|(key, value)| (key, to_value(value).unwrap_or_else(|| String::new().into()))).collect())
        })
    }

    fn commit(&self, transaction: Transaction) -> StoreFuture<()> {
        let is_small = transaction.conditions.is_empty() && transaction.writes.len() <= MAX_SYNCHRONOUS_WRITES;
        if is_small && let Some(database) = CONNECTION.with_borrow(Clone::clone) {
            return match WriteTransaction::begin(&database) {
                Ok(write) => {
                    let mut writes = transaction.writes.iter();
                    let result = writes.try_for_each(|(key, value)| write.request_write(key, value.as_ref()).map(drop));
                    write.end(result)
                }
                Err(exception) => Box::pin(ready(Err(to_storage_error(exception)))),
            };
        }
        Box::pin(async {
            let write = open_connection()
                .await
                .and_then(|database| WriteTransaction::begin(&database))
                .map_err(to_storage_error)?;
            match write.write_in_chunks(transaction).await {
                Ok(false) => Err(StorageError::Conflict),
                result => write.end(result.map(drop)).await,
            }
        })
    }
}
