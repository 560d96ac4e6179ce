//! The attributes that describe a duel's position.

use affray_core::{Flow, Seat, Symbol};
use affray_duel::{CharacterScene, Die, EntityScene, Scene, SideScene};
use affray_gts::{Reader, Value, attributes};

use super::{DUMMY, DuelStage, FACES};
use crate::scenario::stage::{Attributes, Draft, Native, Test};

const TEAM: usize = 3;
const FIRST_DICE: usize = 8;

type Table<T> = Attributes<DuelStage, T>;
type Read<'r, 'c, 'a> = &'r mut Reader<'c, 'a, Native<DuelStage>>;

/// A position as a test writes it, with its teams not yet filled up.
pub(in crate::scenario) struct Written(Scene);

impl Default for Written {
    fn default() -> Self {
        let side = SideScene { dice: vec![Die::Omni; FIRST_DICE], ..SideScene::default() };
        Self(Scene { players: [side.clone(), side], ..Scene::default() })
    }
}

impl Written {
    pub fn scene(&self) -> Scene {
        let mut scene = self.0.clone();
        for SideScene { characters, .. } in &mut scene.players {
            characters.resize(characters.len().max(TEAM), CharacterScene { id: DUMMY, ..CharacterScene::default() });
        }
        scene
    }
}

pub(super) const TEST: Table<Test<DuelStage>> = attributes! {
    /// The side of seat 0.
    "my()" => |reader, test| read_side(reader, test, 0);
    /// The side of seat 1.
    "opp()" => |reader, test| read_side(reader, test, 1);
    /// The round, which is 1 unless given.
    "round(number: number)" => |_, test, round: u8| test.it.position.0.round = Some(round);
    /// Who acts first, which is `my` unless given.
    "turn(side: 'my' | 'opp')" => |reader, test, side: Symbol| {
        test.it.position.0.turn = Seat((reader.text(side) == "opp").into())
    };
};

const SIDE: Table<SideScene> = attributes! {
    /// The next character of the team. Dummies fill the team up to three.
    "character(name: Name)" => |reader, side, name: Value| {
        let character = CharacterScene { id: id(reader, side, &["character"], name)?, ..CharacterScene::default() };
        let character = side.nest(reader, CHARACTER, character);
        side.it.characters.push(character)
    };
    /// The active character's position, which is 0 unless given.
    "active(position: number)" => |_, side, position: u8| side.it.active = position;
    /// The dice, which are 8 omni unless given.
    "dice(...faces: Face[])" => |reader, side, faces: Value| side.it.dice = dice(reader, faces)?;
    /// More cards in the hand.
    "hand(...cards: Name[])" => |reader, side, names: Value| {
        let cards = cards(reader, side, names)?;
        side.it.hand.extend(cards)
    };
    /// More cards in the pile, from the top.
    "pile(...cards: Name[])" => |reader, side, names: Value| {
        let cards = cards(reader, side, names)?;
        side.it.pile.extend(cards)
    };
    /// A combat status.
    "combatStatus(name: Name)" => |reader, side, name: Value| {
        let status = entity(reader, side, "combatStatus", name)?;
        side.it.combat_statuses.push(status)
    };
    /// A summon.
    "summon(name: Name)" => |reader, side, name: Value| {
        let summon = entity(reader, side, "summon", name)?;
        side.it.summons.push(summon)
    };
    /// A support.
    "support(name: Name)" => |reader, side, name: Value| {
        let support = entity(reader, side, "card", name)?;
        side.it.supports.push(support)
    };
    /// The player has ended the round.
    "declaredEnd()" => |_, side| side.it.declared_end = true;
    /// The player has played a legend.
    "legendUsed()" => |_, side| side.it.legend_used = true;
};

const CHARACTER: Table<CharacterScene> = attributes! {
    /// Its health, and perhaps the most that it can have. With 0 it is defeated.
    "health(now: number, most?: number)" => |_, character, now: u16, most: Option<u16>| {
        (character.it.health, character.it.max_health) = (Some(now), most)
    };
    /// Its energy.
    "energy(amount: number)" => |_, character, amount: u16| character.it.energy = Some(amount);
    /// The elements that are applied to it.
    "aura(...elements: Face[])" => |reader, character, faces: Value| character.it.aura = dice(reader, faces)?;
    /// A variable of its passive skills.
    "variable(name: string, value: number)" => |reader, character, name: Symbol, value: f64| {
        character.it.vars.insert(reader.text(name).into(), value)
    };
    /// A status on it.
    "status(name: Name)" => |reader, character, name: Value| {
        let status = entity(reader, character, "status", name)?;
        character.it.entities.push(status)
    };
    /// A card that it has equipped.
    "equipment(name: Name)" => |reader, character, name: Value| {
        let card = entity(reader, character, "card", name)?;
        character.it.entities.push(card)
    };
};

const ENTITY: Table<EntityScene> = attributes! {
    /// A variable, such as `usage`, that does not have its first value.
    "variable(name: string, value: number)" => |reader, entity, name: Symbol, value: f64| {
        entity.it.vars.insert(reader.text(name).into(), value)
    };
};

fn read_side(reader: Read, test: &mut Draft<Test<DuelStage>>, seat: usize) {
    let side = std::mem::take(&mut test.it.position.0.players[seat]);
    test.it.position.0.players[seat] = test.nest(reader, SIDE, side);
}

fn id<T>(reader: Read, draft: &Draft<T>, kinds: &[&str], name: Value) -> Flow<u32> {
    Ok(draft.find(reader, kinds, name)?.id.unwrap_or_default())
}

fn entity<T>(reader: Read, draft: &Draft<T>, kind: &str, name: Value) -> Flow<EntityScene> {
    let entity = EntityScene { id: id(reader, draft, &[kind], name)?, ..EntityScene::default() };
    Ok(draft.nest(reader, ENTITY, entity))
}

fn cards<T>(reader: Read, draft: &Draft<T>, names: Value) -> Flow<Vec<EntityScene>> {
    let cards = draft.find_all(reader, &["card"], names)?.into_iter();
    Ok(cards.map(|card| EntityScene { id: card.id.unwrap_or_default(), ..EntityScene::default() }).collect())
}

fn dice(reader: Read, faces: Value) -> Flow<Vec<Die>> {
    let face = |word: Symbol| FACES.iter().find(|(name, _)| *name == reader.text(word)).map(|&(_, die)| die);
    Ok(reader.items(faces)?.into_iter().filter_map(face).collect())
}
