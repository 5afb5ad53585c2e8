//! Whose word is taken for where a request has come from.

use std::net::IpAddr;

use ipnet::IpNet;

/// The proxies that the settings name. Anyone else could write any `X-Forwarded-For`.
#[derive(Clone)]
pub struct Proxies(Vec<IpNet>);

impl Proxies {
    /// Each is an address or a network. The error is the first that is neither.
    pub fn parse(texts: &[String]) -> Result<Self, &str> {
        let networks = texts.iter().map(|text| text.trim()).map(|text| {
            text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).map_err(|_| text)
        });
        networks.collect::<Result<_, _>>().map(Self)
    }

    /// Each proxy adds its own peer to the end of `forwarded_for`.
    pub(crate) fn sender<'a>(
        &self,
        peer: IpAddr,
        forwarded_for: impl DoubleEndedIterator<Item = &'a str>,
    ) -> IpAddr {
        let mut hops = forwarded_for.flat_map(|header| header.split(',')).rev();
        let mut sender = peer;
        while self.0.iter().any(|proxy| proxy.contains(&sender.to_canonical()))
            && let Some(Ok(earlier)) = hops.next().map(|hop| hop.trim().parse())
        {
            sender = earlier;
        }
        sender
    }
}
