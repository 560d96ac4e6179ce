//! Compiled content.

use std::path::PathBuf;

use affray::any::{self, AnyBattle, Bundle};
use affray::save::Recording;
use affray::simulation::{Plan, Simulation};
use affray::{Error, Problem};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::battle::Battle;
use crate::convert::{Reduced, from_python, reduce, to_python};
use crate::errors::{Outcome, usage};

#[pyclass(module = "affray", frozen)]
pub struct Engine(pub any::Engine);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*packs, ruleset = None, game_version = None))]
    fn new(
        py: Python<'_>,
        packs: Vec<PathBuf>,
        ruleset: Option<&Bound<'_, PyAny>>,
        game_version: Option<&Bound<'_, PyAny>>,
    ) -> Outcome<Self> {
        let ruleset = ruleset.map(|name| from_python("ruleset", name)).transpose()?;
        let game_version = game_version.map(|name| from_python("game_version", name)).transpose()?;
        Ok(Self(py.detach(|| any::Engine::load(&packs, ruleset, game_version))?))
    }

    #[getter]
    fn ruleset(&self) -> &'static str {
        self.0.ruleset().as_str()
    }

    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &Problem::all_of(self.0.warnings()))
    }

    #[getter]
    fn decks(&self) -> Vec<&str> {
        self.0.side_files().iter().map(|file| file.stem()).collect()
    }

    fn definitions<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        let captions = self.0.glossary().iter().map(
            |each| json!({ "kind": each.kind, "id": each.id, "key": each.key, "name": each.name, "text": each.text }),
        );
        to_python(py, &captions.collect::<Value>())
    }

    #[pyo3(signature = (*, decks = Vec::new(), seats = None, generals = Vec::new()))]
    fn setup<'py>(
        &self,
        py: Python<'py>,
        decks: Vec<PathBuf>,
        seats: Option<usize>,
        generals: Vec<String>,
    ) -> Outcome<Bound<'py, PyAny>> {
        if decks.len() > 2 {
            return Err(usage(format!("`decks` names {}, but a game has two sides", decks.len())));
        }
        to_python(py, &self.first_setup(Plan { decks, seats, generals, ..Plan::default() })?)
    }

    #[pyo3(signature = (setup = None, *, seed = 1))]
    fn start(this: &Bound<'_, Self>, setup: Option<&Bound<'_, PyAny>>, seed: u64) -> Outcome<Battle> {
        let setup = match setup {
            Some(setup) => from_python("setup", setup)?,
            None => this.get().first_setup(Plan::default())?,
        };
        Ok(Battle::new(this.clone().unbind(), this.get().0.start(&setup, seed)?))
    }

    fn load(this: &Bound<'_, Self>, path: PathBuf) -> Outcome<Battle> {
        let engine = &this.get().0;
        let battle = this.py().detach(|| AnyBattle::load(engine, &Recording::read(&path)?))?;
        Ok(Battle::new(this.clone().unbind(), battle))
    }

    fn _thaw(this: &Bound<'_, Self>, frozen: &str) -> Outcome<Battle> {
        Ok(Battle::new(this.clone().unbind(), AnyBattle::thaw(&this.get().0, frozen)?))
    }

    #[staticmethod]
    fn _open(py: Python<'_>, bundle: &str) -> Outcome<Self> {
        let bundle: Bundle =
            serde_json::from_str(bundle).map_err(|error| Error::Save(format!("this is no engine: {error}")))?;
        Ok(Self(py.detach(|| bundle.open())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<Reduced<'py, (String,)>> {
        let bundle = serde_json::to_string(&self.0.bundle()?).expect("a bundle is text");
        reduce(py, "engine", (bundle,))
    }

    fn __repr__(&self) -> String {
        format!("<affray.Engine for {} with {:?}>", self.ruleset(), self.0.content().packs)
    }
}

impl Engine {
    fn first_setup(&self, plan: Plan) -> Result<Value, Error> {
        Ok(Simulation::new(&self.0, plan)?.setup(0))
    }
}
