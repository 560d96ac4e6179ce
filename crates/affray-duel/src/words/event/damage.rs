//! The members of `:e` for damage, healing and reactions.

use affray_core::{Symbol, fail};
use affray_gts::{Value, Vocabulary, natives};

use super::{is_character_skill, or_null};
use crate::element::{DamageType, Reaction};
use crate::game::Data;
use crate::symbol;
use crate::words::{Native, class, host};

pub(super) fn damage(vocabulary: &mut Vocabulary<Native>) {
    for class in ["DamageEvent", "ReactionEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The character that it happens to.
                "target: Entity" => |game, event: Value| game.subject_of(event)?;
            },
        );
    }
    vocabulary.members("DamageEvent", natives! { host;
        /// The entity that deals it.
        "source: Entity" => |game, event: Value| game.source_of(event)?;
        /// The source's seat.
        "sourceWho: number" => |game, event: Value| game.at(event)?.source.place.seat.0;
        /// The target's seat.
        "targetWho: number" => |game, event: Value| game.at(event)?.who.0;
        /// Its `DamageType`.
        "type: number" => |game, event: Value| game.hit(event)?.kind;
        /// Its figure so far.
        "value: number" => |game, event: Value| game.hit(event)?.value();
        /// The healing so far, before it is limited to what the target lacks.
        "expectedValue: number" => |game, event: Value| game.hit(event)?.expected();
        /// Its details, which are members of the event too.
        "damageInfo: DamageEvent" => |_, event: Value| event;
        /// The same as `damageInfo`.
        "healInfo: DamageEvent" => |_, event: Value| event;
        /// The kind of healing.
        "healKind: HealKind" => |game, event: Value| {
            Some(game.hit(event)?).filter(|hit| hit.kind == DamageType::Heal).map(|hit| hit.heal_kind)
        };
        /// The target's `Aura` before it.
        "targetAura: number" => |game, event: Value| game.hit(event)?.aura.0;
        /// Whether it is a skill's first damage that is not piercing.
        "isSkillMainDamage: boolean" => |game, event: Value| game.hit(event)?.is_main;
        /// Whether it takes the target's last health.
        "causeDefeated: boolean" => |game, event: Value| {
            let (hit, is_changing) = (game.hit(event)?, game.at(event)?.class == class::MODIFY_DAMAGE);
            if is_changing { hit.value() >= hit.health.into() } else { hit.is_lethal }
        };
        /// The `Reaction` that deals it, or `null`.
        "fromReaction: number" => |game, event: Value| or_null(game.hit(event)?.from_reaction);
        /// Whether it is damage.
        "isDamageTypeDamage(): boolean" => |game, event: Value| game.hit(event)?.kind != DamageType::Heal;
        /// Whether it is healing.
        "isDamageTypeHeal(): boolean" => |game, event: Value| game.hit(event)?.kind == DamageType::Heal;
        /// The `Reaction` that it causes, or `null`.
        "getReaction(): number" => |game, event: Value| or_null(game.hit(event)?.reaction());
        /// Whether it causes a reaction of this element.
        "isReactionRelatedTo(type: number): boolean" => |game, event: Value, kind: DamageType| {
            game.hit(event)?.reaction().is_some_and(|reaction| reaction.involves(kind))
        };
        /// The element that it swirls, or `null`.
        "isSwirl(): number" => |game, event: Value| or_null(game.hit(event)?.reaction().and_then(Reaction::swirled));
        /// Whether a skill of this type deals it.
        "viaSkillType(type: SkillType): boolean" => |game, event: Value, kind: Symbol| game.is_skill_type(event, kind)?;
        /// Whether a charged attack deals it.
        "viaChargedAttack(): boolean" => |game, event: Value| game.hit(event)?.via.is_charged;
        /// Whether a plunging attack deals it.
        "viaPlungingAttack(): boolean" => |game, event: Value| game.hit(event)?.via.is_plunging;
    });
    vocabulary.members(
        "ModifyDamageEvent",
        natives! { host;
            /// Changes its type.
            "changeDamageType(type: number)" => |game, event: Value, kind: DamageType| {
                if kind == DamageType::Heal {
                    return fail("damage cannot become healing");
                }
                data!(game, event, Data::Hit(hit) => hit.kind = kind)
            };
            /// Adds to it, before any multiplier.
            "increaseDamage(amount: number)" => |game, event: Value, amount: f64| {
                data!(game, event, Data::Hit(hit) => hit.amount.increase(amount))
            };
            /// Multiplies it. Multipliers add up.
            "multiplyDamage(factor: number)" => |game, event: Value, factor: f64| {
                data!(game, event, Data::Hit(hit) => hit.amount.multiply(factor))
            };
            /// Divides it, rounding up.
            "divideDamage(divisor: number)" => |game, event: Value, divisor: f64| {
                data!(game, event, Data::Hit(hit) => hit.amount.divide(divisor))
            };
            /// Takes from it, after any multiplier.
            "decreaseDamage(amount: number)" => |game, event: Value, amount: f64| {
                data!(game, event, Data::Hit(hit) => hit.amount.decrease(amount))
            };
        },
    );
    vocabulary.members(
        "ModifyHealEvent",
        natives! { host;
            /// Whether it has been cancelled.
            "cancelled: boolean" => |game, event: Value| game.hit(event)?.is_averted;
            /// Whether it is healing that handlers can change.
            "modifiable(): boolean" => |game, event: Value| game.hit(event)?.is_modifiable();
            /// Cancels it.
            "cancel()" => |game, event: Value| data!(game, event, Data::Hit(hit) => hit.is_averted = true);
            /// Takes from it.
            "decreaseHeal(amount: number)" => |game, event: Value, amount: f64| {
                data!(game, event, Data::Hit(hit) => hit.amount.increase(-amount))
            };
        },
    );
    vocabulary.members(
        "CharacterEvent",
        natives! { host;
            /// The character that it happens to.
            "character: Entity" => |game, event: Value| game.subject_of(event)?;
        },
    );
    vocabulary.members(
        "ReactionEvent",
        natives! { host;
            /// Its details, which are members of the event too.
            "reactionInfo: ReactionEvent" => |_, event: Value| event;
            /// Which `Reaction` it is.
            "type: number" => |game, event: Value| data!(game, event, Data::Reaction { reaction, .. } => *reaction);
            /// The entity that causes it.
            "caller: Entity" => |game, event: Value| game.source_of(event)?;
            /// That entity's seat.
            "viaWho: number" => |game, event: Value| game.at(event)?.source.place.seat.0;
            /// The damage that causes it, or `null`.
            "fromDamage: DamageEvent" => |game, event: Value| {
                let damage = data!(game, event, Data::Reaction { damage, .. } => *damage);
                or_null(damage.map(|damage| Value::object(class::DAMAGE, damage.0.into())))
            };
            /// Whether it is a reaction of this element.
            "relatedTo(type: number): boolean" => |game, event: Value, kind: DamageType| {
                data!(game, event, Data::Reaction { reaction, .. } => reaction.involves(kind))
            };
            /// Whether a character's own skill causes it.
            "viaCharacterSkill(): boolean" => |game, event: Value| game.via_has(event, is_character_skill)?;
        },
    );
    vocabulary.members("ModifyReactionEvent", natives! { host;
        /// The target's side, as the entity that causes it sees that.
        "where: Who" => |game, event: Value| {
            game.at(event).map(|event| [symbol::OPP, symbol::MY][usize::from(event.who == event.source.place.seat)])?
        };
        /// The other side.
        "here: Who" => |game, event: Value| {
            game.at(event).map(|event| [symbol::MY, symbol::OPP][usize::from(event.who == event.source.place.seat)])?
        };
        /// The reaction's own effect does not happen. Its bonus damage still does.
        "cancelCoreEffects()" => |game, event: Value| {
            data!(game, event, Data::Reaction { is_cancelled, .. } => *is_cancelled = true)
        };
    });
}
