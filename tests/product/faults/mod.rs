//! Rounds in which something fails at a random moment of a first scan, while a viewer plays and
//! saves. `scripts/faults` runs many more of them.

mod fault;
mod outcome;
mod soak;
mod stage;
mod viewer;

use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use self::fault::Fault;
use self::outcome::{assert_nothing_is_left, await_catalogue, settled_catalogue};
use self::stage::{Services, Stage};
pub use self::viewer::Viewer;
use crate::harness::*;

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    Some(std::env::var(name).ok()?.parse().unwrap_or_else(|_| panic!("{name} is not valid")))
}

/// What happens to the server while the fault lasts.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Fate {
    RunsOn,
    Killed,
    Terminated,
}

#[derive(Debug)]
struct Round {
    seed: u64,
    is_cluster: bool,
    fault: Fault,
    fate: Fate,
    /// As a share of the time that an undisturbed run takes.
    moment: f64,
    lasts: Duration,
    /// How long the processes live that are killed as they start: before the run, and after it.
    false_starts: [Option<Duration>; 2],
}

impl Round {
    /// Seeds in a row go through the faults in turn.
    fn of(seed: u64) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        let fault = Fault::ALL[seed as usize % Fault::ALL.len()];
        let fates = match fault {
            Fault::Nothing => &[Fate::Killed, Fate::Killed, Fate::Killed, Fate::Terminated][..],
            _ => &[Fate::RunsOn, Fate::RunsOn, Fate::Killed, Fate::Terminated],
        };
        let milliseconds = Duration::from_millis;
        Self {
            seed,
            is_cluster: fault.needs_cluster() || random.random_bool(0.2),
            fault,
            fate: *fates.choose(&mut random).unwrap(),
            moment: random.random(),
            lasts: milliseconds(random.random_range(50..600)),
            false_starts: [60, 400].map(|longest| {
                random.random_bool(0.3).then(|| milliseconds(random.random_range(0..longest)))
            }),
        }
    }

    fn play(&self, reference: &Reference, services: &mut Services) {
        let stage = Stage::copy_of(&reference.stage, self.is_cluster.then_some(services));
        self.false_starts[0].inspect(|life| stage.start_and_kill(*life));
        let token = Some(stage.home.add_user("admin", &["--admin"]));
        let mut server = stage.home.start();
        let viewer = Viewer::start(server.client(token.clone()));
        sleep(reference.took.mul_f64(self.moment));

        self.fault.strike(&stage, &server, &server.client(token.clone()), services);
        sleep(self.lasts);
        if self.fate == Fate::RunsOn {
            self.fault.lift(&stage, Some(&server), services);
        } else {
            if self.fate == Fate::Terminated {
                server.terminate();
            } else {
                drop(server);
            }
            self.fault.lift(&stage, None, services);
            self.false_starts[1].inspect(|life| stage.start_and_kill(*life));
            server = stage.home.start();
        }

        let admin = server.client(token);
        if self.fault.is_healed_by_scan() && self.fate == Fate::RunsOn {
            admin.run("scanLibrary");
        }
        await_catalogue(&admin, &reference.catalogue);
        if self.fate != Fate::RunsOn {
            // Before a later heartbeat could cover one that was lost.
            viewer.acknowledged().assert_all_is_kept(&admin);
            viewer.go_on_with(admin.clone());
        }
        viewer.await_success();
        viewer.stop().assert_all_is_kept(&admin);
        server.stop();
        assert_nothing_is_left(&stage);
    }
}

/// An undisturbed run.
struct Reference {
    stage: Stage,
    catalogue: Value,
    took: Duration,
}

impl Reference {
    fn make() -> Self {
        let stage = Stage::with_library(setting("FAULT_TRACKS").unwrap_or(40));
        let token = Some(stage.home.add_user("admin", &["--admin"]));
        let server = stage.home.start();
        let (admin, started) = (server.client(token), Instant::now());
        admin.await_scan();
        // Stills, previews and subtitles follow the scan.
        let took = started.elapsed() * 3 / 2 + Duration::from_millis(500);
        Self { catalogue: settled_catalogue(&admin), stage, took }
    }
}

#[test]
fn faults_at_random_moments_lose_double_and_leave_nothing() {
    let first = setting("FAULT_SEED").unwrap_or(0);
    let rounds = setting("FAULT_ROUNDS").unwrap_or(Fault::ALL.len() as u64);
    let (reference, mut services) = (Reference::make(), Services::start());
    for round in (first..first + rounds).map(Round::of) {
        println!("{round:?}");
        let started = Instant::now();
        round.play(&reference, &mut services);
        println!("Round {} passed in {:.1?}.", round.seed, started.elapsed());
    }
}
