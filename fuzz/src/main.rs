//! Feeds libFuzzer's inputs to the parser that `PARSER` names. With `SEEDS` set instead, writes
//! the seeds and the dictionary of every parser into that folder.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, io, panic, process};

use playhouse_properties::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = env::var("PARSER").expect("PARSER is set");
    PARSERS.iter().find(|parser| parser.name == name).expect("PARSER names a parser")
});

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    (PARSER.check)(input);
});

fn start() {
    if let Some(folder) = env::var_os("SEEDS") {
        for parser in PARSERS {
            let folder = Path::new(&folder).join(parser.name);
            write_seeds(parser, &folder).expect("the seeds can be written");
        }
        process::exit(0);
    }
    // libFuzzer's hook aborts at any panic, but those of the tag reader are expected and caught.
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or("", |location| location.file());
        if !["/lofty-", "/ogg_pager-"].iter().any(|library| file.contains(library)) {
            abort(panic);
        }
    }));
}

fn write_seeds(parser: &Parser, folder: &Path) -> io::Result<()> {
    let corpus = folder.join("corpus");
    fs::create_dir_all(&corpus)?;
    for (number, seed) in (parser.seeds)().iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed)?;
    }
    let entry = |word: &str| {
        let escaped: String = word.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
        format!("\"{escaped}\"\n")
    };
    fs::write(folder.join("dictionary"), parser.dictionary().map(entry).collect::<String>())
}
