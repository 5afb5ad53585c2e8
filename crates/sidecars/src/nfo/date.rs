//! Dates in the spellings that people and their tools use.

use std::sync::LazyLock;

use jiff::civil::{Date, date};
use regex::Regex;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// What Kodi exports when it has no date: the start of Windows time, and Unix time -1.
const PLACEHOLDERS: [Date; 2] = [date(1601, 1, 1), date(1969, 12, 31)];

static TIME_OF_DAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[T\s][0-9]{1,2}:[0-9]{2}[0-9:.,]*(?:\s?[+-][0-9:]+)?").expect("a valid pattern")
});

/// As much of a date as is certain.
#[derive(Clone, Copy)]
pub(super) enum Dated {
    Day(Date),
    Year(u16),
}

impl Dated {
    pub fn day(self) -> Option<Date> {
        match self {
            Self::Day(day) => Some(day),
            Self::Year(_) => None,
        }
    }

    pub fn year(self) -> u16 {
        match self {
            Self::Day(day) => day.year().unsigned_abs(),
            Self::Year(year) => year,
        }
    }
}

pub(super) fn parse(text: &str) -> Option<Dated> {
    let text = TIME_OF_DAY.replace(text, " ");
    let mut numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    if let [compact] = numbers[..]
        && compact.len() == 8
    {
        numbers = vec![&compact[..4], &compact[4..6], &compact[6..]];
    }
    let year_at = numbers.iter().position(|digits| digits.len() == 4)?;
    let year: u16 =
        numbers.remove(year_at).parse().ok().filter(|year| (1000..3000).contains(year))?;
    let others: Vec<i8> = numbers.iter().map_while(|digits| digits.parse().ok()).collect();

    let month_and_day = match (&others[..], named_month(&text)) {
        (&[day], Some(month)) => Some((month, day)),
        (&[month, day], _) if year_at == 0 => Some((month, day)),
        (&[day, month], _) if day > 12 || day == month => Some((month, day)),
        (&[month, day], _) if day > 12 => Some((month, day)),
        _ => None,
    };
    match month_and_day.and_then(|(month, day)| Date::new(year.cast_signed(), month, day).ok()) {
        Some(day) if PLACEHOLDERS.contains(&day) => None,
        Some(day) => Some(Dated::Day(day)),
        None => Some(Dated::Year(year)),
    }
}

/// The month that `text` names in English, in full or shortened.
fn named_month(text: &str) -> Option<i8> {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3);
    words.find_map(|word| {
        (1..).zip(MONTHS).find_map(|(number, name)| name.starts_with(word).then_some(number))
    })
}
