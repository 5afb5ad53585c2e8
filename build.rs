//! Builds the web UI, which `src/web.rs` embeds.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, exit};

fn main() {
    println!("cargo::rerun-if-env-changed=PLAYHOUSE_WEB_DIST");
    let built = env::var_os("PLAYHOUSE_WEB_DIST").map_or_else(build_web, PathBuf::from);
    println!("cargo::rustc-env=WEB_DIST={}", built.display());
}

fn build_web() -> PathBuf {
    for source in [
        "index.html",
        "package-lock.json",
        "pdfSupportFiles.js",
        "public",
        "schema.graphql",
        "src",
        "vite.config.ts",
    ] {
        depend_on(&Path::new("web").join(source));
    }
    let modified = |path: &str| Path::new(path).metadata().and_then(|file| file.modified()).ok();
    if modified("web/node_modules/.package-lock.json") < modified("web/package-lock.json") {
        npm(&["ci", "--omit=dev", "--no-audit", "--no-fund"]);
    }
    let built = env::var("OUT_DIR").expect("set by cargo") + "/web";
    npm(&["run", "build", "--", "--outDir", &built, "--emptyOutDir"]);
    built.into()
}

/// File by file, because the build itself writes one among them and would then run again.
fn depend_on(source: &Path) {
    match source.read_dir() {
        Ok(entries) => entries.flatten().for_each(|entry| depend_on(&entry.path())),
        Err(_) if source.ends_with("generated.ts") => {}
        Err(_) => println!("cargo::rerun-if-changed={}", source.display()),
    }
}

fn npm(arguments: &[&str]) {
    match Command::new("npm").args(arguments).current_dir("web").status() {
        Ok(status) if status.success() => return,
        Ok(_) => eprintln!("The web UI did not build; see npm's output above."),
        Err(error) => eprintln!(
            "Cannot run npm ({error}); install Node.js 20.19 or later to build the web UI."
        ),
    }
    exit(1);
}
