//! What can go wrong, and how it is put right.

use std::fs::{self, File};
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, prlimit};

use super::stage::{LIBRARIES, Services, Stage};
use crate::harness::*;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    /// Only the server's fate.
    Nothing,
    DiskFull,
    CacheReadOnly,
    FfmpegHangs,
    Unmounted,
    DatabaseDown,
    BrokerDown,
}

use Fault::*;

impl Fault {
    pub const ALL: [Self; 8] = [
        Nothing,
        DiskFull,
        CacheReadOnly,
        FfmpegHangs,
        Nothing,
        Unmounted,
        DatabaseDown,
        BrokerDown,
    ];

    pub fn needs_cluster(self) -> bool {
        matches!(self, DatabaseDown | BrokerDown)
    }

    /// Nothing tells a server that a disk is well again. Its next scan finds out.
    pub fn is_healed_by_scan(self) -> bool {
        matches!(self, DiskFull | CacheReadOnly | Unmounted)
    }

    pub fn strike(self, stage: &Stage, server: &Server, admin: &Client, services: &mut Services) {
        match self {
            Nothing => {}
            DiskFull => match stage.ballast() {
                Some(ballast) => {
                    io::copy(&mut io::repeat(0), &mut File::create(ballast).unwrap()).unwrap_err();
                }
                None => limit_file_size(server, Some(0)),
            },
            CacheReadOnly => change_cache_mode(stage, "a-w"),
            FfmpegHangs => {
                let started = Instant::now();
                while !signal_children(server, Signal::STOP)
                    && started.elapsed() < Duration::from_secs(2)
                {}
            }
            Unmounted => {
                for library in LIBRARIES {
                    stage.home.rename(library, &format!("away/{library}"));
                    fs::create_dir(stage.home.path(library)).unwrap();
                }
                admin.run("scanLibrary");
            }
            DatabaseDown => services.postgres.stop(),
            BrokerDown => services.rabbit.stop(),
        }
    }

    pub fn lift(self, stage: &Stage, server: Option<&Server>, services: &mut Services) {
        match (self, server) {
            (DiskFull, _) if stage.ballast().is_some() => {
                fs::remove_file(stage.ballast().unwrap()).unwrap();
            }
            (DiskFull, Some(server)) => limit_file_size(server, None),
            (CacheReadOnly, _) => change_cache_mode(stage, "u+w"),
            (FfmpegHangs, Some(server)) => drop(signal_children(server, Signal::CONT)),
            (Unmounted, _) => {
                LIBRARIES.iter().for_each(|it| stage.home.rename(&format!("away/{it}"), it));
            }
            (DatabaseDown, _) => services.postgres.start(),
            (BrokerDown, _) => services.rabbit.start(),
            (Nothing | DiskFull | FfmpegHangs, _) => {}
        }
    }
}

/// With a limit of zero every write fails. That takes no privileges, as a disk of its own would.
fn limit_file_size(server: &Server, bytes: Option<u64>) {
    let limit = Rlimit { current: bytes, maximum: None };
    prlimit(Pid::from_raw(server.id().cast_signed()), Resource::Fsize, limit).unwrap();
}

fn change_cache_mode(stage: &Stage, change: &str) {
    // It fails for files that vanish meanwhile.
    Command::new("chmod").args(["-fR", change]).arg(stage.data().join("cache")).status().unwrap();
}

/// Returns whether there were any.
fn signal_children(server: &Server, signal: Signal) -> bool {
    server.children().into_iter().filter(|child| kill_process(*child, signal).is_ok()).count() > 0
}
