//! `--record`: a file for each game.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use affray::save::{EXTENSION, Recording};

use super::crew::Stop;
use crate::console::Failure;

pub struct Recorder {
    folder: PathBuf,
    /// Why the first file that was not written was not.
    trouble: OnceLock<String>,
}

impl Recorder {
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        std::fs::create_dir_all(folder)
            .map_err(|error| Failure::Message(format!("cannot make the folder {}: {error}", folder.display())))?;
        Ok(Self { folder: folder.into(), trouble: OnceLock::new() })
    }

    /// A file that cannot be written stops the batch, since the next would fare no better.
    pub fn write(&self, game: u64, recording: &Recording, stop: &Stop) {
        if let Err(error) = recording.write(&self.folder.join(format!("game-{game:06}.{EXTENSION}"))) {
            self.trouble.get_or_init(|| error.to_string());
            stop.set();
        }
    }

    pub fn close(self) -> Result<(), Failure> {
        self.trouble.into_inner().map_or(Ok(()), |trouble| Err(Failure::Message(trouble)))
    }
}
