//! Builds the text of a cue from runs of styled text.

/// The tags that a cue's text may hold: each opening tag with its closing tag.
pub(super) const TAGS: [(&str, &str); 3] = [("<i>", "</i>"), ("<b>", "</b>"), ("<u>", "</u>")];

/// Invisible. SRT has no escapes, so this is what keeps a written-out `<i>` from being a tag.
const WORD_JOINER: char = '\u{2060}';

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub italic: bool,
    pub bold: bool,
    pub underline: bool,
}

impl Style {
    /// Turns on or off what `letter` stands for in HTML and ASS alike.
    pub fn switch(&mut self, letter: &str, on: bool) {
        match letter {
            "i" => self.italic = on,
            "b" => self.bold = on,
            "u" => self.underline = on,
            _ => {}
        }
    }

    fn tags(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let wanted = [self.italic, self.bold, self.underline];
        TAGS.into_iter().zip(wanted).filter_map(|(tag, wanted)| wanted.then_some(tag))
    }
}

/// Text whose tags are well nested and whose lines are trimmed and never blank.
#[derive(Default)]
pub(super) struct StyledText {
    text: String,
    style: Style,
    open_tags: Vec<(&'static str, &'static str)>,
    /// White space that is held back until something visible follows.
    gap: String,
}

impl StyledText {
    pub fn push(&mut self, run: &str, style: Style) {
        for c in run.chars() {
            if c.is_whitespace() {
                self.gap.push(if c == '\r' { '\n' } else { c });
            } else if !c.is_control() {
                self.push_visible(c, style);
            }
        }
    }

    pub fn finish(mut self) -> String {
        self.close_tags_not_in(Style::default());
        self.text
    }

    fn push_visible(&mut self, c: char, style: Style) {
        let restyled = style != self.style;
        if restyled {
            self.close_tags_not_in(style);
        }
        if !self.text.is_empty() {
            self.text += if self.gap.contains('\n') { "\n" } else { &self.gap };
        }
        self.gap.clear();
        if restyled {
            self.open_tags_of(style);
        }
        if c == '>' && self.ends_with_unfinished_tag() {
            self.text.insert(self.text.len() - 1, WORD_JOINER);
        }
        self.text.push(c);
    }

    fn close_tags_not_in(&mut self, style: Style) {
        let kept = self.open_tags.iter().take_while(|&&open| style.tags().any(|tag| tag == open));
        let kept = kept.count();
        self.text.extend(self.open_tags.drain(kept..).rev().map(|(_, closing)| closing));
    }

    fn open_tags_of(&mut self, style: Style) {
        for tag @ (opening, _) in style.tags() {
            if !self.open_tags.contains(&tag) {
                self.text += opening;
                self.open_tags.push(tag);
            }
        }
        self.style = style;
    }

    fn ends_with_unfinished_tag(&self) -> bool {
        let mut tags = TAGS.into_iter().flat_map(|(opening, closing)| [opening, closing]);
        tags.any(|tag| self.text.ends_with(tag.trim_end_matches('>')))
    }
}
