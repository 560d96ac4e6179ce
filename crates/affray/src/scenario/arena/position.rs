//! The attributes that put fighters in an arena.

use affray_arena::Vec2;
use affray_core::{Symbol, fail};
use affray_gts::{Value, attributes};

use super::ArenaStage;
use crate::scenario::stage::{Attributes, Test};

/// A fighter as a test writes it.
#[derive(Default)]
pub(in crate::scenario) struct Entrant {
    pub name: String,
    pub kind: Option<u32>,
    pub team: Option<u8>,
    pub position: Option<Vec2>,
    pub facing: Option<Vec2>,
    pub health: Option<f64>,
    pub base: Vec<(String, f64)>,
    pub abilities: Vec<u32>,
    pub statuses: Vec<u32>,
}

pub(super) const TEST: Attributes<ArenaStage, Test<ArenaStage>> = attributes! {
    /// A fighter, by a name of the test's own. Without a kind, it has 100 health and no abilities.
    "fighter(name: string, kind?: Name)" => |reader, test, name: Symbol, kind: Option<Value>| {
        let name = reader.text(name).to_owned();
        if test.it.position.iter().any(|other| other.name == name) {
            return fail(format!("the test has a fighter `{name}` already"));
        }
        let kind = kind.map(|kind| test.find(reader, &["fighter"], kind)).transpose()?.and_then(|kind| kind.id);
        let entrant = test.nest(reader, FIGHTER, Entrant { name, kind, ..Entrant::default() });
        test.it.position.push(entrant)
    };
};

const FIGHTER: Attributes<ArenaStage, Entrant> = attributes! {
    /// Where it stands. Unless given, fighters stand in a row along x, 1.5 apart.
    "at(x: number, z: number)" => |_, fighter, x: f64, z: f64| fighter.it.position = Some(Vec2::new(x, z));
    /// Which way it looks. Unless given, the first fighter looks along x and the others at the first.
    "facing(x: number, z: number)" => |_, fighter, x: f64, z: f64| fighter.it.facing = Some(Vec2::new(x, z));
    /// Its team. Without one, it is everybody's enemy.
    "team(team: number)" => |_, fighter, team: u8| fighter.it.team = Some(team);
    /// Its most health, which it starts with.
    "health(most: number)" => |_, fighter, most: f64| fighter.it.health = Some(most);
    /// An attribute's value before modifiers.
    "base(attribute: string, value: number)" => |reader, fighter, attribute: Symbol, value: f64| {
        fighter.it.base.push((reader.text(attribute).into(), value))
    };
    /// Abilities that it has besides its kind's.
    "abilities(...abilities: Name[])" => |reader, fighter, names: Value| {
        let abilities = fighter.find_all(reader, &["ability"], names)?;
        fighter.it.abilities.extend(abilities.iter().filter_map(|ability| ability.id))
    };
    /// Statuses that it has besides its kind's.
    "statuses(...statuses: Name[])" => |reader, fighter, names: Value| {
        let statuses = fighter.find_all(reader, &["status"], names)?;
        fighter.it.statuses.extend(statuses.iter().filter_map(|status| status.id))
    };
};
