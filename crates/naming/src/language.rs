//! Languages, by any of their codes and names.

use std::collections::HashMap;
use std::sync::LazyLock;

use isolang::Language;

use crate::keys::fold;

/// The ISO 639-2/B codes, and everyday names that ISO 639-3 does not list.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("alb", "sqi"), ("arm", "hye"), ("baq", "eus"), ("bur", "mya"), ("chi", "zho"), ("cze", "ces"),
    ("dut", "nld"), ("fre", "fra"), ("geo", "kat"), ("ger", "deu"), ("gre", "ell"), ("ice", "isl"),
    ("mac", "mkd"), ("mao", "mri"), ("may", "msa"), ("per", "fas"), ("rum", "ron"), ("slo", "slk"),
    ("tib", "bod"), ("wel", "cym"), ("chs", "zho"), ("cht", "zho"), ("pob", "por"), ("pb", "por"),
    ("jp", "jpn"), ("iw", "heb"), ("greek", "ell"), ("farsi", "fas"), ("flemish", "nld"),
    ("brazilian", "por"), ("castellano", "spa"), ("latino", "spa"), ("mandarin", "zho"),
    ("cantonese", "yue"), ("bokmal", "nob"),
];

/// Leaves out the thousands of rare languages, whose codes include `the`, `web` and `sdh`.
static CODES: LazyLock<HashMap<String, &'static str>> = LazyLock::new(|| {
    let mut codes: HashMap<_, _> =
        ALIASES.iter().map(|&(alias, code)| (alias.to_owned(), code)).collect();
    let common = isolang::languages().filter(|language| language.to_639_1().is_some());
    for language in common.chain([Language::Fil, Language::Yue]) {
        let code = language.to_639_3();
        let spellings =
            [Some(code), language.to_639_1(), Some(language.to_name()), language.to_autonym()];
        for spelling in spellings.into_iter().flatten().flat_map(|names| names.split(',')) {
            codes.entry(fold(without_region(spelling))).or_insert(code);
        }
    }
    codes
});

/// The ISO 639-3 code for a language's code, locale, English name or own name.
pub fn language_code(word: &str) -> Option<&'static str> {
    CODES.get(&fold(without_region(word))).copied()
}

fn without_region(spelling: &str) -> &str {
    spelling.split(['-', '_', '(']).next().unwrap_or(spelling).trim()
}
