//! RSS and OPML. Everything here is pure, and its errors are sentences.

pub(crate) mod opml;
pub(crate) mod rss;
#[cfg(test)]
mod tests;
pub(crate) mod values;
mod xml;
