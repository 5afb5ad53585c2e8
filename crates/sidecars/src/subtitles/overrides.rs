//! ASS override tags, such as `{\i1\pos(10,20)}`.

use super::styled::{Style, StyledText};

/// `\b` takes 1 for bold, or a font weight.
const LIGHTEST_BOLD_WEIGHT: u32 = 600;

/// What the override tags so far mean for the text that follows.
pub(super) struct Overrides {
    pub style: Style,
    base: Style,
    /// While drawing, the "text" is the coordinates of a shape.
    drawing: bool,
}

impl Overrides {
    pub fn new(base: Style) -> Self {
        Self { style: base, base, drawing: false }
    }

    /// Applies what stands between one pair of braces.
    pub fn apply(&mut self, block: &str) {
        for tag in block.split('\\').skip(1) {
            let Some((letter, argument)) = tag.trim().split_at_checked(1) else { continue };
            // Longer names, such as `blur` and `pos`, leave an argument that is no number.
            match (letter, argument.parse::<u32>()) {
                ("r", _) => self.style = self.base,
                ("p", Ok(scale)) => self.drawing = scale > 0,
                (_, Ok(value)) => {
                    self.style.switch(letter, value == 1 || value >= LIGHTEST_BOLD_WEIGHT);
                }
                ("i", _) if argument.is_empty() => self.style.italic = self.base.italic,
                ("b", _) if argument.is_empty() => self.style.bold = self.base.bold,
                ("u", _) if argument.is_empty() => self.style.underline = self.base.underline,
                _ => {}
            }
        }
    }

    pub fn write(&self, text: &mut StyledText, run: &str) {
        if !self.drawing {
            text.push(run, self.style);
        }
    }
}
