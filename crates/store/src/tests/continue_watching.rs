//! Whatever happens, the table that is kept step by step equals one that is rebuilt.

use playhouse_model::*;

use super::world::{TIMELINE, World};
use crate::testing::{Engine, TestDatabase};
use crate::*;

on_both_engines! {
    #[tokio::test]
    async fn the_table_always_equals_a_rebuild(engine: Engine) {
        for seed in 0..3 {
            let database = TestDatabase::create(engine).await;
            let mut world = World::new(&database, seed).await;
            let (mut with_target, mut without) = (0, 0);
            for step in 0..300 {
                world.take_random_step().await;
                let mut tx = world.store.write().await.unwrap();
                let kept = tx.continue_rows().await.unwrap();
                for viewer in &world.viewers {
                    tx.rebuild_continue_watching(viewer.user.id).await.unwrap();
                }
                assert_eq!(kept, tx.continue_rows().await.unwrap(), "seed {seed}, step {step}");
                tx.commit().await.unwrap();
                with_target += kept.iter().filter(|row| row.target_id.is_some()).count();
                without += kept.iter().filter(|row| row.target_id.is_none()).count();
            }
            assert!(with_target > 100 && without > 100, "{with_target} and {without} rows");
        }
    }

    #[tokio::test]
    async fn an_empty_table_is_filled_again(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let world = World::new(&database, 0).await;
        let (film, user) = (&world.works[0][0], world.viewers[0].user.id);
        let mut tx = world.store.write().await.unwrap();
        world.scan(&mut tx, vec![film.clone()]).await;
        tx.record_position(user, (film, TIMELINE), EntryId::generate(), 100_000, When::Now).await.unwrap();
        let rows = tx.continue_rows().await.unwrap();
        tx.execute_sql("DELETE FROM continue_watching").await.unwrap();
        tx.rebuild_continue_watching(user).await.unwrap();
        assert_eq!((rows[0].target_id, tx.continue_rows().await.unwrap()), (Some(film.id), rows));
    }
}
