//! The attributes of extensions.

use affray_core::Symbol;
use affray_gts::{Value, attributes};

use super::entity::trigger;
use super::{Draft, EXTENSION_EVENTS, EXTENSION_IDS, Table};
use crate::rules::{About, Effect, Test};
use crate::state::Zone;

pub(super) const EXTENSION: Table<Draft> = attributes! {
    /// The number that names the extension among extensions.
    "idHint(id: number)" => |reader, draft, hint: i32| {
        let id = EXTENSION_IDS.saturating_add_signed(hint);
        draft.identify(reader, id)?;
        draft.extension = Some(id);
    };
    /// What it keeps track of, for people.
    "description(text: string)" => |_, _, _text: Symbol| {};
    /// The state's type, for editors.
    "schema(schema: any)" => |_, _, _schema: Value| {};
    /// The state when a battle starts: plain objects, arrays, numbers, booleans and text.
    "initialState(state: any)" => |reader, draft, state: Value| {
        draft.details.first_state.clear();
        reader.heap().flatten(state, &mut draft.details.first_state)?;
    };
    /// Changes the state when an event happens, before any entity hears it.
    "mutateWhen(event: ExtensionEvent, change: (any, E, State) => any)" => |reader, draft| {
        let name = reader.value::<Symbol>().ok().map(|name| reader.text(name));
        let word = EXTENSION_EVENTS.iter().find(|word| Some(word.0) == name);
        reader.event(word.map(|word| word.1));
        let change = reader.value()?;
        if let Some(&(name, class, topics)) = word {
            let word = (name, class, topics, About::Anything, Test::Always);
            let mut trigger = trigger(word, Zone::ON_STAGE, reader.span());
            (trigger.hook.effects, trigger.hook.outlives) = ([Effect::Mutate(change)].into(), true);
            draft.triggers.push(trigger);
        }
    };
};
