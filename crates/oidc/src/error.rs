use playhouse_store::StoreError;

pub(crate) type Result<T, E = OidcError> = std::result::Result<T, E>;

/// The first two hold a sentence for whoever is signing in.
#[derive(Debug)]
pub enum OidcError {
    Refused(String),
    Unavailable(String),
    Store(StoreError),
    Internal(String),
}

impl OidcError {
    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self::Internal(cause.to_string())
    }
}

impl From<StoreError> for OidcError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}
