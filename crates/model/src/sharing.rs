//! Who may see, and who may control, what a user is playing.

use serde::{Deserialize, Serialize};

use crate::UserId;

word_enum! {
    pub enum SharingScope {
        Everyone,
        Allowlist,
        Private,
    }
}

word_enum! {
    pub enum ControlScope {
        Private,
        Everyone,
        Allowlist,
        SameAsNowPlaying,
    }
}

json_type! {
    pub struct Control {
        pub scope: ControlScope,
        pub allowed: Vec<UserId>,
    }
}

json_type! {
    pub struct Sharing {
        pub scope: SharingScope,
        pub allowed: Vec<UserId>,
        pub control: Control,
    }
}

impl Default for Sharing {
    fn default() -> Self {
        let control = Control { scope: ControlScope::Private, allowed: Vec::new() };
        Self { scope: SharingScope::Everyone, allowed: Vec::new(), control }
    }
}

/// The sharing that holds for one play queue. Being an admin gives no rights here.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QueueRules {
    pub owner: UserId,
    pub sharing: Sharing,
    /// Replaces the owner's usual control for this queue.
    pub control: Option<Control>,
}

impl QueueRules {
    pub fn show_to(&self, user: UserId) -> bool {
        user == self.owner
            || match self.sharing.scope {
                SharingScope::Everyone => true,
                SharingScope::Allowlist => self.sharing.allowed.contains(&user),
                SharingScope::Private => false,
            }
    }

    pub fn let_control(&self, user: UserId) -> bool {
        let control = self.control.as_ref().unwrap_or(&self.sharing.control);
        user == self.owner
            || match control.scope {
                ControlScope::Everyone => true,
                ControlScope::Allowlist => control.allowed.contains(&user),
                ControlScope::SameAsNowPlaying => self.show_to(user),
                ControlScope::Private => false,
            }
    }
}
