//! The runtime: an arena, the provider that steers it, and the methods that concern the whole of it.

mod abilities;
mod combat;
mod definitions;
mod fighters;
mod happenings;
mod movement;
mod statuses;
mod typed;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use super::argument::{name, parameter_types};
use super::method::methods;
use super::navigation::GridCopies;
use super::reply::{OWNED, done, ok, plain};
use super::value::record;
use super::{Argument, Charge, Meter, Method, Object, Provider, Reply, Value};
use crate::space::Space;
use crate::{Arena, Error, ErrorKind, FighterId, Result, Snapshot, Subject};

/// A script's [`Arena`].
pub struct Runtime {
    /// It is borrowed while a function provider is asked, which is what makes a change from there a conflict.
    arena: RefCell<Arena>,
    provider: RefCell<Option<Provider>>,
    /// The index for a function provider's queries, as the arena cannot build its own while it is borrowed.
    borrowed_space: RefCell<Space>,
    /// How many events the last frame had, and so how much room the next one is likely to need.
    event_count: Cell<usize>,
    /// What the abilities' definitions take, which is too slow to add up after every call.
    definition_bytes: Cell<usize>,
    charge: Charge,
}

/// A script's [`Snapshot`].
pub struct SavedState {
    snapshot: Snapshot,
    definition_bytes: usize,
    _charge: Charge,
}

parameter_types! { 'a;
    &'a SavedState: Snapshot { Argument::Object(Object::Snapshot(saved)) => &**saved }
}

pub(super) const METHODS: &[&[Method]] = &[
    fighters::METHODS,
    movement::METHODS,
    combat::METHODS,
    abilities::METHODS,
    definitions::METHODS,
    statuses::METHODS,
    WHOLE_METHODS,
];

const WHOLE_METHODS: &[Method] = methods! { Runtime(runtime), _ =>
    /// Lists what the last call that dealt damage, moved time or ran content set off, in order.
    fn happenings() {
        ok(happenings::list(&*runtime.read()?))
    }

    /// Gives the seconds that `advanceAbilities` has let pass.
    fn clock() {
        ok(runtime.read()?.clock())
    }

    /// Saves the state, apart from the provider, its grid and the reaction policy.
    fn snapshot() {
        let (arena, definition_bytes) = (runtime.read()?, runtime.definition_bytes.get());
        let bytes = size_of::<SavedState>() + arena.bytes() + arena.state.roster.bytes() + definition_bytes;
        let (snapshot, _charge) = (arena.snapshot(), runtime.charge.meter().charge(bytes));
        Ok(Reply::Created(Object::Snapshot(Rc::new(SavedState { snapshot, definition_bytes, _charge }))))
    }

    /// Returns to a snapshot, of this runtime or another.
    fn restore(snapshot: &SavedState) {
        runtime.change(|arena| {
            arena.restore(&snapshot.snapshot)?;
            runtime.definition_bytes.set(snapshot.definition_bytes);
            done()
        })
    }

    /// Gives a digest of the state, as 16 hexadecimal digits that are the same on every platform.
    fn checksum() {
        ok(checksum(&*runtime.read()?))
    }

    /// Gives `"owned"`: the runtime lives as long as the script can reach it.
    #[plain]
    fn ownership() {
        plain(OWNED)
    }
};

impl Runtime {
    pub(super) fn new(arena: Arena, meter: &Meter) -> Self {
        let runtime = Self {
            arena: RefCell::new(arena),
            provider: RefCell::new(Some(Provider::DIRECT)),
            borrowed_space: RefCell::default(),
            event_count: Cell::new(0),
            definition_bytes: Cell::new(0),
            charge: meter.charge(0),
        };
        runtime.weigh(&runtime.arena.borrow());
        runtime
    }

    /// Only a host without functions forks, so no call is under way.
    pub(super) fn fork(&self, grids: &mut GridCopies) -> Self {
        Self {
            provider: RefCell::new(self.provider.borrow().as_ref().map(|provider| provider.fork(grids))),
            definition_bytes: self.definition_bytes.clone(),
            ..Self::new(self.arena.borrow().clone(), self.charge.meter())
        }
    }

    pub(super) fn overview(&self) -> impl Value + use<> {
        let arena = self.arena.borrow();
        let (fighters, projectiles, checksum) = (fighters::list(&arena), combat::projectiles(&arena), checksum(&arena));
        record! { fighters: fighters, projectiles: projectiles, checksum: checksum }
    }

    /// The arena, to read.
    ///
    /// # Errors
    /// While it is being changed.
    #[inline]
    pub fn read(&self) -> Result<Ref<'_, Arena>> {
        self.arena.try_borrow().map_err(|_| busy())
    }

    /// The arena, to change. The [`Meter`] catches up at the next script call that changes it.
    ///
    /// # Errors
    /// From within a provider.
    #[inline]
    pub fn write(&self) -> Result<RefMut<'_, Arena>> {
        self.arena.try_borrow_mut().map_err(|_| busy())
    }

    #[inline]
    fn change(&self, work: impl FnOnce(&mut Arena) -> Result<Reply>) -> Result<Reply> {
        let mut arena = self.write()?;
        let reply = work(&mut arena);
        self.weigh(&arena);
        reply
    }

    /// [`Self::change`], for a call that starts with a fighter's subject.
    #[inline]
    fn change_fighter(
        &self,
        subject: &str,
        work: impl FnOnce(&mut Arena, FighterId) -> Result<Reply>,
    ) -> Result<Reply> {
        self.change(|arena| work(arena, fighter(arena, subject)?))
    }

    fn read_fighter(&self, subject: &str, work: impl FnOnce(&Arena, FighterId) -> Result<Reply>) -> Result<Reply> {
        let arena = self.read()?;
        work(&arena, fighter(&arena, subject)?)
    }

    fn weigh(&self, arena: &Arena) {
        // Spare capacity and scratch space take about as much again as the rows do.
        self.charge
            .set(size_of::<Self>() + 2 * arena.bytes() + arena.state.roster.bytes() + self.definition_bytes.get());
    }
}

#[cold]
fn busy() -> Error {
    Error::new(ErrorKind::Conflict, "runtime", "a runtime cannot be changed while its provider is being asked")
}

#[inline]
fn fighter(arena: &Arena, subject: &str) -> Result<FighterId> {
    arena.fighter(name(subject, "subject")?)
}

/// The fighter that a parameter other than `subject` names.
fn fighter_at(arena: &Arena, subject: &str, path: &'static str) -> Result<FighterId> {
    fighter(arena, subject).map_err(|error| error.at(path))
}

/// A fighter's subject, unless it has been unregistered.
fn subject_of(arena: &Arena, fighter: impl Into<Option<FighterId>>) -> Option<Subject> {
    Some(arena.state(fighter.into()?).ok()?.subject)
}

fn checksum(arena: &Arena) -> String {
    format!("{:016x}", arena.checksum())
}
