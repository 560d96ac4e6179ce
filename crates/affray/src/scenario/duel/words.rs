//! What a duel's tests can do and read.

use affray_core::{Flow, Seat, Symbol, fail};
use affray_gts::{ClassId, Entry, FromValue, Value, Vocabulary, natives};

use super::{DUMMY, DUMMY_STRIKE, DuelStage, FACES, Verb, face_name};
use crate::scenario::datum::Datum;
use crate::scenario::run::Run;
use crate::scenario::stage::Native;
use crate::scenario::words::{HOLDER, variable};

pub(super) const SIDE: ClassId = ClassId::provided(3);
pub(super) const CHARACTER: ClassId = ClassId::provided(4);

#[derive(Clone, Copy)]
pub(super) struct Side(pub Seat);

/// A seat, and a position in its team.
#[derive(Clone, Copy)]
pub(super) struct Character(pub Seat, pub u8);

impl From<Side> for Value {
    fn from(Side(seat): Side) -> Self {
        Self::object(SIDE, seat.0.into())
    }
}

impl FromValue for Side {
    fn from_value(value: Value) -> Flow<Self> {
        Ok(Self(Seat(value.expect(SIDE, "a side")? as u8)))
    }
}

impl From<Character> for Value {
    fn from(Character(seat, position): Character) -> Self {
        Self::object(CHARACTER, u16::from_le_bytes([seat.0, position]).into())
    }
}

impl FromValue for Character {
    fn from_value(value: Value) -> Flow<Self> {
        let [seat, position, ..] = value.expect(CHARACTER, "a character")?.to_le_bytes();
        Ok(Self(Seat(seat), position))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native<DuelStage>>) {
    vocabulary.class("Side", "a side", SIDE, Some(HOLDER));
    vocabulary.class("Character", "a character", CHARACTER, Some(HOLDER));
    vocabulary.words("Face", "face", FACES.map(|(name, _)| name));
    vocabulary.alias("Roll", "number | Face");
    vocabulary.alias("Target", "Name | Character");
    let constant = |signature, doc, id: u32| Entry { signature, doc, native: affray_gts::Native::Const(id.into()) };
    let dummy = [
        constant("Dummy: number", "A character with 10 health, no element and one skill.", DUMMY),
        constant("DummyStrike: number", "Its normal attack, which is free and deals 2 Physical damage.", DUMMY_STRIKE),
    ];
    vocabulary.members("Global", dummy);

    let context = natives! { affray_gts::Native::<Native<DuelStage>>::Host;
        /// The side of seat 0.
        "my: Side" => |_| Side(Seat(0));
        /// The side of seat 1.
        "opp: Side" => |_| Side(Seat(1));
        /// The side whose turn it is.
        "turn: Side" => |run| Side(run.stage.view.turn);
        /// The side that has won, if one has.
        "winner: Side" => |run| run.stage.view.winner.map(Side);
        /// The round.
        "round: number" => |run| run.stage.view.round;
        /// Ends the round for whoever has not, and goes on to the first action of the next.
        "nextRound()" => |run| run.act(DuelStage::next_round)?;
    };
    vocabulary.members("Context", context);

    let side = natives! { affray_gts::Native::<Native<DuelStage>>::Host;
        /// Uses a skill of the active character or of its technique.
        "use(skill: Name, ...targets: Target[])" => |run, side: Side, skill: Value, targets: Value| {
            run.take_action(side, Verb::Use, skill, Some(targets))?
        };
        /// Plays a card from the hand.
        "play(card: Name, ...targets: Target[])" => |run, side: Side, card: Value, targets: Value| {
            run.take_action(side, Verb::Play, card, Some(targets))?
        };
        /// Discards a card to tune a die.
        "tune(card: Name)" => |run, side: Side, card: Value| run.take_action(side, Verb::Tune, card, None)?;
        /// Switches to a character.
        "switchTo(character: Target)" => |run, side: Side, to: Value| run.take_action(side, Verb::Switch, to, None)?;
        /// Ends this side's round.
        "end()" => |run, side: Side| run.act(|stage, answers, log| stage.act(side, Verb::End, &[], answers, log))?;
        /// Scripts this side's answers to the questions of the next action. An array picks several options.
        "answer(...answers: any[])" => |run, side: Side, answers: Value| run.answer(side.0, answers)?;
        /// Whether it can use a skill, play a card or switch to a character. It must be this side's turn.
        "can(what: Target, ...targets: Target[]): boolean" => |run, side: Side, what: Value, targets: Value| {
            run.price(side, what, targets)?.is_some()
        };
        /// How many dice that takes, after discounts.
        "cost(what: Target, ...targets: Target[]): number" => |run, side: Side, what: Value, targets: Value| {
            run.price(side, what, targets)?.map_or_else(|| fail("that cannot be done now, so it has no cost"), Ok)?
        };
        /// The active character.
        "active: Character" => |run, side: Side| run.stage.side(side).active.map(|at| Character(side.0, at));
        /// The team, by position.
        "characters: Character[]" => |run, side: Side| {
            run.heap.list((0..).zip(&run.stage.side(side).characters).map(|(at, _)| Character(side.0, at)))?
        };
        /// The dice, as they are held.
        "dice: Face[]" => |run, side: Side| {
            run.texts(run.stage.side(side).dice.clone().into_iter().flatten().map(face_name))?
        };
        /// The hand, in order of arrival.
        "hand: Entity[]" => |run, side: Side| run.list(run.stage.cards(&run.stage.side(side).hand))?;
        /// The pile, from the top.
        "pile: Entity[]" => |run, side: Side| run.list(run.stage.cards(&run.stage.side(side).pile))?;
        /// The combat statuses.
        "combatStatuses: Entity[]" => |run, side: Side| {
            run.list(run.stage.things(&run.stage.side(side).combat_statuses))?
        };
        /// The summons.
        "summons: Entity[]" => |run, side: Side| run.list(run.stage.things(&run.stage.side(side).summons))?;
        /// The supports.
        "supports: Entity[]" => |run, side: Side| run.list(run.stage.things(&run.stage.side(side).supports))?;
    };
    vocabulary.members("Side", side);

    let character = natives! { affray_gts::Native::<Native<DuelStage>>::Host;
        /// Its health.
        "health: number" => |run, it: Character| run.stage.character(it).health;
        /// The most health that it can have.
        "maxHealth: number" => |run, it: Character| run.stage.character(it).max_health;
        /// Its energy.
        "energy: number" => |run, it: Character| run.stage.character(it).energy;
        /// Whether it has not been defeated.
        "isAlive: boolean" => |run, it: Character| run.stage.character(it).alive;
        /// The elements that are applied to it.
        "aura: Face[]" => |run, it: Character| {
            run.texts(run.stage.character(it).aura.clone().into_iter().map(face_name))?
        };
        /// Its statuses and equipment, in order of arrival.
        "entities: Entity[]" => |run, it: Character| run.list(run.stage.things(&run.stage.character(it).entities))?;
        /// A variable of its passive skills.
        "variable(name: string): number" => |run, it: Character, name: Symbol| {
            variable(&run.stage.character_thing(it), &run.text(name))?
        };
    };
    vocabulary.members("Character", character);
}

impl Run<'_, DuelStage> {
    /// What an action is about, and then its targets.
    fn operands(&mut self, what: Value, targets: Option<Value>) -> Flow<Vec<Datum>> {
        let mut operands = vec![self.datum(what)?];
        operands.extend(targets.map(|targets| self.data(targets)).transpose()?.into_iter().flatten());
        operands.iter().try_for_each(|name| self.names.check(name))?;
        Ok(operands)
    }

    fn take_action(&mut self, side: Side, verb: Verb, what: Value, targets: Option<Value>) -> Flow {
        let wanted = self.operands(what, targets)?;
        self.act(|stage, answers, log| stage.act(side, verb, &wanted, answers, log))
    }

    /// The dice that an action takes, if it can be taken.
    fn price(&mut self, side: Side, what: Value, targets: Value) -> Flow<Option<usize>> {
        let (wanted, pending) = (self.operands(what, Some(targets))?, self.stage.turn_of(side)?);
        let offers = self.stage.offers(&pending, &[Verb::Use, Verb::Play, Verb::Switch], &wanted);
        Ok(offers.first().and_then(|&(index, _)| pending.options[index].cost).map(|cost| cost.dice()))
    }
}
