//! From a recording to its content, and what is said when the two disagree.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use affray::save::{Content, Difference, Recording, SaveError};
use affray::{Packs, Seat};

use crate::console::{Failure, counted, print_error, print_hint};

/// A recording's packs, as they are today.
pub struct Opened {
    pub packs: Packs,
    pub content: Content,
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        Self::Message(error.to_string())
    }
}

/// Where the packs of the recording in `file` are, unless others are `given`.
pub fn pack_paths(recording: &Recording, file: &Path, given: &[PathBuf]) -> Vec<PathBuf> {
    if given.is_empty() { recording.content.locate_packs(file) } else { given.to_vec() }
}

/// Reads the packs of the recording in `file`, or those `given` in their place.
pub fn content_of(recording: &Recording, file: &Path, given: &[PathBuf]) -> Result<Opened, Failure> {
    let (paths, Content { ruleset, game_version, .. }) = (pack_paths(recording, file, given), &recording.content);
    let file = file.display();
    if let Some(lost) = paths.iter().find(|path| given.is_empty() && !path.exists()) {
        let lost = lost.display();
        return Err(Failure::Message(format!(
            "{file} needs the pack {lost}, which is not there; name its packs with --pack"
        )));
    }
    let packs = if paths.is_empty() { Packs::starter_of(*ruleset) } else { Packs::read(&paths)? }.as_of(*game_version);
    if let Some(other) = packs.implied_ruleset().filter(|other| other != ruleset) {
        return Err(Failure::Usage(format!("{file} is a game of `{ruleset}`, but the packs are for `{other}`")));
    }
    let mut content = Content::of(*ruleset, &packs, &paths)?;
    if given.is_empty() {
        content.packs.clone_from(&recording.content.packs);
    }
    Ok(Opened { packs, content })
}

/// How many decisions come before the one that `flag` names, or with none all of them.
pub fn decisions_before(number: Option<NonZeroUsize>, recording: &Recording, flag: &str) -> Result<usize, Failure> {
    let count = recording.decisions.len();
    match number.map_or(count, |number| number.get() - 1) {
        before if before <= count => Ok(before),
        before => {
            let count = counted(count as u64, "decision");
            Err(Failure::Usage(format!("{flag} is {}, but the game has only {count}", before + 1)))
        }
    }
}

pub fn check_seat(seat: u8, seats: u8) -> Result<Seat, Failure> {
    let missing = || Failure::Usage(format!("there is no seat {seat}; this game has {seats}, counted from 0"));
    if seat < seats { Ok(Seat(seat)) } else { Err(missing()) }
}

/// Reports the first difference, and its likely cause. `flag` is the one that plays on from a decision.
pub fn differs(file: Option<&Path>, recording: &Recording, now: &Content, found: &Difference, flag: &str) -> Failure {
    print_error(&format!("{}{found}", file.map_or(String::new(), |file| format!("{}: ", file.display()))));
    print_hint(&change_of_content(recording, now).unwrap_or_else(|| {
        "the packs' code is the same, so the cause is in another release of Affray, or in a package that they load"
            .into()
    }));
    if found.decision > 0 {
        print_hint(&format!("all before it is the same, so `{flag} {}` plays on from there", found.decision));
    }
    Failure::Reported
}

pub fn change_of_content(recording: &Recording, now: &Content) -> Option<String> {
    let [was, is] = [&recording.content, now].map(|content| content.hash.chars().take(12).collect::<String>());
    (recording.content.hash != now.hash).then(|| format!("the content has changed: its hash was {was}, and is {is}"))
}
