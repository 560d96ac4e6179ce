//! Short scenarios in a rehearsal room. Players are named by their seats, and cards by their keys or ids.

use std::sync::{Arc, LazyLock};

use affray_core::{DefId, Seat, Symbol, Trace};
use affray_table::data::{Card, List, NIL, Player, ROOM, Value};
use affray_table::{Area, Game, Nature, Phase, Reason, Table, Transfer, symbol};

pub static STANDARD: LazyLock<Arc<Table>> = LazyLock::new(|| crate::standard::rules(""));

/// The answer to one question.
#[derive(Clone, Copy)]
pub enum Reply<'a> {
    Yes,
    No,
    Word(&'a str),
    /// Some cards, for a choice of cards.
    Picks(&'a [i32]),
    Seats(&'a [u8]),
    /// A card to use or play, and its targets.
    Play(i32, &'a [u8]),
    /// A skill, its cards and its targets.
    Skill(&'a str, &'a [i32], &'a [u8]),
}

pub struct Scene<'a, 'r> {
    pub game: &'a mut Game<'r>,
}

pub fn at(seat: u8) -> Player {
    Player::at_seat(Seat(seat))
}

/// Plays a scenario with the standard content.
pub fn scene(play: impl FnOnce(&mut Scene)) {
    scene_in(&STANDARD, play);
}

/// Plays one with more content.
pub fn scene_with(content: &str, play: impl FnOnce(&mut Scene)) -> Trace {
    scene_in(&crate::standard::rules(content), play)
}

fn scene_in(rules: &Table, play: impl FnOnce(&mut Scene)) -> Trace {
    let (result, trace) = rules.rehearse(true, |game| {
        play(&mut Scene { game });
        Ok(())
    });
    result.unwrap();
    trace
}

impl Scene<'_, '_> {
    pub fn symbol(&mut self, text: &str) -> Symbol {
        self.game.intern(text).unwrap()
    }

    pub fn skill(&mut self, key: &str) -> DefId {
        let symbol = self.symbol(key);
        self.game.rules.catalog().find_skill(symbol).unwrap_or_else(|| panic!("no skill `{key}`"))
    }

    pub fn learn(&mut self, seat: u8, key: &str) {
        let skill = self.skill(key);
        self.game.change_skills(at(seat), &[(skill, true)], false).unwrap();
    }

    pub fn afflict(&mut self, seat: u8, id: u32) {
        let status = self.skill(&format!("#status_{id}"));
        self.game.add_status(at(seat), status, &[]).unwrap();
    }

    /// The lowest card of the draw pile that has this key, or else fits this pattern.
    pub fn find(&mut self, wanted: &str) -> i32 {
        let pattern = if wanted.contains('|') { wanted.into() } else { format!(".|.|.|.|{wanted}") };
        let (pattern, pile) = (self.game.pattern(&pattern).unwrap(), self.game.ids_in(self.game.get(ROOM.draw_pile())));
        let found = pile.into_iter().rfind(|&id| self.game.matches(&pattern, self.card(id)));
        found.unwrap_or_else(|| panic!("the pile has no `{wanted}`"))
    }

    pub fn card(&self, id: i32) -> Card {
        self.game.card(id).unwrap()
    }

    fn put(&mut self, seat: u8, area: Area, wanted: &str) -> i32 {
        let id = self.find(wanted);
        self.game.move_cards(&[id], Transfer::to_player(at(seat), area, Reason::PUT)).unwrap();
        id
    }

    pub fn give(&mut self, seat: u8, wanted: &str) -> i32 {
        self.put(seat, Area::HAND, wanted)
    }

    pub fn equip(&mut self, seat: u8, wanted: &str) -> i32 {
        self.put(seat, Area::EQUIP, wanted)
    }

    /// Puts a card on top of the draw pile.
    pub fn stack(&mut self, wanted: &str) -> i32 {
        let (id, pile) = (self.find(wanted), self.game.list_in(ROOM.draw_pile()));
        self.game.remove_item(pile, id);
        self.game.insert(pile, 0, id).unwrap();
        id
    }

    /// Gives a player a card, and has it used.
    pub fn play(&mut self, seat: u8, wanted: &str, targets: &[u8]) -> i32 {
        let (id, targets) = (self.give(seat, wanted), targets.iter().copied().map(at).collect::<Vec<_>>());
        let usage = self.game.new_use(at(seat), self.card(id), &targets);
        self.game.use_card(usage).unwrap();
        id
    }

    /// Gives a player a card, with which to answer the next question.
    pub fn answer_with(&mut self, seat: u8, wanted: &str) -> i32 {
        let id = self.give(seat, wanted);
        self.reply(seat, &[Reply::Play(id, &[])]);
        id
    }

    /// Adds to a player's replies.
    pub fn reply(&mut self, seat: u8, replies: &[Reply]) {
        for &reply in replies {
            let reply = self.encode(reply);
            self.game.push_in(at(seat).replies(), reply).unwrap();
        }
    }

    fn encode(&mut self, reply: Reply) -> Value {
        let (card, targets) = match reply {
            Reply::Yes => return true.into(),
            Reply::No => return self.symbol("__cancel").into(),
            Reply::Word(word) => return self.symbol(word).into(),
            Reply::Picks(ids) => return self.game.list(ids.iter().copied()).into(),
            Reply::Seats(seats) => (NIL, seats),
            Reply::Play(id, seats) => (id.into(), seats),
            Reply::Skill(key, ids, seats) => {
                let (key, ids) = (self.symbol(key), self.game.list(ids.iter().copied()));
                (self.map([(symbol::SKILL, key.into()), (symbol::SUBCARDS, ids.into())]), seats)
            }
        };
        let targets = self.game.list(targets.iter().copied().map(at));
        self.map([(symbol::CARD, card), (symbol::TARGETS, targets.into())])
    }

    fn map(&mut self, pairs: [(Symbol, Value); 2]) -> Value {
        let map: List = self.game.create();
        pairs.into_iter().for_each(|(key, value)| self.game.assign(map, key, value).unwrap());
        map.into()
    }

    /// Has a player take a turn of these phases.
    pub fn turn(&mut self, seat: u8, phases: &[Phase]) {
        let turn = self.game.new_turn(at(seat), symbol::GAME_RULE, phases);
        self.game.take_turn(turn).unwrap();
    }

    /// Has a player go through a play phase with these replies.
    pub fn act(&mut self, seat: u8, replies: &[Reply]) {
        self.reply(seat, replies);
        self.turn(seat, &[Phase::PLAY]);
    }

    pub fn hit(&mut self, from: u8, to: u8, amount: i32) {
        let damage = self.game.new_damage(Some(at(from)), at(to), amount, Nature::NORMAL, None);
        self.game.deal(damage).unwrap();
    }

    pub fn set_hp(&mut self, seat: u8, hp: i32) {
        self.game.set(at(seat).hp(), hp);
    }

    pub fn set_kingdom(&mut self, seat: u8, kingdom: &str) {
        let kingdom = self.symbol(kingdom);
        self.game.set(at(seat).kingdom(), kingdom);
    }

    pub fn hp(&self, seat: u8) -> i32 {
        self.game.get(at(seat).hp())
    }

    pub fn all_hp(&self) -> [i32; 8] {
        std::array::from_fn(|seat| self.hp(seat as u8))
    }

    pub fn hand(&self, seat: u8) -> Vec<i32> {
        self.game.ids_in(self.game.get(at(seat).hand())).to_vec()
    }

    pub fn area(&self, id: i32) -> Area {
        self.game.place(id).area
    }

    pub fn mark(&mut self, seat: u8, name: &str) -> i32 {
        let name = self.symbol(name);
        self.game.lookup(self.game.get(at(seat).mark()), name).as_number().unwrap_or(0.0) as i32
    }

    pub fn distance(&mut self, from: u8, to: u8) -> i32 {
        self.game.distance(at(from), at(to), &[]).unwrap()
    }

    /// The seats that a player could pick as a card's first target.
    pub fn targets(&mut self, seat: u8, wanted: &str) -> Vec<u8> {
        let id = self.find(wanted);
        let card = self.card(id);
        let seats = self.game.pickable_seats(&mut self.game.attempt(at(seat), card, NIL), u8::MAX, &[], false).unwrap();
        (0..8).filter(|&to| seats & at(to).bit() != 0).collect()
    }

    pub fn can_use(&mut self, seat: u8, wanted: &str) -> bool {
        let id = self.find(wanted);
        self.game.can_use(&mut self.game.attempt(at(seat), self.card(id), NIL)).unwrap()
    }
}
