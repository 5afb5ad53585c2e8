//! What both formats decode to.

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

/// More than a whole frame of UHD.
pub const MAX_PIXELS: usize = 4096 * 2304;

pub struct Bitmap {
    /// Never zero.
    pub width: usize,
    /// Places in the palette, row by row.
    pub pixels: Vec<u8>,
    pub palette: Vec<Colour>,
}

impl Bitmap {
    /// For each colour, how many pixels have it.
    pub fn counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        self.pixels.iter().for_each(|&pixel| counts[usize::from(pixel)] += 1);
        counts
    }

    /// For each colour that is not `outside`, how often it lies beside one that is, or at the edge.
    pub fn rim_counts(&self, outside: &[bool]) -> [usize; 256] {
        let mut counts = [0; 256];
        for row in self.pixels.chunks(self.width) {
            let mut last_inside = None;
            for &pixel in row {
                let inside = Some(usize::from(pixel)).filter(|&colour| !outside[colour]);
                if let (Some(colour), None) | (None, Some(colour)) = (last_inside, inside) {
                    counts[colour] += 1;
                }
                last_inside = inside;
            }
            last_inside.inspect(|&colour| counts[colour] += 1);
        }
        counts
    }
}

/// What is on screen for a while. Times are in milliseconds.
pub struct Caption {
    pub start: i64,
    pub end: i64,
    /// From top to bottom.
    pub bitmaps: Vec<Bitmap>,
}
