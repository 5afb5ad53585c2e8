use std::time::Duration;

word_enum! {
    pub enum TokenKind {
        /// Given for a password; ends at sign-out.
        Session,
        /// For scripts; lasts until it is revoked.
        Api,
        /// Travels in URLs, so it opens media and nothing else.
        Stream,
    }
}

impl TokenKind {
    pub fn lifetime(self) -> Duration {
        match self {
            Self::Session => Duration::from_hours(24 * 180),
            Self::Api => Duration::MAX,
            Self::Stream => Duration::from_hours(24),
        }
    }
}
