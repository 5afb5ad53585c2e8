//! Nodes, the directories they own, and the libraries that those belong to.

use std::path::PathBuf;

use crate::{DirectoryId, LibraryId, NodeId};

word_enum! {
    /// What a library holds, which decides how its paths are read.
    pub enum LibraryKind {
        Movies,
        Shows,
        Music,
        Books,
        Comics,
        /// Comes from feeds, and has no folders.
        Podcasts,
    }
}

/// One running installation of Playhouse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub id: NodeId,
    pub name: String,
    /// How others reach it, without `/api` or a final slash.
    pub url: String,
    pub version: String,
}

impl Node {
    pub fn cache_directory_name(&self) -> String {
        format!("{}-cache-directory", self.name)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Library {
    pub id: LibraryId,
    pub name: String,
    pub kind: LibraryKind,
    pub visible_to_all: bool,
}

/// A folder on one node. Its name is unique in the cluster and is part of queue names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Directory {
    pub id: DirectoryId,
    pub name: String,
    pub node: NodeId,
    pub path: PathBuf,
    /// `None` for a node's cache directory.
    pub library: Option<(LibraryId, LibraryKind)>,
}

impl Directory {
    pub fn library_kind(&self) -> Option<LibraryKind> {
        self.library.map(|(_, kind)| kind)
    }
}
