use std::collections::HashMap;

use anyhow::Result;
use itertools::{Itertools, izip};
use playhouse_model::events::NfoFileFound;
use playhouse_model::{
    CreditRole, Description, DescriptionSource, Directory, FileId, FileState, ItemKind,
};
use playhouse_runtime::Handler;
use playhouse_sidecars::{Nfo, read_nfo};
use playhouse_store::{Credit, Item, Lock, Statement, Tx};

use crate::filing::{People, keep_readable};
use crate::{Disk, sidecar};

const MISPLACED: &str = "This NFO file describes something other than the film, episode, album or book that it lies with.";

/// Records what an NFO file says about its items.
#[derive(Clone)]
pub(crate) struct ReadNfo(pub Disk);

impl Handler for ReadNfo {
    type Event = NfoFileFound;
    type Scope = Directory;
    type Findings = sidecar::Contents<Vec<Nfo>>;

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        let files = events.into_iter().map(|event| (event.file_id, event.path));
        sidecar::read(&self.0, directory, files, read_nfo).await
    }

    async fn write(
        &self,
        directory: &Directory,
        contents: Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        let (mut files, entries): (Vec<_>, Vec<_>) =
            keep_readable(tx, contents).await?.into_iter().unzip();
        let owners = sidecar::find_owners(tx, directory, &mut files).await?;
        let items =
            tx.items(&owners.iter().flat_map(|owners| owners.items.clone()).collect_vec()).await?;
        let items: HashMap<_, _> = items.into_iter().map(|item| (item.id, item)).collect();

        let mut described = Vec::new();
        for (file, entries, owners) in izip!(&mut files, &entries, owners) {
            let owners = owners
                .items
                .iter()
                .filter_map(|id| items.get(id))
                .sorted_by_key(|item| item.number)
                .collect_vec();
            let pairs = pair_up(&owners, entries);
            if entries.is_empty() {
                // A release group's text is junk, wherever it lies.
                file.set_ready();
            } else if pairs.is_empty() && !owners.is_empty() {
                file.set_problem(FileState::Skipped, MISPLACED);
            }
            described.extend(pairs.into_iter().map(|(item, nfo)| (file.id, item, nfo)));
        }
        record(tx, &files.iter().map(|file| file.id).collect_vec(), &described).await?;
        Ok(tx.save_files(files).await?)
    }
}

/// Gives each item the entry with its episode number, or else the one in its place.
fn pair_up<'a>(items: &[&'a Item], entries: &'a [Nfo]) -> Vec<(&'a Item, &'a Nfo)> {
    let pairs = items.iter().enumerate().filter_map(|(place, item)| {
        // Tools for audiobooks write album.nfo.
        let fits =
            |kind| kind == item.kind || (kind, item.kind) == (ItemKind::Album, ItemKind::Book);
        let fitting = || entries.iter().filter(|nfo| nfo.kind.is_none_or(fits));
        let has_number =
            |number: i32| move |nfo: &&Nfo| nfo.episode == Some(number.cast_unsigned());
        let is_another_items = |nfo: &&Nfo| items.iter().any(|other| has_number(other.number)(nfo));
        let nfo = fitting()
            .find(has_number(item.number))
            .or_else(|| fitting().nth(place).filter(|nfo| !is_another_items(nfo)));
        Some((*item, nfo?))
    });
    pairs.collect()
}

async fn record(tx: &mut Tx, files: &[FileId], described: &[(FileId, &Item, &Nfo)]) -> Result<()> {
    let actors = described.iter().flat_map(|(_, _, nfo)| &nfo.cast);
    let people =
        People::find_or_make(tx, actors.map(|actor| actor.name.as_str()).collect()).await?;
    let (mut statements, mut credits) = (Vec::new(), Vec::new());
    for &(file_id, item, nfo) in described {
        let content = Description {
            title: nfo.title.clone(),
            text: nfo.description.clone(),
            released: nfo.released.clone(),
            genres: nfo.genres.clone(),
            provider_ids: nfo.ids.clone(),
            ..Description::default()
        };
        statements.push(Statement {
            item_id: item.id,
            file_id: Some(file_id),
            language: None,
            source: DescriptionSource::Nfo,
            content,
        });
        credits.extend((0..).zip(&nfo.cast).filter_map(|(position, actor)| {
            Some(Credit {
                item_id: item.id,
                person_id: people.id_of(&actor.name),
                file_id: Some(file_id),
                library_id: item.library_id?,
                role: CreditRole::Cast,
                position,
                character_name: actor.role.clone(),
            })
        }));
        tx.look_up(item.id, item.kind);
        if let (Some(year), 0) = (nfo.year, item.year) {
            tx.fill_in_year(item.id, year.into()).await?;
        }
    }
    tx.set_statements(files, statements).await?;
    Ok(tx.set_credits(files, credits).await?)
}
