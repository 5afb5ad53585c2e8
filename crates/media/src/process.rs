//! Runs a program to its end, within limits.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, setpriority_process};

/// Enough for the packet list of a day of video.
const MAX_OUTPUT_BYTES: u64 = 256 << 20;
const MAX_LOG_BYTES: u64 = 16 << 10;
const BACKGROUND_NICENESS: i32 = 10;
/// Exit codes that say nothing about the input: the loader's, and ffmpeg's after a signal.
const MISSING_LIBRARY: i32 = 127;
const INTERRUPTED: i32 = 255;
/// Nor does a disk that has gone since the file was looked at.
const DISK_ERRORS: [&str; 4] = [
    "No such file or directory",
    "Permission denied",
    "Stale file handle",
    "Transport endpoint is not connected",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Someone is waiting for the result.
    Normal,
    /// Gives way to playback.
    Background,
}

pub struct Finished {
    pub succeeded: bool,
    pub output: Vec<u8>,
    /// The beginning of what the program wrote to its standard error.
    pub log: String,
}

/// An error means that the program gave no verdict on its input: it could not start, ran out of
/// time, was killed or could not open the file. It does not outlive the server.
pub fn run(command: &mut Command, priority: Priority, timeout: Duration) -> io::Result<Finished> {
    let program = command.get_program().display().to_string();
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    die_with_this_thread(command);
    let mut child = command
        .spawn()
        .map_err(|error| io::Error::other(format!("{program} did not start: {error}")))?;
    if priority == Priority::Background {
        // This fails only if the child has already ended or is nicer still.
        let _ = setpriority_process(Some(Pid::from_child(&child)), BACKGROUND_NICENESS);
    }

    let stdout = child.stdout.take().expect("the output is piped");
    let mut stderr = child.stderr.take().expect("the log is piped");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(read_at_most(stdout, MAX_OUTPUT_BYTES)));
    let log = thread::spawn(move || {
        let log = read_at_most(&mut stderr, MAX_LOG_BYTES)?;
        // A full pipe would stall the program.
        io::copy(&mut stderr, &mut io::sink()).map(|_| log)
    });

    let output = match receiver.recv_timeout(timeout) {
        Ok(Ok(output)) if output.len() as u64 == MAX_OUTPUT_BYTES => {
            Err(io::Error::other(format!("{program} wrote too much")))
        }
        Ok(output) => output,
        Err(_) => {
            let message = format!("{program} did not finish within {timeout:?}");
            Err(io::Error::new(io::ErrorKind::TimedOut, message))
        }
    };
    if output.is_err() {
        child.kill()?;
    }
    let status = child.wait()?;
    let output = output?;
    if matches!(status.code(), None | Some(MISSING_LIBRARY | INTERRUPTED)) {
        return Err(io::Error::other(format!("{program} did not run to its end ({status})")));
    }
    let log = log.join().expect("reading a pipe does not panic")?;
    let log = String::from_utf8_lossy(&log).into_owned();
    let is_logged = |error: &&str| log.lines().any(|line| line.ends_with(error));
    if let Some(error) = DISK_ERRORS.into_iter().find(is_logged).filter(|_| !status.success()) {
        return Err(io::Error::other(format!("{program} found no way to the file ({error})")));
    }
    Ok(Finished { succeeded: status.success(), output, log })
}

/// Has the kernel kill the program when the calling thread ends, also by SIGKILL. On systems other
/// than Linux it runs on until it next writes to its closed pipe.
#[allow(unsafe_code)]
pub fn die_with_this_thread(command: &mut Command) {
    // SAFETY: between fork and exec the closure makes two system calls, and neither allocates
    // nor takes a lock.
    #[cfg(target_os = "linux")]
    unsafe {
        use std::os::unix::process::CommandExt;

        use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

        let server = getpid();
        command.pre_exec(move || {
            set_parent_process_death_signal(Some(Signal::KILL))?;
            // No signal comes if the server has died since the fork.
            if getppid() == Some(server) { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
        });
    }
}

/// Lowers the priority of the calling thread, and so of the programs that it starts. Only Linux
/// keeps one for each thread.
pub fn yield_to_viewers() {
    if cfg!(target_os = "linux") {
        rustix::process::nice(BACKGROUND_NICENESS).ok();
    }
}

fn read_at_most(pipe: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    #[test]
    fn a_program_that_hangs_is_ended() {
        let started = Instant::now();
        let timeout = Duration::from_millis(50);
        let outcome = run(Command::new("sleep").arg("60"), Priority::Background, timeout);
        assert_eq!(outcome.err().map(|error| error.kind()), Some(io::ErrorKind::TimedOut));
        assert!(started.elapsed() < Duration::from_secs(30));
    }

    #[test]
    fn a_file_that_has_gone_gets_no_verdict() {
        let mut probing = Command::new("ffprobe");
        let outcome = run(probing.arg("gone.mkv"), Priority::Normal, Duration::from_mins(1));
        assert!(outcome.err().unwrap().to_string().contains("no way to the file"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn the_child_dies_with_the_thread_that_started_it() {
        use std::os::unix::process::ExitStatusExt;

        let parent = std::thread::spawn(|| {
            let mut command = Command::new("sleep");
            die_with_this_thread(command.arg("10"));
            command.spawn()
        });
        assert_eq!(parent.join().unwrap().unwrap().wait().unwrap().signal(), Some(9));
    }
}
