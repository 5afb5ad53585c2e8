use anyhow::{Result, bail, ensure};
use playhouse_store::{Database, Store};

use crate::cli::DbCommand;
use crate::data_folder::{DataFolder, open_store};
use crate::settings::Settings;

pub async fn run(DbCommand::Copy(flags): DbCommand) -> Result<()> {
    let settings = Settings::of_store(flags)?;
    let Database::Postgres(_) = settings.database else {
        bail!("Name the PostgreSQL database to copy to with --database-url.");
    };
    let file = Database::file_in(&settings.data_folder);
    ensure!(
        file.exists(),
        "There is no database at {}; name its folder with --data.",
        file.display()
    );
    let _no_server_may_start = DataFolder::claim(&settings)?;
    let source = Store::open(Database::Sqlite(file.clone())).await?;
    let rows = source.copy_to(&open_store(&settings).await?).await?;
    println!(
        "Copied {rows} rows to {}. From now on give --database-url with the same --data; {} is no longer used.",
        settings.database,
        file.display()
    );
    Ok(())
}
