//! The members of `:e` for what happens to entities.

use affray_gts::{Value, Vocabulary, natives};

use crate::game::Data;
use crate::words::{Native, class, host};
use crate::{symbol, topic};

pub(super) fn entities(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "EntityEvent",
        natives! { host;
            /// The entity that it happens to.
            "entity: Entity" => |game, event: Value| game.subject_of(event)?;
            /// Where that entity was.
            "area: Area" => |game, event: Value| class::area(game.at(event)?.subject.place);
        },
    );
    vocabulary.members(
        "EnterEvent",
        natives! { host;
            /// The `id`, `definition` and `variables` that it had if it was there already, or `null`.
            "overridden: any" => |game, event: Value| data!(game, event, Data::Enter { overridden } => *overridden);
        },
    );
    vocabulary.members(
        "DisposeEvent",
        natives! { host;
            /// Where it was.
            "from: Area" => |game, event: Value| class::area(game.at(event)?.subject.place);
            /// Why it left.
            "reason: string" => |game, event: Value| data!(game, event, Data::Dispose { reason, .. } => *reason);
            /// Whether it is a card that was discarded.
            "isDiscard(): boolean" => |game, event: Value| game.at(event)?.topics.meets(topic::DISCARD);
            /// Whether it is a card that was tuned.
            "isTuning(): boolean" => |game, event: Value| game.at(event)?.topics.meets(topic::TUNE);
            /// Whether it is either.
            "isDiscardOrTuning(): boolean" => |game, event: Value| {
                game.at(event)?.topics.meets(topic::DISCARD | topic::TUNE)
            };
            /// How many dice the card cost.
            "diceCost(): number" => |game, event: Value| game.dice_cost(game.at(event)?.subject.entity)?;
        },
    );
    vocabulary.members(
        "TransformEvent",
        natives! { host;
            /// What it was.
            "oldDefinition: Definition" => |game, event: Value| class::definition(game.at(event)?.subject.def);
            /// What it has become.
            "newDefinition: Definition" => |game, event: Value| {
                data!(game, event, Data::Transform(def) => class::definition(*def))
            };
        },
    );
    vocabulary.members(
        "VariableEvent",
        natives! { host;
            /// Which variable changes, and how.
            "info: VariableInfo" => |game, event: Value| game.viewed_as(event, class::VARIABLE_INFO)?;
        },
    );
    vocabulary.members(
        "ModifyVariableEvent",
        natives! { host;
            /// The variable stays as it is.
            "cancel()" => |game, event: Value| {
                data!(game, event, Data::Variable { is_cancelled, .. } => *is_cancelled = true)
            };
        },
    );
    vocabulary.members("VariableInfo", natives! { host;
        /// The variable.
        "varName: Variable" => |game, event: Value| data!(game, event, Data::Variable { name, .. } => *name);
        /// Its value before.
        "oldValue: number" => |game, event: Value| data!(game, event, Data::Variable { old, .. } => *old);
        /// Its value after.
        "newValue: number" => |game, event: Value| data!(game, event, Data::Variable { new, .. } => *new);
        /// The difference.
        "diffValue: number" => |game, event: Value| data!(game, event, Data::Variable { old, new, .. } => *new - *old);
        /// Which way it goes.
        "direction: 'increase' | 'decrease'" => |game, event: Value| {
            let rises = data!(game, event, Data::Variable { old, new, .. } => new >= old);
            if rises { symbol::INCREASE } else { symbol::DECREASE }
        };
        /// Whether a handler has cancelled it.
        "cancelled: boolean" => |game, event: Value| {
            data!(game, event, Data::Variable { is_cancelled, .. } => *is_cancelled)
        };
    });
    vocabulary.members(
        "CustomEventArgument",
        natives! { host;
            /// What the event was raised with.
            "arg: any" => |game, event: Value| data!(game, event, Data::Custom { argument, .. } => *argument);
        },
    );
}
