//! A team fight, with every frame of it kept so that it can be gone back to.

mod controls;
mod history;
mod picture;

use std::sync::Arc;
use std::time::Duration;

use affray::Error;
use affray::any::{Compiled, Engine};
use affray::arena::{Brawlers, Command, Fight, FighterId, Rules, Skirmish};
use affray::save::{Game, Recorded, Recording};
use affray_rpc::Reply;
use serde::Deserialize;
use serde_json::Value;

use self::controls::Hands;
use self::history::{Frame, History, Roster};
use crate::session::{Done, Kind, Line, Notice, Progress};

const FRAME: Duration = Duration::from_nanos(16_666_667);
/// The lab keeps a copy of a fight every few seconds, which larger ones have not the memory for.
const MAX_FIGHTERS: usize = 2000;

#[derive(Clone)]
pub struct Bout {
    /// The latest content, and the content that the first frame was played with.
    engine: Engine,
    first_engine: Engine,
    setup: Skirmish,
    seed: u64,
    roster: Arc<Roster>,
    history: History,
    /// The fight at the cursor.
    fight: Fight,
    at: usize,
    brawlers: Brawlers,
    hands: Hands,
    inspected: usize,
}

fn rules_in(engine: &Engine) -> &Arc<Rules> {
    let Compiled::Arena(rules) = engine.compiled() else { unreachable!("a bench keeps to its ruleset") };
    rules
}

fn usage(error: affray::arena::Error) -> Error {
    Error::Usage(error.message().into())
}

impl Bout {
    /// A new fight on a ground that suits its size. The person controls the fighter `hero`.
    pub fn start(engine: &Engine, setup: Skirmish, seed: u64, hero: Option<usize>) -> Result<Self, Error> {
        let mut bout = Self::begin(engine, setup, seed)?;
        bout.hands.hero = hero.map(|hero| bout.check_fighter(hero)).transpose()?;
        bout.inspected = hero.unwrap_or(0);
        bout.edit(Command::Fence(bout.ground_size()))?;
        Ok(bout)
    }

    fn begin(engine: &Engine, setup: Skirmish, seed: u64) -> Result<Self, Error> {
        if setup.teams.iter().map(Vec::len).sum::<usize>() > MAX_FIGHTERS {
            return Err(Error::Usage(format!("the lab shows fights of at most {MAX_FIGHTERS} fighters")));
        }
        let fight = setup.begin(rules_in(engine), seed).map_err(usage)?;
        Ok(Self {
            engine: engine.clone(),
            first_engine: engine.clone(),
            roster: Roster::of(&fight, &setup).into(),
            history: History::new(&fight),
            brawlers: Brawlers::new(seed),
            setup,
            seed,
            fight,
            at: 0,
            hands: Hands::default(),
            inspected: 0,
        })
    }

    /// Follows a recording for as long as its commands can be obeyed.
    pub fn open(engine: &Engine, recording: &Recording) -> Result<(Self, Notice), Error> {
        let setup = Skirmish::deserialize(&recording.setup).map_err(|error| Error::Save(error.to_string()))?;
        let mut bout = Self::begin(engine, setup, recording.seed)?;
        let mut differs = (bout.fight.position() != recording.start).then_some(0);
        let made = recording.decisions.iter().map(|decision| (&decision.input, Some(&decision.after)));
        for (input, after) in made.chain(recording.failed.iter().map(|input| (input, None))) {
            let commands = input.commands_in(&bout.fight).map_err(|mismatch| Error::Save(mismatch.to_string()));
            if let Err(error) = commands.and_then(|commands| bout.follow(&commands)) {
                let notice = Notice::new(Kind::Stopped, bout.at, error);
                return Ok((bout, notice));
            }
            if differs.is_none() && after != Some(&bout.fight.position()) {
                differs = Some(bout.at);
            }
        }
        Ok((bout, differs.map_or(Notice::new(Kind::Replayed, 0, ""), |at| Notice::new(Kind::Differs, at, ""))))
    }

    fn follow(&mut self, commands: &[Command]) -> Result<(), Error> {
        let is_edit =
            |it: &&Command| matches!(it, Command::Fence(_) | Command::Block(_) | Command::Open(_) | Command::Go(..));
        let (edits, orders) = commands.split_at(commands.iter().take_while(is_edit).count());
        edits.iter().try_for_each(|&edit| self.edit(edit))?;
        // Whoever has been moved by hand was the person's.
        let by_hand = commands.iter().find_map(|command| match *command {
            Command::Steer(fighter, _) | Command::Go(fighter, _) | Command::Cast(fighter, _) => Some(fighter),
            _ => None,
        });
        let hero = by_hand.or(self.history.frames[self.at].hero);
        self.play(hero, |fight, _, given| {
            given.extend(orders);
            fight.command_frame(orders)
        })
    }

    /// Changes the fight between two frames, at the end of the line.
    fn edit(&mut self, command: Command) -> Result<(), Error> {
        self.fight.command(command).map_err(usage)?;
        Arc::make_mut(&mut self.history.frames[self.at]).edits.push(command);
        Ok(())
    }

    /// Adds a frame, which `work` plays and lists the commands of. One that fails leaves no trace.
    fn play(
        &mut self,
        hero: Option<FighterId>,
        work: impl FnOnce(&mut Fight, &mut Brawlers, &mut Vec<Command>) -> affray::arena::Result<()>,
    ) -> Result<(), Error> {
        let mut commands = Vec::new();
        let (played, _, sights) = self.fight.watch(|fight| work(fight, &mut self.brawlers, &mut commands));
        if let Err(error) = played {
            self.fight = self.history.fight_at(self.at);
            return Err(usage(error));
        }
        self.at += 1;
        self.history.push(Frame::new(self.at, commands, hero, &sights, &self.fight, &self.roster), &self.fight);
        Ok(())
    }

    /// Adds a frame in which brawlers give the orders of all but the hero.
    fn brawl(&mut self, hero: Option<FighterId>, by_hand: &[Command]) -> Result<(), Error> {
        self.play(hero, |fight, brawlers, given| {
            for &command in by_hand {
                let is_ready =
                    |fighter, slot| fight.grant_of(fighter, slot).is_some_and(|it| fight.arena().can_activate(it));
                if !matches!(command, Command::Cast(fighter, slot) if !is_ready(fighter, slot)) {
                    given.push(command);
                    fight.command(command)?;
                }
            }
            fight.brawl_without(hero, brawlers, |order| given.push(Command::Order(order)))
        })
    }

    /// Fights again from the start under the latest content, with what the person did and with brawlers who think anew.
    fn refight(&mut self) -> Result<Option<Notice>, Error> {
        let mut bout = Self::begin(&self.engine, self.setup.clone(), self.seed)?;
        let followed = self.history.frames.iter().enumerate().try_for_each(|(at, frame)| {
            let by_hand: Vec<_> =
                frame.commands.iter().copied().filter(|it| !matches!(it, Command::Order(_))).collect();
            if at > 0 && bout.fight.outcome().is_none() {
                bout.brawl(frame.hero, &by_hand)?;
            }
            let is_over = bout.fight.outcome().is_some();
            frame.edits.iter().filter(|_| !is_over).try_for_each(|&edit| bout.edit(edit))
        });
        let notice = followed.err().map(|error| Notice::new(Kind::Stopped, bout.at, error));
        bout.seek(self.at.min(bout.last()));
        *self = Self { hands: self.hands.clone(), inspected: self.inspected, ..bout };
        Ok(notice)
    }

    /// Has the end of the line go on under the latest content.
    fn swap(&mut self) -> Result<(), Error> {
        self.history.replace_rules(rules_in(&self.engine)).map_err(usage)?;
        self.fight = self.history.fight_at(self.at);
        Ok(())
    }

    fn check_fighter(&self, index: usize) -> Result<usize, Error> {
        let count = self.roster.fighters.len();
        let missing = || Error::Usage(format!("there is no fighter {index}; the fight has {count}, counted from 0"));
        if index < count { Ok(index) } else { Err(missing()) }
    }

    /// The fight's own ground, or else one that would hold it: with room for ranks before it has begun, and for the
    /// teams' lines after that.
    fn ground_size(&self) -> [u16; 2] {
        if let Some(ground) = self.fight.ground() {
            return ground.size();
        }
        let team = self.setup.teams.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let front = if self.last() == 0 { (team * 2.2).sqrt() * 1.6 } else { team * 2.5 };
        let half = ((front + 6.0) / 2.0).clamp(9.0, 1000.0);
        [half * 16.0 / 9.0, half].map(|half| 2 * half.round() as u16)
    }
}

impl Line for Bout {
    fn at(&self) -> usize {
        self.at
    }

    fn last(&self) -> usize {
        self.history.frames.len() - 1
    }

    fn engine(&self) -> &Engine {
        &self.engine
    }

    fn seek(&mut self, to: usize) {
        self.history.travel(&mut self.fight, self.at, to);
        self.at = to;
    }

    fn extend(&mut self) -> Result<Progress, Notice> {
        if self.fight.outcome().is_some() {
            return Ok(Progress::Over);
        }
        let hero = self.hands.hero.map(|hero| self.roster.fighters[hero]);
        let by_hand = hero.map(|hero| self.hands.commands(&self.fight, hero)).unwrap_or_default();
        self.brawl(hero, &by_hand).map(|()| Progress::Moved).map_err(|error| Notice::new(Kind::Fault, self.at, error))
    }

    fn dwell(&self) -> Duration {
        FRAME
    }

    fn branch(&self, number: u64) -> Box<dyn Line> {
        let mut branch = Self { brawlers: Brawlers::new(self.seed.wrapping_add(number << 32)), ..self.clone() };
        branch.history.truncate(self.at);
        // If the latest content does not fit, the reload has said so, and the branch keeps what it had.
        if !Arc::ptr_eq(self.fight.arena().rules(), rules_in(&self.engine)) {
            _ = if self.at == 0 { branch.refight().map(drop) } else { branch.swap() };
        }
        Box::new(branch)
    }

    fn reload(&mut self, engine: &Engine) -> Notice {
        self.engine = engine.clone();
        let swapped = match self.last() {
            0 => self.refight().map(|_| Kind::Replayed),
            _ => self.swap().map(|()| Kind::Swapped),
        };
        swapped.map_or_else(|error| Notice::new(Kind::Refused, self.at, error), |kind| Notice::new(kind, self.at, ""))
    }

    fn is_move(&self, method: &str, params: &Value) -> bool {
        controls::is_move(method, params)
    }

    fn call(&mut self, method: &str, params: Value) -> Option<Result<Done, affray_rpc::Error>> {
        self.control(method, params).transpose()
    }

    fn board(&mut self) -> Reply {
        self.picture()
    }

    fn recording(&self) -> Result<Recording, Error> {
        if !self.history.has_one_content() {
            return Err(Error::Save(
                "the content changed in mid-fight, which no recording can hold; fight again".into(),
            ));
        }
        let (content, rules) = (self.first_engine.content(), rules_in(&self.first_engine));
        let started = Recorded::<Fight>::start(content, rules, &self.setup, self.seed);
        let mut game = started.map_err(|mismatch| Error::Save(mismatch.to_string()))?;
        for [before, frame] in self.history.frames.array_windows() {
            game.command_frame(&[&before.edits[..], &frame.commands].concat()).map_err(usage)?;
        }
        Ok(game.recording().clone())
    }
}
