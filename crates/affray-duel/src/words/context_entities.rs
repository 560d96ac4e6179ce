//! The shortcuts that change characters and what is in play.

use affray_core::effects::consume;
use affray_core::{DefId, EntityId, Flow, Seat, Symbol, fail};
use affray_gts::{Value, Vocabulary, natives};

use super::{Native, class, host};
use crate::element::DamageType;
use crate::game::{Creation, Game, Request};
use crate::rules::{Space, known};
use crate::state::{Character, Place, Zone, other};
use crate::symbol;

impl Game<'_, '_> {
    #[inline]
    fn each_character(&mut self, targets: Value, mut work: impl FnMut(&mut Self, Character) -> Flow) -> Flow {
        self.characters(targets)?.into_iter().try_for_each(|character| work(self, character))
    }

    fn one_character(&mut self, target: Value) -> Flow<Option<Character>> {
        match self.characters(target)?[..] {
            [_, _, ..] => fail("this takes one character, but the query finds several"),
            ref found => Ok(found.first().copied()),
        }
    }

    /// A definition to make equipment of, or the card to wear.
    pub(super) fn equipment(&self, value: Value) -> Flow<Result<DefId, EntityId>> {
        Ok(if value.is(class::ENTITY) {
            Err(self.entity(value)?)
        } else {
            Ok(self.lookup(Space::Entity, value.get()?)?)
        })
    }

    fn area(&self, area: Value) -> Flow<Place> {
        if area.is(class::AREA) {
            return Ok(class::place_of_area(area.payload()));
        }
        let [kind, who, character] =
            [symbol::TYPE, symbol::WHO, symbol::CHARACTER_ID].map(|key| self.option(area, key));
        match (Zone::ALL.into_iter().find(|zone| kind == zone.symbol().into()), who.get()?) {
            (Some(Zone::Characters), 0..=1) => match self.by_instance_id(character).and_then(Character::of) {
                Some(character) => Ok(Place::on(character)),
                None => fail("`characterId` is not the `id` of a character"),
            },
            (Some(zone), who @ 0..=1) => Ok(Place::zone(Seat(who), zone)),
            _ => fail("an area needs a `type`, and a `who` of 0 or 1"),
        }
    }

    #[inline]
    fn create_in(&mut self, id: u32, place: Place, options: Value) -> Flow<Value> {
        Ok(class::entity_or_null(self.create(self.lookup(Space::Entity, id)?, place, &self.creation(options)?)?))
    }

    fn gain_nightsoul(&mut self, character: Character, amount: f64) -> Flow {
        let Some(id) = self.definition_of(character.entity()).details.nightsoul else { return Ok(()) };
        let empty = Creation { given: [(symbol::NIGHTSOUL, 0.0)].into_iter().collect(), changes_only_given: true };
        let status = match self.blessing(character) {
            None => self.create(self.lookup(Space::Entity, id)?, Place::on(character), &empty)?,
            held => held,
        };
        status.map_or(Ok(()), |status| self.add_variable(status, symbol::NIGHTSOUL, amount))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    characters(vocabulary);
    entities(vocabulary);
    variables(vocabulary);
}

fn characters(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// Deals damage, to the opposing active character unless told.
        "damage(type: number, amount: number, targets?: Target)" =>
        |game, kind: DamageType, amount: f64, targets: Value| {
            if !targets.is_nullish() {
                return game.each_character(targets, |game, target| game.damage(kind, amount, target)).map(Value::from);
            }
            let active = game.board().active(other(game.my_seat())).filter(|&active| game.stats(active).is_alive);
            active.map(|active| game.damage(kind, amount, active)).transpose()?
        };
        /// Heals characters. A defeated one needs the kind `revive`.
        "heal(amount: number, targets: Target, options?: {kind?: HealKind})" =>
        |game, amount: f64, targets: Value, options: Value| {
            let kind = game.heal_kind(options)?;
            game.each_character(targets, |game, target| game.heal(amount, target, kind))?
        };
        /// In `beforeDefeated`: the character lives, with this much health.
        "immune(health: number)" => |game, health: f64| game.immune(health)?;
        /// Applies an element with no damage.
        "apply(type: number, targets: Target)" => |game, kind: DamageType, targets: Value| {
            game.each_character(targets, |game, target| game.apply(kind, target))?
        };
        /// Takes an `Aura` from characters.
        "cleanAura(aura: number | 'all', targets: Target)" => |game, aura: Value, targets: Value| {
            let aura = if aura == symbol::ALL.into() { None } else { Some(aura.get()?) };
            game.characters(targets)?.into_iter().for_each(|target| game.clean_aura(aura, target))
        };
        /// Raises characters' most health, and heals them by as much unless told not to.
        "increaseMaxHealth(amount: number, targets: Target, options?: {heal?: boolean})" =>
        |game, amount: i32, targets: Value, options: Value| {
            let heals = game.option(options, symbol::HEAL).get::<Option<bool>>()?.unwrap_or(true);
            game.each_character(targets, |game, target| game.increase_max_health(target, amount, heals))?
        };
        /// Gives characters energy.
        "gainEnergy(amount: number, targets: Target)" => |game, amount: i32, targets: Value| {
            game.characters(targets)?.into_iter().for_each(|target| game.gain_energy(target, amount))
        };
        /// Gives characters `nightsoul`, 1 unless told, and the status that holds it.
        "gainNightsoul(targets: Target, amount?: number)" => |game, targets: Value, amount: Option<f64>| {
            game.each_character(targets, |game, target| game.gain_nightsoul(target, amount.unwrap_or(1.0)))?
        };
        /// Takes `nightsoul` from characters, 1 unless told.
        "consumeNightsoul(targets: Target, amount?: number)" => |game, targets: Value, amount: Option<f64>| {
            game.each_character(targets, |game, target| {
                let Some(status) = game.blessing(target) else { return Ok(()) };
                let left = game.variable(status, symbol::NIGHTSOUL).unwrap_or(0.0) - amount.unwrap_or(1.0);
                game.set_variable(status, symbol::NIGHTSOUL, left.max(0.0))
            })?
        };
        /// Makes a character active, unless `immuneControl` holds the present one.
        "switchActive(target: Target)" => |game, target: Value| {
            let target = game.one_character(target)?;
            target.map(|target| game.switch_active(target, Some(game.frame.via), None)).transpose()?
        };
        /// Two characters of a side change places.
        "swapCharacterPosition(first: Target, second: Target)" => |game, first: Value, second: Value| {
            let Some((first, second)) = game.one_character(first)?.zip(game.one_character(second)?) else {
                return fail("this takes two characters, but a query finds none");
            };
            game.swap_positions(first, second)?
        };
    });
}

fn entities(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// Gives characters a status: by default the one whose skill this is.
        "characterStatus(id: StatusId, targets?: Target, options?: CreateOptions)" =>
        |game, id: u32, targets: Value, options: Value| {
            let creation = game.creation(options)?;
            game.each_character(game.or_me(targets), |game, target| game.give_status(id, target, &creation))?
        };
        /// Gives a side a combat status.
        "combatStatus(id: CombatStatusId, who?: Who, options?: CreateOptions): Entity" =>
        |game, id: u32, who: Value, options: Value| {
            game.create_in(id, Place::zone(game.seat(who)?, Zone::CombatStatuses), options)?
        };
        /// Gives a side a summon, or `null` if it has no room.
        "summon(id: SummonId, who?: Who, options?: CreateOptions): Entity" =>
        |game, id: u32, who: Value, options: Value| {
            game.create_in(id, Place::zone(game.seat(who)?, Zone::Summons), options)?
        };
        /// Puts a new entity in an area, by default your own for its type.
        "createEntity(type: Sort, id: EntityId, area?: AreaLike, options?: CreateOptions): Entity" =>
        |game, sort: Symbol, id: u32, area: Value, options: Value| {
            let place = match sort {
                _ if !area.is_nullish() => game.area(area)?,
                symbol::COMBAT_STATUS => Place::zone(game.my_seat(), Zone::CombatStatuses),
                symbol::SUMMON => Place::zone(game.my_seat(), Zone::Summons),
                symbol::SUPPORT => Place::zone(game.my_seat(), Zone::Supports),
                _ => return fail("an entity of this type needs an area"),
            };
            game.create_in(id, place, options)?
        };
        /// Moves an entity to an area in play, or gives `null` if that has no room.
        "moveEntity(entity: Entity, area: AreaLike, reason?: string): Entity" => |game, entity: Value, area: Value| {
            class::entity_or_null(game.move_on_stage(game.entity(entity)?, game.area(area)?)?)
        };
        /// Gives characters equipment, in place of any of its kind.
        "equip(equipment: CardId | Entity, targets?: Target, options?: CreateOptions)" =>
        |game, equipment: Value, targets: Value, options: Value| {
            let (equipment, creation) = (game.equipment(equipment)?, game.creation(options)?);
            game.each_character(game.or_me(targets), |game, target| game.equip(equipment, target, &creation))?
        };
        /// Returns equipment to the hand.
        "unequip(equipment: Entity)" => |game, equipment: Value| game.unequip(game.entity(equipment)?)?;
        /// Takes entities out of play, by default this one. With `direct`, their usage is not spent first.
        "dispose(targets?: Target, options?: {reason?: string, direct?: boolean})" =>
        |game, targets: Value, options: Value| {
            let reason = game.option(options, symbol::REASON).get::<Option<_>>()?.unwrap_or(symbol::OTHER);
            let take_out = if game.option(options, symbol::DIRECT).is_truthy() { Game::leave } else { Game::dispose };
            game.entities(game.or_me(targets))?.into_iter().try_for_each(|entity| take_out(game, entity, reason))?
        };
        /// Entities become instances of another definition, and keep their variables.
        "transformDefinition(targets: Target, id: DefinitionId)" => |game, targets: Value, id: u32| {
            game.entities(targets)?.into_iter().try_for_each(|entity| game.transform(entity, id))?
        };
        /// The player's adventure goes on, or the player picks a place to start one.
        "adventure()" => |game| game.request(Request::Adventure)?;
        /// This place of adventure is done, and goes.
        "finishAdventure()" => |game| {
            if !game.definition_of(game.me()).tags.has(symbol::ADVENTURE_SPOT) {
                return fail("only an `adventureSpot` can finish an adventure");
            }
            game.create_in(known::ADVENTURE_DONE, Place::zone(game.my_seat(), Zone::CombatStatuses), Value::UNDEFINED)?;
            game.dispose(game.me(), symbol::OTHER)?
        };
    });
}

fn variables(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Context",
        natives! { host;
            /// This entity's variables, which can be read and set.
            "variables: Variables" => |game| class::variables(game.me());
            /// The value of one of this entity's variables.
            "getVariable(name: OwnVariable): number" => |game, name: Symbol| game.variable(game.me(), name);
            /// The value of an entity's variable.
            "getVariable(name: Variable, entity: Entity): number" => |game, name: Symbol, entity: Value| {
                game.variable(game.entity_or_me(entity)?, name)
            };
            /// Sets one of this entity's variables, within its range.
            "setVariable(name: OwnVariable, value: number)" => |game, name: Symbol, value: f64| {
                game.set_variable(game.me(), name, value)?
            };
            /// Sets an entity's variable, within its range.
            "setVariable(name: Variable, value: number, entity: Entity)" =>
            |game, name: Symbol, value: f64, entity: Value| {
                game.set_variable(game.entity_or_me(entity)?, name, value)?
            };
            /// Adds to one of this entity's variables, within its range.
            "addVariable(name: OwnVariable, amount: number)" => |game, name: Symbol, amount: f64| {
                game.add_variable(game.me(), name, amount)?
            };
            /// Adds to an entity's variable, within its range.
            "addVariable(name: Variable, amount: number, entity: Entity)" =>
            |game, name: Symbol, amount: f64, entity: Value| {
                game.add_variable(game.entity_or_me(entity)?, name, amount)?
            };
            /// Lowers an entity's `usage`: by default this one's, by 1. It goes at 0.
            "consumeUsage(count?: number, entity?: Entity)" => |game, count: Option<f64>, entity: Value| {
                game.consume_usage(game.entity_or_me(entity)?, count)?
            };
            /// Lowers this handler's limit per round, by 1 unless told.
            "consumeUsagePerRound(count?: number)" =>
            |game, count: Option<f64>| match game.source(game.frame.via).per_round {
                Some(limit) => consume(game, game.me(), limit, count.unwrap_or(1.0))?,
                None => return fail("this handler has no `usage perRound`"),
            };
        },
    );
}
