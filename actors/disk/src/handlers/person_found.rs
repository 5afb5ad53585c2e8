use anyhow::Result;
use playhouse_model::events::PersonFound;
use playhouse_model::{ItemId, Node};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use crate::sidecar;

/// Has this node's NFO files and artwork of a person read again.
#[derive(Clone)]
pub(crate) struct RereadPerson;

impl Handler for RereadPerson {
    type Event = PersonFound;
    type Scope = Node;
    type Findings = Vec<ItemId>;

    async fn prepare(&self, _: &Node, events: Vec<Self::Event>) -> Result<Vec<ItemId>> {
        Ok(events.into_iter().map(|event| event.item_id).collect())
    }

    async fn write(&self, node: &Node, items: Vec<ItemId>, tx: &mut Tx) -> Result<()> {
        sidecar::read_again_on(tx, node, items).await
    }
}
