//! Recording team fights. A frame is a decision, and its orders are the picks.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use affray_arena::{
    Arena, Brawlers, Command, Deed, ErrorKind, Fight, FighterId, GrantId, Order, Rules, Skirmish, SkirmishResult,
};
use affray_core::{Outcome, Seat, Trace};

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

    fn follow(&mut self, input: &Input, trace: Option<&mut Trace>) -> Result<(), Mismatch> {
        let (commands, mut next) = (input.commands_in(self)?, self.clone());
        let played;
        match trace {
            Some(trace) => (played, *trace, _) = next.watch(|fight| fight.command_frame(&commands)),
            None => played = next.command_frame(&commands),
        }
        played.map_err(|error| match error.kind() {
            ErrorKind::CallbackFailure => Mismatch::Fault(error.message().into()),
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

impl Input {
    /// What this tells a fight to do before its next frame.
    ///
    /// # Errors
    /// If the fight is over, or has no such fighter or ability.
    pub fn commands_in(&self, fight: &Fight) -> Result<Vec<Command>, Mismatch> {
        if fight.result().is_some() {
            return Err(Mismatch::Over);
        }
        let fighters = fight.fighters().map(|fighter| (name(fight.arena(), fighter), fighter)).collect();
        let find =
            |pick: &String| find_command(fight.arena(), &fighters, pick).ok_or(Mismatch::NotOffered(pick.clone()));
        self.picks.iter().map(find).collect()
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
        self.command_frame(&orders.iter().copied().map(Command::Order).collect::<Vec<_>>())
    }

    /// [`Fight::command_frame`], written down.
    ///
    /// # Errors
    /// As for [`Self::frame`].
    pub fn command_frame(&mut self, commands: &[Command]) -> affray_arena::Result<()> {
        let picks = commands.iter().map(|&command| name_command(&self.game, command)).collect();
        let mut next = self.game.clone();
        let played = next.command_frame(commands);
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
            Err(error) if error.kind() == ErrorKind::CallbackFailure => {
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
        Deed::Use(grant) => format!("{fighter} uses {} on {enemy}", name_grant(arena, Some(grant))),
    }
}

fn name_grant(arena: &Arena, grant: Option<GrantId>) -> &str {
    grant.and_then(|grant| arena.grant_state(grant).ok()).map_or("nothing", |grant| grant.ability.id.as_str())
}

fn name_command(fight: &Fight, command: Command) -> String {
    let arena = fight.arena();
    match command {
        Command::Order(order) => name_order(arena, order),
        Command::Fence([width, height]) => format!("fence {width} {height}"),
        Command::Block([x, z]) => format!("block {x} {z}"),
        Command::Open([x, z]) => format!("open {x} {z}"),
        Command::Steer(fighter, [x, z]) => format!("{} steers {x} {z}", name(arena, fighter)),
        Command::Go(fighter, [x, z]) => format!("{} goes to {x} {z}", name(arena, fighter)),
        Command::Cast(fighter, index) => {
            format!("{} casts {}", name(arena, fighter), name_grant(arena, fight.grant_of(fighter, index)))
        }
    }
}

fn find_command(arena: &Arena, fighters: &BTreeMap<&str, FighterId>, pick: &str) -> Option<Command> {
    fn pair<T: FromStr>(first: &str, second: &str) -> Option<[T; 2]> {
        Some([first.parse().ok()?, second.parse().ok()?])
    }
    let find = |name| fighters.get(name).copied();
    let order =
        |fighter, deed, enemy| Some(Command::Order(Order { fighter: find(fighter)?, deed, enemy: find(enemy)? }));
    let grant = |fighter, ability| {
        let mut grants = arena.grants(&format!("{OWNER}{fighter}")).into_iter().enumerate();
        grants.find(|&(_, grant)| name_grant(arena, Some(grant)) == ability)
    };
    match pick.split(' ').collect::<Vec<_>>()[..] {
        [fighter, "approaches", enemy] => order(fighter, Deed::Approach, enemy),
        [fighter, "faces", enemy] => order(fighter, Deed::Hold, enemy),
        [fighter, "uses", ability, "on", enemy] => order(fighter, Deed::Use(grant(fighter, ability)?.1), enemy),
        ["fence", width, height] => pair(width, height).map(Command::Fence),
        ["block", x, z] => pair(x, z).map(Command::Block),
        ["open", x, z] => pair(x, z).map(Command::Open),
        [fighter, "steers", x, z] => Some(Command::Steer(find(fighter)?, pair(x, z)?)),
        [fighter, "goes", "to", x, z] => Some(Command::Go(find(fighter)?, pair(x, z)?)),
        [fighter, "casts", ability] => Some(Command::Cast(find(fighter)?, grant(fighter, ability)?.0)),
        _ => None,
    }
}
