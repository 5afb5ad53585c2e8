//! PGS and VobSub, up to the pages that Tesseract would be given.

use playhouse_media::embedded::Packet;
use playhouse_ocr::testing::{pgs_pages, vobsub_pages};

use crate::Parser;

pub const PGS: Parser =
    Parser { name: "pgs", seeds: pgs_seeds, check: check_pgs, words: SEPARATOR, rounds: 1000 };

pub const VOBSUB: Parser = Parser {
    name: "vobsub",
    seeds: vobsub_seeds,
    check: check_vobsub,
    words: "~|palette: |size: |, ",
    rounds: 200,
};

/// Between the packets of an input.
const SEPARATOR: &str = "~";

/// A composition, a palette, an object of two pixels, and the end.
const DISPLAY_SET: &[u8] = b"\x16\0\x13\0\x10\0\x10\x10\0\0\x80\0\0\x01\0\0\0\0\0\0\0\0\
    \x14\0\x07\0\0\x01\xeb\x80\x80\xff\
    \x15\0\x0f\0\0\0\xc0\0\0\x08\0\x02\0\x01\x01\x01\0\0\
    \x80\0\0";
/// Two pixels, the commands that show them, and the one that hides them.
const SUBPICTURE: &[u8] = b"\0\x24\0\x06\x90\x90\
    \0\0\0\x1e\x03\x01\x23\x04\xff\xf0\x05\0\0\x01\0\0\x01\x06\0\x04\0\x05\x01\xff\
    \0\x40\0\x1e\x02\xff";

fn pgs_seeds() -> Vec<Vec<u8>> {
    vec![DISPLAY_SET.into(), [DISPLAY_SET; 2].join(SEPARATOR.as_bytes())]
}

/// The first packet is the stream's header.
fn vobsub_seeds() -> Vec<Vec<u8>> {
    let headers: [&[u8]; 2] = [b"", b"palette: 000000, ffffff, 808080, ff0000\n"];
    headers.map(|header| [header, SUBPICTURE, SUBPICTURE].join(SEPARATOR.as_bytes())).into()
}

/// One a second.
fn packets(input: &[u8]) -> impl Iterator<Item = Packet> {
    let payloads = input.split(|&byte| [byte] == SEPARATOR.as_bytes());
    let starts = (0..).step_by(1000);
    starts.zip(payloads).map(|(start, payload)| Packet {
        start,
        end: start,
        payload: payload.into(),
    })
}

fn check_pgs(input: &[u8]) -> bool {
    check_pages(pgs_pages(packets(input)))
}

fn check_vobsub(input: &[u8]) -> bool {
    let mut packets = packets(input);
    let header = packets.next().expect("even an empty input has one part");
    check_pages(vobsub_pages(&header.payload, packets))
}

fn check_pages(pages: impl Iterator<Item = Packet>) -> bool {
    // A few bytes can describe a whole screen, so many pages would pass for a hang.
    let pages: Vec<_> = pages.take(4).collect();
    assert!(pages.is_sorted_by_key(|page| page.start));
    for page in &pages {
        assert!(page.start <= page.end);
        let header = page.payload.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let fields = String::from_utf8_lossy(header);
        let sides = fields.split(' ').skip(1).take(2).flat_map(str::parse::<usize>);
        assert_eq!(page.payload.len(), header.len() + sides.product::<usize>());
    }
    !pages.is_empty()
}
