use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Instant;

use rustix::process::{Pid, Signal, kill_process};

use super::{Client, PASSWORD, eventually};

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

    /// `None` if it is refused.
    pub fn sign_in(&self, name: &str) -> Option<Client> {
        let call = format!(r#"signIn(name: "{name}", password: "{PASSWORD}") {{ token }}"#);
        let reply = self.client(None).send(&format!("mutation {{ {call} }}"));
        Some(self.client(Some(reply["data"]["signIn"]["token"].as_str()?.into())))
    }

    /// The ids of the programs that it runs.
    pub fn children(&self) -> Vec<Pid> {
        let listed = Command::new("pgrep").args(["-P", &self.id().to_string()]).output().unwrap();
        let ids = String::from_utf8(listed.stdout).unwrap();
        ids.lines().filter_map(|id| Pid::from_raw(id.parse().unwrap())).collect()
    }

    /// A figure of its `/proc/ID/status`, such as `VmRSS`, in megabytes.
    pub fn megabytes(&self, figure: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(figure)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }

    /// Stops it as a service manager does.
    pub fn stop(self) {
        assert!(self.terminate().success());
    }

    /// Whatever is wrong, it has ten seconds.
    pub fn terminate(mut self) -> ExitStatus {
        let asked = Instant::now();
        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
        let status = eventually("it has stopped", || self.process.try_wait().unwrap());
        assert!(asked.elapsed().as_secs() < 10, "stopping took {:?}", asked.elapsed());
        status
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
