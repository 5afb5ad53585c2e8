//! Both ends of the child process that reads a PDF, so that an odd one cannot harm the server.
//!
//! The child is started as `PROGRAM read-book TASK PATH`. Its exit code says whether its standard
//! output holds the result or the reason for a failure.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{self, Path};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};

use crate::limits::{MAX_PDF_MEMORY_BYTES, MAX_PDF_PROCESSOR_TIME, MAX_PDF_TIME};
use crate::{BookError, pdf};

const SUBCOMMAND: &str = "read-book";
/// Several times the size of an uncompressed cover.
const MAX_OUTPUT_BYTES: u64 = 32 << 20;

// Exit codes, as in sysexits.h.
const DONE: u8 = 0;
const BAD_USAGE: u8 = 64;
const BROKEN: u8 = 65;
const UNREADABLE: u8 = 74;

#[derive(Clone, Copy)]
pub enum Task {
    PageCount,
    Cover,
}

impl Task {
    fn name(self) -> &'static str {
        match self {
            Self::PageCount => "page-count",
            Self::Cover => "cover",
        }
    }

    fn perform(self, path: &Path) -> Result<Vec<u8>, BookError> {
        match self {
            Self::PageCount => pdf::page_count(path).map(|count| count.to_string().into_bytes()),
            Self::Cover => pdf::cover(path),
        }
    }
}

/// The whole of the `read-book` subcommand. `args` are the arguments after that word. It lowers
/// the limits of the calling process, and needs the standard output to itself.
pub fn worker_main(args: &[OsString]) -> ExitCode {
    let tasks = [Task::PageCount, Task::Cover];
    let task = tasks.into_iter().find(|task| args.first().is_some_and(|arg| arg == task.name()));
    let (Some(task), [_, path]) = (task, args) else {
        eprintln!("Usage: {SUBCOMMAND} page-count|cover PDF");
        return BAD_USAGE.into();
    };
    let path = Path::new(path);
    limit_this_process(fs::metadata(path).map_or(0, |file| file.len()));
    let (code, output) = reply(task.perform(path));
    let mut stdout = io::stdout().lock();
    stdout.write_all(&output).and_then(|()| stdout.flush()).map_or(UNREADABLE, |()| code).into()
}

fn reply(outcome: Result<Vec<u8>, BookError>) -> (u8, Vec<u8>) {
    match outcome {
        Ok(output) => (DONE, output),
        Err(BookError::Unreadable(error)) => (UNREADABLE, error.to_string().into_bytes()),
        Err(error) => (BROKEN, error.to_string().into_bytes()),
    }
}

fn limit_this_process(file_size: u64) {
    // The deadline is the server's, and would end with it.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
    for (resource, limit) in [
        (Resource::Data, MAX_PDF_MEMORY_BYTES.saturating_add(file_size)),
        (Resource::Cpu, MAX_PDF_PROCESSOR_TIME.as_secs()),
        (Resource::Core, 0),
    ] {
        let inherited = getrlimit(resource);
        let current = Some(inherited.current.map_or(limit, |current| current.min(limit)));
        // Where a system refuses a limit, the parent's deadline still holds.
        let _ = setrlimit(resource, Rlimit { current, ..inherited });
    }
}

pub fn page_count(program: &Path, path: &Path) -> Result<u32, BookError> {
    let output = run(program, Task::PageCount, path)?;
    String::from_utf8_lossy(&output).parse().map_err(|_| no_verdict("gave no page count"))
}

pub fn run(program: &Path, task: Task, path: &Path) -> Result<Vec<u8>, BookError> {
    // An absolute path cannot be mistaken for an option.
    let path = path::absolute(path).map_err(BookError::Unreadable)?;
    supervise(Command::new(program).args([SUBCOMMAND, task.name()]).arg(path), MAX_PDF_TIME)
}

fn supervise(command: &mut Command, time_limit: Duration) -> Result<Vec<u8>, BookError> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child =
        command.spawn().map_err(|error| no_verdict(&format!("did not start ({error})")))?;
    let output = output_within(&mut child, time_limit);
    if output.is_err() {
        child.kill().map_err(BookError::Unreadable)?;
    }
    let status = child.wait().map_err(BookError::Unreadable)?;
    verdict(status, output?)
}

fn output_within(child: &mut Child, time_limit: Duration) -> Result<Vec<u8>, BookError> {
    let stdout = child.stdout.take().expect("the output is piped");
    let (sender, receiver) = mpsc::channel();
    let collect = move || {
        let mut output = Vec::new();
        sender.send(stdout.take(MAX_OUTPUT_BYTES).read_to_end(&mut output).map(|_| output))
    };
    thread::Builder::new().spawn(collect).map_err(BookError::Unreadable)?;
    // A file that loops meets the processor limit first, so this is a slow disk or machine.
    let output = receiver.recv_timeout(time_limit).map_err(|_| no_verdict("ran out of time"))?;
    output.map_err(BookError::Unreadable)
}

fn verdict(status: ExitStatus, output: Vec<u8>) -> Result<Vec<u8>, BookError> {
    let reason = || String::from_utf8_lossy(&output).into_owned();
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    match (code, status.signal().and_then(Signal::from_named_raw)) {
        (Some(DONE), _) => Ok(output),
        (Some(BROKEN), _) => Err(BookError::Broken(reason())),
        (Some(UNREADABLE), _) => Err(BookError::Unreadable(io::Error::other(reason()))),
        (_, Some(Signal::XCPU)) => Err(BookError::broken("The PDF takes too long to read.")),
        // Rust aborts when an allocation fails or the stack overflows.
        (_, Some(Signal::ABORT | Signal::SEGV | Signal::BUS)) => {
            Err(BookError::broken("The PDF needs too much memory to read."))
        }
        _ => Err(no_verdict(&format!("was interrupted ({status})"))),
    }
}

fn no_verdict(what_happened: &str) -> BookError {
    BookError::Unreadable(io::Error::other(format!("the PDF reader {what_happened}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_script(script: &str) -> Result<Vec<u8>, BookError> {
        let script = format!("ulimit -c 0; {script}");
        supervise(Command::new("sh").args(["-c", &script]), MAX_PDF_TIME)
    }

    #[test]
    fn outcomes_survive_the_trip_from_the_child() {
        let outcomes: [fn() -> _; 3] = [
            || Ok(b"12".to_vec()),
            || Err(BookError::password_protected()),
            || Err(BookError::Unreadable(io::Error::other("no disk"))),
        ];
        for outcome in outcomes {
            let (code, output) = reply(outcome());
            let script = format!("printf '{}'; exit {code}", String::from_utf8(output).unwrap());
            assert_eq!(format!("{:?}", run_script(&script)), format!("{:?}", outcome()));
        }
    }

    #[test]
    fn meeting_a_limit_is_the_fault_of_the_file_and_a_shutdown_is_not() {
        assert!(matches!(run_script("kill -ABRT $$"), Err(BookError::Broken(_))));
        assert!(matches!(run_script("kill -XCPU $$"), Err(BookError::Broken(_))));
        assert!(matches!(run_script("kill -TERM $$"), Err(BookError::Unreadable(_))));
    }

    #[test]
    fn a_child_that_hangs_is_ended() {
        let outcome = supervise(Command::new("sleep").arg("600"), Duration::from_millis(50));
        assert!(outcome.unwrap_err().to_string().contains("ran out of time"));
    }
}
