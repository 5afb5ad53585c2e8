//! A small catalogue and its users, changed at random.

use std::path::Path;

use playhouse_model::*;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::with_directory;
use crate::testing::TestDatabase;
use crate::*;

const LENGTH_MS: i64 = 600_000;
pub(super) const TIMELINE: Timeline =
    Timeline { start_ms: 0, duration_ms: LENGTH_MS, outro_ms: None };

/// A catalogue that is changed as scans change it.
pub(super) struct World {
    pub store: Store,
    /// Of everything but comics, and of comics.
    directories: [Directory; 2],
    pub viewers: Vec<Viewer>,
    random: StdRng,
    /// Every work that can be there, after the items that it is in.
    pub works: Vec<Vec<Item>>,
}

pub(super) fn item(
    library: &Directory,
    kind: ItemKind,
    parent: Option<&Item>,
    group: i32,
    number: i32,
) -> Item {
    Item {
        id: ItemId::generate(),
        library_id: library.library.map(|(id, _)| id),
        kind,
        parent_id: parent.map(|parent| parent.id),
        grandparent_id: parent.and_then(|parent| parent.parent_id),
        name: String::new(),
        sort_name: String::new(),
        year: 0,
        group_number: group,
        number,
        series_index: Some(number.into()),
        released: None,
        provider_ids: ProviderIds::default(),
        available: false,
        added_at: Timestamp::now(),
    }
}

fn possible_works([media, comics]: &[Directory; 2]) -> Vec<Vec<Item>> {
    let mut works = Vec::new();
    for _ in 0..2 {
        works.push(vec![item(media, ItemKind::Movie, None, 0, 0)]);
        let show = item(media, ItemKind::Show, None, 0, 0);
        for season_number in 1..=2 {
            let season = item(media, ItemKind::Season, Some(&show), 0, season_number);
            works.extend((1..=3).map(|number| {
                let episode = item(media, ItemKind::Episode, Some(&season), season_number, number);
                vec![show.clone(), season.clone(), episode]
            }));
        }
    }
    let (book, series) =
        (item(media, ItemKind::Book, None, 0, 0), item(comics, ItemKind::Series, None, 0, 0));
    for number in 1..=3 {
        works.push(vec![book.clone(), item(media, ItemKind::Chapter, Some(&book), 0, number)]);
        works.push(vec![series.clone(), item(comics, ItemKind::Book, Some(&series), 0, number)]);
    }
    works.push(vec![book]);
    works
}

impl World {
    pub async fn new(database: &TestDatabase, seed: u64) -> Self {
        let store = database.open().await;
        let (mut tx, media) = with_directory(&store).await;
        let node = tx.nodes().await.unwrap().remove(0);
        let (kind, path) = (LibraryKind::Comics, Path::new("/comics"));
        let comics = FolderRequest { library_name: "Comics", kind, path, name: None };
        let directories = [media, tx.add_folder(&node, comics).await.unwrap()];
        let mut viewers = Vec::new();
        for name in ["one", "two"] {
            let user = tx.add_user(name, "hash", true).await.unwrap();
            let token = tx.issue_token(user.id, TokenKind::Session, "", None).await.unwrap();
            viewers.extend(tx.authenticate(&token.secret).await.unwrap());
        }
        tx.commit().await.unwrap();
        let works = possible_works(&directories);
        Self { store, directories, viewers, random: StdRng::seed_from_u64(seed), works }
    }

    async fn file_of(&self, tx: &mut Tx, work: &Item) -> File {
        let mut own = self.directories.iter().filter(|it| it.library.unzip().0 == work.library_id);
        let path = RelativePath::new(work.id.to_string());
        tx.find_or_make_files(own.next().unwrap().id, vec![path]).await.unwrap().remove(0)
    }

    pub async fn scan(&self, tx: &mut Tx, lineage: Vec<Item>) {
        let work = lineage.last().unwrap().clone();
        let file = File { missing_since: None, ..self.file_of(tx, &work).await };
        let (item_id, file_id) = (work.id, file.id);
        tx.save_items(lineage).await.unwrap();
        tx.save_files(vec![file]).await.unwrap();
        tx.remove_links(&[file_id]).await.unwrap();
        let link = Link {
            item_id,
            file_id,
            part: None,
            edition: None,
            start_ms: 0,
            duration_ms: LENGTH_MS,
        };
        tx.add_links(vec![link]).await.unwrap();
        tx.refresh_availability(vec![item_id]).await.unwrap();
    }

    pub async fn take_random_step(&mut self) {
        let random = &mut self.random;
        let lineage = self.works.choose(random).unwrap().clone();
        let (work, whole) = (lineage.last().unwrap().clone(), lineage.choose(random).unwrap().id);
        let other = self.works.choose(random).unwrap().last().unwrap().clone();
        let viewer = self.viewers.choose(random).unwrap().clone();
        let position_ms = *[0, 100_000, 300_000, LENGTH_MS, LENGTH_MS].choose(random).unwrap();
        let is_late = random.random_ratio(1, 5);
        let when = if is_late {
            When::At(Timestamp(Timestamp::now().0 - random.random_range(0..300)))
        } else {
            When::Now
        };
        let play = EntryId(uuid::Uuid::from_u128(random.random_range(0..3)));
        let (action, coin) = (random.random_range(0..100), random.random());

        let mut tx = self.store.write().await.unwrap();
        let is_there = tx.visible_item(&viewer, work.id).await.unwrap().is_some();
        match action {
            _ if !is_there => self.scan(&mut tx, lineage).await,
            0..60 if work.kind == ItemKind::Book => {
                let progress = position_ms as f64 / LENGTH_MS as f64;
                let place = ReadingPlace { location: "here".into(), progress, file: None };
                let chapter = tx.children(&viewer, &[work.id]).await.unwrap().pop();
                let listening = chapter.filter(|_| coin).map(|chapter| (chapter.id, position_ms));
                tx.record_reading(&viewer, ReadingUpdate { book: work.id, place, listening, when })
                    .await
                    .unwrap();
            }
            0..60 => tx
                .record_position(viewer.user.id, (&work, TIMELINE), play, position_ms, when)
                .await
                .unwrap(),
            60..72 => {
                let whole = tx.visible_item(&viewer, whole).await.unwrap().unwrap();
                tx.mark_watched(&viewer, whole, coin).await.unwrap();
            }
            72..90 => {
                let file = self.file_of(&mut tx, &work).await;
                tx.set_missing(&[file.id], true).await.unwrap();
            }
            90..94 => {
                for directory in &self.directories {
                    let count = tx.missing_file_count(directory.id).await.unwrap();
                    tx.purge_missing_files(directory, count).await.unwrap();
                }
            }
            _ => {
                let exists = !tx.items(&[other.id]).await.unwrap().is_empty();
                if exists && other.kind == work.kind && other.id != work.id {
                    tx.hand_over_user_data(work.id, other.id).await.unwrap();
                }
            }
        }
        tx.commit().await.unwrap();
    }
}
