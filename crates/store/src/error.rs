use diesel::pg::sql_state::{ADMIN_SHUTDOWN, CRASH_SHUTDOWN};

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database cannot be reached ({0})")]
    Unreachable(String),
    #[error("the database cannot be written to ({0}); check that its disk has room")]
    Unwritable(String),
    #[error("a query failed: {0}")]
    Query(diesel::result::Error),
    #[error("the database could not be brought up to date ({0})")]
    Migration(String),
    #[error("the database was written by a newer Playhouse and was left untouched")]
    TooNew,
    /// Also for what exists but is denied.
    #[error("there is no such {0}")]
    NoSuch(&'static str),
    /// The request breaks a rule. The text is a sentence for whoever made it.
    #[error("{0}")]
    Refused(String),
}

impl StoreError {
    /// PostgreSQL runs, but takes no connections yet. Diesel passes on only its words.
    pub fn is_starting_up(&self) -> bool {
        matches!(self, Self::Unreachable(cause) if cause.starts_with("the database system is"))
    }
}

impl From<diesel::result::Error> for StoreError {
    fn from(error: diesel::result::Error) -> Self {
        use diesel::result::DatabaseErrorKind::{ClosedConnection, UnableToSendCommand};
        match error {
            diesel::result::Error::DatabaseError(ClosedConnection | UnableToSendCommand, cause) => {
                Self::Unreachable(cause.message().to_owned())
            }
            // A server that stops says so to the queries under way, before it closes.
            diesel::result::Error::DatabaseError(_, cause)
                if matches!(cause.sqlstate(), Some(ADMIN_SHUTDOWN | CRASH_SHUTDOWN)) =>
            {
                Self::Unreachable(cause.message().to_owned())
            }
            diesel::result::Error::DatabaseError(_, cause) if is_about_disk(cause.message()) => {
                Self::Unwritable(cause.message().to_owned())
            }
            other => Self::Query(other),
        }
    }
}

/// Diesel passes on none of SQLite's codes, so these are its texts and the system's.
fn is_about_disk(message: &str) -> bool {
    matches!(message, "database or disk is full" | "disk I/O error")
        || message.ends_with("No space left on device")
}

pub(crate) fn unreachable(cause: impl std::fmt::Display) -> StoreError {
    StoreError::Unreachable(cause.to_string())
}

/// Returns [`StoreError::Refused`] with a formatted sentence.
macro_rules! refuse {
    ($($sentence:tt)+) => {
        return Err($crate::StoreError::Refused(format!($($sentence)+)))
    };
}
pub(crate) use refuse;

impl From<playhouse_model::BadFilter> for StoreError {
    fn from(error: playhouse_model::BadFilter) -> Self {
        Self::Refused(error.0)
    }
}
