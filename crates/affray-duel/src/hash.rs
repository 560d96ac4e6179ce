//! A key for tables of positions. It reads what play depends on, and not how the state came to be laid out.

use affray_core::{Battle, EntityId, Field, Seat, SplitMix};

use crate::setup::first_cards;
use crate::state::{EXTENSIONS, Next, SEATS, State, Zone, skill_log};
use crate::{Choice, Die, Duel};

impl Duel {
    /// A hash of the whole state and the open question, or with a seat, of the parts that it sees. Battles of the same
    /// packs that got to one position by different answers have the same hash, on any platform.
    pub fn hash(battle: &Battle<Self>, seat: Option<Seat>) -> u64 {
        let (rules, state) = (&**battle.rules(), battle.state());
        let (mut digest, board) = (Digest(0), &state.board);
        let sees = |owner| seat.is_none_or(|seat| seat == owner);
        digest.bytes([board.phase() as u8, board.round, board.turn.0, board.winner.map_or(2, |winner| winner.0)]);
        digest.word(if seat.is_none() { board.rng.state().into() } else { 0 });
        for owner in SEATS {
            digest.side(state, owner, sees(owner));
            digest.cards(&state.field, Zone::Hand.of(owner), sees(owner));
            digest.cards(&state.field, Zone::Pile.of(owner), seat.is_none());
        }
        // Nothing reads the extensions after the end, so some may not have caught up.
        if seat.is_none() && board.next != Next::Nothing {
            digest.memory(rules, &state.field);
        }
        if let Some(question) = battle.question() {
            digest.bytes([question.seat.0, question.kind as u8]);
            // Other options follow from the state.
            for choice in question.options.iter().filter(|_| sees(question.seat)) {
                if let Choice::Definition(id) = *choice {
                    digest.word(id.into());
                }
            }
        }
        digest.0
    }
}

struct Digest(u64);

fn scramble(word: u64) -> u64 {
    SplitMix(word).draw()
}

impl Digest {
    fn word(&mut self, word: u64) {
        self.0 = scramble(self.0 ^ word);
    }

    fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.word(bytes.into_iter().fold(0, |word, byte| word << 8 | u64::from(byte)));
    }

    /// Words whose order means nothing.
    fn set(&mut self, words: impl Iterator<Item = u64>) {
        self.word(words.map(scramble).fold(0, u64::wrapping_add));
    }

    fn side(&mut self, State { board, field, .. }: &State, owner: Seat, is_seen: bool) {
        let side = board.side(owner);
        let flags = [side.has_ended, side.has_used_legend, side.has_defeated, side.can_charge, side.can_plunge];
        self.bytes(flags.into_iter().chain([side.skips_turn, side.is_replacing_defeated]).map(u8::from));
        let is_waiting = match board.next {
            Next::Mulligan(asked) | Next::Deploy(asked) => owner.0 < asked.0 && is_seen,
            next => matches!(next, Next::Reroll(_)),
        };
        self.bytes([
            side.active.unwrap_or(u8::MAX),
            if is_waiting { side.waiting } else { 0 },
            side.dice.total() as u8,
        ]);
        if is_seen {
            self.bytes(Die::ALL[1..].iter().map(|&die| side.dice.count(die)));
            self.word(side.useful.into());
        }
        for character in board.team(owner) {
            let stats = board.stats(character);
            for [now, most] in [[stats.health, stats.max_health], [stats.energy, stats.max_energy]] {
                self.word(u64::from(now as u32) << 32 | u64::from(most as u32));
            }
            self.bytes([stats.is_alive.into(), stats.aura.0]);
            self.node(field, character.entity());
        }
        for zone in [Zone::CombatStatuses, Zone::Summons, Zone::Supports] {
            self.node(field, zone.of(owner));
        }
        self.node(field, skill_log(owner));
    }

    fn cards(&mut self, field: &Field, zone: EntityId, is_seen: bool) {
        if is_seen { self.node(field, zone) } else { self.word(field.count(zone) as u64) }
    }

    fn node(&mut self, field: &Field, node: EntityId) {
        self.word(u64::from(field.def(node).0) << 32 | field.count(node) as u64);
        // NaN's bits differ between processors, and -0 plays as 0 does.
        let bits = |value: f64| if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() };
        self.set(field.variables(node).map(|(name, value)| scramble(name.0.into()) ^ bits(value)));
        field.children(node).for_each(|child| self.node(field, child));
    }

    /// What content remembers and no view shows.
    fn memory(&mut self, rules: &Duel, field: &Field) {
        for owner in SEATS {
            self.set(first_cards(field, owner).map(|def| def.0.into()));
        }
        for &def in &rules.extensions {
            match field.find(EXTENSIONS, def) {
                Some(node) => field.words(node).for_each(|word| self.word(word)),
                None => rules.definition(def).details.first_state.iter().for_each(|&word| self.word(word)),
            }
        }
    }
}
