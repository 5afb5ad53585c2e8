//! A running ffmpeg that cannot outlive its owner.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use playhouse_media::process::{Priority, die_with_this_thread};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdout, Command};
use tokio::task::JoinHandle;

/// The cause is in the last lines, and a damaged file can produce thousands.
const ERROR_LINES_KEPT: usize = 6;

pub struct Process {
    child: Child,
    output: ChildStdout,
    errors: JoinHandle<String>,
}

impl Process {
    pub fn start(program: &Path, arguments: Vec<OsString>, priority: Priority) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).kill_on_drop(true);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        die_with_this_thread(command.as_std_mut());
        if priority == Priority::Background {
            lower_priority(&mut command);
        }
        let mut child = command.spawn()?;
        let output = child.stdout.take().expect("standard output is piped");
        let errors = tokio::spawn(last_lines(child.stderr.take().expect("errors are piped")));
        Ok(Self { child, output, errors })
    }

    /// Makes the process sleep sooner after reading stops. The usual pipe holds seconds of audio.
    pub fn shorten_pipe(&self) {
        // One page is the least. If this fails, ffmpeg merely works a little further ahead.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&self.output, 4_096);
    }

    /// Zero only after a good end, so that what a failed ffmpeg left is never taken as whole.
    /// While nobody reads, the pipe fills and the process sleeps.
    pub async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.output.read(buffer).await? {
            0 => self.wait().await.map(|()| 0),
            length => Ok(length),
        }
    }

    /// Waits for the process to end by itself, and fails unless it succeeded.
    async fn wait(&mut self) -> io::Result<()> {
        let status = self.child.wait().await?;
        if status.success() { Ok(()) } else { Err(io::Error::other(status.to_string())) }
    }

    /// Ends the process if it still runs, and returns the last of its error output.
    pub async fn stop(mut self) -> String {
        if let Err(error) = self.child.kill().await {
            tracing::warn!(%error, "cannot stop ffmpeg");
        }
        // If the program is a wrapper script, the real ffmpeg ends when it finds this pipe closed.
        drop(self.output);
        let errors = tokio::time::timeout(Duration::from_secs(1), self.errors).await;
        errors.ok().and_then(Result::ok).unwrap_or_default()
    }
}

/// Runs an ffmpeg that writes little, and returns all of it, or else why it failed.
pub async fn output(
    program: &Path,
    arguments: Vec<OsString>,
    priority: Priority,
    timeout: Duration,
) -> Result<Vec<u8>, String> {
    let mut process = Process::start(program, arguments, priority)
        .map_err(|error| format!("Cannot start ffmpeg: {error}."))?;
    let mut bytes = Vec::new();
    let running = async {
        process.output.read_to_end(&mut bytes).await?;
        process.wait().await
    };
    let outcome =
        tokio::time::timeout(timeout, running).await.unwrap_or_else(|late| Err(late.into()));
    let complaints = process.stop().await;
    outcome.map(|()| bytes).map_err(|error| format!("ffmpeg failed ({error}). {complaints}"))
}

async fn last_lines(errors: ChildStderr) -> String {
    let mut reader = BufReader::new(errors).split(b'\n');
    let mut lines = Vec::new();
    while let Ok(Some(line)) = reader.next_segment().await {
        if lines.len() == ERROR_LINES_KEPT {
            lines.remove(0);
        }
        lines.push(String::from_utf8_lossy(&line).trim().to_owned());
    }
    lines.join("; ")
}

/// Set before ffmpeg starts, since on Linux each of its threads has a priority of its own.
#[allow(unsafe_code)]
fn lower_priority(command: &mut Command) {
    const NICEST: i32 = 19;

    // SAFETY: between fork and exec the closure makes one system call, and neither allocates
    // nor takes a lock.
    unsafe {
        command.pre_exec(|| Ok(rustix::process::setpriority_process(None, NICEST)?));
    }
}
