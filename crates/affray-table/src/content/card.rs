//! The attributes of cards.

use affray_core::{Flow, Symbol, fail};
use affray_gts::entity::{EntityModel, TriggerDraft};
use affray_gts::{Value, attributes};

use super::picks::OF_NEXT_TARGET;
use super::script::Part::{Card, Player, Target, Targets};
use super::script::{Body, Form, Script, Test, Yield};
use super::words::class;
use super::{Attributes, Draft, Reader, term};
use crate::data::{Effect, NIL, Record, Use};
use crate::{Callback, CardKind, CardType, Code, Game, Reach, Subtype, Suit};

pub(super) const KINDS: &[((CardType, Subtype), &str)] = &[
    ((CardType::BASIC, Subtype::NONE), "basic"),
    ((CardType::TRICK, Subtype::NONE), "trick"),
    ((CardType::TRICK, Subtype::DELAYED_TRICK), "delayedTrick"),
    ((CardType::EQUIP, Subtype::WEAPON), "weapon"),
    ((CardType::EQUIP, Subtype::ARMOR), "armor"),
    ((CardType::EQUIP, Subtype::DEFENSIVE_RIDE), "defensiveRide"),
    ((CardType::EQUIP, Subtype::OFFENSIVE_RIDE), "offensiveRide"),
    ((CardType::EQUIP, Subtype::TREASURE), "treasure"),
];

#[derive(Default)]
pub(super) struct CardDraft {
    pub kind: CardKind,
    /// The set, the suit and the number of each copy.
    pub copies: Vec<(Symbol, Suit, i32)>,
    pub other_uses: Vec<Symbol>,
}

/// What a card with this key counts as.
pub(super) fn true_name(key: &str) -> &str {
    key.rsplit_once("__").map(|(_, last)| last).filter(|last| !last.is_empty()).unwrap_or(key)
}

pub(super) const CARD: Attributes<Draft> = attributes! {
    /// Its family.
    "kind(kind: CardKindWord)" => |reader, draft, word: Symbol| {
        (draft.card.kind.card_type, draft.card.kind.subtype) = term(reader, word, KINDS);
    };
    /// Adds a copy to a set of the deck for each number.
    "copies(set: string, suit: SuitWord, ...numbers: number[])" => |reader, draft, set: Symbol, suit: Symbol, numbers: Value| {
        for number in reader.items::<i32>(numbers)? {
            if !(1..=13).contains(&number) {
                return fail("a card's number is from 1 to 13");
            }
            draft.card.copies.push((set, term(reader, suit, Suit::ALL), number));
        }
    };
    /// A weapon's attack range.
    "range(range: number)" => |_, draft, range: u16| draft.card.kind.range = Code::Const(range.into());
    /// How far its targets may be: within a distance, or in the user's attack range.
    "reach(limit: number | 'attackRange')" => |_, draft, limit: Value| match limit.as_text() {
        Some(_) => draft.skill.reach = Reach::AttackRange,
        None => (draft.skill.reach, draft.skill.distance_limit) = (Reach::Distance, limit.get::<u16>()?.into()),
    };
    /// Its user is never its target.
    "sparesUser()" => |_, draft| draft.skill.spares_user = true;
    /// It goes to all whom it suits. Without this or `targets`, a card goes to its user.
    "forAll()" => |_, draft| draft.card.kind.is_for_all = true;
    /// It is only used in answer to another card.
    "passive()" => |_, draft| draft.card.kind.is_passive = true;
    /// It counts as a card that deals damage.
    "harmful()" => |_, draft| draft.card.kind.deals_damage = true;
    /// An active skill that it can be spent on instead.
    "otherUse(skill: SkillName)" => |_, draft, skill: Symbol| draft.card.other_uses.push(skill);
    /// Whether `:target` suits it.
    "suits(condition: Code)" => |reader, draft| {
        draft.read_callback(reader, Callback::Suits, Form::Parts(&[Player, Target, Targets, Card]), Yield::Truth)?;
    };
    /// It has one target, and a second player, for whom this holds, is picked to go with that one.
    "companion(condition: Code)" => |reader, draft| {
        reader.event(Some(class::NOTHING));
        let code = reader.value()?;
        let body = Body::Companion(reader.function(code)?);
        draft.set_script(Callback::TargetFilter, Script { form: OF_NEXT_TARGET, body, ..Script::default() })?;
        draft.set_bounds([Callback::MinTargets, Callback::MaxTargets], 2, None)?;
        draft.set_callback(Callback::OnUse, Code::Rule(pair_targets))?;
    };
    /// What happens as it is declared, before anything hears of that.
    "declared(action: Code)" => |reader, draft| draft.read_stage(reader, Callback::OnUse, Use::CLASS)?;
    /// What happens before its effect on the first target.
    "before(action: Code)" => |reader, draft| draft.read_action(reader, false)?;
    /// What happens after its effect on the last target.
    "after(action: Code)" => |reader, draft| draft.read_action(reader, true)?;
    /// It passes over a target for whom this holds, and nobody is asked to cancel it.
    "skipIf(condition: Code)" => |reader, draft| draft.read_stage(reader, Callback::AboutToEffect, Effect::CLASS)?;
    /// What a delayed trick does when it has been cancelled.
    "cancelled(action: Code)" => |reader, draft| draft.read_stage(reader, Callback::OnNullified, Effect::CLASS)?;
    /// A refresh that applies to every player.
    "on(event: Event)" => |reader, draft| draft.on(reader, TriggerDraft::default())?;
    /// What it does to `:target`.
    "~action(body: Code)" => |reader, draft| draft.read_stage(reader, Callback::OnEffect, Effect::CLASS)?;
};

impl Draft {
    fn read_stage(&mut self, reader: &mut Reader, callback: Callback, event: affray_gts::ClassId) -> Flow {
        let script = self.read_code(reader, event, Form::Record, Yield::Truth)?;
        self.set_script(callback, script)
    }

    fn read_action(&mut self, reader: &mut Reader, is_finished: bool) -> Flow {
        let script = self.read_code(reader, Use::CLASS, Form::Record, Yield::Truth)?;
        self.append_script(Callback::OnAction, Script { tests: vec![Test::Finished(is_finished)], ..script });
        Ok(())
    }
}

/// Makes every second target the companion of the one before, unless the use has companions already.
fn pair_targets(game: &mut Game<'_>, arguments: &[Value]) -> Flow<Value> {
    let usage = arguments.first().and_then(|&usage| Use::of(usage));
    let Some(usage) = usage.filter(|usage| game.items_in(usage.sub_targets()).is_empty()) else { return Ok(NIL) };
    let picked = game.players_in(game.get(usage.targets()));
    let targets = game.list(picked.iter().step_by(2).copied());
    game.set(usage.targets(), targets);
    for pair in picked.chunks(2) {
        let companions = game.list(pair[1..].iter().copied());
        game.push_in(usage.sub_targets(), companions)?;
    }
    Ok(NIL)
}
