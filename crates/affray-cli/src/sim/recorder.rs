//! `--record`: a file for each game.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use affray::save::{Content, EXTENSION, Recording};
use affray::{Packs, RulesetName};

use super::Options;
use super::crew::Stop;
use crate::console::Failure;

pub struct Recorder {
    folder: PathBuf,
    content: Content,
    bots: String,
    /// Why the first file that was not written was not.
    trouble: OnceLock<String>,
}

impl Recorder {
    pub fn open(
        folder: &Path,
        ruleset: RulesetName,
        packs: &Packs,
        options: &Options,
        seats: usize,
    ) -> Result<Self, Failure> {
        let content = Content::of(ruleset, packs, &options.packs)?;
        std::fs::create_dir_all(folder)
            .map_err(|error| Failure::Message(format!("cannot make the folder {}: {error}", folder.display())))?;
        let bots = options.plan.bots_by_seat(ruleset, seats).join(",");
        Ok(Self { folder: folder.into(), content, bots, trouble: OnceLock::new() })
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// A file that cannot be written stops the batch, since the next would fare no better.
    pub fn write(&self, game: u64, mut recording: Recording, stop: &Stop) {
        recording.labels.insert("bots".into(), self.bots.clone());
        if let Err(error) = recording.write(&self.folder.join(format!("game-{game:06}.{EXTENSION}"))) {
            self.trouble.get_or_init(|| error.to_string());
            stop.set();
        }
    }

    pub fn close(self) -> Result<(), Failure> {
        self.trouble.into_inner().map_or(Ok(()), |trouble| Err(Failure::Message(trouble)))
    }
}
