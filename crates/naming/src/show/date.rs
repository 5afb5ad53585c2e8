//! The air date in the name of a daily show's episode.

use jiff::civil::Date;

use crate::name::Name;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
];

/// The date that starts at `index`, and the token after it.
pub(super) fn date_at(name: &Name, index: usize) -> Option<(Date, usize)> {
    if name.is_glued(index) {
        return None;
    }
    if name.word(index).len() == 8
        && name.bracket(index) != Some('[')
        && let Some(digits) = name.number(index).filter(|_| name.stands_alone(index))
    {
        return Some((date(digits / 10_000, digits / 100 % 100, digits % 100)?, index + 1));
    }
    numeric(name, index).map(|date| (date, index + 3)).or_else(|| with_month_name(name, index))
}

fn numeric(name: &Name, index: usize) -> Option<Date> {
    let (first, second) = (name.number(index)?, name.number(index + 1)?);
    let third = name.number(index + 2).filter(|_| !name.is_glued(index + 3))?;
    if name.gap(index + 1) != name.gap(index + 2) || name.gap(index + 1).len() != 1 {
        return None;
    }
    // Day before month, as most of the world writes it, unless that is impossible.
    date(first, second, third).or(date(third, second, first)).or(date(third, first, second))
}

/// `9 May 2022`, `May 9, 2022` or `9th May 2022`.
fn with_month_name(name: &Name, index: usize) -> Option<(Date, usize)> {
    let after_day = |day: usize| day + 1 + usize::from(name.is_glued(day + 1));
    let (day, month, year) = match name.number(index) {
        Some(_) => (index, after_day(index), after_day(index) + 1),
        None => (index + 1, index, after_day(index + 1)),
    };
    let (day, year_number) = (name.number(day)?, name.year(year)?);
    let word = name.word(month);
    let month = MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(word))?;
    Some((date(year_number.into(), month as u32 + 1, day)?, year + 1))
}

fn date(year: u32, month: u32, day: u32) -> Option<Date> {
    let year = (1900..2100).contains(&year).then_some(year as i16)?;
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}
