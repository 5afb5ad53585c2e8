//! Lists that are ordered by what the viewer has played and rated.

use std::collections::HashMap;

use diesel::sql_types::BigInt;

use crate::pages::{MAKERS, PERFORMERS};
use crate::prelude::*;
use crate::watch::IS_BEGUN;
use crate::{Item, Page, Window};

/// Tracks are ranked within an artist, and everything else within a library.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ranking {
    pub kind: ItemKind,
    pub rank: Rank,
    pub window: Window,
}

/// The id of an artist or of a library.
pub type RankedWithin = uuid::Uuid;

impl Ranking {
    fn is_supported(self) -> bool {
        match (self.kind, self.rank) {
            (kind, Rank::RecentlyAdded) => kind == ItemKind::Track,
            (ItemKind::Series, rank) => rank == Rank::RecentlyPlayed,
            (ItemKind::Book, rank) => rank != Rank::MostPlayed,
            _ => true,
        }
    }

    /// Rows of `id`, `score` and `tie`.
    fn scores(self, user: UserId) -> Sql {
        let whole = match self.kind {
            ItemKind::Show => "part.grandparent_id",
            ItemKind::Album | ItemKind::Podcast => "part.parent_id",
            ItemKind::Book => "CASE part.kind WHEN 'chapter' THEN part.parent_id ELSE part.id END",
            ItemKind::Series => "COALESCE(part.grandparent_id, part.parent_id)",
            _ => "part.id",
        };
        let plays = |score: &'static str| {
            sql!(
                "SELECT " {whole} " AS id, " {score} " AS score, MAX(updated_at) AS tie \
                FROM watch_statuses AS status JOIN items AS part ON part.id = status.item_id \
                WHERE status.user_id = " {user} " AND " {IS_BEGUN} " GROUP BY 1"
            )
        };
        match self.rank {
            Rank::RecentlyPlayed => plays("MAX(updated_at)"),
            Rank::MostPlayed => plays("COUNT(*)"),
            Rank::HighestRated => sql!(
                "SELECT item_id AS id, rating AS score, 0 AS tie FROM opinions \
                WHERE rating IS NOT NULL AND user_id = " {user}
            ),
            Rank::RecentlyAdded => sql!("SELECT id, added_at AS score, 0 AS tie FROM items"),
        }
    }

    /// Rows of the list's owner, the item, its place and the length of the list. The first of
    /// each list is always among them, so that a page past the end still knows the length.
    fn places(self, viewer: &Viewer, owners: &[ItemId]) -> Sql {
        let (owner, members) = match self.kind {
            ItemKind::Track => (
                "theirs.person_id",
                sql!(
                    " JOIN (SELECT person_id, item_id FROM credits \
                    WHERE person_id IN " {owners} " AND " {PERFORMERS}
                    " UNION SELECT person_id, track.id FROM credits \
                    JOIN items AS track ON track.parent_id = credits.item_id \
                    WHERE person_id IN " {owners} " AND " {MAKERS}
                    ") AS theirs ON theirs.item_id = items.id"
                ),
            ),
            _ => ("items.library_id", sql!(" AND items.library_id IN " {owners})),
        };
        let Window { offset, limit } = self.window;
        sql!(
            "SELECT * FROM (SELECT " {owner} " AS owner, items.id, \
                ROW_NUMBER() OVER (PARTITION BY " {owner} " ORDER BY score DESC, tie DESC, items.id) \
                AS place, COUNT(*) OVER (PARTITION BY " {owner} ") AS total \
                FROM (" {self.scores(viewer.user.id)} ") AS scores \
                JOIN items ON items.id = scores.id" {members}
                " WHERE items.kind || '' = " {self.kind} " AND items.available \
                AND items.library_id IN " {viewer.libraries()} ") AS ranked \
            WHERE place = 1 OR place > " {offset} " AND place <= " {offset.saturating_add(limit)}
            " ORDER BY place"
        )
    }
}

impl Conn {
    /// Lists that are empty are left out.
    pub async fn ranked_ids(
        &mut self,
        viewer: &Viewer,
        ranking: Ranking,
        within: &[RankedWithin],
    ) -> Result<HashMap<RankedWithin, Page<ItemId>>> {
        let owners: Vec<_> =
            within.iter().filter(|_| ranking.is_supported()).map(|id| ItemId(*id)).collect();
        let mut pages = HashMap::new();
        for owners in owners.chunks(10_000) {
            let places =
                ranking.places(viewer, owners).typed::<(SqlUuid, SqlUuid, BigInt, BigInt)>();
            let places: Vec<(ItemId, ItemId, i64, i64)> = run!(self, load, places)?;
            for (owner, item, place, total) in places {
                let page = pages.entry(owner.0).or_insert(Page { content: Vec::new(), total });
                page.content.extend((place > ranking.window.offset).then_some(item));
            }
        }
        Ok(pages)
    }

    pub async fn ranked(
        &mut self,
        viewer: &Viewer,
        ranking: Ranking,
        within: &[RankedWithin],
    ) -> Result<Vec<(RankedWithin, Page<Item>)>> {
        let pages = self.ranked_ids(viewer, ranking, within).await?;
        let ids: Vec<_> = pages.values().flat_map(|page| page.content.iter().copied()).collect();
        let items = self.visible_items(viewer, &ids).await?;
        let items: HashMap<_, _> = items.into_iter().map(|item| (item.id, item)).collect();
        let filled = pages.into_iter().map(|(owner, Page { content, total })| {
            let content = content.iter().filter_map(|id| items.get(id).cloned()).collect();
            (owner, Page { content, total })
        });
        Ok(filled.collect())
    }
}
