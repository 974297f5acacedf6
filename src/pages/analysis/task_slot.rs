use futures::future::{AbortHandle, abortable};
use leptos::{prelude::*, task::spawn_local};

struct AbortOnDrop(AbortHandle);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Runs at most one task. The task is dropped, which cancels its requests, when it is replaced or the owner is disposed.
#[derive(Clone, Copy, Default)]
pub struct TaskSlot(StoredValue<Option<AbortOnDrop>>);

impl TaskSlot {
    pub fn spawn_task(self, task: impl Future<Output = ()> + 'static) {
        let (task, handle) = abortable(task);
        self.0.set_value(Some(AbortOnDrop(handle)));
        spawn_local(async { _ = task.await });
    }

    pub fn cancel_task(self) {
        self.0.set_value(None);
    }
}
