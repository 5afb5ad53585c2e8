//! Tries the same mutations of each parser's seeds in every run.

use std::{env, fs, panic};

use fastrand::Rng;

use crate::{PARSERS, Parser};

#[test]
fn every_parser_keeps_its_properties() {
    let failures: Vec<_> =
        PARSERS.iter().filter_map(|parser| try_mutations(parser).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn try_mutations(parser: &Parser) -> Result<(), String> {
    let (name, seeds) = (parser.name, (parser.seeds)());
    for (number, seed) in seeds.iter().enumerate() {
        if !check(parser, seed)? {
            return Err(format!("{name} refuses its seed {number}."));
        }
    }
    let words: Vec<_> = parser.dictionary().collect();
    let mut random = Rng::with_seed(7);
    let mut accepted = 0;
    for seed in seeds.iter().cycle().take(parser.rounds) {
        let mut input = seed.clone();
        for _ in 0..random.usize(1..=3) {
            mutate(&mut input, &words, &mut random);
        }
        accepted += usize::from(check(parser, &input)?);
    }
    if accepted == 0 {
        return Err(format!("{name} refuses every mutation, so its properties were not tried."));
    }
    Ok(())
}

fn check(parser: &Parser, input: &[u8]) -> Result<bool, String> {
    panic::catch_unwind(|| (parser.check)(input)).map_err(|_| {
        let (name, path) =
            (parser.name, env::temp_dir().join(format!("playhouse-{}", parser.name)));
        fs::write(&path, input).unwrap();
        format!("{name} fails. To see it again: scripts/fuzz --replay {name} {}", path.display())
    })
}

fn mutate(input: &mut Vec<u8>, words: &[&str], random: &mut Rng) {
    let start = random.usize(..=input.len());
    let end = input.len().min(start + random.usize(1..=8));
    // Most keep the length, without which little of a container can be read.
    match random.u8(..10) {
        0 => input[start..end].fill(0),
        1 => input[start..end].fill(0xff),
        2 => input[start..end].fill_with(|| random.u8(..)),
        3..=5 => input.iter_mut().skip(start).take(1).for_each(|byte| *byte ^= 1 << random.u8(..8)),
        6 => drop(input.drain(start..if random.bool() { end } else { input.len() })),
        7 => drop(input.splice(start..start, input[start..end].repeat(random.usize(1..20)))),
        _ => drop(input.splice(start..start, words[random.usize(..words.len())].bytes())),
    }
}
