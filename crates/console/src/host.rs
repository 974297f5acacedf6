//! The console's access to its terminal, files and engines.

use std::io::Read;

use tabiya_engines::{EngineLauncher, LocalFuture};

use crate::error::HostError;

/// The defaults describe a host with no input, no files and no graphics.
pub trait Host: EngineLauncher {
    /// Prints a result. An error stops the command.
    fn print_line(&self, text: &str) -> Result<(), HostError>;

    /// Prints a diagnostic that is not a result, such as a skipped record.
    fn print_warning(&self, text: &str) -> Result<(), HostError> {
        self.print_line(text)
    }

    /// Returns false if the host has no graphical board.
    fn draw_board(&self, _fen: &str) -> bool {
        false
    }

    fn can_start_processes(&self) -> bool {
        false
    }

    /// Returns `None` at the end of the user's input.
    fn read_line(&self, _prompt: &str) -> LocalFuture<'_, Result<Option<String>, HostError>> {
        Box::pin(async { Ok(None) })
    }

    /// Opens a file of the user's, or else one of the site's. The console decompresses and decodes its bytes.
    fn open_file(&self, name: &str) -> LocalFuture<'_, Result<Box<dyn Read>, HostError>> {
        let name = name.to_owned();
        Box::pin(async { Err(HostError::FileNotFound { name }) })
    }

    /// Fails if [`Host::save_file`] would refuse `name`. It changes no file, and is called before a scenario starts.
    fn check_output_file(&self, _name: &str) -> Result<(), HostError> {
        Ok(())
    }

    /// Returns the name under which `text` was saved.
    fn save_file(&self, _name: &str, _text: &str) -> Result<String, HostError> {
        Err(HostError::SavingUnsupported)
    }
}
