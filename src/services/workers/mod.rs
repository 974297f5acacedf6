//! The page's client for the worker protocol of `tabiya_protocol`.
//!
//! Dropping a future or a handle of this module cancels its request.

mod client;
mod requests;
mod review;
mod sessions;
mod shared_instance;

pub use client::{ResponseResult, WorkerClient};
pub use requests::{check_lesson, import_lessons, read_puzzle_file, run_coach_job};
pub use review::ReviewWorker;
pub use sessions::{BuiltInEngineWorker, ConsoleWorker};
