//! Drops the objects that nothing refers to, between steps. No result depends on when that happens.

use affray_gts::Value;

use super::store::{RESHAPED, Span};
use super::{Card, LAYOUTS, List, MAX_SEATS, NIL, Player, Record, Room, Store, is_object, layout_index};

struct Collector<'a> {
    old: &'a [Value],
    new: Vec<Value>,
    /// Words before this stay where they are.
    fixed: usize,
    /// For each later word that starts an object which has been copied, where it went.
    moved: Vec<u32>,
    unscanned: Vec<(usize, Option<usize>)>,
}

impl Store {
    /// The words added since the last collection, and those that it kept.
    #[inline]
    pub(crate) fn growth(&self) -> (usize, usize) {
        (self.words.len() - self.live, self.live)
    }

    /// Keeps the room, the players, the deck's `cards`, the other words before `fixed`, and what those refer to.
    pub(crate) fn collect(&mut self, cards: usize, fixed: usize) {
        let mut new = Vec::with_capacity(self.words.capacity());
        new.extend_from_slice(&self.words[..fixed]);
        let moved = vec![0; self.words.len() - fixed];
        let mut collector = Collector { old: &self.words, new, fixed, moved, unscanned: Vec::new() };
        collector.scan(0, Some(Room::SIZE));
        (0..MAX_SEATS).for_each(|seat| collector.scan(Room::SIZE + seat * Player::SIZE, Some(Player::SIZE)));
        (0..cards).for_each(|index| collector.scan(Card::of_deck(index).0 as usize, Some(Card::SIZE)));
        collector.follow_all(Card::of_deck(cards).0 as usize..fixed);
        while let Some((address, size)) = collector.unscanned.pop() {
            collector.scan(address, size);
        }
        let new = collector.new;
        let old = std::mem::replace(&mut self.words, new);
        self.collected.push((old, self.live, self.overwritten.len()));
        (self.live, self.floor) = (self.words.len(), 0);
    }
}

impl Collector<'_> {
    /// Brings over what a copied record of this size, or a copied list, refers to.
    #[inline]
    fn scan(&mut self, address: usize, size: Option<usize>) {
        self.copy_span(address, 0);
        match size {
            Some(size) => self.follow_all(address + 1..address + size),
            None => self.copy_span(address + 1, 4),
        }
    }

    /// Up to `spare` words of unused capacity are kept, so that hands and piles seldom have to move.
    #[inline]
    fn copy_span(&mut self, at: usize, spare: usize) {
        let old = Span::unpack(self.new[at]);
        if old.start == 0 {
            return;
        }
        let span = Span { start: self.new.len(), len: old.len, capacity: old.capacity.min(old.len + spare) };
        self.new.extend_from_slice(&self.old[old.range()]);
        self.new.resize(span.start + span.capacity, NIL);
        self.new[at] = span.pack();
        self.follow_all(span.range());
    }

    #[inline]
    fn follow_all(&mut self, range: std::ops::Range<usize>) {
        for at in range {
            if is_object(self.new[at]) {
                self.new[at] = self.follow(self.new[at]);
            }
        }
    }

    fn follow(&mut self, object: Value) -> Value {
        let address = object.payload() as usize;
        let Some(offset) = address.checked_sub(self.fixed) else { return object };
        let size = layout_index(object).map(|index| 1 + LAYOUTS[index].fields.len());
        if self.moved[offset] == 0 {
            let copy = self.new.len();
            self.moved[offset] = copy as u32;
            self.new.extend_from_slice(&self.old[address..address + size.unwrap_or(List::SIZE)]);
            if size.is_none() && self.old[address + 1] == RESHAPED {
                self.follow_all(copy..copy + 1);
            } else {
                self.unscanned.push((copy, size));
            }
        }
        Value::object(object.class(), self.moved[offset].into())
    }
}
