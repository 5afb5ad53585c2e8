//! The one way from a file's row to something that a handler can read.

use std::sync::Arc;

use playhouse_media::Input;
use playhouse_model::{Directory, Node};
use playhouse_store::{Conn, File, StoreError};

use crate::Peers;
use crate::download::Download;

/// Knows the cluster as it was when it was made, so make one for each piece of work.
pub struct Resolver {
    peers: Peers,
    directories: Vec<Directory>,
    nodes: Vec<Node>,
}

impl Peers {
    pub async fn resolver(&self, conn: &mut Conn) -> Result<Resolver, StoreError> {
        let (directories, nodes) = (conn.directories().await?, conn.nodes().await?);
        Ok(Resolver { peers: self.clone(), directories, nodes })
    }
}

impl Resolver {
    /// The local path, or the owner's download. `None` if the file's directory has been removed.
    ///
    /// Call this in the runtime, and read the input on a thread that may block.
    pub fn input(&self, file: &File) -> Option<Input> {
        Some(match self.owner(file) {
            Some(owner) => Input::Remote(Arc::new(Download::new(&self.peers, owner, file))),
            None => Input::Local(file.path.below(&self.directory(file)?.path)),
        })
    }

    /// The node that has the file, unless that is this one.
    pub fn owner(&self, file: &File) -> Option<&Node> {
        let owner = self.directory(file)?.node;
        self.nodes.iter().find(|node| node.id == owner && owner != self.peers.0.node)
    }

    pub fn directory(&self, file: &File) -> Option<&Directory> {
        self.directories.iter().find(|directory| directory.id == file.directory_id)
    }
}
