//! A fight's frames, and copies of it from which any of them is quickly played again.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use affray::Trace;
use affray::arena::{Command, Fight, FighterId, Happening, Reaction, Result, Rules, Sight, Skirmish};
use serde::Serialize;

use super::picture::rounded;

/// How many frames apart the copies are.
const SPAN: usize = 120;

/// The fighters in the order of the setup's teams, which is how a page counts them.
pub struct Roster {
    pub fighters: Vec<FighterId>,
    indexes: HashMap<FighterId, usize>,
    first_of_second_team: usize,
}

impl Roster {
    pub fn of(fight: &Fight, setup: &Skirmish) -> Self {
        // An owner's name ends in its place in its team.
        let place = |fighter| fight.arena().state(fighter).ok().map(|it| (it.team, it.owner.len(), it.owner));
        let mut fighters: Vec<_> = fight.fighters().collect();
        fighters.sort_by_key(|&fighter| place(fighter));
        let indexes = fighters.iter().copied().zip(0..).collect();
        Self { fighters, indexes, first_of_second_team: setup.teams[0].len() }
    }

    pub fn index_of(&self, fighter: FighterId) -> usize {
        self.indexes[&fighter]
    }

    pub fn team_of(&self, fighter: FighterId) -> u8 {
        (self.index_of(fighter) >= self.first_of_second_team).into()
    }
}

/// A hit or a healing.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Figure {
    at: usize,
    /// Its position in the frame's trace.
    entry: usize,
    fighter: usize,
    x: f32,
    z: f32,
    amount: f64,
    is_healing: bool,
    remark: Option<&'static str>,
}

/// Its frame and team, its centre and radius, the angle of its middle, and half its opening.
pub type Shape = (usize, u8, f32, f32, f32, f32, f32);

/// How a frame was played, what was seen in it, and what was changed by hand before the next.
#[derive(Clone, Default)]
pub struct Frame {
    pub commands: Vec<Command>,
    /// The fighter that brawlers left alone.
    pub hero: Option<FighterId>,
    pub figures: Vec<Figure>,
    pub shapes: Vec<Shape>,
    pub edits: Vec<Command>,
}

impl Frame {
    pub fn new(
        at: usize,
        commands: Vec<Command>,
        hero: Option<FighterId>,
        sights: &[Sight],
        fight: &Fight,
        roster: &Roster,
    ) -> Self {
        let mut frame = Self { commands, hero, ..Self::default() };
        let figure = |fighter, entry, amount, is_healing, remark| {
            let position = fight.arena().state(fighter).map(|state| state.position).unwrap_or_default();
            let (fighter, x, z) = (roster.index_of(fighter), rounded(position.x), rounded(position.z));
            Figure { at, entry, fighter, x, z, amount, is_healing, remark }
        };
        for sight in sights {
            match *sight {
                Sight::Figure(Happening::Hit(hit), entry) => {
                    let reaction = (hit.reaction > Reaction::Flinch).then(|| hit.reaction.name());
                    let remark = hit.defence.map(|defence| defence.name()).or(reaction);
                    frame.figures.push(figure(hit.target, entry, hit.applied.health, false, remark));
                }
                Sight::Figure(Happening::Healed { fighter, amount }, entry) => {
                    frame.figures.push(figure(fighter, entry, amount, true, None));
                }
                Sight::Figure(..) => {}
                Sight::Shape(fighter, shape) => {
                    let (centre, (middle, cosine)) =
                        (shape.centre(), shape.opening().unwrap_or((Default::default(), -1.0)));
                    let numbers =
                        [centre.x, centre.z, shape.radius(), middle.z.atan2(middle.x), cosine.max(-1.0).acos()];
                    let [x, z, radius, facing, spread] = numbers.map(rounded);
                    frame.shapes.push((at, roster.team_of(fighter), x, z, radius, facing, spread));
                }
            }
        }
        frame
    }
}

#[derive(Clone)]
pub struct History {
    /// The first is the start, and has only edits.
    pub frames: Vec<Arc<Frame>>,
    /// The fight after some frames, before their edits. There is one wherever the content was replaced.
    copies: BTreeMap<usize, Arc<Fight>>,
}

/// A fight is deterministic, so what it has obeyed once it obeys again.
const OBEYED: &str = "these commands have been obeyed before";

impl History {
    pub fn new(fight: &Fight) -> Self {
        Self { frames: vec![Arc::default()], copies: [(0, fight.clone().into())].into() }
    }

    pub fn push(&mut self, frame: Frame, after: &Fight) {
        if self.frames.len().is_multiple_of(SPAN) {
            self.copies.insert(self.frames.len(), after.clone().into());
        }
        self.frames.push(frame.into());
    }

    pub fn truncate(&mut self, last: usize) {
        self.frames.truncate(last + 1);
        self.copies.retain(|&at, _| at <= last);
    }

    fn edit(&self, fight: &mut Fight, at: usize) {
        self.frames[at].edits.iter().try_for_each(|&edit| fight.command(edit)).expect(OBEYED);
    }

    fn unedited(&self, at: usize) -> Fight {
        let (&from, copy) = self.copies.range(..=at).next_back().expect("there is a copy of the start");
        let mut fight = Fight::clone(copy);
        for at in from..at {
            self.edit(&mut fight, at);
            fight.command_frame(&self.frames[at + 1].commands).expect(OBEYED);
        }
        fight
    }

    pub fn fight_at(&self, at: usize) -> Fight {
        let mut fight = self.unedited(at);
        self.edit(&mut fight, at);
        fight
    }

    /// Brings a fight from one frame to another.
    pub fn travel(&self, fight: &mut Fight, from: usize, to: usize) {
        if to < from || self.copies.range(from + 1..to + 1).next().is_some() {
            return *fight = self.fight_at(to);
        }
        for at in from + 1..=to {
            fight.command_frame(&self.frames[at].commands).expect(OBEYED);
            self.edit(fight, at);
        }
    }

    /// Why a frame went as it did.
    pub fn trace_of(&self, at: usize) -> Option<Trace> {
        let (frame, mut fight) = (self.frames.get(at)?, self.fight_at(at.checked_sub(1)?));
        Some(fight.watch(|fight| fight.command_frame(&frame.commands)).1)
    }

    /// Has whatever comes after the last frame played with other content.
    pub fn replace_rules(&mut self, rules: &Arc<Rules>) -> Result<()> {
        let last = self.frames.len() - 1;
        let mut fight = self.unedited(last);
        fight.replace_rules(rules)?;
        self.copies.insert(last, fight.into());
        Ok(())
    }

    /// Whether every frame was played with the content of the first.
    pub fn has_one_content(&self) -> bool {
        let first = self.copies[&0].arena().rules();
        self.copies.range(..self.frames.len() - 1).all(|(_, copy)| Arc::ptr_eq(copy.arena().rules(), first))
    }
}
