//! A compound answer, pick by pick: a card or a skill, the skill's interaction and cards, then targets.
//!
//! Options are listed if they have a next step. One that proves a dead end later is struck, and the question comes again.

use std::rc::Rc;

use affray_core::{DefId, Flow};
use affray_gts::Value;
use smallvec::SmallVec;

use super::ask::Options;
use super::players::{among, seats_of};
use super::{Asking, Counted, Game, Ids, Players};
use crate::data::{Card, Effect, NIL, Player, Record, Store, Stored, as_skill, is_set};
use crate::{About, Callback, Choice, Pattern, Scope, Sort, Topic, symbol};

/// What a player is asked for.
#[derive(Clone)]
pub(super) struct Want {
    pub player: Player,
    pub about: About,
    pub asking: Asking,
    pub pattern: Option<Rc<Pattern>>,
    pub terms: Value,
    pub answers: Option<Effect>,
}

#[derive(Clone, Default)]
pub(super) struct Selection {
    pub skill: Option<DefId>,
    /// Whether the skill is one that the card carries.
    pub is_carried: bool,
    /// The card to use or play, if there is one.
    pub card: Option<Card>,
    pub cards: Ids,
    pub targets: Players,
    pub interaction: Value,
    pub picks: usize,
}

impl Game<'_> {
    /// Lists the cards and skills that could answer.
    pub(super) fn list_openings(&mut self, want: &Want, options: &mut Options) -> Flow {
        let (player, mut position) = (want.player, 0);
        self.chooser = Some(player);
        while let Some((found, id)) = self.next_of_wanted_kind(want, position) {
            position = found + 1;
            self.list_card(want, id, options)?;
        }
        if self.may_concern(Topic::AsIfInHand, Some(player), None) {
            self.as_if_in_hand(player)?.into_iter().try_for_each(|id| self.list_card(want, id, options))?;
        }
        position = 0;
        while let Some((found, skill)) = self.next_of_wanted_sort(want, position) {
            position = found + 1;
            if self.is_ready(want, skill)? && self.has_skill(player, skill)? && self.can_start(want, skill)? {
                options.push(Choice::Skill(skill));
            }
        }
        Ok(())
    }

    /// The first card in hand, from a position on, whose kind could answer. Most requests find none.
    #[inline(always)]
    fn next_of_wanted_kind(&self, want: &Want, first: usize) -> Option<(usize, i32)> {
        let (store, deck): (&Store, _) = (self, &self.rules.catalog().deck[..]);
        let mut ids = (first..).zip(store.items_in(want.player.hand()).get(first..)?.iter().map(|&id| i32::load(id)));
        let Some(pattern) = &want.pattern else { return ids.next() };
        ids.find(|&(_, id)| {
            let position = (id as usize).wrapping_sub(1);
            deck.get(position).is_none_or(|printing| {
                pattern.may_match_kind(printing.kind) || store.get(Card::of_deck(position).filtered()).is_some()
            })
        })
    }

    #[inline(always)]
    fn next_of_wanted_sort(&self, want: &Want, first: usize) -> Option<(usize, DefId)> {
        let suits = |&skill: &DefId| match self.rules.skill(skill).sort {
            Sort::Active => want.about == About::Play,
            sort => sort == Sort::ViewAs,
        };
        let mut skills = (first..).zip(self.items_in(want.player.skills()).get(first..)?);
        skills.find_map(|(position, &skill)| Some((position, as_skill(skill).filter(suits)?)))
    }

    #[inline(never)]
    fn list_card(&mut self, want: &Want, id: i32, options: &mut Options) -> Flow {
        let card = self.card(id)?;
        if self.is_playable(want, card)? {
            options.push(Choice::Card(id));
        }
        for &skill in if want.about == About::Play { &self.kind(card).other_uses[..] } else { &[] } {
            if self.is_ready(want, skill)? {
                options.push(Choice::CardFor(id, skill));
            }
        }
        Ok(())
    }

    /// Asks until the player passes or completes an answer. The openings, which are listed here unless `options` holds them
    /// already, leave out those that are `struck`.
    pub(super) fn select(
        &mut self,
        want: &Want,
        struck: &mut Vec<Choice>,
        options: &mut Options,
    ) -> Flow<Option<Selection>> {
        if let Some(reply) = self.reply(want.player) {
            return self.rehearsed_selection(want.player, reply, None);
        }
        loop {
            if options.is_empty() {
                self.list_openings(want, options)?;
            }
            if !struck.is_empty() {
                options.retain(|option| !struck.contains(option));
            }
            if want.asking.is_optional || options.is_empty() {
                options.push(Choice::Pass);
            }
            let choice = options[self.pick(want.player, want.asking.kind(want.about, 0), options)?];
            options.clear();
            let mut selection = Selection { picks: 1, ..Selection::default() };
            let is_complete = match choice {
                Choice::Card(id) => {
                    selection.card = Some(self.card(id)?);
                    self.pick_targets(want, &mut selection)?
                }
                Choice::CardFor(id, skill) => {
                    (selection.skill, selection.is_carried) = (Some(skill), true);
                    selection.cards.push(id);
                    self.finish_cards(want, skill, &mut selection)?
                }
                Choice::Skill(skill) => self.pick_for_skill(want, skill, &mut selection)?,
                _ => return Ok(None),
            };
            if is_complete {
                return Ok(Some(selection));
            }
            struck.push(choice);
        }
    }

    /// The picks for a skill that another has asked a player to use.
    pub(super) fn select_for(&mut self, want: &Want, skill: DefId) -> Flow<Option<Selection>> {
        self.chooser = Some(want.player);
        if let Some(reply) = self.reply(want.player) {
            return self.rehearsed_selection(want.player, reply, Some(skill));
        }
        if !self.can_start(want, skill)? || want.asking.is_optional && !self.confirm(want.player, want.asking)? {
            return Ok(None);
        }
        let mut selection = Selection { picks: want.asking.is_optional.into(), ..Selection::default() };
        Ok(self.pick_for_skill(want, skill, &mut selection)?.then_some(selection))
    }

    /// A rehearsal's reply is taken on trust.
    fn rehearsed_selection(&mut self, player: Player, reply: Value, asked: Option<DefId>) -> Flow<Option<Selection>> {
        let (card, rules) = (self.read(reply, symbol::CARD), self.rules);
        if card == NIL {
            return Ok(None);
        }
        let named = |name: Value| rules.catalog().find_skill(name.as_text()?);
        let carried = named(self.read(reply, symbol::SPECIAL_SKILL));
        let mut selection = Selection {
            skill: asked.or(carried).or(named(self.read(card, symbol::SKILL))),
            is_carried: carried.is_some(),
            cards: card
                .as_number()
                .map_or_else(|| self.ids_in(self.read(card, symbol::SUBCARDS)), |id| smallvec::smallvec![id as i32]),
            targets: self.players_in(self.read(reply, symbol::TARGETS)),
            interaction: self.read(reply, symbol::INTERACTION_DATA),
            ..Selection::default()
        };
        selection.card = match selection.skill {
            None => Some(self.card(i32::read(card))?),
            Some(skill) => {
                self.set_interaction(skill, selection.interaction)?;
                self.view_as(player, skill, &selection.cards)?
            }
        };
        Ok(Some(selection))
    }

    /// Whether a card would do as the answer.
    #[inline(always)]
    fn is_playable(&mut self, want: &Want, card: Card) -> Flow<bool> {
        if want.pattern.as_ref().is_some_and(|pattern| !self.matches(pattern, card)) {
            Ok(false)
        } else {
            self.is_legal(want, card)
        }
    }

    pub(super) fn is_legal(&mut self, want: &Want, card: Card) -> Flow<bool> {
        let (player, terms) = (want.player, want.terms);
        if want.about == About::Respond {
            return Ok(!self.prohibits(Topic::ProhibitResponse, player, card)?);
        }
        let kind = self.kind(card);
        if want.answers.is_some_and(|effect| self.items_in(effect.barred_names()).contains(&kind.key.into())) {
            return Ok(false);
        }
        if kind.is_passive {
            let has_occasion = want.pattern.is_some() && !is_set(self.lookup(terms, symbol::NOT_PASSIVE));
            return Ok(has_occasion && !self.prohibits(Topic::ProhibitUse, player, card)?);
        }
        self.has_target(&mut self.attempt(player, card, terms))
    }

    /// Whether a skill's own conditions let it answer.
    fn is_ready(&mut self, want: &Want, id: DefId) -> Flow<bool> {
        let (skill, player) = (self.rules.skill(id), want.player);
        let answer = match &want.pattern {
            None => self.call_back(id, Callback::CanUse, &[player.into(), NIL, want.terms])?,
            Some(wanted) => {
                if skill.pattern == affray_core::symbol::EMPTY || !self.pattern_of(skill.pattern)?.overlaps(wanted) {
                    return Ok(false);
                }
                let arguments = [player.into(), (want.about == About::Respond).into(), want.answers.into()];
                self.call_back(id, Callback::CanAnswer, &arguments)?
            }
        };
        Ok(answer.map_or_else(|| self.is_within_skill_limits(player, id), is_set))
    }

    /// Whether a player has a use of a skill left in every scope.
    #[inline]
    pub(crate) fn is_within_skill_limits(&self, player: Player, skill: DefId) -> bool {
        let skill = self.rules.skill(skill);
        Scope::ALL.iter().all(|&(scope, _)| {
            skill.limits[scope.index()].is_none_or(|limit| self.count(player, Counted::Skill(skill.key), scope) < limit)
        })
    }

    fn interactions(&mut self, player: Player, skill: DefId) -> Flow<Option<SmallVec<[Value; 8]>>> {
        let list = self.call_back(skill, Callback::Interaction, &[player.into()])?.filter(|&list| is_set(list));
        Ok(list.map(|list| self.items(list).into()))
    }

    fn set_interaction(&mut self, skill: DefId, picked: Value) -> Flow {
        let state = self.skill_state(skill)?;
        self.assign(state, symbol::INTERACTION_DATA, picked)
    }

    fn can_start(&mut self, want: &Want, skill: DefId) -> Flow<bool> {
        if !self.rules.skill(skill).code(Callback::Interaction).is_some() {
            return self.has_first_step(want, skill);
        }
        let interactions = self.interactions(want.player, skill)?.unwrap_or(smallvec::smallvec![NIL]);
        // The skill may be in use further out, and still need its pick.
        let state = self.skill_state(skill)?;
        let (outer, mut can_start) = (self.lookup(state, symbol::INTERACTION_DATA), false);
        for interaction in interactions {
            self.set_interaction(skill, interaction)?;
            can_start = self.has_first_step(want, skill)?;
            if can_start {
                break;
            }
        }
        self.set_interaction(skill, outer).map(|()| can_start)
    }

    fn has_first_step(&mut self, want: &Want, skill: DefId) -> Flow<bool> {
        Ok(!self.next_cards(want, skill, &[], 1)?.is_empty() || self.are_enough(want, skill, &[])?)
    }

    fn view_as(&mut self, player: Player, skill: DefId, cards: &[i32]) -> Flow<Option<Card>> {
        let cards = self.list(cards.iter().copied());
        Ok(self.call_back(skill, Callback::ViewAs, &[player.into(), cards.into()])?.and_then(Card::of))
    }

    /// Up to `wanted` of the cards that can be picked next.
    fn next_cards(&mut self, want: &Want, skill: DefId, picked: &[i32], wanted: usize) -> Flow<Ids> {
        let (player, details, mut found) = (want.player, self.rules.skill(skill), Ids::new());
        let (filter, most) = (details.code(Callback::CardFilter), self.bound(skill, Callback::MaxCards, player, None)?);
        if most.map_or(!filter.is_some(), |most| picked.len() as i32 >= most) {
            return Ok(found);
        }
        let extra = self.call_back(skill, Callback::ExtraCards, &[player.into()])?;
        let mut candidates = self.ids_in(self.get(player.hand()));
        let offered = self.lookup(want.terms, symbol::EXPAND_PILE);
        let offered = offered.as_text().map_or(offered, |pile| self.lookup(self.get(player.piles()), pile));
        for id in [self.get(player.equips().raw()), extra.into(), offered].into_iter().flat_map(|ids| self.each_id(ids))
        {
            if !candidates.contains(&id) {
                candidates.push(id);
            }
        }
        let (list, mut with_it) = (self.list(picked.iter().copied()), Ids::from(picked));
        for id in candidates.into_iter().filter(|id| !picked.contains(id)) {
            if filter.is_some() && !is_set(self.call(filter, skill, &[player.into(), id.into(), list.into()])?) {
                continue;
            }
            with_it.truncate(picked.len());
            with_it.push(id);
            let made = if details.sort == Sort::ViewAs { self.view_as(player, skill, &with_it)? } else { None };
            if made.map_or(Ok(true), |card| self.is_playable(want, card))? {
                found.push(id);
                if found.len() >= wanted {
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Whether the picking of cards can end here.
    fn are_enough(&mut self, want: &Want, skill: DefId, cards: &[i32]) -> Flow<bool> {
        if (cards.len() as i32) < self.bound(skill, Callback::MinCards, want.player, None)?.unwrap_or(0) {
            return Ok(false);
        }
        if self.rules.skill(skill).sort == Sort::ViewAs {
            return self.view_as(want.player, skill, cards)?.map_or(Ok(false), |card| self.is_playable(want, card));
        }
        let selection = Selection { skill: Some(skill), cards: cards.into(), ..Selection::default() };
        Ok(self.is_feasible(want, &selection)? || self.next_targets(want, &selection, true)? != 0)
    }

    fn pick_for_skill(&mut self, want: &Want, skill: DefId, selection: &mut Selection) -> Flow<bool> {
        selection.skill = Some(skill);
        let want = &Want { asking: Asking { reason: self.rules.skill(skill).key, ..want.asking }, ..want.clone() };
        if let Some(interactions) = self.interactions(want.player, skill)? {
            let mut options = Options::new();
            for interaction in interactions {
                self.set_interaction(skill, interaction)?;
                if self.has_first_step(want, skill)? {
                    options.push(Choice::Option(interaction));
                }
            }
            let Some(Choice::Option(picked)) = self.pick_next(want, About::Option, &options, selection)? else {
                return Ok(false);
            };
            selection.interaction = picked;
        }
        if self.rules.skill(skill).code(Callback::Interaction).is_some() {
            self.set_interaction(skill, selection.interaction)?;
        }
        loop {
            let cards = self.next_cards(want, skill, &selection.cards, usize::MAX)?;
            cards.iter().for_each(|&id| self.reveal(id, want.player.bit()));
            let mut options: Options = cards.into_iter().map(Choice::Card).collect();
            if self.are_enough(want, skill, &selection.cards)? {
                options.push(Choice::Confirm);
            }
            match self.pick_next(want, About::Cards, &options, selection)? {
                Some(Choice::Card(id)) => selection.cards.push(id),
                Some(_) => return self.finish_cards(want, skill, selection),
                None => return Ok(false),
            }
        }
    }

    fn finish_cards(&mut self, want: &Want, skill: DefId, selection: &mut Selection) -> Flow<bool> {
        if self.rules.skill(skill).sort == Sort::ViewAs {
            selection.card = self.view_as(want.player, skill, &selection.cards)?;
            if selection.card.is_none() {
                return Ok(false);
            }
        }
        self.pick_targets(want, selection)
    }

    /// Asks for the next pick, unless there is one option or none.
    fn pick_next(
        &mut self,
        want: &Want,
        about: About,
        options: &[Choice],
        selection: &mut Selection,
    ) -> Flow<Option<Choice>> {
        if options.is_empty() || options.len() == 1 && self.skips_forced_picks() {
            return Ok(options.first().copied());
        }
        selection.picks += 1;
        Ok(Some(options[self.pick(want.player, want.asking.kind(about, selection.picks - 1), options)?]))
    }

    pub(super) fn pick_targets(&mut self, want: &Want, selection: &mut Selection) -> Flow<bool> {
        let mut want = want.clone();
        if let Some(card) = selection.card {
            if want.about == About::Respond || self.kind(card).is_passive {
                return Ok(true);
            }
            let mut attempt = self.attempt(want.player, card, want.terms);
            if let Some(open) = self.open_fixed_targets(&mut attempt)? {
                selection.targets = if self.names_own_targets(&attempt) { Players::new() } else { open };
                return Ok(true);
            }
            want.asking.reason = self.kind(card).key;
        }
        loop {
            let next = self.next_targets(&want, selection, false)?;
            let mut options = Options::new();
            among(next, want.player).for_each(|to| options.push(Choice::Player(to.seat())));
            if self.is_feasible(&want, selection)? {
                options.push(Choice::Confirm);
            }
            match self.pick_next(&want, About::Players, &options, selection)? {
                Some(Choice::Player(seat)) => selection.targets.push(Player::at_seat(seat)),
                ending => return Ok(ending.is_some()),
            }
        }
    }

    /// The skill whose filters judge a selection's targets.
    fn judging_skill(&self, selection: &Selection) -> DefId {
        selection.card.map(|card| self.card_skill(card)).or(selection.skill).unwrap_or_default()
    }

    /// The seats that can be picked next, or with `is_one_enough` one of them.
    fn next_targets(&mut self, want: &Want, selection: &Selection, is_one_enough: bool) -> Flow<u8> {
        let (player, skill, picked) = (want.player, self.judging_skill(selection), &selection.targets);
        let filter = self.rules.skill(skill).code(Callback::TargetFilter);
        let most = self.bound(skill, Callback::MaxTargets, player, selection.card)?;
        if most.map_or(!filter.is_some(), |most| picked.len() as i32 >= most) {
            return Ok(0);
        }
        let seats = self.living_seats() & !seats_of(picked);
        if let Some(card) = selection.card {
            return self.pickable_seats(&mut self.attempt(player, card, want.terms), seats, picked, is_one_enough);
        }
        if !filter.is_some() {
            return Ok(seats);
        }
        let [picked, cards] = self.lists_of(selection);
        self.find_seats(player, seats, is_one_enough, |game, to| {
            game.call(filter, skill, &[player.into(), to.into(), picked, cards, NIL, want.terms]).map(is_set)
        })
    }

    fn lists_of(&mut self, selection: &Selection) -> [Value; 2] {
        let cards = selection
            .card
            .filter(|_| selection.skill.is_none())
            .map_or(selection.cards.clone(), |card| self.ids_of(card));
        [self.list(selection.targets.iter().copied()).into(), self.list(cards).into()]
    }

    fn is_feasible(&mut self, want: &Want, selection: &Selection) -> Flow<bool> {
        let (player, skill) = (want.player, self.judging_skill(selection));
        let code = self.rules.skill(skill).code(Callback::Feasible);
        if code.is_some() {
            let [targets, cards] = self.lists_of(selection);
            return self.call(code, skill, &[player.into(), targets, cards, selection.card.into()]).map(is_set);
        }
        Ok(selection.targets.len() as i32
            >= self.bound(skill, Callback::MinTargets, player, selection.card)?.unwrap_or(0))
    }
}
