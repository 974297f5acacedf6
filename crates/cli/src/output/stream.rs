//! Standard output and standard error, whose reader (such as `head`) may have exited.

use std::io::{self, Write};

use anyhow::{Context, Result};

pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints a line that reports finished work. A closed pipe is not an error, since no work is lost.
pub fn print_summary(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
