//! Measures how well and how fast picture subtitles are read, on streams with known words and times.
//!
//!     cargo run -p playhouse-ocr --features testing --example ocr-trial -- SEED CUES [NAME]

use playhouse_ocr::PICTURES_PER_PROCESS;
use playhouse_ocr::testing::{Line, Look, film_with, read_film, write_sup};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A line takes one choice from each part.
const ENGLISH: [&str; 4] = [
    "I|You|- We|Mr. Quigley|Isabel|Nobody|- Jack's wife|Dr. Ilya Voss|All 12 of them|Well, Zoe",
    "never liked|will fix|quickly sold|can't find|just buried|might follow|illegally took",
    "the yellow van|my 350 dollars|a frozen pizza|that \"gift\"|Room 47|his jukebox|Uncle Bill",
    ".|!|?|...|, okay?| at 9:15.| in 1986.|, I think.",
];
const GERMAN: [&str; 4] = [
    "Jürgen|- Wer|Frau Özdemir|Ihr Bäcker|Niemand|- Die Ärztin|Er|Käpt'n Groß|Übrigens, Ilse",
    "öffnet|verkauft|hört|übersieht|schließt|quält|wäscht|zählt",
    "die Tür|350 Äpfel|das Floß|zwölf Vögel|Zimmer 47|ihre Jacke|den Typ",
    ".|!|?|...|, oder?| um 9:15.| seit 1986.| für mich.",
];
const LOOKS: [(&str, &str, Look); 8] = [
    ("PGS white", "copy", Look::BLU_RAY),
    ("PGS italic", "copy", Look { font: "DejaVu Sans\\:italic", ..Look::BLU_RAY }),
    (
        "PGS yellow serif, fading",
        "copy",
        Look { font: "DejaVu Serif", letters: Look::YELLOW, fades: true, ..Look::BLU_RAY },
    ),
    (
        "PGS black in white",
        "copy",
        Look { letters: Look::BLACK, outline: Look::WHITE, ..Look::BLU_RAY },
    ),
    ("VobSub white", "dvdsub", Look::DVD),
    ("VobSub italic", "dvdsub", Look { font: "DejaVu Sans\\:italic", ..Look::DVD }),
    (
        "VobSub yellow bold",
        "dvdsub",
        Look { font: "DejaVu Sans\\:bold", size: 24, letters: Look::YELLOW, ..Look::DVD },
    ),
    (
        "VobSub black in white",
        "dvdsub",
        Look { letters: Look::BLACK, outline: Look::WHITE, ..Look::DVD },
    ),
];

fn main() {
    let mut arguments = std::env::args().skip(1);
    let [seed, cues] =
        [1, 100].map(|usual| arguments.next().map_or(usual, |it| it.parse().unwrap()));
    let wanted = arguments.next().unwrap_or_default();
    let mut draws = 0_u64;
    let mut below = |limit: usize| {
        draws += 1;
        xxh3_64_with_seed(&draws.to_le_bytes(), seed) as usize % limit
    };
    println!("stream\tcharacters\tright\tcues\tworst ms\tCPU s\tCPU s, a process each");
    for (number, (name, encoder, look)) in LOOKS.iter().enumerate() {
        for (language, parts) in [("eng", ENGLISH), ("ger", GERMAN)] {
            let script = script(&parts, cues, &mut below);
            let lines: Vec<Line> =
                script.iter().map(|(start, end, text)| (*start, *end, &**text)).collect();
            if name.contains(&wanted) {
                let also_singly = number % 4 == 0 && language == "eng";
                println!(
                    "{name}, {language}\t{}",
                    trial(&lines, look, encoder, language, also_singly)
                );
            }
        }
    }
}

fn script(
    parts: &[&str],
    cues: u64,
    below: &mut impl FnMut(usize) -> usize,
) -> Vec<(i64, i64, String)> {
    let mut end = 500;
    let cue = |_| {
        let start = end + below(3) as i64 * 170;
        end = start + 600 + below(900) as i64;
        let count = 1 + below(2);
        let line = |_| {
            let [who, does, what, ending] = [0, 1, 2, 3].map(|part| {
                let choices: Vec<_> = parts[part].split('|').collect();
                choices[below(choices.len())]
            });
            format!("{who} {does} {what}{ending}")
        };
        (start, end, (0..count).map(line).collect::<Vec<_>>().join("\n"))
    };
    (0..cues).map(cue).collect()
}

fn trial(lines: &[Line], look: &Look, encoder: &str, language: &str, also_singly: bool) -> String {
    let folder = tempfile::TempDir::new().unwrap();
    let [sup, film] = ["in.sup", "film.mkv"].map(|name| folder.path().join(name));
    write_sup(&sup, lines, look);
    film_with(&film, 2, &[(&sup, encoder, language)]);
    let timed = |pictures_per_process| {
        let started = processor_seconds();
        let cues = read_film(&film, pictures_per_process).remove(0).unwrap();
        (cues, format!("{:.1}", processor_seconds() - started))
    };
    let (cues, batched) = timed(PICTURES_PER_PROCESS);
    let singly = if also_singly { timed(1).1 } else { String::new() };

    let (mut characters, mut wrong, mut worst_ms) = (0, 0, 0);
    for &(start, end, text) in lines {
        let cue = cues.iter().find(|cue| (cue.start..cue.end).contains(&start.midpoint(end)));
        let read = cue.map_or("".into(), |cue| String::from_utf8_lossy(&cue.payload));
        if read != text {
            eprintln!("{text:?} was read as {read:?}");
        }
        characters += text.chars().count();
        wrong += strsim::levenshtein(text, &read);
        let errors = cue.into_iter().flat_map(|cue| [cue.start - start, cue.end - end]);
        worst_ms = errors.map(i64::abs).fold(worst_ms, i64::max);
    }
    let right = 100.0 * (1.0 - wrong as f64 / characters as f64);
    let found = format!("{} of {}", cues.len(), lines.len());
    format!("{characters}\t{right:.2}%\t{found}\t{worst_ms}\t{batched}\t{singly}")
}

/// Of this process and of the programs that it has run. Unlike the clock's, load hardly moves it.
fn processor_seconds() -> f64 {
    let status = std::fs::read_to_string("/proc/self/stat").expect("the trial runs on Linux");
    let ticks = status.split(' ').skip(13).take(4).map(|ticks| ticks.parse::<f64>().unwrap());
    ticks.sum::<f64>() / 100.0
}
