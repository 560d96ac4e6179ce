//! Team fights that play themselves, for weighing content.
//!
//! A fighter that is free turns to its nearest enemy, and uses a random ability that is ready and in range. With none,
//! it closes in until the first of its abilities that has a range would reach.

use std::sync::Arc;

use affray_core::SplitMix;
use serde::{Deserialize, Serialize};

use crate::error::require;
use crate::navigation::Direct;
use crate::rules::Sort;
use crate::{Arena, FighterId, FighterSpec, GrantId, Happening, Nanos, Reaction, Result, Rules, Subject, Vec2};

const FRAME: Nanos = Nanos(16_666_667);
/// A fight that lasts three minutes is drawn.
const MAX_FRAMES: u64 = 3 * 60 * 60;
/// A free fighter thinks in one frame of this many, at random.
const THINKING: usize = 8;
const MAX_TEAM: usize = 5000;
/// The ground between the teams, and between teammates.
const GAP: f64 = 14.0;
const SPACING: f64 = 2.5;

/// A fight between two teams.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirmish {
    /// Each team's fighters, by the ids of their kinds.
    pub teams: [Vec<u32>; 2],
}

/// How a [`Skirmish`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkirmishResult {
    /// The team that is left, or `None` for a draw.
    pub winner: Option<u8>,
    /// How many frames of a sixtieth of a second it took.
    pub frames: u64,
    /// The arena's checksum at the end.
    pub checksum: u64,
}

struct Member {
    fighter: FighterId,
    team: u8,
    /// Its grants, each with its range.
    moves: Vec<(GrantId, f64)>,
    /// How near it comes to its enemy.
    reach: f64,
}

impl Skirmish {
    /// Checks a team's size, and that `rules` has its kinds.
    pub fn check_team(kinds: &[u32], rules: &Rules) -> Result<()> {
        require((1..=MAX_TEAM).contains(&kinds.len()), "teams", "a team needs from 1 to 5,000 fighters")?;
        kinds.iter().try_for_each(|&kind| rules.find(Sort::Fighter, kind).map(drop))
    }

    /// Lines the teams up, facing each other.
    pub fn start(&self, rules: &Arc<Rules>, seed: u64) -> Result<Arena> {
        let (mut arena, mut rng) = (Arena::with_rules(rules, seed), SplitMix::stream(seed, 1));
        for (team, kinds) in (0..).zip(&self.teams) {
            Self::check_team(kinds, rules)?;
            for (place, &kind) in kinds.iter().enumerate() {
                let across = (place as f64 - (kinds.len() - 1) as f64 / 2.0) * SPACING;
                let position = Vec2::new((f64::from(team) - 0.5) * GAP + rng.below(100) as f64 / 50.0 - 1.0, across);
                // Subjects decide who acts first in a frame, so they are drawn: neither team should gain by that.
                let subject =
                    Subject(u128::from(rng.draw()) << 64 | (1 + u128::from(team) * MAX_TEAM as u128 + place as u128));
                let owner = format!("fighter:{team}-{place}");
                let spec = FighterSpec { team: Some(team), position, ..FighterSpec::new(subject, &owner) };
                let fighter = arena.spawn(kind, &spec)?;
                arena.set_pose(fighter, position, Vec2::ZERO, Vec2::new(-position.x, 0.0))?;
            }
        }
        Ok(arena)
    }

    /// Plays the fight to its end. The same seed gives the same fight.
    pub fn play(&self, rules: &Arc<Rules>, seed: u64) -> Result<SkirmishResult> {
        let (mut arena, mut rng) = (self.start(rules, seed)?, SplitMix::stream(seed, 2));
        let members =
            arena.fighters().into_iter().map(|fighter| Member::new(&arena, fighter)).collect::<Result<Vec<_>>>()?;
        for tick in 1..=MAX_FRAMES {
            for member in &members {
                if rng.below(THINKING) == 0 {
                    member.think(&mut arena, tick, &mut rng)?;
                }
            }
            arena.advance(tick, FRAME, &mut Direct)?;
            react(&mut arena)?;
            arena.advance_abilities(tick, FRAME)?;
            react(&mut arena)?;
            // The dead stay members, because content may bring them back.
            let mut living = members.iter().filter(|member| arena.state.is_alive(member.fighter));
            let first = living.next().map(|member| member.team);
            if living.all(|member| Some(member.team) == first) {
                return Ok(SkirmishResult { winner: first, frames: tick, checksum: arena.checksum() });
            }
        }
        Ok(SkirmishResult { winner: None, frames: MAX_FRAMES, checksum: arena.checksum() })
    }
}

/// What a game decides for itself: a fighter that staggers or dies drops what it was doing. One that is knocked down
/// gets its poise back.
fn react(arena: &mut Arena) -> Result<()> {
    let shaken = |happening: &Happening| match happening {
        Happening::Hit(outcome) if outcome.reaction >= Reaction::Stagger => Some((outcome.target, outcome.reaction)),
        _ => None,
    };
    for (fighter, reaction) in arena.happenings().iter().filter_map(shaken).collect::<Vec<_>>() {
        if let Some(run) = arena.state.exclusive_run(arena.state.vitals(fighter).owner) {
            arena.cancel(arena.state.runs[run].id)?;
        }
        arena.stop(fighter)?;
        if reaction == Reaction::Knockdown {
            arena.recover_poise(fighter, f64::MAX)?;
        }
    }
    Ok(())
}

impl Member {
    fn new(arena: &Arena, fighter: FighterId) -> Result<Self> {
        let (state, team) = (&arena.state, arena.state(fighter)?.team.unwrap_or(0));
        let grants = state.grants_of(state.vitals(fighter).owner).map(|row| &state.grants[row]);
        let range = |ability| arena.rules().definition(state.catalog.get(ability).script).details.range;
        let moves: Vec<_> = grants.map(|grant| (grant.id, range(grant.ability))).collect();
        // Grants come newest first.
        let reach = moves.iter().map(|&(_, range)| range).rfind(|range| range.is_finite()).unwrap_or(0.0);
        Ok(Self { fighter, team, moves, reach })
    }

    fn think(&self, arena: &mut Arena, tick: u64, rng: &mut SplitMix) -> Result<()> {
        if !arena.state.is_alive(self.fighter)
            || arena.state.exclusive_run(arena.state.vitals(self.fighter).owner).is_some()
        {
            return Ok(());
        }
        let Some(enemy) = arena.nearest_enemy(self.fighter)? else { return Ok(()) };
        let own = *arena.state.body(self.fighter);
        let towards = arena.state.body(enemy).position - own.position;
        let distance = towards.length() - arena.state.profile(enemy).radius;
        let ready = || self.moves.iter().filter(|&&(grant, range)| distance <= range && arena.can_activate(grant));
        if let Some(&(grant, _)) = ready().nth(rng.below(ready().count().max(1))) {
            arena.stop(self.fighter)?;
            arena.set_pose(self.fighter, own.position, Vec2::ZERO, towards)?;
            return arena.activate(grant, tick).map(drop);
        }
        arena.set_intent(self.fighter, towards, if distance > 0.8 * self.reach { 1.0 } else { 0.0 })
    }
}
