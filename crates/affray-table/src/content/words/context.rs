//! The `:shortcuts`.

use affray_core::{Flow, Note, Symbol, fail};
use affray_gts::{Host, Value, Vocabulary, natives};

use super::super::script::Part;
use super::values::Amount;
use super::{Native, PIERCING, host};
use crate::data::{Card, Damage, Effect, Judge, NIL, Player, ROOM, Raising, Record, Stored, Use};
use crate::{Area, Counted, Game, Nature, Phase, Place, Players, Reason, Scope, Sort, Transfer, symbol};

impl Game<'_> {
    fn own_card(&self) -> Flow<Option<Card>> {
        match self.part(Part::Card) {
            NIL => {
                let picked = self.items(self.part(Part::Cards)).first().map(|&id| self.card(i32::read(id)));
                picked.transpose().map(|picked| picked.or(self.card_of(self.part(Part::Event))))
            }
            id if id.as_number().is_some() => self.card(i32::read(id)).map(Some),
            card => Ok(Card::of(card)),
        }
    }

    fn own_target(&self) -> Option<Player> {
        Player::of(self.part(Part::Target)).or_else(|| self.player_of(*self.items(self.part(Part::Targets)).first()?))
    }

    /// The effect that the running code is, if it is a card's.
    pub(super) fn own_effect(&self) -> Option<Effect> {
        Effect::of(self.part(Part::Event)).filter(|_| self.part(Part::Raising) == NIL)
    }

    fn own_raising(&self) -> Flow<Raising> {
        Raising::of(self.part(Part::Raising)).map_or_else(|| fail("only a handler keeps what its `cost` found"), Ok)
    }

    /// Whom damage goes to unless told: the other player of this event's damage, or else the target.
    fn opponent(&self) -> Option<Player> {
        let Some(damage) = Damage::of(self.part(Part::Event)) else { return self.own_target() };
        let own = Player::of(self.part(Part::Player));
        [damage.to(), damage.from()].into_iter().filter_map(|slot| self.get(slot)).find(|&other| Some(other) != own)
    }

    pub(super) fn set_damage_type(&mut self, damage: Damage, kind: Value) -> Flow {
        let kind = kind
            .get::<i32>()
            .ok()
            .filter(|kind| (1..=PIERCING).contains(kind))
            .ok_or_else(|| kind.mismatch("a `DamageType`"))?;
        self.set(damage.nature(), if kind == PIERCING { Nature::NORMAL } else { Nature(kind) });
        self.assign(damage, symbol::PIERCING, (kind == PIERCING).then_some(true))
    }

    fn harm(&mut self, kind: Value, amount: i32, victims: Players, options: Value) -> Flow {
        let (own, card) = (Player::of(self.part(Part::Player)), self.own_effect().and_then(|it| self.get(it.card())));
        let is_status = self.rules.skill(self.frame().skill).sort == Sort::Status;
        let given = self.script_heap().property(options, symbol::SOURCE);
        for victim in victims {
            let source = if given == NIL { own.filter(|&own| !is_status || own != victim) } else { given.get()? };
            if !self.get(victim.dead()) {
                let damage = self.new_damage(source, victim, amount, Nature::NORMAL, card);
                self.set_damage_type(damage, kind)?;
                self.set(damage.skill_name(), self.own_key());
                self.deal(damage)?;
            }
        }
        Ok(())
    }

    pub(super) fn heal(&mut self, player: Player, amount: i32) -> Flow {
        if self.get(player.dead()) || self.get(player.hp()) >= self.get(player.max_hp()) {
            return Ok(());
        }
        let recovery = self.new_hp_change(player, amount, symbol::RECOVER, self.own_key());
        self.set(recovery.healer(), Player::of(self.part(Part::Player)));
        self.set(recovery.card(), self.own_effect().and_then(|effect| self.get(effect.card())));
        self.recover(recovery).map(drop)
    }

    pub(super) fn transfer(&mut self, cards: Value, transfer: Transfer) -> Flow {
        let ids = self.given_ids(cards)?;
        self.move_cards(&ids, transfer.by(Player::of(self.part(Part::Player)), self.own_key()))
    }

    fn arrange(&mut self, top: Value, bottom: Value) -> Flow {
        let (top, bottom, pile) = (self.given_ids(top)?, self.given_ids(bottom)?, self.list_in(ROOM.draw_pile()));
        let known = Player::of(self.part(Part::Player)).map_or(0, Player::bit);
        let placed = top.into_iter().rev().map(|id| (id, 0)).chain(bottom.into_iter().map(|id| (id, usize::MAX)));
        for (id, position) in placed {
            let size = self.items(pile).len();
            self.heap().spend(size)?;
            if !self.remove_item(pile, id) {
                return fail("only cards in the draw pile can be arranged there");
            }
            self.insert(pile, position, id)?;
            let place = self.place(id);
            self.set_place(id, Place { known: place.known & known, ..place });
        }
        Ok(())
    }

    fn run_judgement(&mut self, player: Player, pattern: Option<Symbol>) -> Flow<Judge> {
        let pattern = self.checked_pattern(pattern.unwrap_or(symbol::ANY_CARD))?;
        let judge: Judge = self.create();
        self.set(judge.who(), player);
        self.set(judge.reason(), self.frame().reason);
        self.set(judge.pattern(), pattern);
        self.judge(judge).map(|()| judge)
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    surroundings(vocabulary);
    actions(vocabulary);
}

fn surroundings(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Context",
        natives! { host;
            /// The event.
            "e: E" => |game| game.part(Part::Event);
            /// The owner of the skill or the status, or the user of the card.
            "player: Player" => |game| game.part(Part::Player);
            /// The player whom the timing concerns, the target in question, or the first of `:targets`.
            "target: Player" => |game| game.own_target();
            /// The targets that have been picked.
            "targets: Player[]" => |game| game.player_array(game.part(Part::Targets))?;
            /// How many there are.
            "targets.length: number" => |game| game.items(game.part(Part::Targets)).len();
            /// The card in question, the first of `:cards`, or the event's card.
            "card: Card" => |game| game.own_card()?;
            /// The cards that have been picked.
            "cards: Card[]" => |game| game.card_array(&game.ids_in(game.part(Part::Cards)))?;
            /// How many there are.
            "cards.length: number" => |game| game.items(game.part(Part::Cards)).len();
            /// What has been picked from the skill's `options`.
            "option: any" => |game| {
                let state = game.skill_state(game.frame().skill)?;
                game.load_value(game.lookup(state, symbol::INTERACTION_DATA))?
            };
            /// The player whose turn it is.
            "current: Player" => |game| game.current();
            /// The living, starting with the current player.
            "living: Player[]" => |game| {
                let living = game.living();
                game.heap().list(living)?
            };
            /// The round, from 1.
            "roundNumber: number" => |game| game.board().round;
            /// How often the player has used this skill in a `Scope`.
            "timesUsed(scope: number): number" => |game, scope: Scope| {
                game.count(game.own_player()?, Counted::Skill(game.own_key()), scope)
            };
            /// Keeps what a handler's `cost` found for its action. It says whether that is something, and no empty array.
            "keep(value: any): boolean" => |game, value: Value| {
                let (raising, kept) = (game.own_raising()?, game.store_value(value)?);
                game.set_cost_data(raising, game.frame().skill, kept)?;
                game.script_heap().items(value).map_or(value.is_truthy(), |items| !items.is_empty())
            };
            /// What `:keep` was given.
            "kept: any" => |game| game.load_value(game.cost_data(game.own_raising()?, game.frame().skill))?;
            /// A random item.
            "random(items: T[]): T" => |game, items: Value| {
                let count = game.heap().items(items)?.len();
                let index = game.rng().roll_pick(count);
                game.heap().slots(items).get(index).copied()
            };
            /// Whether something happens whose chance is this, from 0 to 1.
            "chance(share: number): boolean" => |game, share: f64| game.rng().roll_chance(share);
            /// Asks a client to show or play something. The game is unaffected.
            "cue(name: string)" => |game, name: Symbol| {
                let name = game.heap().symbols.shared(name);
                game.charge()?;
                game.trace().note(|| Note::Cue { name: name.to_string(), arguments: Vec::new() })
            };
        },
    );
}

fn actions(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// Deals damage to the other player of this event's damage, or else to `:target`.
        "damage(type: number, amount: number)" => |game, kind: Value, amount: Amount| {
            game.harm(kind, amount.0, game.opponent().into_iter().collect(), NIL)?
        };
        /// Deals damage. Its source is `:player` unless given, and `null` is nobody.
        "damage(type: number, amount: number, targets: Players, options?: {source?: Player})" =>
            |game, kind: Value, amount: Amount, targets: Value, options: Value| {
                let victims = game.given_players(targets)?;
                game.harm(kind, amount.0, victims, options)?
            };
        /// Has wounded players recover.
        "heal(amount: number, targets: Players)" => |game, amount: Amount, targets: Value| {
            game.given_players(targets)?.into_iter().try_for_each(|target| game.heal(target, amount.0))?
        };
        /// Has a player make a judgement, which `matches` if its card fits the pattern.
        "judge(player: Player, pattern?: string): Judge" => |game, player: Player, pattern: Option<Symbol>| {
            game.run_judgement(player, pattern)?
        };
        /// A card that is no real one, and stands for these, if any.
        "makeCard(name: CardName, parts?: Cards): Card" => |game, name: Symbol, parts: Value| {
            let (name, ids) = (game.store_text(name)?, game.given_ids(parts)?);
            game.charge()?;
            game.make_card(name, &ids)?
        };
        /// Carries out a use that `prepare` or `askToUse` gave.
        "use(use: Use)" => |game, usage: Use| game.use_card(usage)?;
        /// Discards cards on behalf of `:player`.
        "discard(cards: Cards)" => |game, cards: Value| {
            game.transfer(cards, Transfer::to_area(Area::DISCARD_PILE, Reason::DISCARD))?
        };
        /// Puts cards in the discard pile, which is not discarding them.
        "drop(cards: Cards)" => |game, cards: Value| {
            game.transfer(cards, Transfer::to_area(Area::DISCARD_PILE, Reason::PUT_INTO_DISCARD_PILE))?
        };
        /// Lays cards face up in the processing area.
        "layOut(cards: Cards)" => |game, cards: Value| game.transfer(cards, Transfer::to_area(Area::PROCESSING, Reason::PUT))?;
        /// The top cards of the draw pile, which stay there unseen.
        "peek(count: number): Card[]" => |game, count: u16| {
            let ids = game.peek(count.into(), false)?;
            game.card_array(&ids)?
        };
        /// Moves cards of the draw pile to its top and its bottom, the uppermost of each first.
        "arrange(top: Cards, bottom: Cards)" => |game, top: Value, bottom: Value| game.arrange(top, bottom)?;
        /// Has this turn skip a `Phase` that is yet to come.
        "skipPhase(phase: number)" => |game, phase: Phase| game.skip_phase(phase);
        /// Breaks off the turn at once. No code after this runs.
        "endTurn()" => |game| game.innermost(crate::EventKind::TURN).map(|turn| game.shut_down(turn)).transpose()?;
    });
}
