//! The free names that `@gi-tcg/core/data` exports, other than `$`.

use affray_core::Symbol;
use affray_gts::Native::Pure;
use affray_gts::{Value, Vocabulary, natives};

use super::{Native, class, host};
use crate::element::{Aura, DamageType, Reaction};

const SCHEMA: Value = Value::object(class::SCHEMA, 0);

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    let elements = || DamageType::NAMES.into_iter().zip(0..).take(8).skip(1);
    let others = [("Void", 0), ("Omni", 8), ("Aligned", 8), ("Energy", 9), ("Legend", 10)];
    vocabulary.enumeration("DamageType", DamageType::NAMES.into_iter().zip(0..));
    vocabulary.enumeration("DiceType", elements().chain(others));
    vocabulary.enumeration("Aura", Aura::NAMED.map(|(name, aura)| (name, aura.0.into())));
    vocabulary.enumeration("Reaction", Reaction::TABLE.iter().map(|row| (row.1, row.2)));
    vocabulary.namespace("ListenTo");
    vocabulary.members(
        "ListenTo",
        natives! { Pure;
            /// The entity's own events.
            "Myself: string" => |heap| heap.text("myself")?;
            /// Those of the place that it is in.
            "SameArea: string" => |heap| heap.text("sameArea")?;
            /// Its side's.
            "SamePlayer: string" => |heap| heap.text("samePlayer")?;
            /// Everyone's.
            "All: string" => |heap| heap.text("all")?;
        },
    );
    vocabulary.members("Global", natives! { Pure;
        /// A new kind of event, for `on` and `:emitCustomEvent`. The name is for people.
        "customEvent(name?: string): CustomEvent" => |heap, _name: Option<Symbol>| heap.make(class::CUSTOM_NAME, [])?;
        /// The other seat.
        "flip(who: number): number" => |_, who: f64| 1.0 - who;
        /// The value for each seat.
        "pair(value: T): T[]" => |heap, value: Value| heap.list([value, value])?;
        /// Builds the schemas of extensions and snippets, which only editors read.
        "type: Schema" => |_| SCHEMA;
        /// A schema.
        "type(...description: any[]): Schema" => |_| SCHEMA;
    });
    vocabulary.members(
        "Schema",
        natives! { Pure;
            /// A schema for a TypeScript type.
            "declare(): Schema" => |_| SCHEMA;
            /// A schema.
            "type(...description: any[]): Schema" => |_| SCHEMA;
        },
    );
    vocabulary.members(
        "Global",
        natives! { host;
            /// How many dice a card costs as it is printed.
            "originalDiceCostOfCard(card: Definition): number" => |game, card: Value| {
                game.definition_value(card)?.details.play.as_ref().map_or(0, |play| play.cost.dice())
            };
        },
    );
}
