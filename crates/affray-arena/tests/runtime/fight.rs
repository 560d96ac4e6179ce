//! A hero at the origin, who faces a foe two units away. Each has 100 health and 50 poise.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use affray_arena::navigation::Direct;
use affray_arena::{ActivationId, Arena, FighterId, FighterSpec, GrantId, Happening, Hit, Nanos, Outcome, Pack};
use affray_arena::{Result, Rules, Subject, Vec2};
use affray_core::{Report, Source};

pub fn try_compile(content: &str) -> Result<Rules, Report> {
    Rules::compile(&[Pack { sources: vec![Source::new("test.gts", content)] }])
}

#[track_caller]
pub fn compile(content: &str) -> Arc<Rules> {
    Arc::new(try_compile(content).unwrap_or_else(|report| panic!("{report}")))
}

/// The argument or field that a call is refused at.
#[track_caller]
pub fn refused<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().path().into()
}

#[derive(Clone)]
pub struct Fight {
    arena: Arena,
    tick: u64,
}

impl Deref for Fight {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl DerefMut for Fight {
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }
}

impl Fight {
    /// The fight, the hero and the foe.
    #[track_caller]
    pub fn new(content: &str) -> (Self, FighterId, FighterId) {
        Self::with_rules(&compile(content))
    }

    pub fn with_rules(rules: &Arc<Rules>) -> (Self, FighterId, FighterId) {
        let mut fight = Self { arena: Arena::with_rules(rules, 1), tick: 0 };
        let (hero, foe) = (fight.join(1, "hero", 0.0), fight.join(2, "foe", 2.0));
        (fight, hero, foe)
    }

    pub fn join(&mut self, subject: u128, owner: &str, x: f64) -> FighterId {
        let spec = FighterSpec { position: Vec2::new(x, 0.0), ..FighterSpec::new(Subject(subject), owner) };
        self.register(&spec).unwrap()
    }

    #[track_caller]
    pub fn give(&mut self, fighter: FighterId, statuses: &[u32]) -> &mut Self {
        statuses.iter().for_each(|&status| assert!(self.add_status(fighter, status, None).unwrap()));
        self
    }

    #[track_caller]
    pub fn hit(&mut self, source: FighterId, target: FighterId, health: f64) -> Outcome {
        self.apply_damage(&Hit::new(source, target, health)).unwrap()
    }

    /// Grants the hero an ability.
    #[track_caller]
    pub fn learn(&mut self, key: &str) -> GrantId {
        let ability = self.find_ability(key).unwrap();
        self.grant("hero", ability).unwrap()
    }

    pub fn start(&mut self, grant: GrantId) -> Result<ActivationId> {
        Ok(self.arena.activate(grant, self.tick)?.id)
    }

    /// Moves the clock of abilities and statuses.
    #[track_caller]
    pub fn wait(&mut self, millis: i64) -> &mut Self {
        self.try_wait(millis).unwrap();
        self
    }

    pub fn try_wait(&mut self, millis: i64) -> Result<()> {
        self.tick += 1;
        self.arena.advance_abilities(self.tick, Nanos::millis(millis)).map(drop)
    }

    /// Moves fighters and projectiles.
    #[track_caller]
    pub fn frame(&mut self, millis: i64) -> &mut Self {
        self.arena.advance(self.tick, Nanos::millis(millis), &mut Direct).unwrap();
        self
    }

    pub fn health(&self, fighter: FighterId) -> f64 {
        self.state(fighter).unwrap().health
    }

    /// A fighter's statuses, such as `Ward(shield 2), Burn`.
    pub fn on(&self, fighter: FighterId) -> String {
        let statuses = self.statuses(fighter).unwrap().into_iter().map(|status| {
            let variables: Vec<_> = status.variables.iter().map(|(name, value)| format!("{name} {value}")).collect();
            if variables.is_empty() { status.name.into() } else { format!("{}({})", status.name, variables.join(", ")) }
        });
        statuses.collect::<Vec<String>>().join(", ")
    }

    /// The cues of the last call, with spaces between.
    pub fn cues(&self) -> String {
        let names = self.happenings().iter().filter_map(|happening| match happening {
            Happening::Cue { name, .. } => Some(&**name),
            _ => None,
        });
        names.collect::<Vec<_>>().join(" ")
    }
}
