//! The folders that nodes own.

use std::path::{Path, PathBuf};

use crate::Lock;
use crate::prelude::*;

/// A folder that a user wants in a library.
pub struct FolderRequest<'a> {
    pub library_name: &'a str,
    pub kind: LibraryKind,
    /// Absolute, with links resolved.
    pub path: &'a Path,
    /// Defaults to `<node>-<kind>`, numbered from the second on.
    pub name: Option<&'a str>,
}

type DirectoryRow = (DirectoryId, String, NodeId, String, Option<(LibraryId, LibraryKind)>);

impl Conn {
    /// Every directory of the cluster. There are few, so callers filter.
    pub async fn directories(&mut self) -> Result<Vec<Directory>> {
        use directories::{id, name, node_id, path};
        let rows: Vec<DirectoryRow> = run!(
            self,
            load,
            directories::table
                .left_join(libraries::table)
                .select((id, name, node_id, path, (libraries::id, libraries::kind).nullable()))
                .order(name)
        )?;
        Ok(rows.into_iter().map(directory_of).collect())
    }

    /// The node that owns a directory, and its path there.
    pub async fn place_of_directory(&mut self, id: DirectoryId) -> Result<(NodeId, PathBuf)> {
        let place = directories::table.find(id).select((directories::node_id, directories::path));
        let found: Option<(_, String)> = run!(self, get_result, place).optional()?;
        let (node, path) = found.ok_or(crate::StoreError::NoSuch("directory"))?;
        Ok((node, path.into()))
    }
}

fn directory_of((id, name, node, path, library): DirectoryRow) -> Directory {
    Directory { id, name, node, path: path.into(), library }
}

impl Tx {
    /// Makes a folder of `node` part of a library, which is created if it is new. Asking again
    /// changes nothing, so the same flags can be given at every start.
    pub async fn add_folder(
        &mut self,
        node: &Node,
        request: FolderRequest<'_>,
    ) -> Result<Directory> {
        self.lock(Lock::Layout).await?;
        let all = self.directories().await?;
        let same_folder =
            all.iter().find(|known| known.node == node.id && known.path == request.path);
        let same_kind = same_folder.filter(|known| known.library_kind() == Some(request.kind));
        if let (Some(known), None) = (same_kind, request.name) {
            return Ok(known.clone());
        }
        let name = match request.name {
            Some(name) => name.to_owned(),
            None => free_name(&format!("{}-{}", node.name, request.kind), &all),
        };
        // A named directory of this node whose path has changed is a disk mounted elsewhere.
        let namesake = all
            .iter()
            .find(|known| known.name == name && known.node == node.id && known.library.is_some());
        let previous = same_folder.or(namesake);
        let library = self.find_or_create_library(request.library_name, request.kind).await?;
        let directory = Directory {
            id: previous.map_or_else(DirectoryId::generate, |known| known.id),
            name,
            node: node.id,
            path: request.path.to_owned(),
            library: Some((library.id, library.kind)),
        };
        self.save_directory(&directory, &all).await?;
        if previous.is_some_and(|known| known.library != directory.library) {
            self.mark_directory_unread(directory.id).await?;
        }
        Ok(directory)
    }

    pub async fn request_pre_transcodes(&mut self) -> Result<()> {
        for directory in self.directories().await? {
            self.emit(&directory, &events::PreTranscodeRecentlyWatched {});
        }
        Ok(())
    }

    /// Has every library folder scanned, each by the node that owns it.
    pub async fn request_scans(&mut self) -> Result<()> {
        for directory in
            self.directories().await?.iter().filter(|directory| directory.library.is_some())
        {
            self.emit(directory, &events::NewDirectoriesScanRequested::default());
        }
        Ok(())
    }

    pub(crate) async fn set_cache_directory(&mut self, node: &Node, path: &Path) -> Result<()> {
        let all = self.directories().await?;
        let previous = all.iter().find(|known| known.node == node.id && known.library.is_none());
        let directory = Directory {
            id: previous.map_or_else(DirectoryId::generate, |known| known.id),
            name: node.cache_directory_name(),
            node: node.id,
            path: path.to_owned(),
            library: None,
        };
        self.save_directory(&directory, &all).await
    }

    async fn save_directory(&mut self, directory: &Directory, all: &[Directory]) -> Result<()> {
        let Directory { id, name, node, path, library } = directory;
        check_name("directory", name)?;
        if all.iter().any(|other| other.name == *name && other.id != *id) {
            refuse!("Another directory is already called \"{name}\"; give this one its own name.");
        }
        let Some(path) = path.to_str() else {
            refuse!("The path {} is not valid UTF-8; rename that folder.", path.display())
        };
        let columns = (
            directories::name.eq(name),
            directories::node_id.eq(node),
            directories::library_id.eq(library.map(|(library, _)| library)),
            directories::path.eq(path),
        );
        run!(
            self,
            execute,
            insert_into(directories::table)
                .values((directories::id.eq(id), columns))
                .on_conflict(directories::id)
                .do_update()
                .set(columns)
        )?;
        Ok(())
    }
}

fn free_name(base: &str, taken: &[Directory]) -> String {
    let numbered = (2..).map(|number| format!("{base}-{number}"));
    std::iter::once(base.to_owned())
        .chain(numbered)
        .find(|name| taken.iter().all(|directory| directory.name != *name))
        .expect("the numbers do not run out")
}

/// Names end up in queue names, which RabbitMQ limits to 255 bytes.
pub(crate) fn check_name(what: &str, name: &str) -> Result<()> {
    const MAX_BYTES: usize = 150;
    if name.trim().is_empty() || name.len() > MAX_BYTES || name.contains(char::is_control) {
        refuse!("A {what} needs a name of 1 to {MAX_BYTES} bytes without control characters.");
    }
    Ok(())
}
