//! Asking a player for a card or a skill, and acting on the answer.

use affray_core::{DefId, Flow, Symbol, fail};
use affray_gts::Value;

use super::ask::Options;
use super::select::{Selection, Want};
use super::{Asking, Game, Players};
use crate::data::{Card, Effect, List, NIL, Player, ROOM, Request, SkillUse, Use, is_object, skill_value};
use crate::{About, Callback, Choice, Sort, Topic, symbol};

/// What came of an answer.
enum Outcome {
    /// A card to use or play.
    Card(Use),
    /// A skill was used, and made no card or withdrew it.
    Spent(DefId),
}

impl Game<'_> {
    /// A request that has yet to be put.
    #[inline]
    pub fn new_request(
        &mut self,
        player: Player,
        skill_name: Symbol,
        pattern: Symbol,
        terms: Value,
        answers: Option<Effect>,
    ) -> Request {
        let request: Request = self.create();
        self.set(request.who(), player);
        self.set(request.skill_name(), skill_name);
        self.set(request.pattern(), pattern);
        self.set(request.terms(), terms);
        self.set(request.answers(), answers);
        request
    }

    /// Has a player take one action of the play phase, and says whether the player did.
    pub(super) fn play_once(&mut self, player: Player) -> Flow<bool> {
        let asking = Asking::by(symbol::GAME_RULE).optional();
        let want = Want { player, about: About::Play, asking, pattern: None, terms: NIL, answers: None };
        let Some(selection) = self.select(&want, &mut Options::new(), None)? else { return Ok(false) };
        if let Outcome::Card(usage) = self.act(&want, &selection)? {
            self.use_card(usage)?;
        }
        Ok(true)
    }

    /// Asks for a card to use, which the caller then uses. Unless its terms say otherwise, no limit of uses binds.
    pub fn ask_to_use(&mut self, request: Request, is_optional: bool) -> Flow<Option<Use>> {
        let terms = self.extra_of(request.terms());
        if self.lookup(terms, symbol::BYPASS_TIMES) == NIL {
            self.assign(terms, symbol::BYPASS_TIMES, true)?;
        }
        self.put_request(request, About::Use, is_optional, [Topic::AskForCardUse, Topic::AfterAskForCardUse])
    }

    /// Asks for a card to play in response, which the caller then plays.
    pub fn ask_to_respond(&mut self, request: Request, is_optional: bool) -> Flow<Option<Use>> {
        self.extra_of(request.terms());
        self.set(request.is_response(), true);
        self.put_request(
            request,
            About::Respond,
            is_optional,
            [Topic::AskForCardResponse, Topic::AfterAskForCardResponse],
        )
    }

    fn put_request(
        &mut self,
        request: Request,
        about: About,
        is_optional: bool,
        timings: [Topic; 2],
    ) -> Flow<Option<Use>> {
        let player = self.need(request.who(), "the player to ask")?;
        if self.get(request.answers()).is_some_and(|effect| self.is_unanswerable(effect, player)) {
            return Ok(None);
        }
        self.raise(timings[0], player, request)?;
        let usage = match self.get(request.result()) {
            NIL => {
                let want = self.want(request, player, about, is_optional)?;
                self.while_asking(request, Some(player), |game| game.ask_until_answered(&want, None))?
            }
            supplied if is_object(supplied) => Some(self.shape(supplied)?),
            _ => None,
        };
        self.conclude(request, usage, timings[1])
    }

    fn want(&mut self, request: Request, player: Player, about: About, is_optional: bool) -> Flow<Want> {
        let (reason, text) = (self.get(request.skill_name()), self.get(request.pattern()));
        let prompt = self.get(request.prompt().raw()).as_text().unwrap_or(text);
        let (terms, answers) = (self.get(request.terms()), self.get(request.answers()));
        Ok(Want {
            player,
            about,
            asking: Asking { reason, prompt, is_optional },
            pattern: Some(self.pattern_of(text)?),
            terms,
            answers,
        })
    }

    fn while_asking<T>(
        &mut self,
        request: Request,
        player: Option<Player>,
        ask: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let outer = self.get(ROOM.response_pattern());
        self.copy(request.pattern().raw(), ROOM.response_pattern());
        let result = self.raise_as(Topic::HandleAskForPlayCard, player, request.into(), true).and_then(|_| ask(self));
        self.set(ROOM.response_pattern(), outer);
        let result = result?;
        self.set(request.is_over(), true);
        self.raise_as(Topic::HandleAskForPlayCard, player, request.into(), true).map(|_| result)
    }

    fn conclude(&mut self, request: Request, usage: Option<Use>, timing: Topic) -> Flow<Option<Use>> {
        if let Some((usage, effect)) = usage.zip(self.get(request.answers())) {
            self.set(usage.answers(), self.get(usage.answers()).or(Some(effect)));
            if self.get(usage.against()).is_none()
                && self.get(usage.card()).is_some_and(|card| self.kind(card).is_passive)
            {
                self.copy(effect.card(), usage.against());
            }
        }
        self.set(request.result(), Value::from(usage));
        self.raise(timing, self.get(request.who()), request).map(|_| usage)
    }

    fn ask_until_answered(&mut self, want: &Want, mut first: Option<Options>) -> Flow<Option<Use>> {
        let mut struck = Options::new();
        while let Some(selection) = self.select(want, &mut struck, first.take())? {
            // What the answer sets off is no longer a part of the question.
            let pattern = self.get(ROOM.response_pattern());
            self.set(ROOM.response_pattern(), NIL);
            let outcome = self.act(want, &selection)?;
            self.set(ROOM.response_pattern(), pattern);
            match outcome {
                Outcome::Card(usage) => return Ok(Some(usage)),
                Outcome::Spent(_) if self.get(want.player.dead()) => break,
                Outcome::Spent(skill) => struck.push(Choice::Skill(skill)),
            }
        }
        Ok(None)
    }

    /// Asks those of these players who could cancel a trick's effect, in turn, until one does.
    pub fn ask_for_nullification(&mut self, players: &[Player], effect: Effect) -> Flow<Option<Use>> {
        let request = self.new_request(self.current(), symbol::NULLIFICATION, symbol::NULLIFICATION, NIL, Some(effect));
        let mut want = self.want(request, self.current(), About::Use, true)?;
        self.set(request.who(), None);
        let usage = self.while_asking(request, None, |game| {
            for &player in players {
                want.player = player;
                let openings = if game.get(player.dead()) { Options::new() } else { game.openings(&want, &[])? };
                if !openings.is_empty()
                    && let Some(usage) = game.ask_until_answered(&want, Some(openings))?
                {
                    return Ok(Some(usage));
                }
            }
            Ok(None)
        })?;
        self.conclude(request, usage, Topic::AfterAskForNullification)
    }

    /// Asks a player for the picks of an active or view-as skill, which the player need not have. Nothing is used.
    pub fn ask_for_skill(
        &mut self,
        player: Player,
        skill: DefId,
        asking: Asking,
        terms: Value,
    ) -> Flow<Option<SkillUse>> {
        if !matches!(self.rules.skill(skill).sort, Sort::Active | Sort::ViewAs) {
            return fail(format!("`{}` is neither an active nor a view-as skill", self.rules.definition(skill).name));
        }
        let want = Want { player, about: About::Use, asking, pattern: None, terms, answers: None };
        Ok(self.select_for(&want, skill)?.map(|selection| self.new_skill_use(player, &selection)))
    }

    /// Whether a player could use a card on these terms, with nothing to answer.
    pub fn is_usable(&mut self, player: Player, card: Card, terms: Value) -> Flow<bool> {
        let asking = Asking::by(symbol::GAME_RULE);
        self.is_legal(&Want { player, about: About::Use, asking, pattern: None, terms, answers: None }, card)
    }

    /// Asks for the targets of a card that a player has picked. Gives nothing if the picks come to a dead end.
    pub fn choose_targets(
        &mut self,
        player: Player,
        asking: Asking,
        card: Card,
        terms: Value,
    ) -> Flow<Option<Players>> {
        self.chooser = Some(player);
        let want = Want { player, about: About::Use, asking, pattern: None, terms, answers: None };
        let mut selection = Selection { card: Some(card), ..Selection::default() };
        Ok(self.pick_targets(&want, &mut selection)?.then_some(selection.targets))
    }

    /// The player for whom skills are being asked what can be picked, or else the current one.
    pub fn chooser(&self) -> Player {
        self.chooser.unwrap_or_else(|| self.current())
    }

    fn new_skill_use(&mut self, player: Player, selection: &Selection) -> SkillUse {
        let usage: SkillUse = self.create();
        let lists: [List; 2] =
            [self.list(selection.cards.iter().copied()), self.list(selection.targets.iter().copied())];
        self.set(usage.from(), player);
        self.set(usage.cards(), lists[0]);
        self.set(usage.targets(), lists[1]);
        self.set(usage.interaction(), selection.interaction);
        usage
    }

    fn act(&mut self, want: &Want, selection: &Selection) -> Flow<Outcome> {
        let player = want.player;
        let usage = selection.card.map(|card| self.new_use(player, card, &selection.targets));
        let Some(skill) = selection.skill else {
            return Ok(Outcome::Card(usage.expect("a selection has a card or a skill")));
        };
        let picks = self.new_skill_use(player, selection);
        let effect = |game: &mut Self| {
            let Some(usage) = usage else {
                return game.call_back(skill, Callback::OnUse, &[picks.into()]).map(|_| false);
            };
            let refusal = game.call_back(skill, Callback::BeforeUse, &[player.into(), usage.into(), picks.into()])?;
            if refusal.and_then(Value::as_text).is_some() {
                return Ok(false);
            }
            game.set(usage.skill(), skill_value(skill));
            game.set(usage.skill_user(), player);
            if want.about == About::Play { game.use_card(usage).map(|()| false) } else { Ok(true) }
        };
        let has_card = if selection.is_carried { effect(self)? } else { self.use_skill(player, skill, picks, effect)? };
        Ok(usage.filter(|_| has_card).map_or(Outcome::Spent(skill), Outcome::Card))
    }
}
