//! Finds elements without reading them, so that only those that are needed get decoded.

use mkv_element::io::blocking_impl::ReadFrom;
use mkv_element::prelude::{Element, Header, VInt64};

use crate::source::{Oddity, Source, Span};

const LONGEST_HEADER: u64 = 12;

/// Removes the next element from `rest` and returns its id and body.
pub fn next(source: &mut Source, rest: &mut Span) -> Result<Option<(VInt64, Span)>, Oddity> {
    if rest.len() == 0 {
        return Ok(None);
    }
    let mut bytes = source.read(rest.first(LONGEST_HEADER))?;
    let available = bytes.len();
    let header = Header::read_from(&mut bytes)?;
    if header.size.is_unknown {
        return Err(Oddity::Unsupported("a recording that was never finished"));
    }
    rest.take((available - bytes.len()) as u64)?;
    Ok(Some((header.id, rest.take(*header.size)?)))
}

/// Not for elements that can nest without end, such as chapters and tags: decoding recurses.
pub fn decode<T: Element>(source: &mut Source, body: Span) -> Result<T, Oddity> {
    Ok(T::decode_body(&mut source.read(body)?)?)
}

/// Some elements of one parent, in order.
#[derive(Default)]
pub struct Elements(Vec<(VInt64, Span)>);

impl Elements {
    pub fn list(source: &mut Source, mut parent: Span) -> Result<Self, Oddity> {
        let mut elements = Self::default();
        while let Some((id, body)) = next(source, &mut parent)? {
            elements.push(id, body);
        }
        Ok(elements)
    }

    pub fn push(&mut self, id: VInt64, body: Span) {
        self.0.push((id, body));
    }

    pub fn all<T: Element>(&self) -> impl Iterator<Item = Span> {
        self.0.iter().filter(|element| element.0 == T::ID).map(|element| element.1)
    }

    pub fn find<T: Element>(&self) -> Option<Span> {
        self.all::<T>().next()
    }

    /// The children of the first `T`; none if there is no `T`.
    pub fn inside<T: Element>(&self, source: &mut Source) -> Result<Self, Oddity> {
        self.find::<T>().map_or_else(|| Ok(Self::default()), |body| Self::list(source, body))
    }

    pub fn optional<T: Element>(&self, source: &mut Source) -> Result<Option<T>, Oddity> {
        self.find::<T>().map(|body| decode(source, body)).transpose()
    }

    pub fn decode<T: Element>(&self, source: &mut Source) -> Result<T, Oddity> {
        Ok(self.optional(source)?.ok_or(mkv_element::Error::MissingElement(T::ID))?)
    }
}
