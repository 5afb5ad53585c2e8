//! Nodes, the directories they own, and the libraries that those belong to.

word_enum! {
    /// What a library holds, which decides how its paths are read.
    pub enum LibraryKind {
        Movies,
        Shows,
        Music,
        Books,
        Comics,
    }
}
