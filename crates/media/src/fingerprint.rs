//! Recognises a file by its content without reading all of it.

use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use playhouse_model::Fingerprint;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::source::open_regular;

const SAMPLE_BYTES: u64 = 8 << 10;

/// Hashes the file's size with its start, middle and end: three reads, however large it is.
///
/// Fingerprints are stored, so changing how they are made stops moves from being recognised.
pub fn fingerprint(path: &Path) -> io::Result<Fingerprint> {
    let (file, length) = open_regular(path)?;
    let mut samples = vec![0; length.min(3 * SAMPLE_BYTES) as usize];
    if samples.len() as u64 == length {
        file.read_exact_at(&mut samples, 0)?;
    } else {
        let last = length - SAMPLE_BYTES;
        for (sample, at) in samples.chunks_mut(SAMPLE_BYTES as usize).zip([0, last / 2, last]) {
            file.read_exact_at(sample, at)?;
        }
    }
    Ok(Fingerprint(xxh3_64_with_seed(&samples, length).cast_signed()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn of(content: &[u8]) -> Fingerprint {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, content).unwrap();
        fingerprint(file.path()).unwrap()
    }

    #[test]
    fn follows_content_and_size_but_not_the_name() {
        let content = vec![7; 100_000];
        assert_eq!(of(&content), of(&content));

        let mut seen =
            HashSet::from([of(&content), of(&content[1..]), of(b""), of(b"a"), of(b"b")]);
        for position in [0, 50_000, 99_999] {
            let mut changed = content.clone();
            changed[position] = 8;
            seen.insert(of(&changed));
        }
        assert_eq!(seen.len(), 8);
    }
}
