//! An engine in a child process.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    iter,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use tabiya_engines::{EngineError, LocalFuture, Transport, TransportEvent, built_in, http::truncate_message};

/// Longer lines are split, so that an engine cannot exhaust the memory.
const MAX_LINE_BYTES: u64 = 16_384;
const OUTPUT_QUEUE_CAPACITY: usize = 1_024;
/// How long a process may take to exit after `quit`, or after closing its output.
const EXIT_TIMEOUT: Duration = Duration::from_millis(250);

pub struct ProcessTransport {
    child: Child,
    /// A separate thread writes these, since an engine that hangs stops reading.
    input: Sender<String>,
    output: Receiver<String>,
    /// Receives the last line of standard error, once that is closed.
    last_error_line: Receiver<String>,
}

pub fn read_lines(source: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(source);
    iter::from_fn(move || {
        let mut line = Vec::new();
        reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|length| *length > 0)?;
        Some(String::from_utf8_lossy(&line).into_owned())
    })
}

impl ProcessTransport {
    pub fn spawn(program: &str, arguments: &[String]) -> Result<ProcessTransport, EngineError> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if !program.contains(['/', '\\']) => {
                EngineError::ProgramNotFound { built_in_names: built_in::list_names().collect() }
            }
            _ => EngineError::LaunchFailed { cause: error.to_string() },
        })?;
        let (input, input_receiver) = mpsc::channel::<String>();
        let (output_sender, output) = mpsc::sync_channel(OUTPUT_QUEUE_CAPACITY);
        let (error_sender, last_error_line) = mpsc::channel();
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            thread::spawn(move || input_receiver.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
            // Reading continues without a receiver, so that a full pipe cannot keep the engine from exiting.
            thread::spawn(move || read_lines(stdout).for_each(|line| _ = output_sender.send(line)));
            thread::spawn(move || {
                let last_line = read_lines(stderr).filter(|line| !line.trim().is_empty()).last();
                last_line.map(|line| error_sender.send(line))
            });
        }
        Ok(ProcessTransport { child, input, output, last_error_line })
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let started_at = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started_at.elapsed() < EXIT_TIMEOUT => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn create_exit_error(&mut self) -> EngineError {
        EngineError::Exited {
            status: self.wait_for_exit().map(|status| status.to_string()),
            stderr: self.last_error_line.recv_timeout(EXIT_TIMEOUT).ok().map(|line| truncate_message(&line)),
        }
    }
}

impl Transport for ProcessTransport {
    fn send_line(&mut self, line: &str) {
        _ = self.input.send(format!("{line}\n"));
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        Box::pin(async move {
            match self.output.recv_timeout(Duration::from_millis(timeout_ms)) {
                Ok(line) => TransportEvent::Line(line),
                Err(RecvTimeoutError::Timeout) => TransportEvent::Timeout,
                Err(RecvTimeoutError::Disconnected) => TransportEvent::Closed(self.create_exit_error()),
            }
        })
    }
}

impl Drop for ProcessTransport {
    /// Closes the input after the queued lines, and kills the process if it does not exit.
    fn drop(&mut self) {
        self.input = mpsc::channel().0;
        self.output = mpsc::channel().1;
        if self.wait_for_exit().is_none() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
