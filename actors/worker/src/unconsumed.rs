use std::marker::PhantomData;

use anyhow::Result;
use playhouse_model::{Global, SentTo};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

/// Takes an event on which nothing acts off its queue, so that it shows in the counts and does not
/// pile up.
#[derive(Clone)]
pub(crate) struct Discard<E>(pub PhantomData<E>);

impl<E: SentTo<Global> + Clone> Handler for Discard<E> {
    type Event = E;
    type Scope = Global;
    type Findings = ();

    async fn prepare(&self, _: &Global, _: Vec<E>) -> Result<()> {
        Ok(())
    }

    async fn write(&self, _: &Global, (): (), _: &mut Tx) -> Result<()> {
        Ok(())
    }
}
