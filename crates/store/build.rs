fn main() {
    // `embed_migrations!` cannot tell cargo which files it read.
    println!("cargo::rerun-if-changed=../../migrations");
}
