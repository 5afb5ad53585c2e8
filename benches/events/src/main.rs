//! Prints how many events a second were sent and handled.

mod bare;
mod through_runtime;

use std::path::Path;

use anyhow::{Result, bail};
use playhouse_store::Database;

/// As in the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

playhouse_model::events! {
    RowWanted = "ROW_WANTED" in Directory { pub name: String }
}

impl RowWanted {
    fn numbered(number: u32) -> Self {
        Self { name: format!("Artist/Album/{number:08} Song.mp3") }
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let [mode, count, places @ ..] = &arguments[..] else { bail!("Run benches/run events.") };
    let count = count.parse()?;
    let took = actix::System::new().block_on(async {
        match (*mode, places) {
            ("embedded", [folder]) => {
                let database = Database::Sqlite(Path::new(folder).join("playhouse.db"));
                through_runtime::time(count, database, None).await
            }
            ("cluster", [database, broker]) => {
                let database = Database::Postgres(database.parse()?);
                through_runtime::time(count, database, Some(broker.parse()?)).await
            }
            ("lapin", [broker]) => bare::time(count, broker).await,
            _ => bail!("Run benches/run events."),
        }
    })?;
    println!("{:.0}", f64::from(count) / took.as_secs_f64());
    Ok(())
}
