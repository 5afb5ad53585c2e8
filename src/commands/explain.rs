use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use playhouse_model::LibraryKind;

pub fn run(kind: LibraryKind, paths: &[PathBuf], json: bool) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for path in paths {
        let path = path.to_string_lossy();
        let reading = playhouse_naming::read(kind, path.trim_start_matches("./"));
        match (json, paths.len()) {
            (true, _) => writeln!(out, "{}", serde_json::to_string(&reading)?)?,
            (false, 1) => writeln!(out, "{reading}")?,
            (false, _) => writeln!(out, "{path}\n  {reading}")?,
        }
    }
    Ok(out.flush()?)
}
