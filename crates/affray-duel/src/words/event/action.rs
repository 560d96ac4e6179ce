//! The members of `:e` for rolls, actions and their prices.

use affray_core::Symbol;
use affray_gts::{Value, Vocabulary, natives};

use super::{is_character_skill, or_null};
use crate::choice::{Action, ActionKind};
use crate::dice::{Cost, CostKind, Die};
use crate::game::Data;
use crate::state::ROLLED_DICE;
use crate::symbol;
use crate::words::{Native, class, host};

pub(super) fn actions(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "RollEvent",
        natives! { host;
            /// Some of the dice show a face, and are not rolled.
            "fixDice(face: number, count: number)" => |game, event: Value, face: Die, count: u8| {
                data!(game, event, Data::Roll { fixed, .. } => {
                    fixed.add(face, count.min((ROLLED_DICE - fixed.total()) as u8))
                })
            };
            /// The player may reroll this many more times.
            "addRerollCount(count: number)" => |game, event: Value, count: u8| {
                data!(game, event, Data::Roll { rerolls, .. } => *rerolls = rerolls.saturating_add(count))
            };
        },
    );
    for class in ["ActionEvent", "SkillEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// Whether it is a skill of this type.
                "isSkillType(type: SkillType): boolean" => |game, event: Value, kind: Symbol| {
                    kind != symbol::PLAY_CARD && game.is_skill_type(event, kind)?
                };
                /// Whether it is a charged attack.
                "isChargedAttack(): boolean" => |game, event: Value| game.via_has(event, |via| via.is_charged)?;
                /// Whether it is a plunging attack.
                "isPlungingAttack(): boolean" => |game, event: Value| game.via_has(event, |via| via.is_plunging)?;
            },
        );
    }
    for class in ["ActionEvent", "PlayCardEvent"] {
        vocabulary.members(
            class,
            natives! { host;
                /// Whether it is a card with this tag.
                "hasCardTag(tag: Tag): boolean" => |game, event: Value, tag: Value| game.played_has(event, &[tag])?;
                /// Whether it is a card with one of these tags.
                "hasOneOfCardTag(...tags: Tag[]): boolean" => |game, event: Value, tags: Value| {
                    game.played_has(event, game.memory().slots(tags))?
                };
            },
        );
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
        "isSkillOrTalentOf(character: Entity, type?: SkillType): boolean" =>
        |game, event: Value, character: Value, kind: Option<Symbol>| {
            let character = game.entity(character)?;
            let is_own = |via| {
                let (used, own) = (game.source(via), &game.definition_of(character).details.skills);
                kind.is_none_or(|kind| used.kind == Some(kind)) && own.iter().any(|skill| skill.source.id == used.id)
            };
            game.via_has(event, |via| is_character_skill(via) && is_own(via))?
                || game.played_has(event, &[symbol::TALENT.into()])?
                    && game.action(event)?.targets.iter().any(|target| target == character)
        };
        /// How many dice the skill or the card costs before this pricing.
        "currentDiceCostSize(): number" => |game, event: Value| {
            let (original, via) = data!(game, event, Data::Action { original, via, .. } => (*original, *via));
            let printed = game.skill_of(via).filter(|_| game.rules.reads_printed_costs);
            via.caller.some().map_or(0, |_| printed.map_or(original, |skill| skill.cost).dice())
        };
    });
    vocabulary.members(
        "Action",
        natives! { host;
            /// The sort of action.
            "type: 'useSkill' | 'playCard' | 'switchActive' | 'elementalTuning' | 'declareEnd'" =>
            |game, event: Value| match game.action(event)?.kind {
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
        },
    );
    vocabulary.members(
        "PlayCardEvent",
        natives! { host;
            /// How many dice were paid.
            "playCost(): number" => |game, event: Value| game.action(event)?.cost.dice();
            /// How many dice the card cost before discounts, with its attachments.
            "originalPlayCost(): number" => |game, event: Value| {
                data!(game, event, Data::Action { original, .. } => original.dice())
            };
        },
    );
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
    vocabulary.members(
        "HandCardEvent",
        natives! { host;
            /// How the card came.
            "reason: 'draw' | 'switch' | 'create' | 'steal'" => |game, event: Value| {
                data!(game, event, Data::HandCard { reason, .. } => *reason)
            };
            /// Whether the hand was full, so that the card was destroyed.
            "overflowed: boolean" => |game, event: Value| {
                data!(game, event, Data::HandCard { overflowed, .. } => *overflowed)
            };
        },
    );
    vocabulary.members(
        "DieEvent",
        natives! { host;
            /// The die's `DiceType`.
            "dice: number" => |game, event: Value| data!(game, event, Data::Die(die, _) => *die);
        },
    );
}

pub(super) fn prices(vocabulary: &mut Vocabulary<Native>) {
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
        "deductAllCost()" => |game, event: Value| {
            data!(game, event, Data::Action { action, .. } => action.cost = Cost::default())
        };
        /// The turn stays with the player.
        "setFastAction()" => |game, event: Value| {
            data!(game, event, Data::Action { action, .. } => action.is_fast = true)
        };
    });
}
