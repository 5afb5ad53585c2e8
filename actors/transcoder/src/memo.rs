//! Remembers the results of slow work for the keys used last.

use std::collections::VecDeque;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};

use crate::request::StreamError;

const KEYS_KEPT: usize = 256;

/// Every request for one key awaits the same work.
pub type Pending<V> = Shared<BoxFuture<'static, Result<V, StreamError>>>;

pub struct Memo<K, V> {
    /// Least recently used first.
    entries: VecDeque<(K, Pending<V>)>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { entries: VecDeque::new() }
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    /// Work that failed is started again.
    pub fn get<Work>(&mut self, key: K, start: impl FnOnce() -> Work) -> Pending<V>
    where
        Work: Future<Output = Result<V, StreamError>> + Send + 'static,
    {
        let known = self.entries.iter().rposition(|(other, _)| *other == key);
        let pending = known
            .and_then(|position| self.entries.remove(position))
            .map(|(_, pending)| pending)
            .filter(|pending| !matches!(pending.peek(), Some(Err(_))))
            .unwrap_or_else(|| start().boxed().shared());
        if self.entries.len() == KEYS_KEPT {
            self.entries.pop_front();
        }
        self.entries.push_back((key, pending.clone()));
        pending
    }
}

/// Runs `work` on a thread that may block.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, StreamError> + Send + 'static,
) -> Result<T, StreamError> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome
        .map_err(|error| StreamError::Unavailable(format!("Reading the file failed: {error}.")))?
}

#[cfg(test)]
mod tests {
    use std::future::ready;

    use super::*;

    #[tokio::test]
    async fn a_success_is_remembered_until_crowded_out_and_a_failure_is_not() {
        let mut memo = Memo::default();
        assert!(memo.get(0, || ready(Err(StreamError::stopped()))).await.is_err());
        assert_eq!(memo.get(0, || ready(Ok("first"))).await, Ok("first"));
        assert_eq!(memo.get(0, || ready(Ok("second"))).await, Ok("first"));
        (1..=KEYS_KEPT).for_each(|key| drop(memo.get(key, || ready(Ok("other")))));
        assert_eq!(memo.get(0, || ready(Ok("third"))).await, Ok("third"));
    }
}
