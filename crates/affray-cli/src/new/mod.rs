//! `affray new`: makes a small working pack, with tests.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use affray::{RulesetName, printable};

use crate::console::{Failure, print_result};
use crate::ruleset;

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make; if it exists, it may hold only hidden files, such as .git
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The rules that the pack is for [default: duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
}

/// Each file's path in the pack, and its text.
type Template = &'static [(&'static str, &'static str)];

macro_rules! template {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!($folder, "/", $path)))),*]
    };
}

fn template(ruleset: RulesetName) -> Template {
    match ruleset {
        RulesetName::Duel => template!("duel":
            "affray.toml", "characters.gts", "cards.gts", "cards.test.gts", "decks/raiders.toml", "decks/wardens.toml"),
        RulesetName::Arena => template!("arena":
            "affray.toml", "fighters.gts", "fighters.test.gts", "teams/brutes.toml", "teams/vipers.toml"),
        RulesetName::Table => template!("table": "affray.toml", "generals.gts", "generals.test.gts"),
    }
}

pub fn run(Options { folder, ruleset }: &Options) -> Result<(), Failure> {
    let (ruleset, shown) = (ruleset.unwrap_or_default(), folder.to_string_lossy());
    let cannot = |cause: io::Error| Failure::Message(format!("cannot make a pack in {shown}: {cause}"));
    check_is_vacant(folder).map_err(cannot)?;
    let mut made = Vec::new();
    if let Err(cause) = template(ruleset).iter().try_for_each(|(path, text)| write(&folder.join(path), text, &mut made))
    {
        // Neither call removes anything that has been put there since.
        made.iter().rev().for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
        return Err(cannot(cause));
    }
    let files: String = template(ruleset).iter().map(|(path, _)| format!("  {path}\n")).collect();
    let (shown, word) = (printable(&shown), as_argument(&printable(&shown)));
    print_result(&format!(
        "Made a pack for `{ruleset}` in {shown}:\n{files}\nTry:\n  affray test {word}\n  affray sim --pack {word}"
    ))
}

fn check_is_vacant(folder: &Path) -> io::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    for entry in entries {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            return Err(io::Error::other(format!("it holds {} already; name a new or empty folder", name.display())));
        }
    }
    Ok(())
}

/// Writes a file that does not exist yet, and lists it and any folders that it needed in `made`.
fn write(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<_> = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
    for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(text.as_bytes())
}

/// A path as one word of a command line.
fn as_argument(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
