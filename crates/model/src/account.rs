use std::time::Duration;

word_enum! {
    pub enum TokenKind {
        /// Given for a password; ends at sign-out.
        Session,
        /// For scripts; lasts until it is revoked.
        Api,
        /// Travels in URLs, so it opens media and nothing else.
        Stream,
        /// An app's sign-in by OpenID Connect. Nobody has its secret: access tokens stand for it.
        Grant,
        /// A short-lived stand-in for the grant that is its parent.
        Access,
    }
}

word_enum! {
    /// How far a device without a keyboard has come in signing in.
    pub enum DeviceCodeState {
        Pending,
        Denied,
        Approved,
        Redeemed,
    }
}

impl TokenKind {
    pub fn lifetime(self) -> Duration {
        match self {
            Self::Session | Self::Grant => Duration::from_hours(24 * 180),
            Self::Api => Duration::MAX,
            Self::Stream => Duration::from_hours(24),
            Self::Access => Duration::from_hours(1),
        }
    }
}
