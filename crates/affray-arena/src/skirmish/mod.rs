//! Team fights that play themselves, for weighing content.
//!
//! A fighter that is free turns to its nearest enemy, and uses a random ability that is ready and in range. With none,
//! it closes in until the first of its abilities that has a range would reach. On a ground with walls, it first
//! finds its way to where it can see that enemy.

mod command;
mod ground;

use std::sync::Arc;

use affray_core::{SplitMix, Trace};
use serde::{Deserialize, Serialize};

pub use self::command::Command;
pub use self::ground::Ground;
use crate::error::require;
use crate::navigation::{Direct, Goal};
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
/// How near its goal a fighter has arrived. Arriving puts it on the goal, so this is too little to see.
const NEAR: f64 = 0.05;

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

/// A [`Skirmish`] under way, which moves a frame at a time. A clone is a fork.
#[derive(Clone, Debug)]
pub struct Fight {
    arena: Arena,
    members: Arc<[Member]>,
    ground: Option<Ground>,
    frames: u64,
    /// Once it is over, the team that is left, if any.
    ending: Option<Option<u8>>,
}

/// What a fighter is told to do at the start of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// Who is told.
    pub fighter: FighterId,
    /// What it does.
    pub deed: Deed,
    /// Whom it turns to.
    pub enemy: FighterId,
}

/// The sorts of [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// It stops, and uses an ability.
    Use(GrantId),
    /// It closes in at full speed.
    Approach,
    /// It stays where it is.
    Hold,
}

/// The bots of all of a fight's fighters.
#[derive(Clone, Debug)]
pub struct Brawlers(SplitMix);

#[derive(Debug)]
struct Member {
    fighter: FighterId,
    team: u8,
    /// Its grants, each with its range.
    moves: Vec<(GrantId, f64)>,
    /// How near it comes to its enemy.
    reach: f64,
}

impl Skirmish {
    /// The most fighters that a team can have.
    pub const MAX_TEAM: usize = MAX_TEAM;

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
        let (mut fight, mut brawlers) = (self.begin(rules, seed)?, Brawlers::new(seed));
        loop {
            fight.brawl(&mut brawlers, |_| {})?;
            if let Some(result) = fight.result() {
                return Ok(result);
            }
        }
    }

    /// The fight before its first frame.
    pub fn begin(&self, rules: &Arc<Rules>, seed: u64) -> Result<Fight> {
        let arena = self.start(rules, seed)?;
        let members =
            arena.fighters().into_iter().map(|fighter| Member::new(&arena, fighter)).collect::<Result<_>>()?;
        Ok(Fight { arena, members, ground: None, frames: 0, ending: None })
    }
}

impl Brawlers {
    /// The brawlers of the fight with this seed.
    pub fn new(seed: u64) -> Self {
        Self(SplitMix::stream(seed, 2))
    }
}

impl Fight {
    /// Where it is fought.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The fighters, the dead among them, in the order in which they act.
    pub fn fighters(&self) -> impl Iterator<Item = FighterId> {
        self.members.iter().map(|member| member.fighter)
    }

    /// How it ended, once it has.
    pub fn result(&self) -> Option<SkirmishResult> {
        self.ending.map(|winner| SkirmishResult { winner, frames: self.frames, checksum: self.arena.checksum() })
    }

    /// Plays a frame in which brawlers give the orders, and `note` is told each. An error leaves it half played.
    pub fn brawl(&mut self, brawlers: &mut Brawlers, note: impl FnMut(Order)) -> Result<()> {
        self.brawl_without(None, brawlers, note)
    }

    /// The same, with one fighter left to [commands](Self::command).
    pub fn brawl_without(
        &mut self,
        spared: Option<FighterId>,
        Brawlers(rng): &mut Brawlers,
        mut note: impl FnMut(Order),
    ) -> Result<()> {
        require(self.ending.is_none(), "fight", "the fight is over")?;
        for index in 0..self.members.len() {
            if rng.below(THINKING) == 0
                && Some(self.members[index].fighter) != spared
                && let Some(order) = self.members[index].think(&mut self.arena, self.ground.as_ref(), rng)?
            {
                note(order);
                self.obey(order)?;
            }
        }
        self.pass_time()
    }

    /// Plays a frame with these orders. An error leaves it half played.
    pub fn frame(&mut self, orders: &[Order]) -> Result<()> {
        require(self.ending.is_none(), "fight", "the fight is over")?;
        orders.iter().try_for_each(|&order| self.obey(order))?;
        self.pass_time()
    }

    /// Like [`Self::frame`]. What happened, up to an error too, replaces `trace`.
    pub fn frame_into(&mut self, orders: &[Order], trace: &mut Trace) -> Result<()> {
        let played;
        (played, *trace, _) = self.watch(|fight| fight.frame(orders));
        played
    }

    fn obey(&mut self, Order { fighter, deed, enemy }: Order) -> Result<()> {
        let arena = &mut self.arena;
        require(arena.state.has(fighter) && arena.state.has(enemy), "order", "there is no such fighter")?;
        let position = arena.state.body(enemy).position;
        let towards = position - arena.state.body(fighter).position;
        match deed {
            Deed::Use(grant) => self.start_run(fighter, grant, towards),
            Deed::Approach if self.ground.is_some() => arena.navigate_to(fighter, Goal { position, radius: NEAR }),
            Deed::Approach => arena.set_intent(fighter, towards, 1.0),
            Deed::Hold => arena.set_intent(fighter, towards, 0.0),
        }
    }

    fn start_run(&mut self, fighter: FighterId, grant: GrantId, facing: Vec2) -> Result<()> {
        self.arena.stop(fighter)?;
        self.arena.set_pose(fighter, self.arena.state.body(fighter).position, Vec2::ZERO, facing)?;
        self.arena.activate(grant, self.frames + 1).map(drop)
    }

    fn move_fighters(&mut self) -> Result<()> {
        let arena = &mut self.arena;
        let Some(ground) = &mut self.ground else { return arena.advance(self.frames, FRAME, &mut Direct).map(drop) };
        let starts: Vec<_> = self.members.iter().map(|member| arena.state.body(member.fighter).position).collect();
        arena.advance(self.frames, FRAME, ground)?;
        for (&Member { fighter, .. }, start) in self.members.iter().zip(starts) {
            let wanted = arena.state.body(fighter).position;
            let end = ground.slide(start, wanted);
            if end != wanted {
                arena.set_pose(fighter, end, (end - start) * (1.0 / FRAME.seconds()), Vec2::ZERO)?;
            }
        }
        Ok(())
    }

    fn pass_time(&mut self) -> Result<()> {
        self.frames += 1;
        self.move_fighters()?;
        let arena = &mut self.arena;
        react(arena)?;
        arena.advance_abilities(self.frames, FRAME)?;
        react(arena)?;
        // The dead stay members, because content may bring them back.
        let mut living = self.members.iter().filter(|member| arena.state.is_alive(member.fighter));
        let first = living.next().map(|member| member.team);
        if living.all(|member| Some(member.team) == first) {
            self.ending = Some(first);
        } else if self.frames == MAX_FRAMES {
            self.ending = Some(None);
        }
        Ok(())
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

    fn think(&self, arena: &mut Arena, ground: Option<&Ground>, rng: &mut SplitMix) -> Result<Option<Order>> {
        if !arena.state.is_alive(self.fighter)
            || arena.state.exclusive_run(arena.state.vitals(self.fighter).owner).is_some()
        {
            return Ok(None);
        }
        let Some(enemy) = arena.nearest_enemy(self.fighter)? else { return Ok(None) };
        let [from, to] = [self.fighter, enemy].map(|fighter| arena.state.body(fighter).position);
        if ground.is_some_and(|ground| !ground.is_in_sight(from, to)) {
            return Ok(Some(Order { fighter: self.fighter, deed: Deed::Approach, enemy }));
        }
        let distance = (to - from).length() - arena.state.profile(enemy).radius;
        let ready = || self.moves.iter().filter(|&&(grant, range)| distance <= range && arena.can_activate(grant));
        let deed = match ready().nth(rng.below(ready().count().max(1))) {
            Some(&(grant, _)) => Deed::Use(grant),
            None if distance > 0.8 * self.reach => Deed::Approach,
            None => Deed::Hold,
        };
        Ok(Some(Order { fighter: self.fighter, deed, enemy }))
    }
}
