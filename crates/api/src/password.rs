//! Passwords are stored as argon2id hashes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::error::{ApiError, Result};

const CHARACTERS: std::ops::RangeInclusive<usize> = 8..=1024;

/// Each hash takes 19 MB and a core, so a flood of sign-ins waits in line.
static TURNS: Semaphore = Semaphore::const_new(2);

/// Hashes a new password, if its length is acceptable.
pub async fn hash(password: &str) -> Result<String> {
    if !CHARACTERS.contains(&password.chars().count()) {
        let (least, most) = CHARACTERS.into_inner();
        return Err(ApiError::BadRequest(format!(
            "A password needs {least} to {most} characters."
        )));
    }
    let hashed = in_turn(password, |bytes| Argon2::default().hash_password(bytes)).await?;
    Ok(hashed.map_err(ApiError::internal)?.to_string())
}

/// Takes as long without a hash as with one, so that the time does not tell which names exist.
pub(crate) async fn matches(password: &str, hash: Option<String>) -> Result<bool> {
    in_turn(password, move |bytes| match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
        Some(hash) => Argon2::default().verify_password(bytes, &hash).is_ok(),
        None => {
            std::hint::black_box(Argon2::default().hash_password(bytes).ok());
            false
        }
    })
    .await
}

async fn in_turn<T: Send + 'static>(
    password: &str,
    work: impl FnOnce(&[u8]) -> T + Send + 'static,
) -> Result<T> {
    // Keyboards differ in how they compose accents.
    let password: String = password.nfc().collect();
    let turn = TURNS.acquire().await;
    let hashing = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work(password.as_bytes())
    });
    Ok(hashing.await?)
}
