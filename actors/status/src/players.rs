//! The registries of sessions, followers, devices and commands. Pure.

use std::sync::Arc;
use std::time::{Duration, Instant};

use playhouse_model::status::StatusMessage;
use playhouse_model::together::*;
use playhouse_model::{PlayQueueId, Timestamp};

use crate::registry::Ledger;
use crate::{Board, Leases, Recent};

/// Of a session, a follower, a device's presence, and the bar on a follower who was sent away.
const LIFETIME: Duration = Duration::from_mins(1);

#[derive(Clone, Default)]
pub struct Sessions {
    pub playing: Leases<PlayQueueId, PlaybackSession>,
    followers: Leases<Seat, Follower>,
    barred: Leases<Seat, ()>,
}

impl Sessions {
    /// Those who follow a session and still have the right to.
    pub fn followers_of(&self, session: &PlaybackSession) -> impl Iterator<Item = &Arc<Follower>> {
        self.followers.iter().filter(|follower| {
            follower.seat.queue == session.play_queue
                && session.rules.let_control(follower.seat.device.user)
        })
    }

    pub fn is_taken(&self, seat: Seat) -> bool {
        self.followers.get(&seat).is_some()
    }

    pub fn is_barred(&self, seat: Seat) -> bool {
        self.barred.get(&seat).is_some()
    }
}

impl Ledger for Sessions {
    fn enter(&mut self, message: &StatusMessage, now: Instant) -> bool {
        let StatusMessage::Player(news) = message else { return false };
        match news {
            PlayerNews::Heartbeat(session) => {
                self.playing.renew(session.play_queue, (**session).clone(), now + LIFETIME)
            }
            PlayerNews::Ended(queue) => self.playing.end(queue),
            PlayerNews::SharingChanged(user, sharing) => self.playing.change(
                |session| session.rules.owner == *user,
                |session| session.rules.sharing = sharing.clone(),
            ),
            PlayerNews::ControlChanged(queue, control) => self.playing.change(
                |session| session.play_queue == *queue,
                |session| session.rules.control = control.clone(),
            ),
            // It may have been sent before its node heard of the bar.
            PlayerNews::Following(follower) if self.is_barred(follower.seat) => false,
            PlayerNews::Following(follower) => {
                let since =
                    self.followers.get(&follower.seat).map_or(follower.since, |it| it.since);
                let follower = Follower { since, ..follower.clone() };
                self.followers.renew(follower.seat, follower, now + LIFETIME)
            }
            PlayerNews::Left(seat) => self.followers.end(seat),
            PlayerNews::Removed(seat) => {
                self.followers.end(seat) | self.barred.renew(*seat, (), now + LIFETIME)
            }
            _ => false,
        }
    }

    fn expire(&mut self, now: Instant) -> bool {
        self.playing.drop_lapsed(now)
            | self.followers.drop_lapsed(now)
            | self.barred.drop_lapsed(now)
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.sessions
    }
}

/// The devices that are online, and when each was last heard from.
pub type Devices = Leases<OwnedDevice, Timestamp>;

impl Ledger for Devices {
    fn enter(&mut self, message: &StatusMessage, now: Instant) -> bool {
        match message {
            StatusMessage::Player(PlayerNews::DeviceSeen(device, at)) => {
                self.renew(*device, *at, now + LIFETIME)
            }
            StatusMessage::Player(PlayerNews::DeviceRemoved(device)) => self.end(device),
            _ => false,
        }
    }

    fn expire(&mut self, now: Instant) -> bool {
        self.drop_lapsed(now)
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.devices
    }
}

/// Kept only until the subscribers of the moment have taken them. Nobody is told of earlier ones.
pub type Commands = Recent<PlayerNews>;

impl Ledger for Commands {
    fn enter(&mut self, message: &StatusMessage, _: Instant) -> bool {
        match message {
            StatusMessage::Player(news @ (PlayerNews::ToQueue(_) | PlayerNews::ToDevice(_))) => {
                self.add(news.clone())
            }
            _ => false,
        }
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.commands
    }
}

#[cfg(test)]
mod tests {
    use playhouse_model::*;

    use super::*;

    #[test]
    fn followers_bars_and_devices_lapse_after_a_minute() {
        let device = OwnedDevice { user: UserId::generate(), id: DeviceId::generate() };
        let seat = Seat { queue: PlayQueueId::generate(), device };
        let following = StatusMessage::Player(PlayerNews::Following(Follower {
            seat,
            user_name: "guest".into(),
            libraries: Vec::new(),
            device_name: None,
            platform: None,
            since: Timestamp::now(),
        }));
        let (mut sessions, mut devices) = (Sessions::default(), Devices::default());
        let after = |seconds| Instant::now() + Duration::from_secs(seconds);

        sessions.enter(&following, after(0));
        devices.enter(
            &StatusMessage::Player(PlayerNews::DeviceSeen(device, Timestamp::now())),
            after(0),
        );
        assert!(!sessions.expire(after(50)) && !devices.expire(after(50)));
        assert!(sessions.expire(after(70)) && devices.expire(after(70)));
        assert!(!sessions.is_taken(seat) && devices.get(&device).is_none());

        sessions.enter(&StatusMessage::Player(PlayerNews::Removed(seat)), after(100));
        assert!(!sessions.enter(&following, after(150)));
        sessions.expire(after(170));
        assert!(sessions.enter(&following, after(171)) && sessions.is_taken(seat));
    }
}
