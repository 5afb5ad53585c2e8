//! Runs the `tesseract` on the `PATH`.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use itertools::Itertools;
use playhouse_media::process::{Priority, run};

use crate::Model;

const PROGRAM: &str = "tesseract";
/// Many times what a full batch takes, since the program gives way to all else.
const TIMEOUT: Duration = Duration::from_mins(20);
const PAGE_SEPARATOR: char = '\x0c';

/// The models that are there, or `None` if the program is not.
pub struct Installed(Option<Vec<String>>);

impl Installed {
    /// Asks anew each time, so that what an admin installs counts without a restart.
    pub fn look() -> Self {
        let listing =
            run(Command::new(PROGRAM).arg("--list-langs"), Priority::Background, TIMEOUT).ok();
        Self(listing.map(|it| String::from_utf8_lossy(&it.output).lines().map_into().collect()))
    }

    /// The error is a sentence that says what to install.
    pub fn check(&self, model: Model) -> Result<(), String> {
        let (missing, program_package) = match &self.0 {
            Some(models) if models.iter().any(|name| name == model.0) => return Ok(()),
            Some(_) => (format!("Tesseract's language \"{}\"", model.0), ""),
            None => ("Tesseract".into(), "tesseract-ocr "),
        };
        let advice = match model.package() {
            Some(package) => format!("on Debian or Ubuntu: apt install {program_package}{package}"),
            None => format!("Debian and Ubuntu have no package with {}.traineddata", model.0),
        };
        Err(format!("Reading picture subtitles needs {missing} ({advice})."))
    }
}

/// Reads the pictures in `folder` that are named `0` up to `count`, each to its lines of text.
pub fn read(folder: &Path, count: usize, model: Model) -> io::Result<Vec<String>> {
    fs::write(folder.join("list"), (0..count).map(|number| format!("./{number}\n")).join(""))?;
    let mut command = Command::new(PROGRAM);
    // Its threads cost more than they gain on pictures this small.
    command.current_dir(folder).env("OMP_THREAD_LIMIT", "1");
    // One block of text, which is never white on black.
    command.args(["list", "stdout", "-l", model.0, "--psm", "6", "-c", "tessedit_do_invert=0"]);
    let finished = run(&mut command, Priority::Background, TIMEOUT)?;
    let output = String::from_utf8_lossy(&finished.output);
    let pages = output.split(PAGE_SEPARATOR).take(count).map(tidy).collect_vec();
    if !finished.succeeded || pages.len() < count {
        let last_words = finished.log.lines().last().unwrap_or_default();
        return Err(io::Error::other(format!("Tesseract failed: {last_words}")));
    }
    Ok(pages)
}

/// Without serifs an I looks like a bar, which no one says.
fn tidy(page: &str) -> String {
    page.lines().map(str::trim).filter(|line| !line.is_empty()).join("\n").replace('|', "I")
}
