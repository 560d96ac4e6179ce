//! The members of players.

use affray_core::{DefId, Flow, Symbol, fail};
use affray_gts::{Host, Value, Vocabulary, natives};

use super::values::Amount;
use super::{Native, host};
use crate::data::{Card, NIL, Player, ROOM, Stored};
use crate::{Area, Counted, Game, Players, Reason, Scope, Transfer};

impl Game<'_> {
    fn named_skill(&mut self, name: Symbol) -> Flow<DefId> {
        let name = self.store_text(name)?;
        self.rules
            .catalog()
            .find_skill(name)
            .map_or_else(|| fail(format!("there is no skill `{}`", self.text(name))), Ok)
    }

    fn mark_of(&mut self, player: Player, name: Symbol) -> Flow<i32> {
        let name = self.store_text(name)?;
        Ok(i32::read(self.lookup(self.get(player.mark()), name)))
    }

    fn put_mark(&mut self, player: Player, name: Symbol, count: i32) -> Flow {
        let (name, marks) = (self.store_text(name)?, self.pairs(self.get(player.mark())).len());
        self.heap().spend(marks)?;
        self.set_mark(player, name, count.into())
    }

    fn hand_over(&mut self, cards: Value, to: Player, reason: Reason) -> Flow {
        if self.get(to.dead()) { Ok(()) } else { self.transfer(cards, Transfer::to_player(to, Area::HAND, reason)) }
    }

    fn can_use_on(&mut self, player: Player, card: Card, target: Player) -> Flow<bool> {
        self.charge()?;
        Ok(self.can_use(player, card, NIL)? && self.can_target(player, target, &[], card, NIL)?)
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    standing(vocabulary);
    holdings(vocabulary);
    actions(vocabulary);
}

fn standing(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Player", natives! { host;
        /// The seat, from 0.
        "seat: number" => |_, player: Player| player.seat().0;
        /// Its hit points.
        "health: number" => |game, player: Player| game.get(player.hp());
        /// Their maximum.
        "maxHealth: number" => |game, player: Player| game.get(player.max_hp());
        /// Whether it has not died.
        "isAlive(): boolean" => |game, player: Player| !game.get(player.dead());
        /// Whether it is below its maximum.
        "isWounded(): boolean" => |game, player: Player| game.get(player.hp()) < game.get(player.max_hp());
        /// Whether it is `:player`.
        "isMine(): boolean" => |game, player: Player| game.own_player()? == player;
        /// Whether it is chained.
        "isChained(): boolean" => |game, player: Player| game.get(player.chained());
        /// Whether it is face up.
        "isFaceUp(): boolean" => |game, player: Player| game.get(player.faceup());
        /// Its general's key.
        "general: string" => |game, player: Player| game.text_in(player.general())?;
        /// Its kingdom.
        "kingdom: string" => |game, player: Player| game.text_in(player.kingdom())?;
        /// Its role, secret or not.
        "role: 'lord' | 'loyalist' | 'rebel' | 'renegade'" => |game, player: Player| game.text_in(player.role())?;
        /// Its `Gender`.
        "gender: number" => |game, player: Player| game.get(player.gender());
        /// The `Phase` that it is in.
        "phase: number" => |game, player: Player| game.get(player.phase());
        /// What its next Slash gains from drink.
        "drank: number" => |game, player: Player| game.get(player.drank());
        /// The other living players, starting with the next one.
        "others: Player[]" => |game, player: Player| {
            let others: Players = game.seats_from(player).skip(1).filter(|other| !game.get(other.dead())).collect();
            game.heap().list(others)?
        };
        /// The distance from it to another.
        "distanceTo(other: Player): number" => |game, player: Player, other: Player| game.distance(player, other, &[])?;
        /// Its attack range.
        "attackRange: number" => |game, player: Player| game.attack_range(player, &[])?;
        /// Whether another is in its attack range, even without some of its cards.
        "reaches(other: Player, without?: Cards): boolean" => |game, player: Player, other: Player, without: Value| {
            let spent = game.given_ids(without)?;
            game.is_in_range(player, other, 0, &spent)?
        };
        /// How many cards it may keep.
        "handLimit: number" => |game, player: Player| game.hand_limit(player)?;
        /// Whether it has a skill in force.
        "hasSkill(skill: SkillName): boolean" => |game, player: Player, name: Symbol| {
            let skill = game.named_skill(name)?;
            game.has_skill(player, skill)?
        };
        /// How many cards that count as this it has used in a `Scope`.
        "cardsUsed(name: CardName, scope: number): number" => |game, player: Player, name: Symbol, scope: Scope| {
            let name = game.store_text(name)?;
            game.count(player, Counted::Card(name), scope)
        };
        /// A mark's count, which is 0 if it has none.
        "mark(name: string): number" => |game, player: Player, name: Symbol| game.mark_of(player, name)?;
    });
}

fn holdings(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Player", natives! { host;
        /// The cards in its hand.
        "hand: Card[]" => |game, player: Player| game.cards_in(&[player.hand()])?;
        /// How many there are.
        "hand.length: number" => |game, player: Player| game.items_in(player.hand()).len();
        /// Its equipment.
        "equipment: Card[]" => |game, player: Player| game.cards_in(&[player.equips()])?;
        /// The delayed tricks before it.
        "judgements: Card[]" => |game, player: Player| game.cards_in(&[player.judges()])?;
        /// Its hand and its equipment.
        "cards: Card[]" => |game, player: Player| game.cards_in(&[player.hand(), player.equips()])?;
        /// How many there are.
        "cards.length: number" => |game, player: Player| game.items_in(player.hand()).len() + game.items_in(player.equips()).len();
        /// Its hand, its equipment and the delayed tricks before it.
        "allCards: Card[]" => |game, player: Player| game.cards_in(&[player.hand(), player.equips(), player.judges()])?;
        /// How many there are.
        "allCards.length: number" => |game, player: Player| {
            [player.hand(), player.equips(), player.judges()].into_iter().map(|area| game.items_in(area).len()).sum::<usize>()
        };
        /// Its equipment of a `Subtype`, if it has any.
        "equipped(subtype: number): Card" => |game, player: Player, subtype: i32| {
            game.equipment(player, crate::Subtype(subtype)).first().and_then(|&id| game.worn_card(id))
        };
        /// Whether nothing forbids it to discard a card.
        "canDiscard(card: Card): boolean" => |game, player: Player, card: Card| {
            !game.prohibits(crate::Topic::ProhibitDiscard, player, card)?
        };
        /// Whether it could use a card on a target now.
        "canUse(card: Card, target: Player): boolean" => |game, player: Player, card: Card, target: Player| {
            game.can_use_on(player, card, target)?
        };
        /// Whether something forbids it to be a card's target.
        "isSafeFrom(card: Card, user?: Player): boolean" => |game, player: Player, card: Card, user: Option<Player>| {
            game.is_prohibited(user, player, card)?
        };
    });
}

fn actions(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Player", natives! { host;
        /// Draws cards, if it lives.
        "draw(count: number)" => |game, player: Player, count: Amount| {
            game.charge()?;
            (!game.get(player.dead())).then(|| game.draw(player, count.0, game.own_key()).map(drop)).transpose()?
        };
        /// Takes cards into its hand, from wherever they are.
        "take(cards: Cards)" => |game, player: Player, cards: Value| game.hand_over(cards, player, Reason::PREY)?;
        /// Is given cards, from wherever they are.
        "receive(cards: Cards)" => |game, player: Player, cards: Value| game.hand_over(cards, player, Reason::GIVE)?;
        /// Discards cards.
        "discard(cards: Cards)" => |game, player: Player, cards: Value| {
            let ids = game.given_ids(cards)?;
            game.discard(&ids, Some(player), game.own_key())?
        };
        /// Puts cards in the discard pile, and draws as many.
        "recast(cards: Cards)" => |game, player: Player, cards: Value| {
            let ids = game.given_ids(cards)?;
            game.charge()?;
            game.recast(player, &ids, game.own_key()).map(drop)?
        };
        /// Shows cards to everyone.
        "show(cards: Cards)" => |game, player: Player, cards: Value| {
            let ids = game.given_ids(cards)?;
            game.charge()?;
            game.show_cards(player, &ids)?
        };
        /// Looks at cards.
        "see(cards: Cards)" => |game, player: Player, cards: Value| {
            game.given_ids(cards)?.into_iter().for_each(|id| game.reveal(id, player.bit()))
        };
        /// Has a delayed trick put before it.
        "confront(trick: Card)" => |game, player: Player, card: Card| {
            let worn = Some(card).filter(|card| game.get(card.id()) == 0);
            game.transfer(card.into(), Transfer { worn, ..Transfer::to_player(player, Area::JUDGE, Reason::PUT) })?
        };
        /// A use of a card by it, for `:use`. It does not count against limits.
        "prepare(card: Card, targets?: Players): Use" => |game, player: Player, card: Card, targets: Value| {
            let targets = game.given_players(targets)?;
            game.charge()?;
            let usage = game.new_use(player, card, &targets);
            game.set(usage.is_extra(), true);
            usage
        };
        /// Recovers.
        "heal(amount: number)" => |game, player: Player, amount: Amount| game.heal(player, amount.0)?;
        /// Loses hit points, which is no damage.
        "loseHealth(amount: number)" => |game, player: Player, amount: Amount| {
            (!game.get(player.dead())).then(|| game.lose_hp(player, amount.0, game.own_key()).map(drop)).transpose()?
        };
        /// Adds to its maximum of hit points, or takes from it.
        "addMaxHealth(amount: number)" => |game, player: Player, amount: Amount| game.change_max_hp(player, amount.0).map(drop)?;
        /// Is chained, or freed.
        "setChained(chained: boolean)" => |game, player: Player, is_chained: bool| {
            game.charge()?;
            game.set_chained(player, is_chained, game.own_key()).map(drop)?
        };
        /// Turns over.
        "turnOver()" => |game, player: Player| game.charge().and_then(|()| game.turn_over(player, game.own_key())).map(drop)?;
        /// Sets `drank`.
        "setDrank(amount: number)" => |game, player: Player, amount: Amount| game.set(player.drank(), amount.0);
        /// Sets a mark. One whose name ends in `-phase`, `-turn` or `-round` ends with that.
        "setMark(name: string, count: number)" => |game, player: Player, name: Symbol, count: Amount| {
            game.put_mark(player, name, count.0)?
        };
        /// Adds to a mark.
        "addMark(name: string, amount: number)" => |game, player: Player, name: Symbol, amount: Amount| {
            let count = game.mark_of(player, name)?;
            game.put_mark(player, name, count + amount.0)?
        };
        /// Gains a skill.
        "gainSkill(skill: SkillName)" => |game, player: Player, name: Symbol| {
            let skill = game.charge().and_then(|()| game.named_skill(name))?;
            game.change_skills(player, &[(skill, true)], false)?
        };
        /// Loses a skill.
        "loseSkill(skill: SkillName)" => |game, player: Player, name: Symbol| {
            let skill = game.charge().and_then(|()| game.named_skill(name))?;
            game.change_skills(player, &[(skill, false)], false)?
        };
        /// Takes a turn after the present one.
        "gainTurn()" => |game, player: Player| {
            game.heap().spend(200)?;
            let turn = game.new_turn(player, game.own_key(), &[]);
            game.push_in(ROOM.extra_turns(), turn)?
        };
    });
}
