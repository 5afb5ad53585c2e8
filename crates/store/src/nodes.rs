//! The nodes of the cluster, and which row a starting process is.

use std::path::Path;
use std::time::Duration;

use crate::prelude::*;
use crate::tokens::hash_of;
use crate::{Lock, NodeToken, check_name};

/// How long a node counts as running after it last said so.
pub const NODE_LEASE: Duration = Duration::from_secs(60);

/// What a starting process knows about itself.
pub struct Arrival<'a> {
    pub installation: InstallationId,
    /// The name that the user chose, if any. Otherwise a known node keeps its name.
    pub name: Option<&'a str>,
    pub default_name: &'a str,
    /// `None` keeps the stored address.
    pub url: Option<&'a str>,
    pub version: &'a str,
    pub cache_folder: &'a Path,
    /// Without a broker, a node must be the only one that runs on its database.
    pub has_broker: bool,
    /// What the process will show to other nodes. It replaces the token of the last one.
    pub token: &'a NodeToken,
}

#[derive(Queryable, Insertable, diesel::prelude::AsChangeset)]
#[diesel(table_name = nodes)]
struct NodeRow {
    id: NodeId,
    name: String,
    url: String,
    version: String,
    installation: InstallationId,
    running_until: Timestamp,
    token_hash: Option<Vec<u8>>,
}

impl From<NodeRow> for Node {
    fn from(NodeRow { id, name, url, version, .. }: NodeRow) -> Self {
        Self { id, name, url, version }
    }
}

impl Conn {
    pub async fn nodes(&mut self) -> Result<Vec<Node>> {
        Ok(self.node_rows().await?.into_iter().map(Node::from).collect())
    }

    /// The node that a data folder has been so far.
    pub async fn node_of(&mut self, installation: InstallationId) -> Result<Option<NodeId>> {
        let known = self.node_rows().await?;
        Ok(row_of(installation, &known, self.is_postgres()).map(|row| row.id))
    }

    async fn node_rows(&mut self) -> Result<Vec<NodeRow>> {
        Ok(run!(self, load, nodes::table.order(nodes::name))?)
    }
}

/// A SQLite file has one node, wherever it is carried and whatever the host is called.
fn row_of(installation: InstallationId, known: &[NodeRow], is_shared: bool) -> Option<&NodeRow> {
    known.iter().find(|node| !is_shared || node.installation == installation)
}

impl Tx {
    /// Finds or creates the node that this process is, with its cache directory.
    pub async fn join_as_node(&mut self, arrival: Arrival<'_>) -> Result<Node> {
        self.lock(Lock::Layout).await?;
        let known = self.node_rows().await?;
        let by_installation = row_of(arrival.installation, &known, self.is_postgres());
        let stored_name = by_installation.map(|node| node.name.as_str());
        let name = arrival.name.or(stored_name).unwrap_or(arrival.default_name);
        check_name("node", name)?;
        let namesake = known.iter().find(|node| node.name == name);
        let previous = match (by_installation, namesake) {
            (Some(ours), Some(other)) if ours.id == other.id => Some(ours),
            (ours, None) => ours,
            // A node that lost its data folder comes back under its name.
            (None, Some(other)) if other.running_until < Timestamp::now() => Some(other),
            (_, Some(_)) => refuse!(
                "Another node is already called \"{name}\"; give this one its own name with --node."
            ),
        };
        let row = NodeRow {
            id: previous.map_or_else(NodeId::generate, |node| node.id),
            name: name.to_owned(),
            url: arrival.url.or(previous.map(|node| node.url.as_str())).unwrap_or_default().into(),
            version: arrival.version.to_owned(),
            installation: arrival.installation,
            running_until: Timestamp::now() + NODE_LEASE,
            token_hash: Some(hash_of(&arrival.token.0)),
        };
        let running =
            known.iter().find(|node| node.id != row.id && node.running_until > Timestamp::now());
        if let (Some(other), false) = (running, arrival.has_broker) {
            refuse!(
                "The node \"{}\" is running on this database; to run several, give each --amqp-url.",
                other.name
            );
        }
        run!(
            self,
            execute,
            insert_into(nodes::table).values(&row).on_conflict(nodes::id).do_update().set(&row)
        )?;
        let node = Node::from(row);
        self.set_cache_directory(&node, arrival.cache_folder).await?;
        Ok(node)
    }

    pub async fn set_node_running_until(&mut self, node: NodeId, until: Timestamp) -> Result<()> {
        run!(self, execute, update(nodes::table.find(node)).set(nodes::running_until.eq(until)))?;
        Ok(())
    }
}
