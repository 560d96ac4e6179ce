//! The attributes of skills and statuses, beyond those that every ruleset has.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{Value, attributes};

use super::picks::{ACTIVE, CARDS, OF_PICKED_CARDS, SKILL_TARGETS, TARGETS, VIEW_AS};
use super::script::{Body, Script, Yield};
use super::words::class;
use super::{Attributes, Draft, Reader, term};
use crate::{Callback, Scope, Sort};

pub(super) const STATUS: Attributes<Draft> = attributes! {
    /// The number that names the status. `id 7 as Name` also declares that constant.
    "id(id: number)" => |reader, draft, id: u32| {
        if draft.id.replace(id).is_some() {
            return fail("the status has an id already");
        }
        draft.name = reader.binding().map_or_else(|| id.to_string(), Into::into);
        (draft.key, draft.span) = (reader.symbol(&format!("#status_{id}")), reader.span());
    };
    /// The version of the game that brought the status.
    "since(version: string)" => |_, _, _version: Symbol| {};
};

pub(super) const CLOCK: Attributes<Draft> = attributes! {
    /// At whose end `duration` drops and limits `perRound` refill. It is the round unless given.
    "clock(scope: 'phase' | 'turn' | 'round')" => |reader, draft, scope: Symbol| {
        draft.skill.clock = term(reader, scope, Scope::ALL);
    };
};

pub(super) const LIMIT: Attributes<Draft> = attributes! {
    /// How often a player may use it in a stretch of the game.
    "limit(scope: ScopeWord, uses: number)" => |reader, draft, scope: Symbol, uses: u16| {
        draft.skill.limits[term(reader, scope, Scope::ALL).index()] = Some(uses.into());
    };
};

pub(super) const SKILL: Attributes<Draft> = attributes! {
    /// Its handlers ask nothing unless they have a `cost`, and what voids optional skills leaves it alone.
    "compulsory()" => |_, draft| draft.skill.is_compulsory = true;
    /// Only the lord gets it from a general.
    "lord()" => |_, draft| draft.skill.is_lords = true;
    /// A client shows nothing when it is used.
    "mute()" => |_, draft| draft.skill.is_mute = true;
    /// What a client shows when it is used.
    "animation(name: Animation)" => |_, draft, name: Symbol| draft.skill.animation = name;
    /// A player has it while this card is equipped.
    "equipment(card: CardName)" => |_, draft, card: Symbol| draft.skill.equipment = Some(card);
    /// It is used in the play phase, with the cards and targets that the block asks for.
    "active()" => |reader, draft| draft.read_use(reader, Sort::Active, &[ACTIVE, CARDS, TARGETS, SKILL_TARGETS])?;
    /// It makes a card with one of these names from the cards that the block asks for.
    "viewAs(...names: CardName[])" => |reader, draft, names: Value| {
        let names = reader.items::<Symbol>(names)?;
        draft.read_use(reader, Sort::ViewAs, &[VIEW_AS, CARDS])?;
        let keys = names.iter().map(|&name| reader.text(name)).collect::<Vec<_>>();
        let true_names = keys.iter().map(|key| super::card::true_name(key)).collect::<Vec<_>>().join(",");
        draft.skill.pattern = reader.symbol(&true_names);
        match (&names[..], draft.skill.code(Callback::ViewAs).is_some()) {
            ([], _) => return fail("name the cards that it makes, as in `viewAs slash`"),
            (_, true) => {}
            (&[name], false) => {
                let script = Script { form: OF_PICKED_CARDS, body: Body::Make(name), result: Yield::Card, ..Script::default() };
                draft.set_script(Callback::ViewAs, script)?;
            }
            _ => return fail("say which of these cards it makes, with `make :( ... )`"),
        }
    };
};

impl Draft {
    fn read_use(&mut self, reader: &mut Reader, sort: Sort, tables: &[Attributes<Self>]) -> Flow {
        if std::mem::replace(&mut self.skill.sort, sort) != Sort::Passive {
            return fail("a skill can have one `active` or `viewAs`");
        }
        reader.event(Some(class::NOTHING));
        reader.block(tables, self);
        // With a filter and no bound, any number could be picked.
        for (filter, most) in [(Callback::CardFilter, "cards"), (Callback::TargetFilter, "targets")] {
            let bound = if filter == Callback::CardFilter { Callback::MaxCards } else { Callback::MaxTargets };
            if self.skill.code(filter).is_some() && !self.skill.code(bound).is_some() {
                return fail(format!("a filter needs a number to pick: add `{most} 1;`"));
            }
        }
        Ok(())
    }
}
