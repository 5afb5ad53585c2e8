//! Finds atoms without reading them, so that only those that are needed get decoded.

use mp4_atom::{Atom, Decode, FourCC, Header};

use crate::source::{Oddity, Source, Span};

const SHORTEST_HEADER: u64 = 8;
const LONGEST_HEADER: u64 = 16;

/// Removes the next atom from `rest` and returns its kind and body.
pub fn next(source: &mut Source, rest: &mut Span) -> Result<Option<(FourCC, Span)>, Oddity> {
    // QuickTime ends some lists with a few zeros.
    if rest.len() < SHORTEST_HEADER {
        return Ok(None);
    }
    let mut bytes = source.read(rest.first(LONGEST_HEADER))?;
    let available = bytes.len();
    let header = Header::decode(&mut bytes)?;
    rest.take((available - bytes.len()) as u64)?;
    let size = header.size.map_or(rest.len(), |size| size as u64);
    Ok(Some((header.kind, rest.take(size)?)))
}

/// The children of one atom, in order.
#[derive(Default)]
pub struct Atoms(Vec<(FourCC, Span)>);

impl Atoms {
    pub fn list(source: &mut Source, mut parent: Span) -> Result<Self, Oddity> {
        let mut atoms = Vec::new();
        while let Some(atom) = next(source, &mut parent)? {
            atoms.push(atom);
        }
        Ok(Self(atoms))
    }

    pub fn all(&self, kind: &[u8; 4]) -> impl Iterator<Item = Span> {
        let kind = FourCC::new(kind);
        self.0.iter().filter(move |atom| atom.0 == kind).map(|atom| atom.1)
    }

    pub fn find(&self, kind: &[u8; 4]) -> Option<Span> {
        self.all(kind).next()
    }

    pub fn require(&self, kind: &[u8; 4]) -> Result<Span, Oddity> {
        Ok(self.find(kind).ok_or(mp4_atom::Error::MissingBox(FourCC::new(kind)))?)
    }

    /// The children of the child of this kind; none if there is no such child.
    pub fn inside(&self, source: &mut Source, kind: &[u8; 4]) -> Result<Self, Oddity> {
        self.find(kind).map_or_else(|| Ok(Self::default()), |child| Self::list(source, child))
    }

    pub fn optional<T: Atom>(&self, source: &mut Source) -> Result<Option<T>, Oddity> {
        let Some(body) = self.find(&T::KIND.into()) else { return Ok(None) };
        Ok(Some(T::decode_body(&mut source.read(body)?)?))
    }

    pub fn decode<T: Atom>(&self, source: &mut Source) -> Result<T, Oddity> {
        Ok(self.optional(source)?.ok_or(mp4_atom::Error::MissingBox(T::KIND))?)
    }
}
