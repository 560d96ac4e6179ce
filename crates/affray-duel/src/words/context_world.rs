//! The shortcuts that look at the battle, draw from its generator, or change its course and its dice.

use affray_core::{Flow, Seat, Symbol, fail};
use affray_gts::{ClassId, Host, Value, Vocabulary, call, natives};

use super::{Native, class, count, host};
use crate::dice::Die;
use crate::game::{Event, Game, Request};
use crate::state::{MAX_SUPPORTS, Zone, other};
use crate::{symbol, topic};

impl Game<'_, '_> {
    /// Whether an event of this action or phase is `wanted`, comes from the side `who` names, and passes `test`.
    fn has_logged(&mut self, who: Symbol, test: Value, wanted: impl Fn(&Event) -> bool) -> Flow<bool> {
        let (seat, was_past) = (self.my_seat(), std::mem::replace(&mut self.frame.is_past, true));
        let mut is_found = false;
        for id in self.event_ids() {
            self.heap().spend(1)?;
            let event = self.event(id);
            if wanted(event) && (who == symbol::ALL || event.source.place.seat == seat) {
                is_found = test.is_nullish() || call(self, test, &[self.event_value(id)])?.is_truthy();
            }
            if is_found {
                break;
            }
        }
        self.frame.is_past = was_past;
        Ok(is_found)
    }

    /// A copy of an array whose last `count` places hold random items of it.
    fn shuffle_tail(&mut self, list: Value, count: usize) -> Flow<Value> {
        let length = self.memory().items(list)?.len();
        let copy = self.heap().copy(ClassId::LIST, list, &[])?;
        self.frame.has_picked_at_random = true;
        for last in (length.saturating_sub(count)..length).rev() {
            let other = self.draw_below(last + 1);
            self.heap().slots_mut(copy)?.swap(last, other);
        }
        Ok(copy)
    }

    fn mutate(&mut self, mutation: Value) -> Flow {
        let [kind, who, flag, entity, name, value] =
            [symbol::TYPE, symbol::WHO, symbol::FLAG_NAME, symbol::STATE, symbol::VAR_NAME, symbol::VALUE]
                .map(|key| self.option(mutation, key));
        match self.memory().symbols.text(kind.get()?) {
            "modifyEntityVar" => self.write_variable(self.entity(entity)?, name.get()?, value.get()?),
            "setPlayerFlag" => {
                let flag = self.memory().symbols.text(flag.get()?).to_owned();
                let side = self.side_mut(Seat(who.get::<u8>()?.min(1)));
                *match flag.as_str() {
                    "legendUsed" => &mut side.has_used_legend,
                    "hasDefeated" => &mut side.has_defeated,
                    "canCharged" => &mut side.can_charge,
                    "canPlunging" => &mut side.can_plunge,
                    "skipNextTurn" => &mut side.skips_turn,
                    _ => return fail(format!("content cannot set the flag `{flag}`")),
                } = value.is_truthy();
                Ok(())
            }
            other => fail(format!("content cannot make the mutation `{other}`")),
        }
    }
}

fn is_blow(event: &Event) -> bool {
    event.hit().is_some_and(|hit| hit.is_logged)
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.alias("DiceOptions", "{randomIncludeOmni?: boolean, randomAllowDuplicate?: boolean}");
    vocabulary.alias("Flag", "'legendUsed' | 'hasDefeated' | 'canCharged' | 'canPlunging' | 'skipNextTurn'");
    vocabulary.alias(
        "Mutation",
        "{type: 'setPlayerFlag' | 'modifyEntityVar', who: number, flagName: Flag, state: Entity, varName: Variable, \
         value: any, oldValue: number, direction: any}",
    );
    looking(vocabulary);
    changing(vocabulary);
}

fn looking(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// The event.
        "e: E" => |game| game.frame.event;
        /// The same as `:e`.
        "eventArg: E" => |game| game.frame.event;
        /// The same as `:e`.
        "rawEventArg: E" => |game| game.frame.event;
        /// The entity whose code is running.
        "self: Entity" => |game| class::entity(game.me());
        /// The skill, card or handler that is running.
        "skillInfo: SkillInfo" => |game| game.run_value(Some(game.frame.via))?;
        /// The entity's player.
        "player: Player" => |game| class::player(game.my_seat());
        /// The other player.
        "oppPlayer: Player" => |game| class::player(other(game.my_seat()));
        /// The whole battle.
        "state: State" => |_| Value::object(class::STATE, 0);
        /// The content.
        "data: Data" => |_| Value::object(class::DATA, 0);
        /// The round.
        "roundNumber: number" => |game| game.board().round;
        /// The part of the round.
        "phase: Phase" => |game| game.phase_name();
        /// Always false: a preview plays the action for real, on a resample.
        "isPreview: boolean" => |_| false;
        /// Whether it is the entity's player's turn.
        "isMyTurn(): boolean" => |game| game.board().turn == game.my_seat();
        /// The first entity that a query finds.
        "query(query: AnyQuery): Entity" => |game, query: Value| game.find(query)?.first().copied().map(class::entity);
        /// Every entity that a query finds.
        "queryAll(query: AnyQuery): Entity[]" => |game, query: Value| {
            let found = game.find(query)?;
            game.entity_list(found)?
        };
        /// An entity as it is now, from itself or from its `id`.
        "get(entity: Entity | number): Entity" => |game, entity: Value| class::entity(match entity.as_number() {
            Some(id) => game.by_instance_id(entity).map_or_else(|| fail(format!("no entity has the `id` {id}")), Ok)?,
            None => game.entity(entity)?,
        });
        /// How often this round a character has used a skill: by default this character and this skill.
        "countOfSkill(character?: number, skill?: number): number" =>
        |game, character: Option<u32>, skill: Option<f64>| {
            let character = character.unwrap_or(game.definition_of(game.me()).id);
            game.skill_uses(character, skill.unwrap_or(game.source(game.frame.via).id))
        };
        /// Whether a skill under way, such as `:e.via`, is a charged attack.
        "isUsingChargedSkill(skill: SkillInfo): boolean" => |game, skill: Value| game.run(skill)?.is_charged;
        /// Whether a finished skill, such as `:e.skill`, was a charged attack.
        "isUsedChargedSkill(skill: SkillInfo): boolean" => |game, skill: Value| game.run(skill)?.is_charged;
        /// Whether this action or phase has had such damage, from your side or from any.
        "hasPhaseDamage(who: 'my' | 'all', test?: (DamageEvent) => any): boolean" => |game, who: Symbol, test: Value| {
            game.has_logged(who, test, is_blow)?
        };
        /// Whether this action or phase has had such a reaction, from your side or from any.
        "hasPhaseReaction(who: 'my' | 'all', test?: (ReactionEvent) => any): boolean" =>
        |game, who: Symbol, test: Value| {
            game.has_logged(who, test, |event| event.topics == topic::REACTION)?
        };
        /// In `selfDispose`: whether the entity's character has just been defeated, by such damage.
        "isSelfDisposeCausedByDefeatedHeuristically(test?: (DamageEvent) => any): boolean" => |game, test: Value| {
            let master = game.event(game.event_id(game.frame.event)?).subject.place.character();
            let fallen = master.filter(|&master| !game.stats(master).is_alive);
            let felled = |event: &Event| {
                is_blow(event) && event.topics.meets(topic::DEFEAT) && event.subject.place.character() == fallen
            };
            fallen.is_some() && game.has_logged(symbol::ALL, test, felled)?
        };
        /// How many more supports a side has room for.
        "remainingSupportCount(who?: Who): number" => |game, who: Value| {
            MAX_SUPPORTS - game.field().count(Zone::Supports.of(game.seat(who)?))
        };
        /// A copy of the state of the definition's extension.
        "getExtensionState(): any" => |game| game.extension_state()?;
    });
}

fn changing(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// A random item. It draws even if there is one item or none.
        "random(items: T[]): T" => |game, items: Value| {
            game.frame.has_picked_at_random = true;
            let index = game.draw_below(game.memory().items(items)?.len());
            game.memory().slots(items).get(index).copied()
        };
        /// Some random items.
        "randomSubset(items: T[], count: number): T[]" => |game, items: Value, wanted: f64| {
            let shuffled = game.shuffle_tail(items, count(wanted))?;
            let all = game.memory().slots(shuffled);
            let subset: smallvec::SmallVec<[_; 8]> = all[all.len().saturating_sub(count(wanted))..].into();
            game.heap().list(subset)?
        };
        /// The items in a random order.
        "shuffle(items: T[]): T[]" => |game, items: Value| game.shuffle_tail(items, usize::MAX)?;
        /// Changes the state of the definition's extension.
        "setExtensionState(change: (any) => any)" => |game, change: Value| {
            game.change_extension(change, Default::default())?
        };
        /// Raises a custom event.
        "emitCustomEvent(event: CustomEvent, argument?: any)" => |game, name: Value, argument: Value| {
            game.emit_custom(name, argument, false)?
        };
        /// Lets a custom event's handlers run now, in the middle of this one.
        "handleCustomEventInline(event: CustomEvent, argument?: any)" => |game, name: Value, argument: Value| {
            game.emit_custom(name, argument, true)?
        };
        /// Settles the events so far: lethal damage takes effect, and later damage is heard apart from it.
        "eventBoundary()" => |game| game.settle()?;
        /// Marks code that shows something hidden. Previews run on resamples, so they need not stop at it.
        "abortPreview()" => |_| ();
        /// The player acts again: the other's next turn is skipped.
        "continueNextTurn(who?: Who)" => |game, who: Value| game.side_mut(other(game.seat(who)?)).skips_turn = true;
        /// Sets a player's flag or an entity's variable, with no range and no event.
        "mutate(mutation: Mutation)" => |game, mutation: Value| game.mutate(mutation)?;
        /// The active character uses a skill once this handler has ended.
        "useSkill(skill: SkillId | 'normal', options?: {asPrepared?: boolean})" =>
        |game, skill: Value, options: Value| {
            let id = if skill == symbol::NORMAL.into() { None } else { Some(skill.get()?) };
            game.request_skill(id, game.option(options, symbol::AS_PREPARED).is_truthy())?
        };
        /// An entity's `endPhase` handlers run once this handler has ended.
        "triggerEndPhaseSkill(entity: Entity)" => |game, entity: Value| {
            let entity = game.entity(entity)?;
            game.request(Request::EndPhase(entity, game.field().def(entity)))?
        };
        /// The player may reroll this many times once this handler has ended.
        "rerollDice(times: number)" => |game, times: u8| game.request(Request::Reroll(times))?;
        /// Gives the player dice. Random ones differ from each other and are not omni, unless the options say so.
        "generateDice(type: number | 'randomElement', count: number, options?: DiceOptions)" =>
        |game, face: Value, wanted: f64, options: Value| {
            let face = if face == symbol::RANDOM_ELEMENT.into() { None } else { Some(face.get()?) };
            let [with_omni, may_repeat] = [symbol::RANDOM_INCLUDE_OMNI, symbol::RANDOM_ALLOW_DUPLICATE]
                .map(|key| game.option(options, key).is_truthy());
            game.generate_dice(face, count(wanted), with_omni, may_repeat)?
        };
        /// Turns dice into a face, the least useful first.
        "convertDice(type: number, count: number | 'all', who?: Who)" => |game, face: Die, wanted: Value, who: Value| {
            let wanted = if wanted == symbol::ALL.into() { usize::MAX } else { count(wanted.get()?) };
            game.convert_dice(game.seat(who)?, face, wanted)
        };
        /// Takes dice from the player and gives them: those of the largest groups, or ones that differ.
        "absorbDice(strategy: 'seq' | 'diff', count: number): number[]" => |game, strategy: Symbol, wanted: f64| {
            let taken = game.absorb_dice(count(wanted), strategy == symbol::DIFF);
            game.heap().list(taken)?
        };
    });
}
