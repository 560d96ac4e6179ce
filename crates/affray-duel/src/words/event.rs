//! The members of `:e`.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{ClassId, Value, Vocabulary, natives};

use super::{Native, class, host};
use crate::choice::{Action, ActionKind};
use crate::dice::{Cost, CostKind, Die};
use crate::element::{DamageType, Reaction};
use crate::game::{Data, Event, Game, Hit, Slot, Subject, Via};
use crate::state::{Character, ROLLED_DICE};
use crate::{symbol, topic};

/// Reads or changes the fields of one kind of [`Data`].
macro_rules! data {
    ($game:ident, $event:ident, $pattern:pat => $result:expr) => {{
        let id = $game.event_id($event)?;
        match &mut $game.event_mut(id).data {
            $pattern => $result,
            _ => return Err($event.mismatch("another kind of event")),
        }
    }};
}

impl Game<'_, '_> {
    #[inline]
    fn at(&self, event: Value) -> Flow<&Event> {
        Ok(self.event(self.event_id(event)?))
    }

    #[inline]
    fn shown(&self, subject: Subject) -> Value {
        match subject.entity.some() {
            None => Value::NULL,
            Some(entity) if self.frame.is_past => class::past_entity(entity, subject.def),
            Some(entity) => class::entity(entity),
        }
    }

    #[inline]
    fn subject_of(&self, event: Value) -> Flow<Value> {
        Ok(self.shown(self.at(event)?.subject))
    }

    #[inline]
    fn source_of(&self, event: Value) -> Flow<Value> {
        Ok(self.shown(self.at(event)?.source))
    }

    #[inline]
    fn hit(&self, event: Value) -> Flow<&Hit> {
        self.at(event)?.hit().ok_or_else(|| event.mismatch("damage or healing"))
    }

    #[inline]
    fn action(&self, event: Value) -> Flow<&Action> {
        if let Data::Action { action, .. } = &self.at(event)?.data {
            Ok(action)
        } else {
            Err(event.mismatch("an action"))
        }
    }

    #[inline]
    fn via_has(&self, event: Value, test: impl FnOnce(Via) -> bool) -> Flow<bool> {
        Ok(self.at(event)?.via().is_some_and(test))
    }

    #[inline]
    fn is_skill_type(&self, event: Value, kind: Symbol) -> Flow<bool> {
        self.via_has(event, |via| self.source(via).kind == Some(kind))
    }

    fn played_has(&self, event: Value, tags: &[Value]) -> Flow<bool> {
        let has = |via: Via| {
            tags.iter().filter_map(|tag| tag.as_text()).any(|tag| self.rules.definition(via.def).tags.has(tag))
        };
        self.via_has(event, |via| via.slot == Slot::Play && has(via))
    }

    fn viewed_as(&self, event: Value, class: ClassId) -> Flow<Value> {
        Ok(Value::object(class, self.event_id(event)?.0.into()))
    }
}

fn is_character_skill(via: Via) -> bool {
    matches!(via.slot, Slot::Skill(_)) && Character::of(via.caller).is_some()
}

fn or_null(value: Option<impl Into<Value>>) -> Value {
    value.map_or(Value::NULL, Into::into)
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Targets",
        natives! { host;
            /// The targets that the player chose.
            "targets: Entity[]" => |game| game.entity_list(game.frame.targets.iter())?;
        },
    );
    vocabulary.members(
        "AnyEvent",
        natives! { host;
            /// What is kept of the state at the event: only what never changes.
            "onTimeState: PastState" => |_| Value::object(class::PAST_STATE, 0);
            /// The entity that hears the event.
            "caller: Entity" => |game| class::entity(game.me());
        },
    );
    vocabulary.members(
        "PlayerEvent",
        natives! { host;
            /// The seat that it happens to.
            "who: number" => |game, event: Value| game.at(event)?.who.0;
        },
    );
    for class in ["SwitchInfo", "DieEvent", "DamageEvent", "ReactionEvent", "DisposeEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The skill, card or handler that caused it, or `null`.
                "via: SkillInfo" => |game, event: Value| game.run_value(game.at(event)?.via())?;
            },
        );
    }
    actions(vocabulary);
    prices(vocabulary);
    damage(vocabulary);
    entities(vocabulary);
}

fn actions(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("RollEvent", natives! { host;
        /// Some of the dice show a face, and are not rolled.
        "fixDice(face: number, count: number)" => |game, event: Value, face: Die, count: u8| {
            data!(game, event, Data::Roll { fixed, .. } => fixed.add(face, count.min((ROLLED_DICE - fixed.total()) as u8)))
        };
        /// The player may reroll this many more times.
        "addRerollCount(count: number)" => |game, event: Value, count: u8| {
            data!(game, event, Data::Roll { rerolls, .. } => *rerolls = rerolls.saturating_add(count))
        };
    });
    for class in ["ActionEvent", "SkillEvent"] {
        vocabulary.members(class, natives! { host;
            /// Whether it is a skill of this type.
            "isSkillType(type: SkillType): boolean" => |game, event: Value, kind: Symbol| kind != symbol::PLAY_CARD && game.is_skill_type(event, kind)?;
            /// Whether it is a charged attack.
            "isChargedAttack(): boolean" => |game, event: Value| game.via_has(event, |via| via.is_charged)?;
            /// Whether it is a plunging attack.
            "isPlungingAttack(): boolean" => |game, event: Value| game.via_has(event, |via| via.is_plunging)?;
        });
    }
    for class in ["ActionEvent", "PlayCardEvent"] {
        vocabulary.members(class, natives! { host;
            /// Whether it is a card with this tag.
            "hasCardTag(tag: Tag): boolean" => |game, event: Value, tag: Value| game.played_has(event, &[tag])?;
            /// Whether it is a card with one of these tags.
            "hasOneOfCardTag(...tags: Tag[]): boolean" => |game, event: Value, tags: Value| game.played_has(event, game.memory().slots(tags))?;
        });
    }
    for class in ["Action", "SkillEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The skill or the card that is used.
                "skill: SkillInfo" => |game, event: Value| game.run_value(game.at(event)?.via())?;
            },
        );
    }
    for class in ["Action", "PlayCardEvent", "HandCardEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The card.
                "card: Entity" => |game, event: Value| game.subject_of(event)?;
            },
        );
    }
    for class in ["Action", "SwitchInfo"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The character that a switch leaves, or `null` for the first.
                "from: Entity" => |game, event: Value| game.source_of(event)?;
                /// The character that a switch goes to.
                "to: Entity" => |game, event: Value| game.subject_of(event)?;
            },
        );
    }
    vocabulary.members("ActionEvent", natives! { host;
        /// The action.
        "action: Action" => |game, event: Value| game.viewed_as(event, class::ACTION)?;
        /// Whether it is a skill or a technique.
        "isUseSkill(): boolean" => |game, event: Value| matches!(game.action(event)?.kind, ActionKind::Skill(..));
        /// Whether it is a character's own skill.
        "isUseCharacterSkill(): boolean" => |game, event: Value| game.via_has(event, is_character_skill)?;
        /// Whether it is a technique.
        "isUseTechnique(): boolean" => |game, event: Value| game.is_skill_type(event, symbol::TECHNIQUE)?;
        /// Whether it plays a card.
        "isPlayCard(): boolean" => |game, event: Value| matches!(game.action(event)?.kind, ActionKind::Card(_));
        /// Whether it is a switch.
        "isSwitchActive(): boolean" => |game, event: Value| matches!(game.action(event)?.kind, ActionKind::Switch(_));
        /// Whether it ends the round.
        "isDeclareEnd(): boolean" => |game, event: Value| game.action(event)?.kind == ActionKind::End;
        /// Whether it is one of a character's skills, of a type if one is given, or a talent that targets it.
        "isSkillOrTalentOf(character: Entity, type?: SkillType): boolean" => |game, event: Value, character: Value, kind: Option<Symbol>| {
            let character = game.entity(character)?;
            let is_own = |via| {
                let (used, own) = (game.source(via), &game.definition_of(character).details.skills);
                kind.is_none_or(|kind| used.kind == Some(kind)) && own.iter().any(|skill| skill.source.id == used.id)
            };
            game.via_has(event, |via| is_character_skill(via) && is_own(via))?
                || game.played_has(event, &[symbol::TALENT.into()])? && game.action(event)?.targets.iter().any(|target| target == character)
        };
        /// How many dice the skill or the card costs before this pricing.
        "currentDiceCostSize(): number" => |game, event: Value| {
            data!(game, event, Data::Action { original, via, .. } => via.caller.some().map_or(0, |_| original.dice()))
        };
    });
    vocabulary.members("Action", natives! { host;
        /// The sort of action.
        "type: 'useSkill' | 'playCard' | 'switchActive' | 'elementalTuning' | 'declareEnd'" => |game, event: Value| match game.action(event)?.kind {
            ActionKind::Skill(..) => symbol::USE_SKILL,
            ActionKind::Card(_) => symbol::PLAY_CARD,
            ActionKind::Switch(_) => symbol::SWITCH_ACTIVE,
            ActionKind::Tune(..) => symbol::ELEMENTAL_TUNING,
            ActionKind::End => symbol::DECLARE_END,
        };
        /// Its targets.
        "targets: Entity[]" => |game, event: Value| game.entity_list(game.action(event)?.targets.iter())?;
        /// Whether the turn stays with the player.
        "fast: boolean" => |game, event: Value| game.action(event)?.is_fast;
    });
    vocabulary.members("PlayCardEvent", natives! { host;
        /// How many dice were paid.
        "playCost(): number" => |game, event: Value| game.action(event)?.cost.dice();
        /// How many dice the card cost before discounts, with its attachments.
        "originalPlayCost(): number" => |game, event: Value| data!(game, event, Data::Action { original, .. } => original.dice());
    });
    vocabulary.members(
        "SkillEvent",
        natives! { host;
            /// The character or the technique that the skill belongs to.
            "skillCaller: Entity" => |game, event: Value| game.subject_of(event)?;
            /// The character that uses a technique.
            "techniqueCaller: Entity" => |game, event: Value| class::entity(game.at(event)?.subject.place.holder);
            /// Where the skill is used from.
            "callerArea: Area" => |game, event: Value| class::area(game.at(event)?.subject.place);
        },
    );
    vocabulary.members(
        "SwitchEvent",
        natives! { host;
            /// Who switches from whom to whom.
            "switchInfo: SwitchInfo" => |game, event: Value| game.viewed_as(event, class::SWITCH_INFO)?;
        },
    );
    vocabulary.members("SwitchInfo", natives! { host;
        /// Whether a reaction caused it.
        "fromReaction: boolean" => |game, event: Value| game.via_has(event, |via| via.reaction().is_some())?;
        /// Whether it was a fast action, or `null` if it was no action.
        "fast: boolean" => |game, event: Value| data!(game, event, Data::Switch { is_fast, .. } => or_null(*is_fast));
    });
    vocabulary.members("HandCardEvent", natives! { host;
        /// How the card came.
        "reason: 'draw' | 'switch' | 'create' | 'steal'" => |game, event: Value| data!(game, event, Data::HandCard { reason, .. } => *reason);
        /// Whether the hand was full, so that the card was destroyed.
        "overflowed: boolean" => |game, event: Value| data!(game, event, Data::HandCard { overflowed, .. } => *overflowed);
    });
    vocabulary.members(
        "DieEvent",
        natives! { host;
            /// The die's `DiceType`.
            "dice: number" => |game, event: Value| data!(game, event, Data::Die(die, _) => *die);
        },
    );
}

fn prices(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("PriceEvent", natives! { host;
        /// How many dice it costs so far.
        "diceCostSize(): number" => |game, event: Value| game.action(event)?.cost.dice();
        /// How many dice and how much energy it costs so far.
        "costSize(): number" => |game, event: Value| game.action(event)?.cost.total();
        /// Whether the turn would stay with the player.
        "isFast(): boolean" => |game, event: Value| game.action(event)?.is_fast;
        /// Whether it still costs dice.
        "canDeductCost(): boolean" => |game, event: Value| game.action(event)?.cost.dice() > 0;
        /// Whether it still costs dice of any face.
        "canDeductVoidCost(): boolean" => |game, event: Value| game.action(event)?.cost.get(Cost::VOID) > 0;
        /// Whether `deductCost` would lower it.
        "canDeductCostOfType(type: number): boolean" => |game, event: Value, kind: CostKind| {
            let cost = &game.action(event)?.cost;
            cost.get(kind.0) > 0 || cost.get(Cost::VOID) > 0
        };
        /// Adds dice. `DiceType.Omni` adds the kind that it costs already.
        "addCost(type: number, count: number)" => |game, event: Value, kind: CostKind, count: u8| {
            data!(game, event, Data::Action { action: Action { cost, .. }, .. } => match kind.0 {
                Cost::ALIGNED => cost.increase(count),
                _ => cost.set(kind, cost.get(kind.0).saturating_add(count)),
            })
        };
        /// Takes off dice of any face.
        "deductVoidCost(count: number)" => |game, event: Value, count: f64| {
            data!(game, event, Data::Action { action, .. } => action.cost.deduct(&[Cost::VOID], count as u8))
        };
        /// Takes off dice of an element, then dice of any face.
        "deductCost(type: number, count: number)" => |game, event: Value, kind: CostKind, count: f64| {
            data!(game, event, Data::Action { action, .. } => action.cost.deduct(&[kind.0, Cost::VOID], count as u8))
        };
        /// Takes off dice of whatever kind: matching ones, then the elements, then those of any face.
        "deductOmniCost(count: number)" => |game, event: Value, count: f64| {
            data!(game, event, Data::Action { action, .. } => action.cost.deduct(&Cost::ANY_DICE, count as u8))
        };
        /// Makes it free.
        "deductAllCost()" => |game, event: Value| data!(game, event, Data::Action { action, .. } => action.cost = Cost::default());
        /// The turn stays with the player.
        "setFastAction()" => |game, event: Value| data!(game, event, Data::Action { action, .. } => action.is_fast = true);
    });
}

fn damage(vocabulary: &mut Vocabulary<Native>) {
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
        "healKind: HealKind" => |game, event: Value| Some(game.hit(event)?).filter(|hit| hit.kind == DamageType::Heal).map(|hit| hit.heal_kind);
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
    vocabulary.members("ModifyDamageEvent", natives! { host;
        /// Changes its type.
        "changeDamageType(type: number)" => |game, event: Value, kind: DamageType| {
            if kind == DamageType::Heal {
                return fail("damage cannot become healing");
            }
            data!(game, event, Data::Hit(hit) => hit.kind = kind)
        };
        /// Adds to it, before any multiplier.
        "increaseDamage(amount: number)" => |game, event: Value, amount: f64| data!(game, event, Data::Hit(hit) => hit.amount.increase(amount));
        /// Multiplies it. Multipliers add up.
        "multiplyDamage(factor: number)" => |game, event: Value, factor: f64| data!(game, event, Data::Hit(hit) => hit.amount.multiply(factor));
        /// Divides it, rounding up.
        "divideDamage(divisor: number)" => |game, event: Value, divisor: f64| data!(game, event, Data::Hit(hit) => hit.amount.divide(divisor));
        /// Takes from it, after any multiplier.
        "decreaseDamage(amount: number)" => |game, event: Value, amount: f64| data!(game, event, Data::Hit(hit) => hit.amount.decrease(amount));
    });
    vocabulary.members("ModifyHealEvent", natives! { host;
        /// Whether it has been cancelled.
        "cancelled: boolean" => |game, event: Value| game.hit(event)?.is_averted;
        /// Whether it is healing that handlers can change.
        "modifiable(): boolean" => |game, event: Value| game.hit(event)?.is_modifiable();
        /// Cancels it.
        "cancel()" => |game, event: Value| data!(game, event, Data::Hit(hit) => hit.is_averted = true);
        /// Takes from it.
        "decreaseHeal(amount: number)" => |game, event: Value, amount: f64| data!(game, event, Data::Hit(hit) => hit.amount.increase(-amount));
    });
    vocabulary.members(
        "CharacterEvent",
        natives! { host;
            /// The character that it happens to.
            "character: Entity" => |game, event: Value| game.subject_of(event)?;
        },
    );
    vocabulary.members("ReactionEvent", natives! { host;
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
            or_null(data!(game, event, Data::Reaction { damage, .. } => *damage).map(|damage| Value::object(class::DAMAGE, damage.0.into())))
        };
        /// Whether it is a reaction of this element.
        "relatedTo(type: number): boolean" => |game, event: Value, kind: DamageType| {
            data!(game, event, Data::Reaction { reaction, .. } => reaction.involves(kind))
        };
        /// Whether a character's own skill causes it.
        "viaCharacterSkill(): boolean" => |game, event: Value| game.via_has(event, is_character_skill)?;
    });
    vocabulary.members("ModifyReactionEvent", natives! { host;
        /// The target's side, as the entity that causes it sees that.
        "where: Who" => |game, event: Value| game.at(event).map(|event| [symbol::OPP, symbol::MY][usize::from(event.who == event.source.place.seat)])?;
        /// The other side.
        "here: Who" => |game, event: Value| game.at(event).map(|event| [symbol::MY, symbol::OPP][usize::from(event.who == event.source.place.seat)])?;
        /// The reaction's own effect does not happen. Its bonus damage still does.
        "cancelCoreEffects()" => |game, event: Value| data!(game, event, Data::Reaction { is_cancelled, .. } => *is_cancelled = true);
    });
}

fn entities(vocabulary: &mut Vocabulary<Native>) {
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
    vocabulary.members("DisposeEvent", natives! { host;
        /// Where it was.
        "from: Area" => |game, event: Value| class::area(game.at(event)?.subject.place);
        /// Why it left.
        "reason: string" => |game, event: Value| data!(game, event, Data::Dispose { reason, .. } => *reason);
        /// Whether it is a card that was discarded.
        "isDiscard(): boolean" => |game, event: Value| game.at(event)?.topics.meets(topic::DISCARD);
        /// Whether it is a card that was tuned.
        "isTuning(): boolean" => |game, event: Value| game.at(event)?.topics.meets(topic::TUNE);
        /// Whether it is either.
        "isDiscardOrTuning(): boolean" => |game, event: Value| game.at(event)?.topics.meets(topic::DISCARD | topic::TUNE);
        /// How many dice the card cost.
        "diceCost(): number" => |game, event: Value| game.dice_cost(game.at(event)?.subject.entity)?;
    });
    vocabulary.members("TransformEvent", natives! { host;
        /// What it was.
        "oldDefinition: Definition" => |game, event: Value| class::definition(game.at(event)?.subject.def);
        /// What it has become.
        "newDefinition: Definition" => |game, event: Value| data!(game, event, Data::Transform(def) => class::definition(*def));
    });
    vocabulary.members(
        "VariableEvent",
        natives! { host;
            /// Which variable changes, and how.
            "info: VariableInfo" => |game, event: Value| game.viewed_as(event, class::VARIABLE_INFO)?;
        },
    );
    vocabulary.members("ModifyVariableEvent", natives! { host;
        /// The variable stays as it is.
        "cancel()" => |game, event: Value| data!(game, event, Data::Variable { is_cancelled, .. } => *is_cancelled = true);
    });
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
            data!(game, event, Data::Variable { old, new, .. } => if new >= old { symbol::INCREASE } else { symbol::DECREASE })
        };
        /// Whether a handler has cancelled it.
        "cancelled: boolean" => |game, event: Value| data!(game, event, Data::Variable { is_cancelled, .. } => *is_cancelled);
    });
    vocabulary.members(
        "CustomEventArgument",
        natives! { host;
            /// What the event was raised with.
            "arg: any" => |game, event: Value| data!(game, event, Data::Custom { argument, .. } => *argument);
        },
    );
}
