//! How seasons and episodes are labelled, in many languages. Words are folded, so unaccented.

use crate::name::Name;

/// A number, and the token after it and its label.
type Labelled = (u32, usize);

#[rustfmt::skip]
fn is_season_word(word: &str) -> bool {
    matches!(
        word,
        "season" | "series" | "staffel" | "saison" | "temporada" | "stagione" | "seizoen" | "sasong"
        | "saeson" | "sesong" | "sezon" | "sezona" | "sezonul" | "kausi" | "evad" | "сезон" | "시즌"
        | "シーズン"
    )
}

#[rustfmt::skip]
fn is_episode_word(word: &str) -> bool {
    matches!(
        word,
        "episode" | "episodes" | "ep" | "eps" | "episodio" | "episod" | "episodul" | "folge"
        | "capitulo" | "cap" | "aflevering" | "afl" | "avsnitt" | "afsnit" | "odcinek" | "odc"
        | "jakso" | "puntata" | "bolum" | "серия" | "серія" | "эпизод" | "выпуск"
    )
}

/// `S01`, `Season 1`, `Season One`, `2nd Season`, `Third Season`, `2 сезон` or `第2季` at `index`.
pub(crate) fn season_at(name: &Name, index: usize) -> Option<Labelled> {
    let word = name.word(index);
    if word == "s" || word == "t" {
        let is_mark = name.is_glued(index + 1) && starts_word(name, index);
        // `T01` is a season only in `T01E02`.
        let is_mark = is_mark && (word == "s" || name.word(index + 2) == "e");
        return Some((name.number(index + 1).filter(|_| is_mark)?, index + 2));
    }
    if is_season_word(word) {
        let next = name.word(index + 1);
        let number =
            name.number(index + 1).or_else(|| spelled_number(next).or(roman_number(next)))?;
        // In `Open Season (2010)` and `2nd Season - 03` the number is something else.
        let is_adjacent = !name.opens_bracket(index + 1) && !name.follows_dash(index + 1);
        return is_adjacent.then_some((number, index + 2));
    }
    // `The Second Season` may be a title; `The Complete Second Season` is not.
    if name.word(index + 1) == "season"
        && (name.len() == 2 || name.word_before(index) == "complete")
        && let Some(number) = spelled_ordinal(word)
    {
        return Some((number, index + 2));
    }
    counted(name, index, &['季', '期']).or_else(|| number_before(name, index, is_season_word))
}

/// `E02`, `Ep 2`, `Episode 2`, `#2`, `2 серия` or `第2話` at `index`.
pub(super) fn episode_at(name: &Name, index: usize) -> Option<Labelled> {
    let word = name.word(index);
    if is_episode_word(word) || (word == "e" && name.is_glued(index + 1)) {
        return Some((name.number(index + 1)?, index + 2));
    }
    if name.gap(index).ends_with('#') {
        return Some((name.number(index)?, index + 1));
    }
    let follows_number = |word: &str| matches!(word, "серия" | "серія" | "выпуск" | "bolum");
    counted(name, index, &['集', '話', '话', '回', '화', '회'])
        .or_else(|| number_before(name, index, follows_number))
}

/// `Episode Four` at `index`.
pub(super) fn spelled_episode_at(name: &Name, index: usize) -> Option<Labelled> {
    let number = is_episode_word(name.word(index)).then(|| spelled_number(name.word(index + 1)))?;
    Some((number?, index + 2))
}

/// `SP01`, `OVA 2` or `Special 3` at `index`.
pub(super) fn special_at(name: &Name, index: usize) -> Option<Labelled> {
    let is_special = matches!(name.word(index), "sp" | "ova" | "oad" | "special");
    let number = name.number(index + 1).filter(|&n| is_special && n < 100)?;
    name.word(index + 1).len().le(&2).then_some((number, index + 2))
}

pub(super) fn is_specials_folder(name: &Name) -> bool {
    matches!(
        name.key(),
        "specials" | "special" | "ova" | "ovas" | "sp" | "sps" | "especiales" | "speciali"
    )
}

/// Not the `s` of `Ocean's` or a letter inside a checksum.
pub(super) fn starts_word(name: &Name, index: usize) -> bool {
    let is_after_title = name.is_glued(index) && name.number(index - 1).is_none();
    is_after_title || (!name.is_glued(index) && !matches!(name.gap(index), "'" | "’"))
}

/// A number, perhaps an ordinal, that comes before its label.
fn number_before(name: &Name, index: usize, is_label: fn(&str) -> bool) -> Option<Labelled> {
    let number = name.number(index).filter(|_| name.year(index).is_none())?;
    let is_ordinal = name.is_glued(index + 1) && !is_label(name.word(index + 1));
    let label = index + 1 + usize::from(is_ordinal);
    // In `Room 19 Season 2` the label belongs to the number after it.
    let labels_next = name.number(label + 1).is_some()
        && !name.follows_dash(label + 1)
        && !is_ordinal
        && !is_episode_word(name.word(label + 2));
    (is_label(name.word(label)) && !labels_next && !name.follows_dash(label))
        .then_some((number, label + 1))
}

/// A number before a Chinese, Japanese or Korean counter: `第08集`, `5화`, `第十二集`.
fn counted(name: &Name, index: usize, counters: &[char]) -> Option<Labelled> {
    let word = name.word(index);
    if let Some(numerals) = word.strip_prefix('第').filter(|numerals| !numerals.is_empty()) {
        return Some((han_number(numerals.split_once(counters)?.0)?, index + 1));
    }
    let digits = index + usize::from(matches!(word, "第" | "제"));
    let number = name.number(digits)?;
    name.word(digits + 1).starts_with(counters).then_some((number, digits + 2))
}

fn han_number(numerals: &str) -> Option<u32> {
    let digit = |text: &str, when_absent| match text {
        "" => Some(when_absent),
        _ => position(text, "一 二 三 四 五 六 七 八 九"),
    };
    match numerals.split_once('十') {
        Some((tens, units)) => Some(digit(tens, 1)? * 10 + digit(units, 0)?),
        None => digit(numerals, 0).filter(|&number| number > 0),
    }
}

fn spelled_number(word: &str) -> Option<u32> {
    position(word, "one two three four five six seven eight nine ten eleven twelve")
}

fn spelled_ordinal(word: &str) -> Option<u32> {
    position(word, "first second third fourth fifth sixth seventh eighth ninth tenth")
}

fn roman_number(word: &str) -> Option<u32> {
    position(word, "i ii iii iv v vi vii viii ix x")
}

/// Where `word` is among space-separated `words`, counting from one.
fn position(word: &str, words: &str) -> Option<u32> {
    words.split(' ').zip(1..).find_map(|(listed, number)| (listed == word).then_some(number))
}
