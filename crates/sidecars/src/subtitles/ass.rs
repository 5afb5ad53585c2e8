//! ASS and its forerunner SSA.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::overrides::Overrides;
use super::styled::{Style, StyledText};
use super::{Cue, time};

/// For files without a `Format` line. SSA differs only in the name of the first column.
const EVENT_COLUMNS: &str = "Layer,Start,End,Style,Name,MarginL,MarginR,MarginV,Effect,Text";

/// Real formats have up to 23 columns; the cap keeps a look-up by name cheap.
const MAX_COLUMNS: usize = 64;

static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\[Nnh{}]|\{[^{}]*\}").expect("a valid pattern"));

/// The names in a `Format` line.
#[derive(Default)]
struct Columns<'a>(Vec<&'a str>);

impl<'a> Columns<'a> {
    fn new(format: &'a str) -> Self {
        Self(format.split(',').map(str::trim).take(MAX_COLUMNS).collect())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|column| column.eq_ignore_ascii_case(name))
    }

    /// The last column runs to the end of the row, commas included.
    fn value<'row>(&self, row: &'row str, name: &str) -> Option<&'row str> {
        row.splitn(self.0.len(), ',').nth(self.position(name)?).map(str::trim)
    }
}

pub(super) fn parse(text: &str) -> Vec<Cue> {
    let mut event_columns = Columns::new(EVENT_COLUMNS);
    let mut style_columns = Columns::default();
    let mut styles = HashMap::new();
    let mut cues = Vec::new();
    for (keyword, row) in text.lines().filter_map(|line| line.split_once(':')) {
        match keyword.trim().to_ascii_lowercase().as_str() {
            "format" => match Columns::new(row) {
                columns if columns.position("Text").is_some() => event_columns = columns,
                columns => style_columns = columns,
            },
            "style" => styles.extend(read_style(&style_columns, row)),
            "dialogue" => cues.extend(read_dialogue(&event_columns, row, &styles)),
            _ => {}
        }
    }
    cues
}

/// `text` with the times of its dialogue moved, but not to before zero.
pub(super) fn delayed(text: &str, delay_ms: i64) -> String {
    let mut columns = Columns::new(EVENT_COLUMNS);
    let mut script = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (keyword, row) = line.split_once(':').unwrap_or_default();
        match keyword.trim().to_ascii_lowercase().as_str() {
            "dialogue" => {
                script.extend([keyword, ":", &delayed_row(&columns, row, delay_ms)]);
                continue;
            }
            "format" if Columns::new(row).position("Text").is_some() => columns = Columns::new(row),
            _ => {}
        }
        script += line;
    }
    script
}

fn delayed_row(columns: &Columns, row: &str, delay_ms: i64) -> String {
    let mut fields: Vec<String> = row.splitn(columns.0.len(), ',').map(String::from).collect();
    for position in ["Start", "End"].into_iter().filter_map(|name| columns.position(name)) {
        if let Some(field) = fields.get_mut(position)
            && let Some(ms) = time::parse(field)
        {
            *field = time::format_for_ass(ms.saturating_add_signed(delay_ms));
        }
    }
    fields.join(",")
}

fn read_style(columns: &Columns, row: &str) -> Option<(String, Style)> {
    let is_on = |name| matches!(columns.value(row, name), Some("-1" | "1"));
    let style =
        Style { italic: is_on("Italic"), bold: is_on("Bold"), underline: is_on("Underline") };
    Some((style_key(columns.value(row, "Name")?), style))
}

fn read_dialogue(columns: &Columns, row: &str, styles: &HashMap<String, Style>) -> Option<Cue> {
    let style = columns.value(row, "Style").and_then(|name| styles.get(&style_key(name)));
    Some(Cue {
        start_ms: time::parse(columns.value(row, "Start")?)?,
        end_ms: time::parse(columns.value(row, "End")?)?,
        text: read_text(columns.value(row, "Text")?, style.copied().unwrap_or_default()),
    })
}

/// SSA writes `*Default` for `Default`.
fn style_key(name: &str) -> String {
    name.trim_start_matches('*').to_lowercase()
}

fn read_text(source: &str, style: Style) -> String {
    let mut text = StyledText::default();
    let mut state = Overrides::new(style);
    let mut done = 0;
    for found in MARKUP.find_iter(source) {
        state.write(&mut text, &source[done..found.start()]);
        done = found.end();
        match found.as_str() {
            r"\N" => state.write(&mut text, "\n"),
            r"\n" => state.write(&mut text, " "),
            r"\h" => state.write(&mut text, "\u{a0}"),
            brace @ (r"\{" | r"\}") => state.write(&mut text, &brace[1..]),
            block => state.apply(block.trim_matches(['{', '}'])),
        }
    }
    state.write(&mut text, &source[done..]);
    text.finish()
}
