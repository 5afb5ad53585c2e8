use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::{eventually, output_of};

/// A PostgreSQL or RabbitMQ of the test's own, which it may stop and start.
pub struct Service {
    kind: &'static str,
    folder: TempDir,
    pub port: u16,
    process: Option<Child>,
}

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts");

pub fn free_port() -> u16 {
    let mut choosing = Command::new("bash");
    choosing.args(["-c", "source ports; free_port"]).current_dir(SCRIPTS);
    output_of(choosing.output().unwrap()).trim().parse().unwrap()
}

impl Service {
    pub fn new(kind: &'static str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::set_permissions(&folder, std::fs::Permissions::from_mode(0o755)).unwrap();
        let mut service = Self { kind, folder, port: free_port(), process: None };
        service.start();
        service
    }

    pub fn start(&mut self) {
        let mut command = Command::new(format!("{SCRIPTS}/service"));
        command.arg(self.kind).arg(self.folder.path()).arg(self.port.to_string());
        self.process = Some(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually("the service listens", || TcpStream::connect(("127.0.0.1", self.port)).ok());
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            kill_process(Pid::from_child(&process), Signal::TERM).ok();
            process.wait().ok();
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.stop();
    }
}
