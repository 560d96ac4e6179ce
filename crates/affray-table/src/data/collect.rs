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
        let mut at = range.start;
        while let Some(skipped) = self.new[at..range.end].iter().position(|&word| is_object(word)) {
            at += skipped;
            self.new[at] = self.follow(self.new[at]);
            at += 1;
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

#[cfg(test)]
mod tests {
    use affray_core::Journaled;
    use proptest::prelude::*;

    use super::super::{Damage, ROOM};
    use super::*;

    const FIXED: usize = Room::SIZE + MAX_SEATS * Player::SIZE;

    /// Everything that the room's tag leads to. Objects are numbered as they are met, so addresses do not show.
    fn outline(store: &Store) -> Vec<Result<Value, usize>> {
        let (mut met, mut outline, mut next) = (vec![store.get(ROOM.tag().raw())], Vec::new(), 0);
        while let Some(&object) = met.get(next) {
            next += 1;
            let field = Damage::of(object).map(|damage| store.get(damage.chained().raw()));
            for value in store.items(object).iter().chain(store.pairs(object).as_flattened()).copied().chain(field) {
                if is_object(value) && !met.contains(&value) {
                    met.push(value);
                }
                outline.push(met.iter().position(|&other| other == value).map_or(Ok(value), Err));
            }
            outline.push(Ok(NIL));
        }
        outline
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn collecting_keeps_what_is_reachable_and_can_be_undone(links in proptest::collection::vec((0..4, 0..12usize, 0..12usize), 0..80)) {
            let mut store = Store::default();
            let _: Room = store.create();
            (0..MAX_SEATS).for_each(|_| _ = store.create::<Player>());
            let lists: [List; 12] = std::array::from_fn(|_| store.create());
            store.set(ROOM.tag(), lists[0]);
            let (start, mark) = (outline(&store), store.mark());
            for (how, from, to) in links {
                let damage: Damage = store.create();
                store.set(damage.chained(), lists[to]);
                match how {
                    0 => store.push(lists[from], lists[to]).unwrap(),
                    1 => store.push(lists[from], damage).unwrap(),
                    2 => store.assign(lists[from], lists[to], to).unwrap(),
                    _ => _ = store.remove(lists[from], 0),
                }
            }
            let (before, size) = (outline(&store), store.words.len());
            for _ in 0..2 {
                store.collect(0, FIXED);
                prop_assert_eq!(&outline(&store), &before);
                prop_assert!(store.words.len() <= size);
            }
            store.push_in(ROOM.tag(), 1).unwrap();
            store.undo(mark);
            prop_assert_eq!(outline(&store), start);
        }
    }
}
