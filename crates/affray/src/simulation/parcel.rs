//! A batch that travels, so that other machines can play parts of it.

use serde::{Deserialize, Serialize};

use super::contest::Inputs;
use super::{Plan, Simulation};
use crate::any::{Bundle, Text, source_of, text_of};
use crate::{DeckFile, Error};

/// A [`Simulation`] with every file that it needs, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    release: String,
    bundle: Bundle,
    plan: Plan,
    decks: Vec<Text>,
    setups: Option<Text>,
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

impl Simulation {
    /// Packs it up.
    ///
    /// # Errors
    /// As for [`Engine::bundle`](crate::any::Engine::bundle).
    pub fn parcel(&self) -> Result<Parcel, Error> {
        Ok(Parcel {
            release: RELEASE.into(),
            bundle: self.engine.bundle()?,
            plan: self.plan.clone(),
            decks: self.inputs.decks.iter().map(|deck| text_of(deck.source())).collect(),
            setups: self.inputs.setups.as_ref().map(text_of),
        })
    }
}

impl Parcel {
    /// The same batch, here.
    ///
    /// # Errors
    /// If it is corrupt, or from another release, whose games might differ.
    pub fn open(self) -> Result<Simulation, Error> {
        if self.release != RELEASE {
            return Err(Error::Usage(format!("the batch is from Affray {}, and this is {RELEASE}", self.release)));
        }
        let (engine, decks) = (self.bundle.open()?, self.decks.iter().map(|deck| DeckFile::new(source_of(deck))));
        self.plan.check(engine.ruleset())?;
        let inputs = Inputs { decks: decks.collect(), setups: self.setups.as_ref().map(source_of) };
        Simulation::from_inputs(&engine, self.plan, inputs)
    }
}
