//! Follows the display sets of a Blu-ray's subtitles, and tells what is on screen when.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use libbitsub_core::pgs::{AssembledObject, DisplaySet, decode_rle_to_indexed};
use playhouse_media::embedded::Packet;

use crate::bitmap::{Bitmap, Caption, Colour, MAX_PIXELS};

const END_SEGMENT: [u8; 3] = [0x80, 0, 0];
/// The limits of a Blu-ray player.
const MAX_SET_BYTES: usize = 4 << 20;
const MAX_OBJECTS: usize = 64;
const MAX_OBJECTS_SHOWN: usize = 2;
/// For a last caption that nothing clears.
const LAST_CAPTION_MS: i64 = 5000;

pub fn captions(packets: impl Iterator<Item = Packet>) -> impl Iterator<Item = Caption> {
    let mut player = Player::default();
    display_sets(packets).map(Some).chain([None]).filter_map(move |set| match set {
        Some((time, set)) => player.play(time, set),
        None => player.screen.take().map(|last| last.until(last.since + LAST_CAPTION_MS)),
    })
}

/// Matroska has a set in each packet, and MPEG-TS a segment.
fn display_sets(packets: impl Iterator<Item = Packet>) -> impl Iterator<Item = (i64, DisplaySet)> {
    let mut unfinished: Option<Packet> = None;
    packets.filter_map(move |packet| {
        let mut set = unfinished.take().unwrap_or(Packet { payload: Vec::new(), ..packet });
        set.payload.extend(&packet.payload);
        if packet.payload.ends_with(&END_SEGMENT) {
            return Some((set.start, DisplaySet::parse(&set.payload, false)?.0));
        }
        unfinished = Some(set).filter(|set| set.payload.len() < MAX_SET_BYTES);
        None
    })
}

#[derive(Default)]
struct Player {
    objects: HashMap<u16, Rc<AssembledObject>>,
    palettes: HashMap<u8, Vec<Colour>>,
    screen: Option<Screen>,
}

impl Player {
    /// Returns the caption that `set` ends.
    fn play(&mut self, time: i64, set: DisplaySet) -> Option<Caption> {
        let composition = set.composition?;
        if composition.is_epoch_start() {
            self.objects.clear();
            self.palettes.clear();
        }
        for palette in set.palettes {
            let known = self.palettes.entry(palette.id).or_insert_with(|| vec![[0; 4]; 256]);
            // An update lists only the colours that change, and the others come as zero.
            let listed = known.iter_mut().zip(palette.rgba).filter(|(_, new)| *new != 0);
            listed.for_each(|(colour, new)| *colour = new.to_le_bytes());
        }
        let objects = set.objects.chunk_by(|_, next| !next.is_first_in_sequence());
        for object in objects.filter_map(AssembledObject::from_segments) {
            let has_room =
                self.objects.len() < MAX_OBJECTS || self.objects.contains_key(&object.id);
            if has_room && usize::from(object.width) * usize::from(object.height) <= MAX_PIXELS {
                self.objects.insert(object.id, Rc::new(object));
            }
        }

        let placed = composition.composition_objects.iter().take(MAX_OBJECTS_SHOWN);
        let placed = placed.sorted_by_key(|place| (place.y, place.x));
        let objects = placed.filter_map(|place| self.objects.get(&place.object_id).cloned());
        let palette = self.palettes.get(&composition.palette_id).cloned().unwrap_or_default();
        let next = Screen { since: time, objects: objects.collect(), palette };
        let next = Some(next).filter(|next| !next.objects.is_empty() && next.opacity() > 0);
        match (&mut self.screen, next) {
            // A fade, a move or a repeat. The letters are clearest where they are most opaque.
            (Some(screen), Some(next)) if screen.has_objects_of(&next) => {
                if next.opacity() > screen.opacity() {
                    screen.palette = next.palette;
                }
                None
            }
            (screen, next) => std::mem::replace(screen, next).map(|ended| ended.until(time)),
        }
    }
}

struct Screen {
    since: i64,
    objects: Vec<Rc<AssembledObject>>,
    palette: Vec<Colour>,
}

impl Screen {
    fn opacity(&self) -> u32 {
        self.palette.iter().map(|colour| u32::from(colour[3])).sum()
    }

    fn has_objects_of(&self, other: &Self) -> bool {
        self.objects.iter().map(|it| &it.data).eq(other.objects.iter().map(|it| &it.data))
    }

    fn until(&self, end: i64) -> Caption {
        let bitmap = |object: &Rc<AssembledObject>| {
            let width = usize::from(object.width);
            let mut pixels = vec![0; width * usize::from(object.height)];
            decode_rle_to_indexed(&object.data, &mut pixels);
            Bitmap { width, pixels, palette: self.palette.clone() }
        };
        Caption { start: self.since, end, bitmaps: self.objects.iter().map(bitmap).collect() }
    }
}
