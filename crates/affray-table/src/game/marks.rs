//! Marks and counts of use, and their clearing when a scope ends.

use affray_core::{Flow, Symbol};
use affray_gts::Value;
use smallvec::SmallVec;

use super::Game;
use crate::Scope;
use crate::data::{Card, List, NIL, Player, ROOM, Record, RuleMark, Slot, Store, Stored, Tally, TextTraits};

type Marks = Slot<Option<List>>;

/// What a player's uses are counted of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The skill, effect or branch with this name.
    Skill(Symbol),
    /// The cards with this true name.
    Card(Symbol),
}

impl Counted {
    #[inline]
    fn key(self) -> Value {
        let (Self::Skill(name) | Self::Card(name)) = self;
        Value::from_bits(u64::from(name.0) << 1 | u64::from(matches!(self, Self::Card(_))))
    }
}

/// A [`Tally`]'s count in each scope, and the scope's [age](crate::Board::ages) when that was set. A count of an earlier
/// age reads as 0, so ending a scope touches no tally.
#[inline]
fn counter(tally: Tally, scope: Scope) -> Slot<Value> {
    [tally.phase(), tally.turn(), tally.round(), tally.game()][scope.index()]
}

impl Player {
    /// How often the player has used each skill and card in this game. Death clears the counts.
    pub fn uses(self, store: &Store) -> impl Iterator<Item = (Counted, i32)> {
        store.pairs(store.get(self.tallies())).iter().filter_map(|&[key, tally]| {
            let name = Symbol((key.bits() >> 1) as u32);
            let counted = if key.bits() & 1 == 0 { Counted::Skill(name) } else { Counted::Card(name) };
            Some((counted, store.get(Tally::of(tally)?.game()).bits() as i32))
        })
    }
}

impl Game<'_> {
    /// How often a player has used something in a scope.
    #[inline]
    pub fn count(&self, player: Player, counted: Counted, scope: Scope) -> i32 {
        Tally::of(self.lookup(self.get(player.tallies()), counted.key())).map_or(0, |tally| self.tallied(tally, scope))
    }

    #[inline]
    fn tallied(&self, tally: Tally, scope: Scope) -> i32 {
        let bits = self.get(counter(tally, scope)).bits();
        if bits >> 32 == self.board().ages[scope.index()].into() { bits as i32 } else { 0 }
    }

    #[inline]
    fn set_tallied(&mut self, tally: Tally, scope: Scope, count: i32) {
        let bits = u64::from(self.board().ages[scope.index()]) << 32 | u64::from(count as u32);
        self.set(counter(tally, scope), Value::from_bits(bits));
    }

    fn tally(&mut self, player: Player, counted: Counted) -> Flow<Tally> {
        let tallies = self.list_in(player.tallies());
        if let Some(tally) = Tally::of(self.lookup(tallies, counted.key())) {
            return Ok(tally);
        }
        let tally: Tally = self.create();
        self.assign(tallies, counted.key(), tally).map(|()| tally)
    }

    /// Sets [`Self::count`].
    pub fn set_count(&mut self, player: Player, counted: Counted, scope: Scope, count: i32) -> Flow {
        self.tally(player, counted).map(|tally| self.set_tallied(tally, scope, count))
    }

    /// Adds to a count in every scope.
    pub fn add_count(&mut self, player: Player, counted: Counted, amount: i32) -> Flow {
        let tally = self.tally(player, counted)?;
        for scope in [Scope::PHASE, Scope::TURN, Scope::ROUND, Scope::GAME] {
            self.set_tallied(tally, scope, self.tallied(tally, scope).saturating_add(amount));
        }
        Ok(())
    }

    /// Forgets a player's counts in a scope: those of cards, or else those of skills.
    pub fn clear_counts(&mut self, player: Player, of_cards: bool, scope: Scope) {
        let pairs = self.pairs(self.get(player.tallies())).iter();
        let wanted = pairs.filter(|[key, _]| (key.bits() & 1 != 0) == of_cards);
        let tallies: SmallVec<[_; 16]> = wanted.filter_map(|&[_, tally]| Tally::of(tally)).collect();
        tallies.into_iter().for_each(|tally| self.set_tallied(tally, scope, 0));
    }

    /// Sets a player's mark. Nothing, or 0, removes it. One whose name holds `-phase`, `-turn` or `-round` ends with
    /// that.
    pub fn set_mark(&mut self, player: Player, name: Symbol, value: Value) -> Flow {
        self.write_mark(player.mark(), name, value)
    }

    /// Sets a card's mark, like [`Self::set_mark`]. One with `-inhand` ends when the card leaves a hand, and one with
    /// `-inarea` when it leaves the areas that the mark lists.
    pub fn set_card_mark(&mut self, card: Card, name: Symbol, value: Value) -> Flow {
        let card = self.real_card(self.get(card.id())).unwrap_or(card);
        if self.get(card.mark()).is_none() && self.get(card.id()) != 0 {
            self.push_in(ROOM.marked_cards(), card)?;
        }
        self.write_mark(card.mark(), name, value)
    }

    /// Where a card's marks are. A filtered card has those of the real one.
    #[inline]
    pub fn card_marks(&self, card: Card) -> Slot<Option<List>> {
        self.real_card(self.get(card.id())).unwrap_or(card).mark()
    }

    fn write_mark(&mut self, marks: Marks, name: Symbol, value: Value) -> Flow {
        let (traits, board) = (self.traits(name.into()), self.board_mut());
        board.timed_marks |= traits.suffixes;
        board.rule_marks |= traits.rule.map_or(0, |mark| 1 << mark as u8);
        let marks = self.list_in(marks);
        self.assign(marks, name, if value == 0.into() { NIL } else { value })
    }

    /// The marks that the rules read, with their values.
    #[inline]
    pub(super) fn rule_marks(&self, marks: Marks) -> impl Iterator<Item = (RuleMark, Value)> {
        self.pairs(self.get(marks)).iter().filter_map(|&[name, value]| Some((self.traits(name).rule?, value)))
    }

    /// Whether anyone or anything could have such a mark.
    #[inline]
    pub(super) fn may_be_set(&self, mark: RuleMark) -> bool {
        self.board().rule_marks >> mark as u8 & 1 != 0
    }

    #[inline]
    pub(super) fn has_rule_mark(&self, marks: Marks, wanted: RuleMark) -> bool {
        self.may_be_set(wanted) && self.finds_rule_mark(marks, wanted)
    }

    #[inline]
    pub(super) fn anyone_has(&self, wanted: RuleMark) -> bool {
        self.may_be_set(wanted) && self.living_from(self.current()).any(|one| self.finds_rule_mark(one.mark(), wanted))
    }

    #[inline(never)]
    fn finds_rule_mark(&self, marks: Marks, wanted: RuleMark) -> bool {
        self.rule_marks(marks).any(|(mark, _)| mark == wanted)
    }

    #[inline]
    pub(super) fn sum_rule_marks(&self, marks: Marks, wanted: RuleMark) -> i32 {
        if !self.has_rule_mark(marks, wanted) {
            return 0;
        }
        let values = self.rule_marks(marks).filter(|(mark, _)| *mark == wanted);
        values.fold(0, |sum, (_, value)| sum.saturating_add(i32::read(value)))
    }

    #[inline]
    pub(super) fn remove_marks(&mut self, marks: Marks, is_doomed: impl Fn(&Self, TextTraits, Value) -> bool) -> Flow {
        let Some(marks) = self.get(marks) else { return Ok(()) };
        let doomed = self.pairs(marks).iter().filter(|&&[name, value]| is_doomed(self, self.traits(name), value));
        let doomed: SmallVec<[_; 4]> = doomed.map(|pair| pair[0]).collect();
        doomed.into_iter().try_for_each(|name| self.assign(marks, name, NIL))
    }

    /// Clears the counts and marks of a scope that has ended, and lets it pass for statuses.
    #[inline]
    pub(super) fn end_scope(&mut self, scope: Scope) -> Flow {
        self.board_mut().ages[scope.index()] += 1;
        if self.board().timed_marks & 1 << scope.index() != 0 {
            self.end_timed(scope)?;
        }
        self.filter_hands()
    }

    fn end_timed(&mut self, scope: Scope) -> Flow {
        let bit = 1 << scope.index();
        self.board_mut().timed_marks &= !bit;
        let cards = self.items_in(ROOM.marked_cards()).iter().filter_map(|&card| Card::of(card)).map(Card::mark);
        let all: SmallVec<[_; 16]> = self.seats_from(self.current()).map(Player::mark).chain(cards).collect();
        for marks in all.into_iter().chain([ROOM.banners(), ROOM.tag()]) {
            self.remove_marks(marks, |_, traits, _| traits.suffixes & bit != 0)?;
        }
        self.age_entities(scope)
    }

    /// Sets one of the room's tags, or with `is_banner` one of its public banners. They end as marks do.
    pub fn set_room_mark(&mut self, is_banner: bool, name: Symbol, value: Value) -> Flow {
        self.board_mut().timed_marks |= self.traits(name.into()).suffixes;
        let marks = self.list_in(if is_banner { ROOM.banners() } else { ROOM.tag() });
        self.assign(marks, name, value)
    }
}
