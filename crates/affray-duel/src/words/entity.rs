//! The members of entities. Characters, cards and attachments are entities too.

use affray_core::effects::consume;
use affray_core::symbol::USAGE;
use affray_core::{DefId, EntityId, Flow, Symbol, fail};
use affray_gts::{Host, Value, Vocabulary, natives};

use super::{Native, class, host};
use crate::element::DamageType;
use crate::game::Game;
use crate::game::query::Header;
use crate::rules::{Sort, known};
use crate::state::{Character, Zone};
use crate::symbol;

impl Game<'_, '_> {
    /// The definition of an entity, or the one that it had at the event that it comes from.
    #[inline]
    pub(super) fn def_of(&self, value: Value) -> Flow<DefId> {
        match DefId((value.expect(class::ENTITY, "an entity")? >> 16) as u16) {
            DefId::ZONE => Ok(self.field().def(self.entity(value)?)),
            past => Ok(past),
        }
    }

    /// An entity whose present values are wanted.
    #[inline]
    fn present(&self, value: Value) -> Flow<EntityId> {
        let entity = self.entity(value)?;
        if value.payload() >> 16 != 0 {
            return fail(
                "here an event only keeps its entities' ids and definitions: read others through `:get(entity)`",
            );
        }
        Ok(entity)
    }

    #[inline]
    fn character(&self, value: Value) -> Flow<Character> {
        self.as_character(self.present(value)?)
    }

    #[inline]
    fn read(&self, value: Value, name: Symbol) -> Flow<Option<f64>> {
        Ok(self.variable(self.present(value)?, name))
    }

    fn worn(&self, value: Value, tag: Symbol) -> Flow<Option<EntityId>> {
        Ok(self.tagged(self.character(value)?.entity(), Some(Sort::Equipment), tag))
    }

    fn held(&self, value: Value, sort: Sort, id: Option<u32>) -> Flow<Value> {
        let (holder, id) = (self.character(value)?.entity(), id.unwrap_or(0));
        Ok(class::entity_or_null(
            self.with_id(holder, id).filter(|&held| self.definition_of(held).details.sort == sort),
        ))
    }

    fn children(&mut self, value: Value) -> Flow<Value> {
        self.entity_list(self.children_of(self.present(value)?))
    }

    fn owner(&self, variables: Value) -> Flow<EntityId> {
        self.entity(class::entity(EntityId(variables.expect(class::VARIABLES, "an entity's variables")? as u32)))
    }

    pub(super) fn consume_usage(&mut self, entity: EntityId, count: Option<f64>) -> Flow {
        if Character::of(entity).is_some() {
            return fail("a character has no `usage` to consume");
        }
        consume(self, entity, USAGE, count.unwrap_or(1.0))
    }

    pub(super) fn heal_kind(&self, options: Value) -> Flow<Symbol> {
        Ok(self.option(options, symbol::KIND).get::<Option<_>>()?.unwrap_or(symbol::COMMON))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    any_entity(vocabulary);
    characters(vocabulary);
    vocabulary.members(
        "Variables",
        natives! { host;
            /// A variable's value.
            "[](name: Variable): number" => |game, variables: Value, name: Symbol| {
                game.variable(game.owner(variables)?, name)
            };
            /// Sets a variable, as `setVariable` does.
            "[]=(name: Variable, value: number)" => |game, variables: Value, name: Symbol, value: f64| {
                game.set_variable(game.owner(variables)?, name, value)?
            };
        },
    );
}

fn any_entity(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Entity",
        natives! { host;
            /// The number that tells it from every other entity.
            "id: number" => |game, entity: Value| game.instance_id(game.entity(entity)?);
            /// What it is an instance of.
            "definition: Definition" => |game, entity: Value| class::definition(game.def_of(entity)?);
            /// The id of its definition.
            "definition.id: number" => |game, entity: Value| game.rules.definition(game.def_of(entity)?).id;
            /// Its variables, which can be read and set.
            "variables: Variables" => |game, entity: Value| class::variables(game.present(entity)?);
            /// Its seat.
            "who: number" => |game, entity: Value| game.place(game.entity(entity)?).seat.0;
            /// Where it is.
            "area: Area" => |game, entity: Value| class::area(game.place(game.present(entity)?));
            /// The character or the card that it is on.
            "master: Entity" => |game, entity: Value| {
                let entity = game.present(entity)?;
                match game.place(entity) {
                    place if place.holder != entity && place.zone != Zone::Removed => class::entity(place.holder),
                    _ => return fail(format!("{} is not on a character or a card", game.definition_of(entity).label())),
                }
            };
            /// Whether it is on the side of the entity whose code is running.
            "isMine(): boolean" => |game, entity: Value| game.place(game.entity(entity)?).seat == game.my_seat();
            /// Itself. It only changes the TypeScript type.
            "cast(): Entity" => |_, entity: Value| entity;
            /// Itself as it is now.
            "latest(): Entity" => |game, entity: Value| class::entity(game.entity(entity)?);
            /// A variable's value.
            "getVariable(name: Variable): number" => |game, entity: Value, name: Symbol| game.read(entity, name)?;
            /// Sets a variable, within its range.
            "setVariable(name: Variable, value: number)" => |game, entity: Value, name: Symbol, value: f64| {
                game.set_variable(game.entity(entity)?, name, value)?
            };
            /// Adds to a variable, within its range.
            "addVariable(name: Variable, amount: number)" => |game, entity: Value, name: Symbol, amount: f64| {
                game.add_variable(game.entity(entity)?, name, amount)?
            };
            /// Lowers its `usage`, by 1 unless told.
            "consumeUsage(count?: number)" => |game, entity: Value, count: Option<f64>| {
                game.consume_usage(game.entity(entity)?, count)?
            };
            /// Refills its limits per round.
            "resetUsagePerRound()" => |game, entity: Value| game.reset_variables(game.entity(entity)?, true);
            /// Takes it out of play.
            "dispose()" => |game, entity: Value| game.dispose(game.entity(entity)?, symbol::OTHER)?;
            /// How many dice a card costs, with its attachments.
            "diceCost(): number" => |game, card: Value| game.dice_cost(game.entity(card)?)?;
            /// A card's attachments.
            "attachments: Entity[]" => |game, card: Value| game.children(card)?;
            /// Whether a card has this attachment.
            "withAttachment(id: AttachmentId): boolean" => |game, card: Value, id: u32| {
                game.with_id(game.present(card)?, id).is_some()
            };
            /// Whether a card is empowered.
            "empowered(): boolean" => |game, card: Value| game.with_id(game.present(card)?, known::EMPOWERED).is_some();
        },
    );
}

fn characters(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Entity", natives! { host;
        /// A character's health.
        "health: number" => |game, character: Value| game.read(character, symbol::HEALTH)?;
        /// A character's most health.
        "maxHealth: number" => |game, character: Value| game.read(character, symbol::MAX_HEALTH)?;
        /// A character's energy.
        "energy: number" => |game, character: Value| game.read(character, symbol::ENERGY)?;
        /// A character's most energy.
        "maxEnergy: number" => |game, character: Value| game.read(character, symbol::MAX_ENERGY)?;
        /// A character's `Aura`.
        "aura: number" => |game, character: Value| game.read(character, symbol::AURA)?;
        /// A character's statuses and equipment.
        "entities: Entity[]" => |game, character: Value| game.children(character)?;
        /// Whether a character is active.
        "isActive(): boolean" => |game, character: Value| game.is_active(game.character(character)?);
        /// Whether a character has a position.
        "satisfyPosition(position: 'active' | 'standby' | 'next' | 'prev'): boolean" =>
        |game, character: Value, name: Symbol| {
            let wanted = match game.memory().symbols.text(name) {
                "active" => Header::ACTIVE,
                "standby" => Header::STANDBY,
                "next" => Header::NEXT,
                _ => Header::PREVIOUS,
            };
            game.positions(game.character(character)?) & wanted != 0
        };
        /// A character's position in its team.
        "positionIndex(): number" => |game, character: Value| game.board().position(game.character(character)?);
        /// Whether a character's energy is full.
        "fullEnergy(): boolean" => |game, character: Value| {
            game.read(character, symbol::ENERGY)? == game.read(character, symbol::MAX_ENERGY)?
        };
        /// A character's element, as a `DiceType`.
        "element(): number" => |game, character: Value| game.element(game.character(character)?);
        /// A character's kind of weapon.
        "weaponTag(): Tag" => |game, character: Value| {
            let tags = &game.rules.definition(game.def_of(character)?).tags;
            tags.iter().find(|tag| (symbol::SWORD..=symbol::BOW).contains(tag)).unwrap_or(symbol::OTHER_WEAPON)
        };
        /// A character's nations and factions.
        "nationTags(): Tag[]" => |game, character: Value| {
            let tags = &game.rules.definition(game.def_of(character)?).tags;
            game.heap().list(tags.iter().filter(|tag| (symbol::MONDSTADT..=symbol::CALAMITY).contains(tag)))?
        };
        /// Whether a character cannot use skills.
        "isSkillDisabled(): boolean" => |game, character: Value| !game.can_use_skills(game.character(character)?);
        /// A character's status of this definition, or `null`.
        "hasStatus(id: StatusId): Entity" => |game, character: Value, id: Option<u32>| {
            game.held(character, Sort::Status, id)?
        };
        /// A character's equipment of this definition, or `null`.
        "hasEquipment(id: CardId): Entity" => |game, character: Value, id: Option<u32>| {
            game.held(character, Sort::Equipment, id)?
        };
        /// A character's equipment with this tag, or `null`.
        "hasEquipmentWithTag(tag: Tag): Entity" => |game, character: Value, tag: Symbol| {
            class::entity_or_null(game.worn(character, tag)?)
        };
        /// A character's weapon, or `null`.
        "hasWeapon(): Entity" => |game, character: Value| class::entity_or_null(game.worn(character, symbol::WEAPON)?);
        /// A character's artifact, or `null`.
        "hasArtifact(): Entity" => |game, character: Value| {
            class::entity_or_null(game.worn(character, symbol::ARTIFACT)?)
        };
        /// A character's technique, or `null`.
        "hasTechnique(): Entity" => |game, character: Value| {
            class::entity_or_null(game.worn(character, symbol::TECHNIQUE)?)
        };
        /// The status that holds a character's `nightsoul`, or `null`.
        "hasNightsoulsBlessing(): Entity" => |game, character: Value| {
            class::entity_or_null(game.blessing(game.character(character)?))
        };
        /// Gives a character energy, 1 unless told.
        "gainEnergy(amount?: number)" => |game, character: Value, amount: Option<i32>| {
            game.gain_energy(game.character(character)?, amount.unwrap_or(1))
        };
        /// Takes energy from a character, 1 unless told, and gives how much that was.
        "loseEnergy(amount?: number): number" => |game, character: Value, amount: Option<f64>| {
            let character = game.character(character)?;
            let held = f64::from(game.stats(character).energy);
            let left = (held - amount.unwrap_or(1.0)).max(0.0);
            game.set_variable(character.entity(), symbol::ENERGY, left)?;
            held - left
        };
        /// Heals a character.
        "heal(amount: number, options?: {kind?: HealKind})" => |game, character: Value, amount: f64, options: Value| {
            game.heal(amount, game.character(character)?, game.heal_kind(options)?)?
        };
        /// Damages a character.
        "damage(type: number, amount: number)" => |game, character: Value, kind: DamageType, amount: f64| {
            game.damage(kind, amount, game.character(character)?)?
        };
        /// Applies an element to a character.
        "apply(type: number)" => |game, character: Value, kind: DamageType| {
            game.apply(kind, game.character(character)?)?
        };
        /// Gives a character a status.
        "addStatus(id: StatusId, options?: CreateOptions)" => |game, character: Value, id: u32, options: Value| {
            game.give_status(id, game.character(character)?, &game.creation(options)?)?
        };
        /// Gives a character equipment.
        "equip(equipment: CardId | Entity, options?: CreateOptions)" =>
        |game, character: Value, equipment: Value, options: Value| {
            game.equip(game.equipment(equipment)?, game.character(character)?, &game.creation(options)?)?
        };
        /// Returns equipment to the hand.
        "unequip(equipment: Entity)" => |game, _character: Value, equipment: Value| {
            game.unequip(game.entity(equipment)?)?
        };
        /// Returns a character's weapon to the hand.
        "unequipWeapon()" => |game, character: Value| {
            game.worn(character, symbol::WEAPON)?.map(|worn| game.unequip(worn)).transpose()?
        };
        /// Returns a character's artifact to the hand.
        "unequipArtifact()" => |game, character: Value| {
            game.worn(character, symbol::ARTIFACT)?.map(|worn| game.unequip(worn)).transpose()?
        };
    });
}
