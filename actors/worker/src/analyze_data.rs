use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{AlbumFound, AnalyzeData, PersonFound, Subject};
use playhouse_model::{Directory, Global, ItemId, ItemKind, LibraryId, Node};
use playhouse_runtime::Handler;
use playhouse_store::{Item, Tx};

/// Sends a request for analysis on to the directories and nodes that have the files, and has
/// providers asked again.
#[derive(Clone)]
pub(crate) struct PassAnalysisOn(pub crate::Worker);

pub(crate) struct Targets {
    libraries: Vec<LibraryId>,
    items: Vec<Item>,
    /// The albums and books of the persons among `items`.
    works: Vec<ItemId>,
    directories: Vec<Directory>,
    nodes: Vec<Node>,
}

impl Handler for PassAnalysisOn {
    type Event = AnalyzeData;
    type Scope = Global;
    type Findings = Targets;

    async fn prepare(&self, _: &Global, events: Vec<AnalyzeData>) -> Result<Targets> {
        let (libraries, items): (Vec<_>, Vec<_>) =
            events.iter().map(|event| event.subject).unique().partition_map(
                |subject| match subject {
                    Subject::Library(library) => itertools::Either::Left(library),
                    Subject::Item(item) => itertools::Either::Right(item),
                },
            );
        let mut conn = self.0.store.read().await?;
        let items = conn.items(&items).await?;
        let mut works = Vec::new();
        for person in items.iter().filter(|item| item.kind == ItemKind::Person) {
            works.extend(conn.items_made_by(person.id).await?);
        }
        Ok(Targets {
            libraries,
            items,
            works,
            directories: conn.directories().await?,
            nodes: conn.nodes().await?,
        })
    }

    async fn write(&self, _: &Global, targets: Targets, tx: &mut Tx) -> Result<()> {
        let Targets { libraries, items, works, directories, nodes } = targets;
        self.0.outside.forget_answers();
        let subjects = libraries.iter().copied().map(Subject::Library);
        for subject in subjects.chain(items.iter().map(|item| Subject::Item(item.id))) {
            tx.expire_matches(subject).await?;
        }
        let libraries = libraries.into_iter().map(|library| (library, Subject::Library(library)));
        let in_libraries =
            items.iter().filter_map(|item| Some((item.library_id?, Subject::Item(item.id))));
        for (library, subject) in libraries.chain(in_libraries) {
            let of_library = directories
                .iter()
                .filter(|directory| directory.library.is_some_and(|(id, _)| id == library));
            of_library.for_each(|directory| tx.emit(directory, &AnalyzeData { subject }));
        }
        for (item, node) in items.iter().cartesian_product(&nodes) {
            match item.kind {
                ItemKind::Person => {
                    tx.emit(node, &PersonFound { item_id: item.id, portrait: None })
                }
                ItemKind::Album => tx.emit(node, &AlbumFound { item_id: item.id }),
                _ => {}
            }
        }
        works
            .into_iter()
            .for_each(|work| tx.emit(&Global, &AnalyzeData { subject: Subject::Item(work) }));
        Ok(())
    }
}
