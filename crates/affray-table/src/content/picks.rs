//! What an active skill, a view-as skill or a card is used with.

use affray_core::{Flow, fail};
use affray_gts::{ClassId, Value, attributes};

use super::script::Part::{Card, Cards, Event, Player, Target, Targets, Unused};
use super::script::{Body, Form, Script, Test, Yield};
use super::words::class;
use super::{Attributes, Draft, Reader};
use crate::data::{Record, Use};
use crate::{Callback, Code};

const OF_PLAYER: Form = Form::Parts(&[Player]);
pub(super) const OF_PICKED_CARDS: Form = Form::Parts(&[Player, Cards]);
pub(super) const OF_NEXT_TARGET: Form = Form::Parts(&[Player, Target, Targets, Cards, Card]);
/// No table has more of anything to pick.
const MOST_PICKS: f64 = 10_000.0;

impl Draft {
    /// Reads the attribute's value as a callback, in which `:e` has a class.
    pub(super) fn read_code(&mut self, reader: &mut Reader, event: ClassId, form: Form, result: Yield) -> Flow<Script> {
        reader.event(Some(event));
        let code = reader.value()?;
        Ok(Script::new(form, reader.function(code)?, result))
    }

    pub(super) fn read_callback(&mut self, reader: &mut Reader, callback: Callback, form: Form, result: Yield) -> Flow {
        let script = self.read_code(reader, class::NOTHING, form, result)?;
        self.set_script(callback, script)
    }

    /// A condition replaces the rules' test of the skill's limits, so it makes that test too.
    fn set_condition(&mut self, reader: &Reader, callback: Callback, condition: Value) -> Flow {
        if condition == false.into() {
            return self.set_callback(callback, Code::Const(condition));
        }
        let body = if condition == true.into() { Body::Holds } else { Body::Code(reader.function(condition)?) };
        self.set_script(
            callback,
            Script { form: OF_PLAYER, tests: vec![Test::WithinLimits], body, ..Script::default() },
        )
    }

    pub(super) fn set_bounds(&mut self, [min, max]: [Callback; 2], fewest: u16, most: Option<f64>) -> Flow {
        let most = most.unwrap_or(fewest.into()).min(MOST_PICKS);
        if most < fewest.into() || most.fract() != 0.0 {
            return fail("the most must be a whole number, or `Infinity`, and at least the fewest");
        }
        self.set_callback(min, Code::Const(fewest.into()))?;
        self.set_callback(max, Code::Const(most.into()))
    }
}

pub(super) const CARDS: Attributes<Draft> = attributes! {
    /// How many of the player's hand and equipment are picked: exactly so many, or from one number to another.
    "cards(fewest: number, most?: number)" => |_, draft, fewest: u16, most: Option<f64>| {
        draft.set_bounds([Callback::MinCards, Callback::MaxCards], fewest, most)?;
    };
    /// Whether `:card` can be picked after `:cards`.
    "cardFilter(condition: Code)" => |reader, draft| {
        draft.read_callback(reader, Callback::CardFilter, Form::Parts(&[Player, Card, Cards]), Yield::Truth)?;
    };
    /// The words or numbers of which the player first picks one, which is then `:option`.
    "options(list: Code)" => |reader, draft| draft.read_callback(reader, Callback::Interaction, OF_PLAYER, Yield::Options)?;
};

pub(super) const TARGETS: Attributes<Draft> = attributes! {
    /// How many players are picked: exactly so many, or from one number to another.
    "targets(fewest: number, most?: number)" => |_, draft, fewest: u16, most: Option<f64>| {
        draft.set_bounds([Callback::MinTargets, Callback::MaxTargets], fewest, most)?;
    };
};

pub(super) const SKILL_TARGETS: Attributes<Draft> = attributes! {
    /// Whether `:target` can be picked after `:targets`.
    "targetFilter(condition: Code)" => |reader, draft| {
        draft.read_callback(reader, Callback::TargetFilter, OF_NEXT_TARGET, Yield::Truth)?;
    };
};

pub(super) const ACTIVE: Attributes<Draft> = attributes! {
    /// It can be used only if this holds.
    "when(condition: Code)" => |reader, draft, condition: Value| draft.set_condition(reader, Callback::CanUse, condition)?;
    /// What it does with `:cards` and `:targets`.
    "~action(body: Code)" => |reader, draft| draft.read_callback(reader, Callback::OnUse, Form::Record, Yield::Truth)?;
};

pub(super) const VIEW_AS: Attributes<Draft> = attributes! {
    /// Whether it can be used as an action of the play phase.
    "inPlay(condition: Code | boolean)" => |reader, draft, condition: Value| {
        draft.set_condition(reader, Callback::CanUse, condition)?;
    };
    /// Whether it can answer a request for a card.
    "inAnswer(condition: Code | boolean)" => |reader, draft, condition: Value| {
        draft.set_condition(reader, Callback::CanAnswer, condition)?;
    };
    /// The card that it makes of `:cards`, or nothing.
    "make(card: Code)" => |reader, draft| draft.read_callback(reader, Callback::ViewAs, OF_PICKED_CARDS, Yield::Card)?;
    /// Its price, which may change the use in `:e`. It says whether the card is used.
    "cost(price: Code)" => |reader, draft| {
        let script = draft.read_code(reader, Use::CLASS, Form::Parts(&[Player, Event]), Yield::Refusal)?;
        draft.set_script(Callback::BeforeUse, script)?;
    };
    /// What follows once the card has been used or played.
    "after(action: Code)" => |reader, draft| {
        let script = draft.read_code(reader, Use::CLASS, Form::Parts(&[Player, Event, Unused]), Yield::Truth)?;
        draft.set_script(Callback::AfterUse, script)?;
    };
};
