//! The simple questions, from which all others are made.

use affray_core::symbol::EMPTY;
use affray_core::{Asker, DefId, Flow, Seat, Step, Symbol, fail};
use affray_gts::Value;
use smallvec::SmallVec;

use super::{Game, Ids, Place, Players};
use crate::data::{NIL, Player, is_set};
use crate::{About, Choice, Kind, Table, symbol};

pub(super) type Options = SmallVec<[Choice; 16]>;

/// Where a step's answers come from. It hides the lifetime of the core's asker.
pub(crate) trait Answers {
    fn pick(
        &mut self,
        rules: &Table,
        step: &mut Step<Table>,
        seat: Seat,
        kind: Kind,
        options: &[Choice],
    ) -> Flow<usize>;

    /// Whether a pick with only one option is put as a question too.
    fn wants_forced_picks(&self) -> bool {
        false
    }
}

impl Answers for Asker<'_, Table> {
    fn pick(
        &mut self,
        rules: &Table,
        step: &mut Step<Table>,
        seat: Seat,
        kind: Kind,
        options: &[Choice],
    ) -> Flow<usize> {
        if let Some(picked) = self.recall(step) {
            let index = usize::from(picked.answer.pick[0]);
            return match options.get(index) == picked.first.as_ref() {
                true => Ok(index),
                false => {
                    fail("the step asked another question when it was run again, so a skill keeps state of its own")
                }
            };
        }
        let question = &mut *self.question;
        (question.seat, question.kind, question.min, question.max) = (seat, kind, 1, 1);
        question.options.clear();
        question.options.extend_from_slice(&options[..options.len().min(u16::MAX.into())]);
        let picked = self.ask(rules, step)?;
        if kind.picked > 0 {
            self.continue_decision();
        }
        Ok(picked.answer.pick[0].into())
    }
}

/// Why a question is asked.
#[derive(Clone, Copy, Debug)]
pub struct Asking {
    /// The name of the skill or card that asks.
    pub reason: Symbol,
    /// Content's own words.
    pub prompt: Symbol,
    /// Whether the player may decline, and so pick nothing at all.
    pub is_optional: bool,
}

impl Asking {
    /// A question that must be answered.
    #[inline]
    pub fn by(reason: Symbol) -> Self {
        Self { reason, prompt: EMPTY, is_optional: false }
    }

    /// The same, which may be declined.
    #[inline]
    #[must_use]
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    #[inline]
    pub(super) fn kind(self, about: About, picked: usize) -> Kind {
        Kind { about, reason: self.reason, prompt: self.prompt, picked: picked.min(255) as u8 }
    }
}

impl Game<'_> {
    /// Whether players answer from their [replies](Player::replies).
    #[inline]
    pub fn is_rehearsal(&self) -> bool {
        self.answers.is_none()
    }

    /// In a rehearsal, takes a player's next reply, which is nothing if that cancels. Otherwise there is none.
    #[inline]
    pub fn reply(&mut self, player: Player) -> Option<Value> {
        self.answers.is_none().then(|| {
            let reply = self.get(player.replies()).and_then(|replies| self.remove(replies, 0)).unwrap_or(NIL);
            if reply.as_text().is_some_and(|text| matches!(self.text(text), "" | "__cancel")) { NIL } else { reply }
        })
    }

    #[inline]
    pub(super) fn skips_forced_picks(&self) -> bool {
        !self.answers.as_ref().is_some_and(|answers| answers.wants_forced_picks())
    }

    /// Has a player pick one option. In a rehearsal that is the first.
    #[inline]
    pub(super) fn pick(&mut self, player: Player, kind: Kind, options: &[Choice]) -> Flow<usize> {
        let player = self.get(player.controller()).filter(|other| !self.get(other.dead())).unwrap_or(player);
        let Some(answers) = &mut self.answers else { return Ok(0) };
        answers.pick(self.rules, self.step, player.seat(), kind, options)
    }

    /// Asks for yes or no.
    pub fn confirm(&mut self, player: Player, asking: Asking) -> Flow<bool> {
        match self.reply(player) {
            Some(reply) => Ok(is_set(reply)),
            None => Ok(self.pick(player, asking.kind(About::Invoke, 0), &[Choice::Pass, Choice::Confirm])? == 1),
        }
    }

    /// Asks which skill goes first. Each comes with the number of times that it can still fire.
    pub(super) fn choose_order(&mut self, player: Player, skills: &[(DefId, i32)]) -> Flow<usize> {
        let Some(reply) = self.reply(player) else {
            let options: Options = skills.iter().map(|&(skill, _)| Choice::Skill(skill)).collect();
            return self.pick(player, Asking::by(EMPTY).kind(About::Order, 0), &options);
        };
        let named = self.items(reply).first().unwrap_or(&reply).as_text().map_or("", |text| self.text(text));
        let is_named = |&(skill, left): &(DefId, i32)| {
            let name = self.text(self.rules.skill(skill).key);
            named == name || named == format!("#skill_muti_trigger:::{name}:{left}")
        };
        Ok(skills.iter().position(is_named).unwrap_or(0))
    }

    /// Asks for `min` to `max` of the options, one at a time, and gives their positions. What is no real choice is
    /// not asked.
    fn pick_several(
        &mut self,
        player: Player,
        asking: Asking,
        about: About,
        options: &[Choice],
        min: usize,
        max: usize,
    ) -> Flow<SmallVec<[usize; 8]>> {
        if options.len() < min && asking.is_optional {
            return Ok(SmallVec::new());
        }
        let (mut picked, mut left) = (SmallVec::new(), (0..options.len()).collect::<SmallVec<[usize; 16]>>());
        while picked.len() < max && !left.is_empty() {
            let mut listed: Options = left.iter().map(|&index| options[index]).collect();
            if picked.is_empty() && (asking.is_optional || min == 0) {
                listed.push(Choice::Pass);
            } else if picked.len() >= min {
                listed.push(Choice::Confirm);
            }
            let position = if listed.len() == 1 && self.skips_forced_picks() {
                0
            } else {
                self.pick(player, asking.kind(about, picked.len()), &listed)?
            };
            if position == left.len() {
                break;
            }
            picked.push(left.remove(position));
        }
        Ok(picked)
    }

    /// What a rehearsal's reply picks: those of `named` that are options. One that picks nothing gets the first few.
    fn rehearsed<T: Copy + PartialEq>(
        named: impl Iterator<Item = T>,
        asking: Asking,
        options: &[T],
        min: usize,
    ) -> Vec<T> {
        let picked: Vec<T> = named.filter(|one| options.contains(one)).collect();
        if picked.is_empty() && !asking.is_optional { options.iter().copied().take(min).collect() } else { picked }
    }

    /// Asks for `min` to `max` of some words or numbers.
    pub fn choose_options(
        &mut self,
        player: Player,
        asking: Asking,
        options: &[Value],
        min: usize,
        max: usize,
    ) -> Flow<Vec<Value>> {
        if options.len() <= min && !asking.is_optional && self.skips_forced_picks() {
            return Ok(options.to_vec());
        }
        if let Some(reply) = self.reply(player) {
            let way_out = Value::from(symbol::CANCEL);
            let default = (reply == NIL && options.contains(&way_out)).then_some(way_out);
            return Ok(Self::rehearsed(
                self.items(reply).iter().copied().chain([reply]).chain(default),
                asking,
                options,
                min,
            ));
        }
        let listed: Options = options.iter().map(|&option| Choice::Option(option)).collect();
        Ok(self
            .pick_several(player, asking, About::Option, &listed, min, max)?
            .into_iter()
            .map(|index| options[index])
            .collect())
    }

    /// Asks for `min` to `max` of some players.
    pub fn choose_players(
        &mut self,
        player: Player,
        asking: Asking,
        options: &[Player],
        min: usize,
        max: usize,
    ) -> Flow<Players> {
        if let Some(reply) = self.reply(player) {
            return Ok(Self::rehearsed(
                self.players_in(self.read(reply, symbol::TARGETS)).into_iter(),
                asking,
                options,
                min,
            )
            .into());
        }
        let listed: Options = options.iter().map(|option| Choice::Player(option.seat())).collect();
        Ok(self
            .pick_several(player, asking, About::Players, &listed, min, max)?
            .into_iter()
            .map(|index| options[index])
            .collect())
    }

    /// Asks for `min` to `max` of some cards. Those that the player cannot see are picked blind: [reveal](Self::reveal)
    /// any that should be seen first.
    pub fn choose_cards(&mut self, player: Player, asking: Asking, ids: &[i32], min: usize, max: usize) -> Flow<Ids> {
        if let Some(reply) = self.reply(player) {
            let listed =
                [reply, self.read(self.read(reply, symbol::CARD), symbol::SUBCARDS)].map(|list| self.ids_in(list));
            let named = listed.into_iter().flatten().chain(reply.as_number().map(|id| id as i32));
            return Ok(Self::rehearsed(named, asking, ids, min).into());
        }
        // Even a card that the player knows of cannot be told from the rest of another's hand, unless all are known.
        let is_unknown = |game: &Self, id| game.place(id).known & player.bit() == 0;
        let blind_hands = ids.iter().filter(|&&id| is_unknown(self, id)).filter_map(|&id| self.place(id).owner);
        let blind_hands = blind_hands.fold(0, |seats, owner| seats | owner.bit());
        let is_unseen = |&id: &i32| {
            let place = self.place(id);
            is_unknown(self, id)
                || place.area == crate::Area::HAND && place.owner.is_some_and(|owner| blind_hands & owner.bit() != 0)
        };
        let (mut unseen, mut ids): (Ids, Ids) = ids.iter().copied().partition(is_unseen);
        // To see another's cards is not to see the order in which they came.
        let is_anothers = |place: Place| place.area == crate::Area::HAND && place.owner != Some(player);
        ids.sort_by_key(|&id| if is_anothers(self.place(id)) { id } else { i32::MAX });
        let mut listed: Options = ids.iter().map(|&id| Choice::Card(id)).collect();
        if !unseen.is_empty() {
            self.rng().shuffle(&mut unseen);
            unseen.sort_by_key(|&id| self.place(id).owner.map(Player::seat));
            listed.extend(unseen.iter().map(|&id| Choice::Unseen(self.place(id).owner.map(Player::seat))));
            ids.extend(unseen);
        }
        Ok(self
            .pick_several(player, asking, About::Cards, &listed, min, max)?
            .into_iter()
            .map(|index| ids[index])
            .collect())
    }
}
