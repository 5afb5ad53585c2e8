//! Whatever comes and goes, pages add up to their list, from whichever end they are read.

use playhouse_model::*;

use super::world::World;
use crate::testing::{Engine, TestDatabase};
use crate::*;

const PAGE_SIZE: i64 = 4;

async fn check_pages(conn: &mut Conn, viewer: &Viewer, kind: ItemKind, order: Order) -> usize {
    let everything =
        Filter { matching: FilterMatch::All, conditions: vec![], groups: vec![], limit: None };
    // With a filter, the list is counted and read from its start.
    let counted = || Some(Narrowing::Filter(FilterKind::Episode, everything.clone()));
    let all = Window { offset: 0, limit: 100 };
    let whole = conn.page_of_items(viewer, kind, counted(), order, all).await.unwrap().content;
    for narrowing in [None, counted()] {
        let mut paged = Vec::new();
        for offset in (0..5).map(|page| page * PAGE_SIZE) {
            let window = Window { offset, limit: PAGE_SIZE };
            let page =
                conn.page_of_items(viewer, kind, narrowing.clone(), order, window).await.unwrap();
            assert_eq!(page.total, whole.len() as i64, "{kind} from {offset}");
            paged.extend(page.content);
        }
        assert_eq!(paged, whole);
    }
    whole.len()
}

on_both_engines! {
    #[tokio::test]
    async fn pages_add_up_to_their_list(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let (mut world, mut longest) = (World::new(&database, 7).await, 0);
        for step in 0..120 {
            world.take_random_step().await;
            let kind = [ItemKind::Episode, ItemKind::Book, ItemKind::Show][step % 3];
            let order = Order { sorting: Sorting::Name, descending: step % 2 == 0 };
            let mut conn = world.store.read().await.unwrap();
            longest = longest.max(check_pages(&mut conn, &world.viewers[0], kind, order).await);
        }
        assert!(longest > 2 * PAGE_SIZE as usize, "the longest list had {longest} items");
    }
}
