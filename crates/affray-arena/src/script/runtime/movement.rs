//! Intents, goals, providers and frames.

use super::Runtime;
use super::fighters::state;
use crate::navigation::{Direct, Goal, NoNavigation};
use crate::script::argument::{natural, time};
use crate::script::method::methods;
use crate::script::navigation::{Steer, Way, ask_function};
use crate::script::reply::{applied, done, ok};
use crate::script::value::{Items, record};
use crate::script::{Host, List, Method, Provider, Reply, Value, Visitor};
use crate::{Error, ErrorKind, Frame, MoveEvent, MoveKind, Nanos, Plan, Result, Subject, Vec2};

pub(super) const METHODS: &[Method] = methods! { Runtime(runtime), host =>
    /// Sends a fighter in a direction at a fraction of its top speed, drops its goal, and gives its State.
    fn setMoveIntent(subject: &str, x: f64, z: f64, fraction: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            arena.set_intent(fighter, Vec2::new(x, z), fraction)?;
            ok(state(arena, fighter)?)
        })
    }

    /// Gives a fighter a goal for the provider to steer it to, and gives its State.
    fn navigateTo(subject: &str, x: f64, z: f64, radius: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            if runtime.provider.borrow().is_none() {
                return Err(Error::new(ErrorKind::Unsupported, "navigation", "there is no navigation provider"));
            }
            arena.navigate_to(fighter, Goal { position: Vec2::new(x, z), radius })?;
            ok(state(arena, fighter)?)
        })
    }

    /// Drops a fighter's intent and goal, so that it brakes, and gives its State.
    fn stop(subject: &str) {
        runtime.change_fighter(subject, |arena, fighter| {
            arena.stop(fighter)?;
            ok(state(arena, fighter)?)
        })
    }

    /// Puts a fighter where the game's own physics has it, and gives its State. Without a facing it faces as before.
    fn setPose(
        subject: &str, x: f64, z: f64, velocityX: f64, velocityZ: f64, facingX: Option<f64>, facingZ: Option<f64>,
    ) {
        runtime.change_fighter(subject, |arena, fighter| {
            let facing = Vec2::new(facingX.unwrap_or_default(), facingZ.unwrap_or_default());
            arena.set_pose(fighter, Vec2::new(x, z), Vec2::new(velocityX, velocityZ), facing)?;
            ok(state(arena, fighter)?)
        })
    }

    /// Moves every fighter and projectile, or on any failure none, and gives `{tick, events, arrivals}`.
    fn advance(tick: i64, seconds: f64) {
        let plan = runtime.plan(natural(tick, "tick")?, time(seconds, "step")?, host)?;
        runtime.change(|arena| {
            let events = Events::of(arena.advance_planned(plan)?, runtime.event_count.get());
            runtime.event_count.set(events.places.len());
            let arrivals: List = events.arrivals.iter().map(|&index| events.places[index].0).collect();
            let events = List::new(events);
            applied(record! { tick: tick, events: events, arrivals: arrivals })
        })
    }

    /// Chooses what steers fighters that have a goal. The runtime keeps it alive.
    fn setNavigationProvider(provider: Provider) {
        runtime.set_provider(Some(provider), host)
    }

    /// Leaves the runtime without a provider. Goals stay, and frames fail while there is one.
    fn clearNavigationProvider() {
        runtime.set_provider(None, host)
    }
};

impl Runtime {
    pub(super) fn set_provider(&self, provider: Option<Provider>, host: &mut dyn Host) -> Result<Reply> {
        self.change(|_| {
            host.keep_function()?;
            self.provider.replace(provider);
            done()
        })
    }

    pub(super) fn plan(&self, tick: u64, step: Nanos, host: &mut dyn Host) -> Result<Plan> {
        // A frame from within a provider has to be refused before it asks that provider again.
        drop(self.write()?);
        let arena = self.read()?;
        match self.provider.borrow().as_ref().map(|provider| &provider.0) {
            None => arena.plan(tick, step, &mut NoNavigation),
            Some(Way::Direct) => arena.plan(tick, step, &mut Direct),
            Some(Way::Grid(pathfinder, layout)) => pathfinder
                .with_grid(|grid| arena.plan(tick, step, &mut Steer(|traveller| grid.steer(*layout, traveller)))),
            Some(Way::Native(plan)) => {
                self.borrowed_space.borrow_mut().invalidate();
                plan(&arena, tick, step)
            }
            Some(Way::Function) => {
                self.borrowed_space.borrow_mut().invalidate();
                let mut ask = Steer(|traveller| {
                    ask_function(host, &state(&arena, arena.fighter(traveller.subject)?)?, traveller)
                });
                arena.plan(tick, step, &mut ask)
            }
        }
    }
}

/// A frame's events. Every frame pays for copying them, read or not, so they are kept small.
struct Events {
    places: Vec<(Subject, Vec2)>,
    /// Which of them are arrivals, in order.
    arrivals: Vec<usize>,
}

impl Events {
    fn of(frame: Frame, capacity: usize) -> Self {
        let (mut places, mut arrivals) = (Vec::with_capacity(capacity), Vec::new());
        for MoveEvent { subject, kind, position, .. } in frame.events() {
            if kind == MoveKind::Arrived {
                arrivals.push(places.len());
            }
            places.push((subject, position));
        }
        Self { places, arrivals }
    }
}

impl Items for Events {
    fn count(&self) -> usize {
        self.places.len()
    }

    fn bytes(&self) -> usize {
        self.places.capacity() * size_of::<(Subject, Vec2)>() + size_of_val(&*self.arrivals)
    }

    fn visit(&self, index: usize, visitor: &mut dyn Visitor) {
        let kind = if self.arrivals.binary_search(&index).is_ok() { "arrived" } else { "moved" };
        let event = self
            .places
            .get(index)
            .map(|(subject, position)| record! { subject: subject, kind: kind, position: position });
        event.visit(visitor);
    }
}
