//! Messages on standard error.

/// Like `eprintln!`, which panics if standard error is closed or its disk is full. The exit code still reports failures.
macro_rules! print_diagnostic {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        _ = writeln!(std::io::stderr(), $($argument)*);
    }};
}
