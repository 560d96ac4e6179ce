//! Recording team fights. A frame is a decision, and its orders are the picks.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray_arena::{Arena, Brawlers, Deed, Fight, FighterId, Happening, Order, Rules, Skirmish, SkirmishResult};
use affray_core::{Note, Outcome, Seat, Trace};

use super::digest::Digest;
use super::{Game, Input, Mismatch, Position, Recorded};
use crate::{LoadError, Packs};

/// A fight's fighters are owned by this, their team and their place in it.
const OWNER: &str = "fighter:";

impl Game for Fight {
    type Rules = Rules;
    type Setup = Skirmish;

    fn compile(packs: &Packs) -> Result<Arc<Rules>, LoadError> {
        packs.compile_arena().map(Arc::new)
    }

    fn begin(rules: &Arc<Rules>, setup: &Skirmish, seed: u64, trace: Option<&mut Trace>) -> Result<Self, Mismatch> {
        trace.map(std::mem::take);
        setup.begin(rules, seed).map_err(|error| Mismatch::Setup(error.message().into()))
    }

    fn follow(&mut self, input: &Input, mut trace: Option<&mut Trace>) -> Result<(), Mismatch> {
        if self.result().is_some() {
            return Err(Mismatch::Over);
        }
        let fighters = self.fighters().map(|fighter| (name(self.arena(), fighter), fighter)).collect();
        let find = |pick: &String| find_order(self.arena(), &fighters, pick).ok_or(Mismatch::NotOffered(pick.clone()));
        let orders = input.picks.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        if let Some(trace) = &mut trace {
            **trace = Trace::default();
            trace.switch(true);
        }
        let mut next = self.clone();
        let played = next.frame(&orders, |arena| trace.iter_mut().for_each(|trace| tell(arena, trace)));
        played.map_err(|error| match error.kind() {
            affray_arena::ErrorKind::CallbackFailure => Mismatch::Fault(error.message().into()),
            _ => Mismatch::Refused(error.message().into()),
        })?;
        *self = next;
        Ok(())
    }

    fn position(&self) -> Position {
        let (arena, mut digest) = (self.arena(), Digest::default());
        let mut states: Vec<_> = self.fighters().filter_map(|id| Some((arena.state(id).ok()?, id))).collect();
        states.sort_by_key(|(state, _)| (state.team, state.owner.len(), state.owner));
        digest.list(&states, |digest, (state, fighter)| {
            let vectors = [state.position, state.velocity, state.facing].map(|vector| [vector.x, vector.z]);
            vectors.into_iter().chain([[state.health, state.poise]]).flatten().for_each(|each| digest.number(each));
            digest.list(&arena.statuses(*fighter).unwrap_or_default(), |digest, status| {
                digest.wholes([status.id.into(), status.remaining.map_or(-1, |time| time.0)]);
                digest.variables(status.variables.iter().copied());
            });
        });
        digest.count(arena.projectiles().count());
        Position { digest: digest.hex(8), health: states.iter().map(|(state, _)| state.health).collect() }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.result().map(|result| Outcome::won_by(result.winner.map(Seat)))
    }
}

impl Recorded<Fight> {
    /// [`Fight::brawl`], written down.
    ///
    /// # Errors
    /// If the fight is over, or content fails. The fight is then as it was, and the recording keeps a failure.
    pub fn brawl(&mut self, brawlers: &mut Brawlers) -> affray_arena::Result<()> {
        let (mut next, mut input) = (self.game.clone(), Input::default());
        let played = next.brawl(brawlers, |order| input.picks.push(name_order(self.game.arena(), order)));
        self.keep(played, next, input)
    }

    /// [`Fight::frame`], written down.
    ///
    /// # Errors
    /// As for [`Self::brawl`], or if an order cannot be obeyed.
    pub fn frame(&mut self, orders: &[Order]) -> affray_arena::Result<()> {
        let picks = orders.iter().map(|&order| name_order(self.game.arena(), order)).collect();
        let mut next = self.game.clone();
        let played = next.frame(orders, |_| {});
        self.keep(played, next, Input { picks, ..Input::default() })
    }

    /// Lets brawlers finish the fight. With those of its own seed, that is what [`Skirmish::play`] plays.
    ///
    /// # Errors
    /// If content fails.
    pub fn play(&mut self, brawlers: &mut Brawlers) -> affray_arena::Result<SkirmishResult> {
        loop {
            match self.game.result() {
                Some(result) => return Ok(result),
                None => self.brawl(brawlers)?,
            }
        }
    }

    fn keep(&mut self, played: affray_arena::Result<()>, next: Fight, input: Input) -> affray_arena::Result<()> {
        match &played {
            Ok(()) => {
                self.game = next;
                self.note(input);
            }
            Err(error) if error.kind() == affray_arena::ErrorKind::CallbackFailure => {
                self.recording.failed = Some(input);
            }
            Err(_) => {}
        }
        played
    }
}

/// `1-0` is the first fighter of team 1.
fn name(arena: &Arena, fighter: FighterId) -> &str {
    arena.state(fighter).map_or("nobody", |state| state.owner.trim_start_matches(OWNER))
}

fn name_order(arena: &Arena, Order { fighter, deed, enemy }: Order) -> String {
    let (fighter, enemy) = (name(arena, fighter), name(arena, enemy));
    match deed {
        Deed::Approach => format!("{fighter} approaches {enemy}"),
        Deed::Hold => format!("{fighter} faces {enemy}"),
        Deed::Use(grant) => {
            let ability = arena.grant_state(grant).map_or("nothing", |grant| grant.ability.id.as_str());
            format!("{fighter} uses {ability} on {enemy}")
        }
    }
}

fn find_order(arena: &Arena, fighters: &BTreeMap<&str, FighterId>, pick: &str) -> Option<Order> {
    let (fighter, deed, enemy) = match pick.split(' ').collect::<Vec<_>>()[..] {
        [fighter, "approaches", enemy] => (fighter, Deed::Approach, enemy),
        [fighter, "faces", enemy] => (fighter, Deed::Hold, enemy),
        [fighter, "uses", ability, "on", enemy] => {
            let is_named = |&grant: &_| arena.grant_state(grant).is_ok_and(|of| of.ability.id.as_str() == ability);
            (fighter, Deed::Use(arena.grants(&format!("{OWNER}{fighter}")).into_iter().find(is_named)?), enemy)
        }
        _ => return None,
    };
    Some(Order { fighter: *fighters.get(fighter)?, deed, enemy: *fighters.get(enemy)? })
}

fn tell(arena: &Arena, trace: &mut Trace) {
    for text in arena.happenings().iter().filter_map(|happening| describe(arena, happening)) {
        trace.note(|| Note::Effect(text));
    }
}

fn describe(arena: &Arena, happening: &Happening) -> Option<String> {
    let who = |fighter: &FighterId| name(arena, *fighter);
    let status = |id: &u32| arena.rules().statuses().find(|each| each.id == *id).map_or("a status", |each| each.name);
    Some(match happening {
        Happening::Hit(hit) => {
            let source = hit.source.as_ref().map_or(String::new(), |source| format!(" from {}", who(source)));
            let how = hit.defence.map_or_else(|| format!("{:?}", hit.reaction).to_lowercase(), |by| by.name().into());
            let (target, lost, left) = (who(&hit.target), hit.applied.health, hit.health);
            format!("{target} takes {lost:.1} damage{source}, and has {left:.1} health (reaction: {how})")
        }
        Happening::Healed { fighter, amount } => format!("{} heals {amount:.1}", who(fighter)),
        Happening::Revived { fighter } => format!("{} is revived", who(fighter)),
        Happening::StatusAdded { fighter, status: id } => format!("{} gains {}", who(fighter), status(id)),
        Happening::StatusRemoved { fighter, status: id } => format!("{} loses {}", who(fighter), status(id)),
        Happening::Cue { fighter, name } => format!("cue {name} at {}", who(fighter)),
        _ => return None,
    })
}
