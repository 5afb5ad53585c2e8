//! The folders behind the libraries: adding them, and the files in them that cannot be read.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use playhouse_model::events::NewDirectoriesScanRequested;
use playhouse_model::{DirectoryId, FileState, RelativePath};
use playhouse_store::FolderRequest;

use super::libraries::{Library, LibraryType, library_type};
use super::paging::{Page, window};
use super::prelude::*;
use super::public::Node;
use crate::folders::{media_folder, readable_folder};

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum DirectoryType {
    Library,
    Cache,
}

pub(super) struct Directory(pub model::Directory);

impl Directory {
    pub async fn with_id(ctx: &Context<'_>, id: DirectoryId) -> Result<Self> {
        let known = session(ctx)?.layout().await?.directories.iter().find(|known| known.id == id);
        known.cloned().map(Self).ok_or_else(|| ApiError::no_such("directory"))
    }
}

/// The whole path for an admin. Others see only the part inside the library.
pub(super) async fn shown_path(
    ctx: &Context<'_>,
    directory: DirectoryId,
    path: &RelativePath,
) -> Result<String> {
    if admin(ctx).is_err() {
        return Ok(path.text().into_owned());
    }
    Ok(path.below(&Directory::with_id(ctx, directory).await?.0.path).display().to_string())
}

#[Object]
impl Directory {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn node(&self, ctx: &Context<'_>) -> Result<Node> {
        let session = session(ctx)?;
        let node = session.layout().await?.nodes.iter().find(|node| node.id == self.0.node);
        Ok(Node::as_seen_by(&session.caller, node.ok_or_else(|| ApiError::no_such("node"))?))
    }

    /// For a cache directory that of the podcasts, which are the only media in it.
    async fn library(&self, ctx: &Context<'_>) -> Result<Library> {
        for library in &session(ctx)?.layout().await?.libraries {
            let is_own = match self.0.library {
                Some((id, _)) => library.library_id == id,
                None => library_type(ctx, library.library_id).await? == LibraryType::Podcast,
            };
            if is_own {
                return Ok(library.clone());
            }
        }
        Err(ApiError::no_such("library"))
    }

    /// Empty unless an admin asks.
    async fn path(&self, ctx: &Context<'_>) -> String {
        admin(ctx).map(|_| self.0.path.display().to_string()).unwrap_or_default()
    }

    /// How many of its files have vanished, and are kept hidden. For admins only.
    async fn missing_files(&self, ctx: &Context<'_>) -> Result<i64> {
        Ok(admin(ctx)?.read().await?.missing_file_count(self.0.id).await?)
    }

    async fn r#type(&self) -> DirectoryType {
        if self.0.library.is_some() { DirectoryType::Library } else { DirectoryType::Cache }
    }
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum FileProblemKind {
    /// It cannot be opened, or is not what its name says.
    Broken,
    /// It has no place in its library.
    Skipped,
}

pub(super) struct FileProblem(store::File);

#[Object]
impl FileProblem {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn path(&self, ctx: &Context<'_>) -> Result<String> {
        shown_path(ctx, self.0.directory_id, &self.0.path).await
    }

    async fn kind(&self) -> FileProblemKind {
        if self.0.state == FileState::Skipped {
            FileProblemKind::Skipped
        } else {
            FileProblemKind::Broken
        }
    }

    async fn reason(&self) -> &str {
        self.0.problem.as_deref().unwrap_or_default()
    }

    async fn directory(&self, ctx: &Context<'_>) -> Result<Directory> {
        Directory::with_id(ctx, self.0.directory_id).await
    }
}

#[derive(SimpleObject)]
struct FolderListing {
    path: String,
    parent: Option<String>,
    folders: Vec<Folder>,
}

#[derive(SimpleObject)]
struct Folder {
    name: String,
    path: String,
}

fn list_folders(path: &Path) -> Result<FolderListing> {
    let path = readable_folder(path)?;
    let folders = path.read_dir().map_err(ApiError::internal)?.flatten().filter_map(|entry| {
        let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
        (!name.starts_with('.') && path.is_dir())
            .then(|| Folder { name, path: path.display().to_string() })
    });
    Ok(FolderListing {
        folders: folders.sorted_by_cached_key(|folder| folder.name.to_lowercase()).collect(),
        parent: path.parent().map(|parent| parent.display().to_string()),
        path: path.display().to_string(),
    })
}

#[derive(Default)]
pub(super) struct FolderQuery;

#[Object]
impl FolderQuery {
    /// The folders of all libraries.
    async fn directories(&self, ctx: &Context<'_>) -> Result<Vec<Directory>> {
        let all = admin(ctx)?.read().await?.directories().await?.into_iter();
        Ok(all.filter(|directory| directory.library.is_some()).map(Directory).collect())
    }

    /// The folders inside one folder of this node, by default its root.
    async fn browse_folders(
        &self,
        ctx: &Context<'_>,
        path: Option<String>,
    ) -> Result<FolderListing> {
        admin(ctx)?;
        let path = PathBuf::from(path.as_deref().unwrap_or("/"));
        tokio::task::spawn_blocking(move || list_folders(&path)).await?
    }

    async fn file_problems(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
    ) -> Result<Page<FileProblem>> {
        let window = window(page, size, 50);
        Ok(Page::of(admin(ctx)?.read().await?.problem_files(window).await?, window, FileProblem))
    }
}

#[derive(Default)]
pub(super) struct FolderMutation;

#[Object]
impl FolderMutation {
    /// Adds a folder of this node to a library, which is made if it is new, and scans it.
    async fn add_library_folder(
        &self,
        ctx: &Context<'_>,
        library_name: String,
        r#type: LibraryType,
        path: String,
    ) -> Result<Directory> {
        let session = admin(ctx)?;
        let services = session.services();
        let kind = r#type
            .folder_kind()
            .ok_or_else(|| ApiError::bad_request("Podcasts come from feeds, not from folders."))?;
        let data_folder = services.data_folder.clone();
        let path =
            tokio::task::spawn_blocking(move || media_folder(Path::new(&path), &data_folder))
                .await??;
        let mut tx = session.write().await?;
        let request = FolderRequest { library_name: &library_name, kind, path: &path, name: None };
        let directory = tx.add_folder(&services.node, request).await?;
        tx.emit(&directory, &NewDirectoriesScanRequested::default());
        tx.commit().await?;
        services.runtime.open_directory(&directory);
        Ok(Directory(directory))
    }
}
