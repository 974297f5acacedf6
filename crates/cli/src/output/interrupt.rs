//! Defers SIGINT and SIGTERM until no write is in progress, and then removes temporary files.

use std::{
    collections::BTreeSet,
    io,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

static TEMPORARY_PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Holds the paths to remove on termination. The process does not terminate on a signal while this guard exists.
pub type SignalGuard = MutexGuard<'static, BTreeSet<PathBuf>>;

/// Starts a critical section. Never returns if a signal has already arrived. It is not reentrant.
pub fn defer_signals() -> io::Result<SignalGuard> {
    #[cfg(unix)]
    unix::block_if_interrupted()?;
    Ok(lock_temporary_paths())
}

pub fn lock_temporary_paths() -> SignalGuard {
    TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod unix {
    use std::{
        fs, io,
        sync::{
            Arc, LazyLock,
            atomic::{AtomicBool, Ordering},
        },
        thread,
    };

    use signal_hook::{
        consts::{SIGINT, SIGTERM, SIGXFSZ},
        flag,
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    /// Returns a flag that the signal handler sets.
    fn install_handlers() -> io::Result<Arc<AtomicBool>> {
        // With a handler, exceeding the file size limit is a write error that can be rolled back.
        flag::register(SIGXFSZ, Arc::default())?;
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        let is_interrupted = Arc::default();
        flag::register(SIGINT, Arc::clone(&is_interrupted))?;
        flag::register(SIGTERM, Arc::clone(&is_interrupted))?;
        thread::spawn(move || {
            for signal in signals.forever() {
                let paths = super::lock_temporary_paths();
                for path in paths.iter() {
                    if let Err(error) = fs::remove_file(path) {
                        print_diagnostic!("tabiya: cannot remove {}: {error}", path.display());
                    }
                }
                if emulate_default_handler(signal).is_err() {
                    std::process::exit(128 + signal);
                }
            }
        });
        Ok(is_interrupted)
    }

    /// Ctrl-C also kills engines and upstream commands, so a forfeit or an end of input that follows it must not be saved.
    pub fn block_if_interrupted() -> io::Result<()> {
        static IS_INTERRUPTED: LazyLock<io::Result<Arc<AtomicBool>>> = LazyLock::new(install_handlers);
        let is_interrupted = IS_INTERRUPTED
            .as_ref()
            .map_err(|error| io::Error::other(format!("cannot install the signal handlers: {error}")))?;
        while is_interrupted.load(Ordering::SeqCst) {
            thread::park();
        }
        Ok(())
    }
}
