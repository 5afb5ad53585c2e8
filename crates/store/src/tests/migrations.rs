//! Upgrades of SQLite, with migrations that are made up.

use std::fs;

use diesel::connection::SimpleConnection;
use diesel_migrations::FileBasedMigrations;

use crate::Database;
use crate::migrate::{sorted, upgrade_sqlite};
use crate::sqlite::Sqlite;

fn tables(sqlite: &mut Sqlite) -> Vec<&'static str> {
    let is_there =
        |table: &&str| sqlite.raw.batch_execute(&format!("SELECT * FROM {table}")).is_ok();
    ["one", "two", "three"].into_iter().filter(is_there).collect()
}

#[test]
fn each_migration_follows_a_backup_and_one_that_fails_changes_nothing() {
    let (data, migrations) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let add = |name: &str, sql: &str| {
        fs::create_dir(migrations.path().join(name)).unwrap();
        fs::write(migrations.path().join(name).join("up.sql"), sql).unwrap();
    };
    let open = |folder: &str| Sqlite::open(&Database::file_in(&data.path().join(folder))).unwrap();
    let upgrade = || {
        let known = sorted(FileBasedMigrations::from_path(&migrations).unwrap()).unwrap();
        upgrade_sqlite(&mut open(""), &known)
    };
    add("0001_one", "CREATE TABLE one (id)");
    upgrade().unwrap();
    assert!(!data.path().join("backups").exists());

    add("0002_two", "CREATE TABLE two (id)");
    add("0003_three", "CREATE TABLE three (id); DROP TABLE one; NOT SQL");
    upgrade().unwrap_err();
    assert_eq!(tables(&mut open("")), ["one", "two"]);
    assert_eq!(tables(&mut open("backups/before-0002")), ["one"]);
    assert_eq!(tables(&mut open("backups/before-0003")), ["one", "two"]);
}
