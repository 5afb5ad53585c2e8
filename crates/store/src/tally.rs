//! Counts the statements that some threads send, so that those of requests can be told from the rest.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

static STATEMENTS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static IS_COUNTED: Cell<bool> = const { Cell::new(false) };
}

pub fn count_this_thread() {
    IS_COUNTED.set(true);
}

pub fn statements() -> u64 {
    STATEMENTS.load(Ordering::Relaxed)
}

pub(crate) fn note_statement() {
    STATEMENTS.fetch_add(IS_COUNTED.get().into(), Ordering::Relaxed);
}
