//! A duel or a table.

use std::num::NonZeroU32;
use std::path::PathBuf;

use affray::any::{AnyAnswer, AnyBattle, Asked};
use affray::bots::{BotName, Effort};
use affray::{Error, Refusal, Seat, Trace};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::convert::{Reduced, from_python, reduce, seat, to_python};
use crate::engine::Engine;
use crate::errors::{Outcome, usage};

#[pyclass(module = "affray")]
pub struct Battle {
    #[pyo3(get)]
    engine: Py<Engine>,
    /// None once it is closed.
    battle: Option<AnyBattle>,
}

/// One index into the options, or several.
struct Picks(Vec<i64>);

impl<'py> FromPyObject<'_, 'py> for Picks {
    type Error = PyErr;

    fn extract(pick: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Making an exception costs more than a step, so the usual types are told apart first.
        if pick.is_instance_of::<PyInt>() {
            return Ok(Self(vec![pick.extract()?]));
        }
        match pick.try_iter() {
            Ok(picks) => {
                picks.take(usize::from(u16::MAX)).map(|each| each?.extract()).collect::<PyResult<_>>().map(Self)
            }
            Err(_) => Ok(Self(vec![pick.extract()?])),
        }
    }
}

impl Battle {
    pub fn new(engine: Py<Engine>, battle: AnyBattle) -> Self {
        Self { engine, battle: Some(battle) }
    }

    fn open(&self) -> Outcome<&AnyBattle> {
        self.battle.as_ref().ok_or_else(|| usage("the battle is closed"))
    }

    fn asked(&self) -> Outcome<Option<Asked>> {
        Ok(self.open()?.asked())
    }

    fn read_answer(&self, Picks(pick): Picks, pay: Option<&Bound<'_, PyAny>>) -> Outcome<(Seat, AnyAnswer)> {
        let asked = self.asked()?.ok_or(Error::Refused(Refusal::NoQuestion))?;
        let index = |pick: i64| match usize::try_from(pick) {
            Ok(index) => Ok(u16::try_from(index)
                .map_err(|_| Error::Refused(Refusal::NoSuchOption { index, options: asked.options }))?),
            Err(_) => Err(usage(format!("option {pick} was picked, but they are counted from 0"))),
        };
        let pick = pick.into_iter().map(index).collect::<Outcome<_>>()?;
        Ok((asked.seat, AnyAnswer { pick, pay: pay.map(|pay| from_python("pay", pay)).transpose()? }))
    }

    fn answer(&mut self, pick: Picks, pay: Option<&Bound<'_, PyAny>>, trace: Option<&mut Trace>) -> Outcome<()> {
        let (seat, answer) = self.read_answer(pick, pay)?;
        Ok(self.battle.as_mut().expect("it has a question").answer_traced(seat, &answer, trace)?)
    }
}

#[pymethods]
impl Battle {
    #[getter]
    fn seats(&self) -> Outcome<u8> {
        Ok(self.open()?.seats())
    }

    #[getter]
    fn seat(&self) -> Outcome<Option<u8>> {
        Ok(self.asked()?.map(|asked| asked.seat.0))
    }

    #[getter]
    fn option_count(&self) -> Outcome<usize> {
        Ok(self.asked()?.map_or(0, |asked| asked.options))
    }

    #[getter]
    fn min_picks(&self) -> Outcome<usize> {
        Ok(self.asked()?.map_or(0, |asked| asked.min))
    }

    #[getter]
    fn max_picks(&self) -> Outcome<usize> {
        Ok(self.asked()?.map_or(0, |asked| asked.max))
    }

    #[getter]
    fn pending<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &self.open()?.pending())
    }

    #[getter]
    fn over(&self) -> Outcome<bool> {
        Ok(self.open()?.outcome().is_some())
    }

    #[getter]
    fn winners(&self) -> Outcome<Option<Vec<usize>>> {
        Ok(self.open()?.outcome().map(|outcome| outcome.winners().map(Seat::index).collect()))
    }

    #[getter]
    fn checksum(&self) -> Outcome<String> {
        Ok(format!("{:016x}", self.open()?.checksum()))
    }

    #[pyo3(name = "view")]
    fn view_of<'py>(&self, py: Python<'py>, seat: i64) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &self.open()?.view(Some(self::seat(seat)?))?)
    }

    fn reveal<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &self.open()?.view(None)?)
    }

    #[pyo3(signature = (seat = None))]
    fn hash(&self, seat: Option<i64>) -> Outcome<u64> {
        Ok(self.open()?.hash(seat.map(self::seat).transpose()?)?)
    }

    #[pyo3(signature = (pick, pay = None))]
    fn step(&mut self, pick: Picks, pay: Option<&Bound<'_, PyAny>>) -> Outcome<()> {
        self.answer(pick, pay, None)
    }

    #[pyo3(signature = (pick, pay = None, *, seat = None))]
    fn step_explained(&mut self, pick: Picks, pay: Option<&Bound<'_, PyAny>>, seat: Option<i64>) -> Outcome<String> {
        let reader = seat.map(|seat| Outcome::Ok(self.open()?.check_seat(self::seat(seat)?)?)).transpose()?;
        let mut trace = Trace::default();
        self.answer(pick, pay, Some(&mut trace))?;
        Ok(reader.map_or_else(|| trace.to_string(), |seat| trace.seen_by(seat).to_string()))
    }

    #[pyo3(signature = (pick, pay = None, *, samples = None))]
    fn preview<'py>(
        &self,
        py: Python<'py>,
        pick: Picks,
        pay: Option<&Bound<'_, PyAny>>,
        samples: Option<u64>,
    ) -> Outcome<Bound<'py, PyAny>> {
        let (seat, answer) = self.read_answer(pick, pay)?;
        to_python(py, &self.open()?.preview(seat, &answer, samples)?)
    }

    #[pyo3(signature = (bot = "random", *, seed = 1, iterations = None))]
    fn suggest(&self, py: Python<'_>, bot: &str, seed: u64, iterations: Option<NonZeroU32>) -> Outcome<Vec<u16>> {
        let (battle, bot, usual) = (self.open()?, bot.parse::<BotName>().map_err(usage)?, Effort::default());
        let think =
            || battle.suggest(bot, Effort { iterations: iterations.unwrap_or(usual.iterations), ..usual }, seed);
        let answer = if bot == BotName::Random { think() } else { py.detach(think) };
        Ok(answer.ok_or(Error::Refused(Refusal::NoQuestion))?.pick)
    }

    #[pyo3(signature = (seed = 1))]
    fn play_out(&mut self, py: Python<'_>, seed: u64) -> Outcome<u64> {
        self.open()?;
        let battle = self.battle.as_mut().expect("it is open");
        Ok(py.detach(|| battle.play_out(seed))?)
    }

    fn fork(&self, py: Python<'_>) -> Outcome<Self> {
        Ok(Self::new(self.engine.clone_ref(py), self.open()?.clone()))
    }

    fn resample(&self, py: Python<'_>, seat: i64, seed: u64) -> Outcome<Self> {
        Ok(Self::new(self.engine.clone_ref(py), self.open()?.resample(self::seat(seat)?, seed)?))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        let battle = self.open()?;
        Ok(py.detach(|| Ok::<_, Error>(battle.recording()?.write(&path)?))?)
    }

    fn close(&mut self) {
        self.battle = None;
    }

    fn __enter__(this: PyRef<'_, Self>) -> Outcome<PyRef<'_, Self>> {
        this.open()?;
        Ok(this)
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&mut self, _exception: &Bound<'_, PyAny>) {
        self.close();
    }

    fn __copy__(&self, py: Python<'_>) -> Outcome<Self> {
        self.fork(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Outcome<Self> {
        self.fork(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<Reduced<'py, (Py<Engine>, String)>> {
        reduce(py, "battle", (self.engine.clone_ref(py), self.open()?.freeze()?))
    }

    fn __repr__(&self) -> String {
        let standing = match self.battle.as_ref().map(AnyBattle::asked) {
            Some(Some(asked)) => format!("waiting for {}", asked.seat),
            Some(None) => "over".into(),
            None => "closed".into(),
        };
        format!("<affray.Battle of {}, {standing}>", self.engine.get().0.ruleset())
    }
}
