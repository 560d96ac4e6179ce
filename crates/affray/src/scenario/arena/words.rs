//! What an arena's tests can do and read.

use affray_arena::{Amounts, Arena, Hit, Nanos, Vec2};
use affray_core::{Flow, Stop, Symbol, fail};
use affray_gts::{ClassId, FromValue, Value, Vocabulary, natives};

use super::{ArenaStage, FRAME, stop};
use crate::scenario::datum::listed;
use crate::scenario::run::Run;
use crate::scenario::stage::{Native, Stage};
use crate::scenario::words::HOLDER;

const FIGHTER: ClassId = ClassId::provided(3);
/// What a frame takes from a test's budget of work.
const FRAME_WORK: usize = 10;
const LONGEST_WAIT: f64 = 600.0;
const DAMAGE_TYPES: [&str; 9] = ["Physical", "Cryo", "Hydro", "Pyro", "Electro", "Anemo", "Geo", "Dendro", "Piercing"];

/// A fighter's position among the test's.
#[derive(Clone, Copy)]
pub(super) struct Fighter(pub usize);

impl From<Fighter> for Value {
    fn from(Fighter(index): Fighter) -> Self {
        Self::object(FIGHTER, index as u64)
    }
}

impl FromValue for Fighter {
    fn from_value(value: Value) -> Flow<Self> {
        Ok(Self(value.expect(FIGHTER, "a fighter")? as usize))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native<ArenaStage>>) {
    vocabulary.class("Fighter", "a fighter", FIGHTER, Some(HOLDER));
    vocabulary.alias("Roll", "number | boolean");
    vocabulary.enumeration("DamageType", DAMAGE_TYPES.into_iter().zip(0..));

    let context = natives! { affray_gts::Native::<Native<ArenaStage>>::Host;
        /// The fighter that the test has given this name.
        "fighter(name: string): Fighter" => |run, name: Symbol| run.fighter(&run.text(name))?;
        /// Lets time pass, in frames of 10 ms.
        "wait(seconds: number)" => |run, seconds: f64| run.wait(seconds)?;
        /// The seconds that have passed.
        "time: number" => |run| run.stage.arena.clock().seconds();
    };
    vocabulary.members("Context", context);

    let fighter = natives! { affray_gts::Native::<Native<ArenaStage>>::Host;
        /// Starts an ability. No time passes.
        "use(ability: Name)" => |run, it: Fighter, ability: Value| run.start(it, ability)?;
        /// Hits a fighter at once, as a game's own physics would. The damage is Physical unless given.
        "hit(target: Fighter, amount: number, options?: {type?: number, poise?: number})" =>
            |run, it: Fighter, target: Fighter, amount: f64, options: Value| run.hit(it, target, amount, options)?;
        /// Gets a status, perhaps from another fighter.
        "addStatus(status: Name, source?: Fighter)" => |run, it: Fighter, status: Value, source: Option<Fighter>| {
            let status = run.find(&["status"], status)?;
            let (fighter, source) = (run.stage.id(it), source.map(|source| run.stage.id(source)));
            run.perform(it, format!("addStatus {status}"), |arena| {
                arena.add_status(fighter, status.id.unwrap_or_default(), source).map(drop).map_err(stop)
            })?
        };
        /// Heads this way at full speed, or with 0 and 0 stops.
        "move(x: number, z: number)" => |run, it: Fighter, x: f64, z: f64| {
            let (fighter, way) = (run.stage.id(it), Vec2::new(x, z));
            run.perform(it, format!("move {x}, {z}"), |arena| {
                if way == Vec2::ZERO { arena.stop(fighter) } else { arena.set_intent(fighter, way, 1.0) }.map_err(stop)
            })?
        };
        /// Whether it could start one of its abilities now.
        "can(ability: Name): boolean" => |run, it: Fighter, ability: Value| {
            let ability = run.find(&["ability"], ability)?;
            run.stage.arena.can_activate(run.stage.grant(it, &ability)?)
        };
        /// Its health.
        "health: number" => |run, it: Fighter| run.stage.state(it)?.health;
        /// The most health that it can have.
        "maxHealth: number" => |run, it: Fighter| run.stage.state(it)?.max_health;
        /// Its poise.
        "poise: number" => |run, it: Fighter| run.stage.state(it)?.poise;
        /// Whether it has any health.
        "isAlive: boolean" => |run, it: Fighter| run.stage.state(it)?.health > 0.0;
        /// Where it is along x.
        "x: number" => |run, it: Fighter| run.stage.state(it)?.position.x;
        /// Where it is along z.
        "z: number" => |run, it: Fighter| run.stage.state(it)?.position.z;
        /// Its statuses, in order of arrival.
        "statuses: Entity[]" => |run, it: Value| run.list(run.stage.holdings(it)?)?;
        /// An attribute's value, with its modifiers.
        "attribute(name: string): number" => |run, it: Fighter, name: Symbol| {
            let name = run.text(name);
            let value = run.stage.arena.attribute(run.stage.id(it), &name);
            value.or_else(|_| fail(format!("there is no attribute `{name}`")))?
        };
    };
    vocabulary.members("Fighter", fighter);
}

impl Run<'_, ArenaStage> {
    fn fighter(&self, name: &str) -> Flow<Fighter> {
        let mut names = self.stage.fighters.iter().map(|(name, _)| name);
        let missing = Stop::fault(format!("the test has no fighter `{name}`; it has {}", listed(names.clone())));
        names.position(|other| other == name).map(Fighter).ok_or(missing)
    }

    fn perform(&mut self, fighter: Fighter, what: String, work: impl FnOnce(&mut Arena) -> Flow) -> Flow {
        self.act(|stage, _, log| stage.logged(format!("{}: {what}", stage.name(fighter)), log, work))
    }

    fn wait(&mut self, seconds: f64) -> Flow {
        let Some(time) = Nanos::from_seconds(seconds).filter(|_| (0.0..=LONGEST_WAIT).contains(&seconds)) else {
            return fail(format!("a wait takes from 0 to {LONGEST_WAIT} seconds, not {seconds}"));
        };
        self.heap.spend((time.0 / FRAME.0) as usize * FRAME_WORK)?;
        self.act(|stage, _, log| stage.wait(time, log))
    }

    fn start(&mut self, fighter: Fighter, ability: Value) -> Flow {
        let ability = self.find(&["ability"], ability)?;
        let (grant, tick) = (self.stage.grant(fighter, &ability)?, self.stage.tick);
        let refusal = format!("{} cannot use {ability} now", self.stage.name(fighter));
        self.perform(fighter, format!("use {ability}"), |arena| {
            match (arena.can_activate(grant), arena.activate(grant, tick)) {
                (false, Err(why)) => fail(format!("{refusal}: {}", why.message())),
                (_, result) => result.map(drop).map_err(stop),
            }
        })
    }

    fn hit(&mut self, source: Fighter, target: Fighter, health: f64, options: Value) -> Flow {
        let mut option = |key| self.heap.text(key).map(|key| self.heap.property(options, key));
        let (kind, poise) = (option("type")?.get::<Option<u8>>()?, option("poise")?.get::<Option<f64>>()?);
        let Some(kind) = DAMAGE_TYPES.get(usize::from(kind.unwrap_or(0))) else {
            return fail("that is no `DamageType`");
        };
        let kind = self.stage.arena.damage_kind(&format!("Damage.{kind}")).map_err(stop)?;
        let amounts = Amounts { health, poise: poise.unwrap_or(0.0), ..Amounts::default() };
        let hit = Hit { source: Some(self.stage.id(source)), target: self.stage.id(target), kind, amounts };
        let what = format!("hit {} for {health}", self.stage.name(target));
        self.perform(source, what, |arena| arena.apply_damage(&hit).map(drop).map_err(stop))
    }
}
