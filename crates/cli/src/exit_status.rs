//! The outcome of a command that ran to its end.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Success,
    /// Some input was invalid, or a check failed. The command has reported the details.
    Failure,
}

/// `true` is success.
impl From<bool> for ExitStatus {
    fn from(is_success: bool) -> ExitStatus {
        if is_success { ExitStatus::Success } else { ExitStatus::Failure }
    }
}

/// A command that returns no status succeeds unless it returns an error.
impl From<()> for ExitStatus {
    fn from((): ()) -> ExitStatus {
        ExitStatus::Success
    }
}
