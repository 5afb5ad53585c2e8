use crate::{language_code, match_key, natural_order, sort_key};

#[test]
fn spellings_of_one_name_match() {
    for (a, b) in [
        ("Sóley Brák", "SOLEY BRA\u{301}K"),
        ("Salt & Signal", "salt.and.signal"),
        ("Half–Moon: Courier’s", "Half-Moon - Couriers"),
        ("Straße", "STRASSE"),
        ("がく", "か\u{3099}く"),
    ] {
        assert_eq!(match_key(a), match_key(b));
    }
}

#[test]
fn different_names_do_not_match() {
    for (a, b) in [("がく", "かく"), ("мой", "мои"), ("कल", "कुल"), ("!!!", "???")]
    {
        assert_ne!(match_key(a), match_key(b));
    }
}

#[test]
fn lists_sort_by_folded_words_and_numbers() {
    let names =
        ["2 Eels", "10 Eels", "An Apple", "Éclair", "The Moss", "Moss 2", "Moss 10", "Mossy"];
    assert!(names.map(sort_key).is_sorted());
}

#[test]
fn pages_sort_as_people_count() {
    let pages = ["a/1.jpg", "a/1.25.jpg", "a/1.5.jpg", "A/02.jpg", "a/10.jpg", "a b/1.jpg"];
    assert!(pages.is_sorted_by(|a, b| natural_order(a, b).is_lt()));
}

#[test]
fn languages_are_known_by_code_and_name() {
    let words = ["en", "ger", "pt-BR", "French", "Nederlands", "Español", "русский", "web"];
    let codes = ["eng", "deu", "por", "fra", "nld", "spa", "rus", ""];
    assert_eq!(words.map(|word| language_code(word).unwrap_or("")), codes);
}
