//! Which directory queues a node consumes: those of its own folders, less what it offloads, plus
//! what it helps others with.

use std::collections::BTreeSet;

use crate::{Directory, NodeId};

word_enum! {
    /// A family of heavy work that another node can do for the owner of a directory.
    pub enum HelperJob {
        Transcode,
        DetectSegments,
        Subtitles,
    }
}

impl HelperJob {
    /// As settings and messages spell it.
    pub fn name(self) -> String {
        self.to_string().to_uppercase()
    }
}

/// The part of a node's settings that moves work between nodes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lending {
    pub offloaded: BTreeSet<HelperJob>,
    /// By the names of other nodes' directories.
    pub helped: BTreeSet<(String, HelperJob)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Duties {
    pub node: NodeId,
    pub lending: Lending,
}

impl Duties {
    /// `job` is `None` for a queue whose events need the file on a local disk.
    pub fn consumes(&self, job: Option<HelperJob>, directory: &Directory) -> bool {
        match job {
            None => directory.node == self.node,
            Some(job) if directory.node == self.node => !self.offloads(job, directory),
            Some(job) => self.lending.helped.contains(&(directory.name.clone(), job)),
        }
    }

    /// Whether the directory is this node's, and only helpers do `job` in it.
    pub fn offloads(&self, job: HelperJob, directory: &Directory) -> bool {
        let is_cache = directory.library.is_none();
        directory.node == self.node && !is_cache && self.lending.offloaded.contains(&job)
    }
}

#[cfg(test)]
mod tests {
    use super::HelperJob::*;
    use super::*;
    use crate::{DirectoryId, LibraryId, LibraryKind};

    /// The directories whose queue of `job` a node with these settings consumes.
    fn consumed(
        offloaded: &[HelperJob],
        helped: &[(&str, HelperJob)],
        job: Option<HelperJob>,
    ) -> Vec<&'static str> {
        let (ours, theirs) = (NodeId::generate(), NodeId::generate());
        let helped = helped.iter().map(|&(name, job)| (name.to_owned(), job)).collect();
        let lending = Lending { offloaded: offloaded.iter().copied().collect(), helped };
        let duties = Duties { node: ours, lending };
        let library = Some((LibraryId::generate(), LibraryKind::Movies));
        let directories = [
            ("own", ours, library),
            ("own-cache", ours, None),
            ("far", theirs, library),
            ("further", theirs, library),
            ("far-cache", theirs, None),
        ];
        let consumed = directories.into_iter().filter(|&(name, node, library)| {
            let (id, path) = (DirectoryId::generate(), "/".into());
            duties.consumes(job, &Directory { id, name: name.into(), node, path, library })
        });
        consumed.map(|(name, ..)| name).collect()
    }

    #[test]
    fn by_default_a_node_has_its_directories_and_its_cache_directory() {
        for job in [None, Some(Transcode), Some(DetectSegments), Some(Subtitles)] {
            assert_eq!(consumed(&[], &[], job), ["own", "own-cache"]);
        }
    }

    #[test]
    fn an_offloaded_job_stays_only_on_the_cache_directory() {
        assert_eq!(consumed(&[Transcode], &[], Some(Transcode)), ["own-cache"]);
        assert_eq!(consumed(&[Transcode], &[], Some(Subtitles)), ["own", "own-cache"]);
    }

    #[test]
    fn a_helper_adds_the_directories_listed_for_that_job() {
        let helped = [("far", Transcode), ("further", Subtitles)];
        assert_eq!(consumed(&[], &helped, Some(Transcode)), ["own", "own-cache", "far"]);
        assert_eq!(consumed(&[], &helped, Some(DetectSegments)), ["own", "own-cache"]);
        assert_eq!(consumed(&[Subtitles], &helped, Some(Subtitles)), ["own-cache", "further"]);
    }

    #[test]
    fn events_that_need_the_disk_never_move() {
        let everything = [Transcode, DetectSegments, Subtitles];
        assert_eq!(consumed(&everything, &[("far", Transcode)], None), ["own", "own-cache"]);
    }
}
