use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::Client;

/// Killed when dropped.
pub struct Server {
    process: Child,
    printed: Lines<BufReader<ChildStdout>>,
    pub url: String,
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut server = Self { process, printed, url: String::new() };
        server.url = server.next_link();
        server
    }

    /// The address at the end of the next line that it prints.
    pub fn next_link(&mut self) -> String {
        let line = self.printed.next().expect("the server starts").unwrap();
        line.rsplit(' ').next().unwrap().to_owned()
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn client(&self, token: Option<String>) -> Client {
        Client::new(&self.url, token)
    }

    /// Stops it as a service manager does.
    pub fn stop(mut self) {
        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
