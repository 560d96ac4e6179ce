//! Movement. A frame is worked out beside the state, and then swapped in, so it needs no journal.

use super::{Arena, after};
use crate::error::{is_amount, require};
use crate::game::{Data, Game};
use crate::navigation::{Goal, Navigation, Steering, Traveller};
use crate::state::{Body, Drive, Ranked};
use crate::{Error, ErrorKind, FighterId, Nanos, Result, Subject, Vec2, topic};

/// What navigation has said for one frame.
#[derive(Clone, Debug)]
pub struct Plan {
    tick: u64,
    step: Nanos,
    steers: Vec<(FighterId, Steering)>,
}

/// A frame of movement that has just happened.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Its tick.
    pub tick: u64,
    ranks: &'a [Ranked],
    before: &'a [Body],
    after: &'a [Body],
    arrived: &'a [u32],
}

/// What a fighter did in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveEvent {
    /// Who.
    pub fighter: FighterId,
    /// The game's name for it.
    pub subject: Subject,
    /// What.
    pub kind: MoveKind,
    /// Where it stands now.
    pub position: Vec2,
}

/// The sorts of [`MoveEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Its position changed.
    Moved,
    /// It reached its goal, and has none now.
    Arrived,
}

impl<'a> Frame<'a> {
    /// The events, in the order of subjects. They are worked out as they are read.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = MoveEvent> + use<'a> {
        Events { frame: *self, next: 0 }
    }
}

/// A type of its own, because `iter::from_fn` is not inlined once a program reads events in two places.
struct Events<'a> {
    /// Its arrivals are those that are still to come.
    frame: Frame<'a>,
    /// The first rank whose move has not been looked at.
    next: usize,
}

impl Iterator for Events<'_> {
    type Item = MoveEvent;

    #[inline(always)]
    fn next(&mut self) -> Option<MoveEvent> {
        let Frame { ranks, before, after, arrived, .. } = self.frame;
        let event = |rank: usize, kind| {
            let Ranked { subject, fighter, .. } = ranks[rank];
            Some(MoveEvent { fighter, subject, kind, position: after[rank].position })
        };
        loop {
            if let Some((&rank, later)) = arrived.split_first().filter(|&(&rank, _)| (rank as usize) < self.next) {
                self.frame.arrived = later;
                return event(rank as usize, MoveKind::Arrived);
            }
            let has_moved = after.get(self.next)?.position != before[self.next].position;
            self.next += 1;
            if has_moved {
                return event(self.next - 1, MoveKind::Moved);
            }
        }
    }
}

/// Accelerates a body towards a velocity, and moves it.
#[inline(always)]
fn integrate(body: &Body, desired: Vec2, acceleration: f64, seconds: f64) -> Body {
    let (mut change, most) = (desired - body.velocity, acceleration * seconds);
    if change != Vec2::ZERO {
        let length = change.length();
        if length > most {
            change = change * (most / length);
        }
    }
    let velocity = body.velocity + change;
    let heading = if velocity == Vec2::ZERO { body.heading } else { velocity };
    Body { position: body.position + velocity * seconds, velocity, heading }
}

/// The part of a frame in which hit-stop does not hold a fighter.
#[inline(always)]
fn thawed(drive: &Drive, start: Nanos, end: Nanos, seconds: f64) -> f64 {
    if drive.frozen_until <= start { seconds } else { (end - drive.frozen_until.min(end)).seconds() }
}

impl Arena {
    /// Sends a fighter in a direction, at a share of its top speed, until it is told otherwise. It drops its goal.
    #[inline]
    pub fn set_intent(&mut self, fighter: FighterId, direction: Vec2, fraction: f64) -> Result<()> {
        self.check_intent(fighter, direction, fraction)?;
        self.state.set_course(fighter, direction.unit(), fraction, None);
        self.state.commit();
        Ok(())
    }

    /// Sets the intent that each item stands for, or none. An error comes with the position of its item.
    #[inline]
    pub fn set_intents<T>(
        &mut self,
        items: &[T],
        intent_of: impl Fn(&T) -> (FighterId, Vec2, f64),
    ) -> Result<(), (usize, Error)> {
        for (index, (fighter, direction, fraction)) in items.iter().map(&intent_of).enumerate() {
            self.check_intent(fighter, direction, fraction).map_err(|error| (index, error))?;
        }
        // Few enough that the journal stays in the cache, and enough to spread the cost of a commit.
        for some in items.chunks(32) {
            for (fighter, direction, fraction) in some.iter().map(&intent_of) {
                self.state.set_course(fighter, direction.unit(), fraction, None);
            }
            self.state.commit();
        }
        Ok(())
    }

    /// Whether [`Self::set_intent`] would be obeyed.
    #[inline]
    pub fn check_intent(&self, fighter: FighterId, direction: Vec2, fraction: f64) -> Result<()> {
        self.check(fighter, "subject")?;
        let is_intent = direction.is_finite() && (0.0..=1.0).contains(&fraction);
        require(is_intent, "intent", "a direction must be finite, and a share of speed from 0 to 1")
    }

    /// Drops a fighter's intent and goal, so that it brakes.
    pub fn stop(&mut self, fighter: FighterId) -> Result<()> {
        self.set_intent(fighter, Vec2::ZERO, 0.0)
    }

    /// Gives a fighter a goal, to which each frame's [`Navigation`] steers it.
    pub fn navigate_to(&mut self, fighter: FighterId, goal: Goal) -> Result<()> {
        self.check_goal(fighter, goal)?;
        self.state.set_course(fighter, Vec2::ZERO, 0.0, Some(goal));
        self.state.commit();
        Ok(())
    }

    /// Whether [`Self::navigate_to`] would be obeyed.
    pub fn check_goal(&self, fighter: FighterId, goal: Goal) -> Result<()> {
        self.check(fighter, "subject")?;
        require(
            goal.position.is_finite() && is_amount(goal.radius),
            "goal",
            "a goal must be finite, and its radius not negative",
        )
    }

    /// Puts a fighter where the game's own physics has it. With a `facing` of zero, it faces as before.
    pub fn set_pose(&mut self, fighter: FighterId, position: Vec2, velocity: Vec2, facing: Vec2) -> Result<()> {
        self.check_pose(fighter, position, velocity, facing)?;
        let rank = self.state.rank(fighter);
        let heading = if facing == Vec2::ZERO { self.state.bodies[rank].heading } else { facing };
        self.state.bodies.rewrite(|bodies| bodies[rank] = Body { position, velocity, heading });
        self.scratch.space.stray(rank);
        Ok(())
    }

    /// Whether [`Self::set_pose`] would be obeyed.
    #[inline]
    pub fn check_pose(&self, fighter: FighterId, position: Vec2, velocity: Vec2, facing: Vec2) -> Result<()> {
        self.check(fighter, "subject")?;
        require([position, velocity, facing].iter().all(|vector| vector.is_finite()), "pose", "a pose must be finite")
    }

    /// Moves every fighter and projectile, or on any failure none. Ticks may repeat or skip, but not run backwards.
    #[inline]
    pub fn advance(
        &mut self,
        tick: u64,
        step: Nanos,
        navigation: &mut (impl Navigation + ?Sized),
    ) -> Result<Frame<'_>> {
        let plan = self.plan(tick, step, navigation)?;
        self.advance_planned(plan)
    }

    /// The first half of [`Self::advance`], which only reads the arena. So the navigation may read it too.
    pub fn plan(&self, tick: u64, step: Nanos, navigation: &mut (impl Navigation + ?Sized)) -> Result<Plan> {
        let (state, board) = (&self.state, self.state.board());
        self.check_frame(tick, step)?;
        let mut steers = Vec::with_capacity(board.travellers as usize);
        if board.travellers > 0 {
            let travellers = state.ranks.iter().filter(|ranked| ranked.has_goal);
            steers.extend(travellers.map(|ranked| (ranked.fighter, Steering::Arrived)));
        }
        if !state.is_ranked {
            steers.sort_unstable_by_key(|&(fighter, _)| state.profile(fighter).subject);
        }
        for (fighter, steering) in &mut steers {
            let (profile, &Body { position, .. }) = (state.profile(*fighter), state.body(*fighter));
            let Some(goal) = profile.goal else { continue };
            *steering = navigation.steer(&Traveller { subject: profile.subject, position, goal, tick })?;
            if let Steering::Moving { direction, fraction } = *steering {
                let is_steering = direction.is_finite() && (0.0..=1.0).contains(&fraction);
                require(is_steering, "steering", "a direction must be finite, and a share of speed from 0 to 1")?;
            }
        }
        Ok(Plan { tick, step, steers })
    }

    fn check_frame(&self, tick: u64, step: Nanos) -> Result<Nanos> {
        require(tick >= self.state.board().move_tick, "step", "the tick is before that of the last frame")?;
        after(self.state.board().move_clock, step, "step")
    }

    /// The second half of [`Self::advance`]. It is a conflict if other fighters have goals than when it was planned.
    pub fn advance_planned(&mut self, Plan { tick, step, steers }: Plan) -> Result<Frame<'_>> {
        let (end, state) = (self.check_frame(tick, step)?, &self.state);
        let still_travels =
            |&(fighter, _): &(FighterId, _)| state.has(fighter) && state.profile(fighter).goal.is_some();
        if steers.len() != state.board().travellers as usize || !steers.iter().all(still_travels) {
            return Err(Error::new(ErrorKind::Conflict, "plan", "goals have changed since the frame was planned"));
        }
        if !state.is_ranked {
            self.rank_by_subject();
        }
        self.integrate_all(&steers, end, step.seconds())?;

        self.swap_bodies();
        let flights = self.state.flights.len();
        let result = self.transact(|game| {
            let board = game.board_mut();
            (board.move_tick, board.move_clock) = (tick, end);
            let arrival =
                |game: &Game<'_>, index: usize| game.state.ranks[game.scratch.arrived[index] as usize].fighter;
            for index in 0..game.scratch.arrived.len() {
                game.state.set_course(arrival(game, index), Vec2::ZERO, 0.0, None);
            }
            for index in 0..game.scratch.arrived.len() {
                game.emit(topic::ARRIVE, arrival(game, index), None, || Data::Plain)?;
                game.settle()?;
            }
            game.fly(flights, step)
        });
        if let Err(error) = result {
            self.swap_bodies();
            return Err(error);
        }
        self.sweep_frame();
        let (before, arrived) = (&self.scratch.previous, &self.scratch.arrived);
        Ok(Frame { tick, ranks: &self.state.ranks, before, after: &self.state.bodies, arrived })
    }

    fn swap_bodies(&mut self) {
        self.state.bodies.rewrite(|bodies| std::mem::swap(bodies, &mut self.scratch.previous));
        self.scratch.space.invalidate();
    }

    /// Works the next bodies out, into the scratch space.
    fn integrate_all(&mut self, steers: &[(FighterId, Steering)], end: Nanos, seconds: f64) -> Result<()> {
        let (state, next, arrived) = (&self.state, &mut self.scratch.previous, &mut self.scratch.arrived);
        let start = state.board().move_clock;
        // A velocity that is not finite makes the position so too, and either turns this sum into NaN.
        let mut poison = 0.0;
        next.clear();
        arrived.clear();
        // Moves the fighters without a goal, up to a rank.
        let coast = |next: &mut Vec<Body>, poison: &mut f64, until: usize| {
            let ranks = next.len()..until;
            next.extend(state.bodies[ranks.clone()].iter().zip(&state.drives[ranks]).map(|(body, drive)| {
                let moved = integrate(body, drive.desired, drive.acceleration, thawed(drive, start, end, seconds));
                *poison += moved.position.x * 0.0 + moved.position.z * 0.0;
                moved
            }));
        };
        for &(fighter, steering) in steers {
            let (rank, profile) = (state.rank(fighter), state.profile(fighter));
            if next.len() < rank {
                coast(next, &mut poison, rank);
            }
            let (body, drive) = (&state.bodies[rank], &state.drives[rank]);
            let mut position = body.position;
            if let (Steering::Moving { direction, fraction }, Some(goal)) = (steering, profile.goal) {
                let desired = direction.unit() * profile.speed * fraction;
                let moved = integrate(body, desired, drive.acceleration, thawed(drive, start, end, seconds));
                let left = goal.position - moved.position;
                poison += moved.position.x * 0.0 + moved.position.z * 0.0;
                let has_passed = (goal.position - body.position).dot(left) <= 0.0;
                let is_near = (left.x.abs() <= goal.radius) & (left.z.abs() <= goal.radius);
                if !(has_passed || is_near && left.length() <= goal.radius) {
                    next.push(moved);
                    continue;
                }
                position = goal.position;
            }
            next.push(Body { position, velocity: Vec2::ZERO, heading: body.heading });
            arrived.push(rank as u32);
        }
        coast(next, &mut poison, state.bodies.len());
        match poison.is_nan().then(|| next.iter().position(|body| !body.position.is_finite())).flatten() {
            Some(rank) => {
                Err(Error::invalid(state.ranks[rank].subject.to_string(), "the fighter would move beyond all numbers"))
            }
            None => Ok(()),
        }
    }

    fn rank_by_subject(&mut self) {
        fn arrange<T: Copy>(order: &[usize]) -> impl FnOnce(&mut Vec<T>) {
            move |rows| *rows = order.iter().map(|&old| rows[old]).collect()
        }
        let state = &mut self.state;
        let mut order: Vec<usize> = (0..state.ranks.len()).collect();
        order.sort_by_key(|&rank| state.ranks[rank].subject);
        state.ranks.rewrite(arrange(&order));
        state.drives.rewrite(arrange(&order));
        state.bodies.rewrite(arrange(&order));
        state.vitals.rewrite(|vitals| {
            (0..).zip(state.ranks.iter()).for_each(|(rank, each)| vitals[each.fighter.index()].rank = rank)
        });
        state.is_ranked = true;
        self.scratch.space.invalidate();
    }
}
