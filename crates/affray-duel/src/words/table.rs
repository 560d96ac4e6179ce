//! The members of what can only be read: players, areas, definitions, skills and the state.

use affray_core::{DefId, Flow, Seat, Symbol};
use affray_gts::{ClassId, Host, Value, Vocabulary, natives};

use super::{Native, class, host};
use crate::dice::MAX_DICE;
use crate::game::{Game, Slot, Via};
use crate::rules::{Definition, Space};
use crate::state::{
    Character, FIRST_HAND, LAST_ROUND, MAX_HAND, MAX_PILE, MAX_SUMMONS, MAX_SUPPORTS, Place, ROLLED_DICE, SEATS, Side,
    Zone,
};
use crate::{setup, symbol};

impl<'r> Game<'r, '_> {
    pub(super) fn definition_value(&self, value: Value) -> Flow<&'r Definition> {
        Ok(self.rules.definition(DefId(value.expect(class::DEFINITION, "a definition")? as u16)))
    }

    pub(super) fn run_value(&mut self, via: Option<Via>) -> Flow<Value> {
        self.heap().spend(1)?;
        Ok(via.map_or(Value::NULL, |via| Value::object(class::SKILL_RUN, self.keep(via).into())))
    }

    /// The run that a use of a skill, its definition or its configuration stands for.
    pub(super) fn run(&self, value: Value) -> Flow<Via> {
        let is_run = (class::SKILL_RUN..=class::SKILL_COST).contains(&value.class());
        is_run.then(|| self.kept(value.payload())).flatten().ok_or_else(|| value.mismatch("a use of a skill"))
    }

    pub(super) fn phase_name(&self) -> Symbol {
        use symbol::*;
        [INIT_HANDS, INIT_ACTIVES, ROLL, ACTION, END_PHASE, GAME_END][self.board().phase() as usize]
    }

    fn zone_list(&mut self, player: Value, zone: Zone) -> Flow<Value> {
        self.entity_list(self.cards(zone, seat(player)?))
    }

    fn zone_size(&self, player: Value, zone: Zone) -> Flow<usize> {
        Ok(self.field().count(zone.of(seat(player)?)))
    }

    fn side_of(&self, player: Value) -> Flow<&Side> {
        Ok(self.side(seat(player)?))
    }

    fn first_pile(&mut self, seat: Seat) -> Flow<Value> {
        let cards: smallvec::SmallVec<[_; 32]> =
            setup::first_cards(self.field(), seat).map(class::definition).collect();
        self.heap().list(cards)
    }

    /// The id of the character or the card in an area, if it is in one of these zones.
    fn holder_id(&self, area: Value, zones: u8) -> Flow<Option<Value>> {
        let Place { zone, holder, .. } = place(area)?;
        Ok((zones & zone.bit() != 0 && self.exists(holder)).then(|| self.instance_id(holder)))
    }

    fn skill_cost(&self, value: Value) -> Flow<Option<crate::Cost>> {
        let via = self.run(value)?;
        Ok(self.skill_of(via).filter(|_| matches!(via.slot, Slot::Skill(_) | Slot::Play)).map(|skill| skill.cost))
    }
}

fn seat(player: Value) -> Flow<Seat> {
    Ok(Seat(player.expect(class::PLAYER, "a player")? as u8))
}

fn place(area: Value) -> Flow<Place> {
    area.expect(class::AREA, "an area").map(class::place_of_area)
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    players(vocabulary);
    definitions(vocabulary);
    state(vocabulary);
    vocabulary.members(
        "Area",
        natives! { host;
            /// Which part of the table it is.
            "type: Zone" => |_, area: Value| place(area)?.zone.symbol();
            /// Whose it is.
            "who: number" => |_, area: Value| place(area)?.seat.0;
            /// The `id` of its character.
            "characterId: number" => |game, area: Value| game.holder_id(area, Zone::Characters.bit())?;
            /// The `id` of its card.
            "cardId: number" => |game, area: Value| game.holder_id(area, Zone::OFF_STAGE | Zone::Removed.bit())?;
        },
    );
}

fn players(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Player",
        natives! { host;
            /// The player's seat.
            "who: number" => |_, player: Value| seat(player)?.0;
            /// The team, by position.
            "characters: Entity[]" => |game, player: Value| {
                game.entity_list(game.board().team(seat(player)?).map(Character::entity))?
            };
            /// The `id` of the active character, or 0.
            "activeCharacterId: number" => |game, player: Value| {
                game.board().active(seat(player)?).map_or(0.into(), |active| game.instance_id(active.entity()))
            };
            /// The hand.
            "hands: Entity[]" => |game, player: Value| game.zone_list(player, Zone::Hand)?;
            /// The size of the hand.
            "hands.length: number" => |game, player: Value| game.zone_size(player, Zone::Hand)?;
            /// The pile, from the top.
            "pile: Entity[]" => |game, player: Value| game.zone_list(player, Zone::Pile)?;
            /// The size of the pile.
            "pile.length: number" => |game, player: Value| game.zone_size(player, Zone::Pile)?;
            /// The definitions of the pile as it was set up.
            "initialPile: Definition[]" => |game, player: Value| game.first_pile(seat(player)?)?;
            /// The combat statuses.
            "combatStatuses: Entity[]" => |game, player: Value| game.zone_list(player, Zone::CombatStatuses)?;
            /// The summons.
            "summons: Entity[]" => |game, player: Value| game.zone_list(player, Zone::Summons)?;
            /// The supports.
            "supports: Entity[]" => |game, player: Value| game.zone_list(player, Zone::Supports)?;
            /// The dice, as `DiceType`s.
            "dice: number[]" => |game, player: Value| {
                let dice = game.held_dice(seat(player)?);
                game.heap().list(dice)?
            };
            /// How many dice there are.
            "dice.length: number" => |game, player: Value| game.side_of(player)?.dice.total();
            /// Whether the player has ended the round.
            "declaredEnd: boolean" => |game, player: Value| game.side_of(player)?.has_ended;
            /// Whether one of the player's characters was defeated this round.
            "hasDefeated: boolean" => |game, player: Value| game.side_of(player)?.has_defeated;
            /// Whether the player has played a legend.
            "legendUsed: boolean" => |game, player: Value| game.side_of(player)?.has_used_legend;
            /// Whether a normal attack now is a charged one: the turn began with an even number of dice.
            "canCharged: boolean" => |game, player: Value| game.side_of(player)?.can_charge;
            /// Whether a normal attack now is a plunging one: no skill has followed the last switch.
            "canPlunging: boolean" => |game, player: Value| game.side_of(player)?.can_plunge;
            /// Whether the player's next turn is skipped.
            "skipNextTurn: boolean" => |game, player: Value| game.side_of(player)?.skips_turn;
            /// Whether the player is replacing a defeated active character.
            "defeatedSwitching: boolean" => |game, player: Value| game.side_of(player)?.is_replacing_defeated;
        },
    );
}

fn definitions(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Definition", natives! { host;
        /// Its id.
        "id: number" => |game, definition: Value| game.definition_value(definition)?.id;
        /// What it defines.
        "type: Sort" => |game, definition: Value| game.definition_value(definition)?.details.sort.symbol();
        /// Its tags.
        "tags: Tag[]" => |game, definition: Value| {
            let tags = &game.definition_value(definition)?.tags;
            game.heap().list(tags.iter())?
        };
        /// Whether effects that pick a random card can pick it.
        "obtainable: boolean" => |game, definition: Value| {
            !game.definition_value(definition)?.details.is_undiscoverable
        };
        /// Its variables by name, each with its `initialValue`.
        "varConfigs: any" => |game, definition: Value| {
            let mut slots = Vec::new();
            for spec in &game.definition_value(definition)?.variables {
                let config = game.heap().make(ClassId::RECORD, [symbol::INITIAL_VALUE.into(), spec.initial.into()])?;
                slots.extend([spec.name.into(), config]);
            }
            game.heap().make(ClassId::RECORD, slots)?
        };
    });
    vocabulary.predeclare("property", ["initialValue"]);
    vocabulary.members(
        "SkillInfo",
        natives! { host;
            /// The entity that runs it.
            "caller: Entity" => |game, run: Value| {
                let Via { caller, def, .. } = game.run(run)?;
                if game.frame.is_past { class::past_entity(caller, def) } else { class::entity(caller) }
            };
            /// What runs.
            "definition: SkillDefinition" => |game, run: Value| {
                game.run(run).map(|_| Value::object(class::SKILL, run.payload()))?
            };
            /// The id of what runs.
            "definition.id: number" => |game, run: Value| game.source(game.run(run)?).id;
            /// Whether it is a charged attack.
            "charged: boolean" => |game, run: Value| game.run(run)?.is_charged;
            /// Whether it is a plunging attack.
            "plunging: boolean" => |game, run: Value| game.run(run)?.is_plunging;
            /// Whether it was prepared.
            "prepared: boolean" => |game, run: Value| game.run(run)?.is_prepared;
            /// The run that asked for this one, or `null`.
            "requestBy: SkillInfo" => |game, run: Value| match game.run(run)?.requested_by {
                0 => Value::NULL,
                number => Value::object(class::SKILL_RUN, number.into()),
            };
            /// Whether it runs for real, or to price an action.
            "environment: 'normal' | 'precalculate' | 'preview'" => |game| {
                if game.is_pricing { symbol::PRECALCULATE } else { symbol::NORMAL }
            };
        },
    );
    vocabulary.members(
        "SkillDefinition",
        natives! { host;
            /// Its id. A card's or a handler's is a fraction above its definition's.
            "id: number" => |game, skill: Value| game.source(game.run(skill)?).id;
            /// Its type, or `null` for a handler.
            "skillType: SkillType" => |game, skill: Value| {
                game.source(game.run(skill)?).kind.map_or(Value::NULL, Value::from)
            };
            /// Its cost, or `null` for a handler.
            "initiativeSkillConfig: SkillConfig" => |game, skill: Value| {
                game.skill_cost(skill)?.map_or(Value::NULL, |_| Value::object(class::SKILL_COST, skill.payload()))
            };
        },
    );
    vocabulary.members(
        "SkillConfig",
        natives! { host;
            /// Its printed cost in dice and energy together.
            "computed$costSize: number" => |game, skill: Value| game.skill_cost(skill)?.map(|cost| cost.total());
            /// Its printed cost in dice.
            "computed$diceCostSize: number" => |game, skill: Value| game.skill_cost(skill)?.map(|cost| cost.dice());
        },
    );
}

fn state(vocabulary: &mut Vocabulary<Native>) {
    const SPACES: [Space; 3] = [Space::Entity, Space::Character, Space::Attachment];
    vocabulary.members(
        "State",
        natives! { host;
            /// The players, by seat.
            "players: Player[]" => |game| game.heap().list(SEATS.map(class::player))?;
            /// The round.
            "roundNumber: number" => |game| game.board().round;
            /// The seat whose turn it is.
            "currentTurn: number" => |game| game.board().turn.0;
            /// The part of the round.
            "phase: Phase" => |game| game.phase_name();
        },
    );
    for class in ["State", "PastState"] {
        vocabulary.members(
            class,
            natives! { host;
                /// The game's limits.
                "config: Config" => |_| Value::object(class::CONFIG, 0);
                /// The content.
                "data: Data" => |_| Value::object(class::DATA, 0);
            },
        );
    }
    vocabulary.members("PastState", natives! { host;
        /// The players, by seat.
        "players: PastPlayer[]" => |game| game.heap().list([0, 1].map(|seat| Value::object(class::PAST_PLAYER, seat)))?;
    });
    vocabulary.members(
        "PastPlayer",
        natives! { host;
            /// The definitions of the pile as it was set up.
            "initialPile: Definition[]" => |game, player: Value| {
                game.first_pile(Seat(player.expect(class::PAST_PLAYER, "a player")? as u8))?
            };
        },
    );
    vocabulary.members(
        "Config",
        natives! { host;
            /// How many dice are rolled.
            "initialDiceCount: number" => |_| ROLLED_DICE;
            /// How many cards are dealt.
            "initialHandsCount: number" => |_| FIRST_HAND;
            /// How many dice a player can hold.
            "maxDiceCount: number" => |_| MAX_DICE;
            /// How many cards a hand holds.
            "maxHandsCount: number" => |_| MAX_HAND;
            /// How many cards a pile holds.
            "maxPileCount: number" => |_| MAX_PILE;
            /// The round at which the game is drawn.
            "maxRoundsCount: number" => |_| LAST_ROUND;
            /// How many summons a side can have.
            "maxSummonsCount: number" => |_| MAX_SUMMONS;
            /// How many supports a side can have.
            "maxSupportsCount: number" => |_| MAX_SUPPORTS;
        },
    );
    vocabulary.members(
        "Data",
        natives! { host;
            /// Cards, statuses and summons.
            "entities: Definitions" => |_| Value::object(class::DEFINITIONS, 0);
            /// Characters.
            "characters: Definitions" => |_| Value::object(class::DEFINITIONS, 1);
            /// Attachments.
            "attachments: Definitions" => |_| Value::object(class::DEFINITIONS, 2);
        },
    );
    vocabulary.members(
        "Definitions",
        natives! { host;
            /// The definition with an id, if there is one.
            "get(id: number): Definition" => |game, table: Value, id: u32| {
                let space = SPACES[table.expect(class::DEFINITIONS, "definitions")? as usize];
                game.rules.find(space, id).map(class::definition)
            };
            /// Whether a definition has an id.
            "has(id: number): boolean" => |game, table: Value, id: u32| {
                game.rules.find(SPACES[table.expect(class::DEFINITIONS, "definitions")? as usize], id).is_some()
            };
        },
    );
}
