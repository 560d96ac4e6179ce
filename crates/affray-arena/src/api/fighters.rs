//! Who is in the arena.

use std::sync::Arc;

use super::{Arena, no_fighter};
use crate::error::{is_amount, require};
use crate::navigation::Goal;
use crate::rules::Sort;
use crate::state::{Body, Drive, Flight, Owner, Profile, Ranked, Side, Vitals};
use crate::symbol::STATS;
use crate::{Error, ErrorKind, FighterId, Nanos, Result, Subject, Vec2};

const MAX_FIGHTERS: usize = 1_000_000;

/// What a fighter starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FighterSpec<'a> {
    /// The game's name for it.
    pub subject: Subject,
    /// Who holds its abilities. They act through the owner's first fighter.
    pub owner: &'a str,
    /// Its team. Without one, its allies are the other fighters of its owner.
    pub team: Option<u8>,
    /// Where it stands.
    pub position: Vec2,
    /// Its size, for shapes and projectiles. Fighters do not collide.
    pub radius: f64,
    /// Its most health, which it starts with.
    pub health: f64,
    /// Its most poise, which it starts with.
    pub poise: f64,
    /// Its top speed.
    pub speed: f64,
    /// How fast its velocity can change.
    pub acceleration: f64,
}

impl<'a> FighterSpec<'a> {
    /// A fighter of ordinary build at the origin: 100 health, 50 poise, speed 5, acceleration 18 and radius 0.5.
    pub fn new(subject: Subject, owner: &'a str) -> Self {
        let (health, poise, speed, acceleration) = (100.0, 50.0, 5.0, 18.0);
        Self { subject, owner, team: None, position: Vec2::ZERO, radius: 0.5, health, poise, speed, acceleration }
    }
}

/// A fighter as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FighterState<'a> {
    /// The game's own id for it.
    pub subject: Subject,
    /// The name under which its abilities are granted.
    pub owner: &'a str,
    /// Its team. Without one, it is everybody's enemy.
    pub team: Option<u8>,
    /// Where it stands.
    pub position: Vec2,
    /// How far it moves in a second.
    pub velocity: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// The size of the circle that shapes and projectiles hit.
    pub radius: f64,
    /// Its health. At 0 it is dead.
    pub health: f64,
    /// The most health that it can have.
    pub max_health: f64,
    /// Its poise. A hit that takes the last of it knocks it down.
    pub poise: f64,
    /// The most poise that it can have.
    pub max_poise: f64,
    /// Where it is navigating to.
    pub goal: Option<Goal>,
}

impl Arena {
    /// Adds a fighter. It is full, at rest, and faces along x.
    pub fn register(&mut self, spec: &FighterSpec<'_>) -> Result<FighterId> {
        let &FighterSpec { subject, team, position, radius, health, poise, speed, acceleration, .. } = spec;
        require(subject.0 != 0, "subject", "a subject cannot be all zeros")?;
        require(is_amount(health), "health", "health must be finite and not negative")?;
        require(is_amount(poise), "poise", "poise must be finite and not negative")?;
        if self.state.roster.fighters.contains_key(&subject) {
            return Err(Error::new(ErrorKind::AlreadyExists, "subject", "a fighter has this subject already"));
        }
        require(!spec.owner.is_empty(), "ownerId", "an owner cannot be empty")?;
        let can_move = position.is_finite() && [speed, acceleration].iter().all(|&rate| is_amount(rate) && rate > 0.0);
        require(can_move, "movement", "a position must be finite, and speed and acceleration finite and above 0")?;
        require(is_amount(radius), "radius", "a radius must be finite and not negative")?;
        require(self.state.ranks.len() < MAX_FIGHTERS, "subject", "an arena can have at most 1,000,000 fighters")?;

        let (owner, born) = (self.owner_or_new(spec.owner), self.clock());
        let state = &mut self.state;
        let roster = Arc::make_mut(&mut state.roster);
        let base = [speed, acceleration, health, poise];
        let profile =
            Profile { subject, team, radius, base, speed, direction: Vec2::ZERO, fraction: 0.0, goal: None, born };
        let slot = roster.free_slots.pop().map_or_else(
            || (state.profiles.push(profile), state.vitals.push(Vitals::default())).0,
            |slot| slot as usize,
        );
        let fighter = FighterId { slot: slot as u32, generation: state.vitals[slot].generation.wrapping_add(1) };
        roster.fighters.insert(subject, fighter);
        state.is_ranked &= state.ranks.last().is_none_or(|last| last.subject < subject);
        let rank = state.ranks.push(Ranked { subject, fighter, has_goal: false }) as u32;
        state.drives.push(Drive { desired: Vec2::ZERO, acceleration, frozen_until: Nanos::ZERO });
        state.bodies.push(Body { position, velocity: Vec2::ZERO, heading: Vec2::new(1.0, 0.0) });
        let vitals = Vitals { health, max_health: health, poise, max_poise: poise, rank, owner, ..Vitals::default() };
        *state.vitals.edit(slot) = Vitals { generation: fighter.generation, ..vitals };
        *state.profiles.edit(slot) = profile;
        let holder = state.owners.edit(owner as usize);
        (holder.uses, holder.fighter) = (holder.uses + 1, holder.fighter.or(Some(fighter)));
        state.commit();
        self.scratch.space.invalidate();
        Ok(fighter)
    }

    /// Adds a fighter of a kind that content defines, with that kind's abilities and statuses. `spec` gives whatever
    /// the kind leaves open.
    pub fn spawn(&mut self, kind: u32, spec: &FighterSpec<'_>) -> Result<FighterId> {
        let rules = self.rules.clone();
        let kind = &rules.definition(rules.find(Sort::Fighter, kind)?).details.kind;
        let given = |name| kind.base.iter().find(|(other, _)| *other == name).map(|&(_, value)| value);
        let [speed, acceleration, health, poise] = STATS.map(given);
        let fighter = self.register(&FighterSpec {
            radius: kind.radius.unwrap_or(spec.radius),
            health: health.unwrap_or(spec.health),
            poise: poise.unwrap_or(spec.poise),
            speed: speed.unwrap_or(spec.speed),
            acceleration: acceleration.unwrap_or(spec.acceleration),
            ..*spec
        })?;
        let equipped = self.transact(|game| {
            // An attribute's bounds are declared before it, so in this order each is set within its final bounds.
            for attribute in &rules.attributes {
                given(attribute.name).map(|value| game.set_base(fighter, attribute.name, value)).transpose()?;
            }
            let defs = |ids: &[u32]| ids.iter().filter_map(|id| rules.ids.get(id).copied()).collect::<Vec<_>>();
            for ability in defs(&kind.abilities).into_iter().filter_map(|def| rules.definition(def).details.ability) {
                game.grant(game.state.vitals(fighter).owner, ability);
            }
            defs(&kind.statuses)
                .into_iter()
                .try_for_each(|def| game.add_status(def, fighter, Some(fighter), &[]).map(drop))
        });
        equipped.map(|()| fighter).or_else(|error| self.unregister(fighter).and(Err(error)))
    }

    /// Removes a fighter and its statuses, with no event. Its owner keeps its grants, and if they acted through this
    /// fighter, they now do through the owner's remaining one with the lowest subject.
    pub fn unregister(&mut self, fighter: FighterId) -> Result<()> {
        self.check(fighter, "subject")?;
        self.transact(|game| {
            game.strip(fighter);
            game.state.set_course(fighter, Vec2::ZERO, 0.0, None);
            Ok(())
        })?;
        let state = &mut self.state;
        let Vitals { rank, owner, generation, .. } = *state.vitals(fighter);
        let Ranked { subject, .. } = state.ranks.rewrite(|ranks| ranks.swap_remove(rank as usize));
        state.drives.rewrite(|drives| drives.swap_remove(rank as usize));
        state.bodies.rewrite(|bodies| bodies.swap_remove(rank as usize));
        if let Some(moved) = state.ranks.get(rank as usize) {
            state.vitals.edit(moved.fighter.index()).rank = rank;
            state.is_ranked = false;
        }
        *state.vitals.edit(fighter.index()) = Vitals { generation: generation.wrapping_add(1), ..Vitals::default() };
        state.profiles.edit(fighter.index()).radius = 0.0;
        if state.owners[owner as usize].fighter == Some(fighter) {
            let has_others = state.owners[owner as usize].uses as usize > state.grants_of(owner).count() + 1;
            let ranks = if has_others { &state.ranks[..] } else { &[] };
            let others = ranks.iter().filter(|other| state.vitals(other.fighter).owner == owner);
            let heir = others.min_by_key(|other| other.subject).map(|heir| heir.fighter);
            state.owners.edit(owner as usize).fighter = heir;
        }
        let roster = Arc::make_mut(&mut state.roster);
        roster.fighters.remove(&subject);
        roster.free_slots.push(fighter.slot);
        self.release_owner(owner);
        self.scratch.space.invalidate();
        Ok(())
    }

    pub(super) fn owner_or_new(&mut self, name: &str) -> u32 {
        self.state.roster.owner(name).unwrap_or_else(|| {
            let owner = Arc::make_mut(&mut self.state.roster).add_owner(name);
            self.state.owners.rewrite(|owners| owners.resize(owners.len().max(owner as usize + 1), Owner::default()));
            owner
        })
    }

    /// Counts one fighter or grant less for an owner, forgets an owner that has none, and commits.
    pub(super) fn release_owner(&mut self, owner: u32) {
        let state = &mut self.state;
        let holder = state.owners.edit(owner as usize);
        holder.uses -= 1;
        if holder.uses == 0 {
            *holder = Owner::default();
            Arc::make_mut(&mut state.roster).remove_owner(owner);
            // Its row will be another's, whom these should not spare.
            let orphans = |flight: &&mut Flight| flight.side == Side::Owner(owner);
            state
                .flights
                .rewrite(|flights| flights.iter_mut().filter(orphans).for_each(|flight| flight.side = Side::Nobody));
        }
        state.commit();
    }

    /// The fighter with a subject.
    #[inline]
    pub fn fighter(&self, subject: Subject) -> Result<FighterId> {
        self.state.roster.fighters.get(&subject).copied().ok_or_else(|| no_fighter("subject"))
    }

    /// Every fighter, in the order of their subjects.
    pub fn fighters(&self) -> Vec<FighterId> {
        let mut ranks = self.state.ranks.to_vec();
        ranks.sort_by_key(|ranked| ranked.subject);
        ranks.into_iter().map(|ranked| ranked.fighter).collect()
    }

    /// The most fighters that it has held at once. Every fighter's [index](FighterId::index) is below that.
    #[inline]
    pub fn fighter_slots(&self) -> usize {
        self.state.vitals.len()
    }

    /// A fighter as it stands.
    #[inline]
    pub fn state(&self, fighter: FighterId) -> Result<FighterState<'_>> {
        self.check(fighter, "subject")?;
        let &Vitals { health, max_health, poise, max_poise, owner, .. } = self.state.vitals(fighter);
        let &Profile { subject, team, radius, goal, .. } = self.state.profile(fighter);
        let &Body { position, velocity, heading } = self.state.body(fighter);
        let (owner, facing) = (self.state.roster.owner_name(owner), heading.unit());
        Ok(FighterState {
            subject,
            owner,
            team,
            position,
            velocity,
            facing,
            radius,
            health,
            max_health,
            poise,
            max_poise,
            goal,
        })
    }

    /// Moves a fighter to a team, or out of all teams.
    pub fn set_team(&mut self, fighter: FighterId, team: Option<u8>) -> Result<()> {
        self.check(fighter, "subject")?;
        self.state.profiles.rewrite(|profiles| profiles[fighter.index()].team = team);
        Ok(())
    }
}
