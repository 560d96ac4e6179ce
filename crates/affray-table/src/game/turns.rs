//! The course of the game: rounds, turns and phases.
//!
//! These events outlast a step, so each is opened, advanced a piece at a time, and closed, by what is on the stack.

use affray_core::{Flow, Seat, Symbol};
use affray_gts::Value;

use super::{Asking, Game, Place, Transfer};
use crate::data::{Draw, Effect, Event, NIL, Player, ROOM, Record, Round, Stage, Stored, Turn};
use crate::{Area, Callback, EventKind, Phase, Reason, Scope, Topic, symbol};

const FIRST_HAND: i32 = 4;
const CARDS_PER_TURN: i32 = 2;
/// This round is a draw.
const LAST_ROUND: u16 = 999;
const PHASES: [Phase; 6] = [Phase::START, Phase::JUDGE, Phase::DRAW, Phase::PLAY, Phase::DISCARD, Phase::FINISH];

impl Game<'_> {
    /// Runs until the next action of a play phase, or the next turn.
    pub(crate) fn run_to_rest(&mut self) -> Flow {
        loop {
            // The loop closes whatever has been broken off, so unwinding has nowhere left to go.
            self.advance().or_else(|stop| if stop.is_unwinding() { Ok(()) } else { Err(stop) })?;
            if self.open_closures == 0 && self.get(self.event.kind()) != EventKind::TURN {
                self.free_removed_entities();
                self.forget_shuffle();
                return self.check_size();
            }
        }
    }

    /// Does the next piece of the innermost event, or closes it.
    fn advance(&mut self) -> Flow {
        let event = self.event;
        let data = self.get(event.data());
        let result = match (Round::of(data), Turn::of(data), Stage::of(data)) {
            _ if self.get(event.killed()) => Ok(false),
            (Some(round), ..) => self.advance_round(round),
            (_, Some(turn), _) => self.advance_turn(turn),
            (.., Some(stage)) => self.advance_play(stage),
            _ => return self.begin_round(),
        };
        self.settle_piece(event, result)
    }

    /// Closes an event of the game's course if the piece of it that just ran was its last.
    fn settle_piece(&mut self, event: Event, result: Flow<bool>) -> Flow {
        if self.catch(event, result)? {
            return Ok(());
        }
        let (data, was_cut) = (self.get(event.data()), self.get(event.interrupted()) || self.get(event.killed()));
        let result = match (Turn::of(data), Stage::of(data)) {
            (Some(turn), _) => self.end_turn(turn, was_cut),
            (_, Some(stage)) => self.end_phase(stage, was_cut),
            _ => self
                .raise_as(Topic::AfterRoundEnd, Some(self.current()), data, true)
                .and_then(|_| self.end_scope(Scope::ROUND)),
        };
        self.catch(event, result)?;
        self.close(event)
    }

    /// Plays out whatever has been opened within `outer`.
    fn return_to(&mut self, outer: Event) -> Flow {
        while self.event != outer {
            match self.advance() {
                Err(stop) if stop.is_unwinding() && self.event != outer => {}
                other => other?,
            }
        }
        Ok(())
    }

    fn begin_game(&mut self) -> Flow {
        let (catalog, everyone) = (self.rules.catalog(), self.living());
        for &player in &everyone {
            let general = &catalog.generals[usize::from(self.board().generals[player.seat().index()])];
            let kingdoms: Vec<_> = general.kingdoms.iter().map(|&kingdom| Value::from(kingdom)).collect();
            if let Some(&kingdom) = self.choose_options(player, Asking::by(symbol::KINGDOM), &kingdoms, 1, 1)?.first() {
                self.set(player.kingdom().raw(), kingdom);
            }
        }
        for &player in &everyone {
            for &skill in &catalog.generals[usize::from(self.board().generals[player.seat().index()])].skills {
                if self.is_entitled(player, skill) {
                    self.change_skills(player, &[(skill, true)], true)?;
                    self.announce_skill_change(Topic::EventAcquireSkill, player, skill)?;
                }
            }
        }
        self.raise(Topic::GamePrepared, None, NIL)?;
        self.perform(EventKind::DRAW_INITIAL, NIL, |game, _| game.deal_hands().map(|()| true), |_, _| Ok(())).map(drop)
    }

    /// Whether a general's skill is one that its player gets.
    pub fn is_entitled(&self, player: Player, skill: affray_core::DefId) -> bool {
        let skill = self.rules.skill(skill);
        (!skill.is_lords || self.get(player.role()) == symbol::LORD)
            && (skill.kingdoms.is_empty() || skill.kingdoms.contains(&self.get(player.kingdom())))
    }

    /// The first hands are dealt without a move that skills could hear.
    fn deal_hands(&mut self) -> Flow {
        let mut draws = smallvec::SmallVec::<[(Player, Draw); 8]>::new();
        for player in self.living() {
            let draw: Draw = self.create();
            self.set(draw.who(), player);
            self.set(draw.count(), FIRST_HAND);
            self.raise(Topic::DrawInitialCards, player, draw)?;
            let (ids, pile) = (self.peek(self.get(draw.count()).max(0) as usize, false)?, self.get(ROOM.draw_pile()));
            for &id in &ids {
                self.remove_item(pile, id);
                self.push_in(player.hand(), id)?;
                self.set_place(id, Place { area: Area::HAND, owner: Some(player), known: player.bit() });
            }
            let ids = self.list(ids);
            self.set(draw.cards(), ids);
            draws.push((player, draw));
        }
        self.filter_hands()?;
        draws
            .into_iter()
            .try_for_each(|(player, draw)| self.raise(Topic::AfterDrawInitialCards, player, draw).map(drop))
    }

    fn begin_round(&mut self) -> Flow {
        if self.board().round == 0 {
            self.begin_game()?;
        }
        self.board_mut().round += 1;
        let (number, first) = (self.board().round, Player::at_seat(Seat(0)));
        if number >= LAST_ROUND || self.living().is_empty() {
            return self.end_game(0);
        }
        self.set_room_mark(true, symbol::ROUND_COUNT, number.into())?;
        self.set(ROOM.current(), first);
        let seats = self.seats_from(first);
        let (round, waiting) = (self.create::<Round>(), self.list(seats));
        self.set(round.waiting(), waiting);
        let event = self.open(EventKind::ROUND, round.into())?;
        let timings = [Topic::GameStart, Topic::RoundStart];
        let result = timings[usize::from(number > 1)..].iter().try_for_each(|&timing| {
            self.raise(timing, self.current(), round)?;
            self.take_extra_turns()
        });
        self.settle_piece(event, result.map(|()| true))
    }

    fn advance_round(&mut self, round: Round) -> Flow<bool> {
        self.take_extra_turns()?;
        let waiting = self.list_in(round.waiting());
        let Some(next) = self.remove(waiting, 0).and_then(|next| self.player_of(next)) else {
            self.raise(Topic::RoundEnd, self.current(), round)?;
            return self.take_extra_turns().map(|()| false);
        };
        self.copy(round.to(), round.from());
        self.set(round.to(), next);
        self.raise_as(Topic::EventTurnChanging, Some(next), round.into(), true)?;
        let player = self.get(round.to()).unwrap_or(next);
        self.set(ROOM.current(), player);
        if self.get(round.skipped()) {
            self.set(round.skipped(), false);
        } else if !self.get(player.dead()) {
            let turn = self.new_turn(player, symbol::GAME_RULE, &PHASES);
            self.begin_turn(turn)?;
        }
        Ok(true)
    }

    #[inline]
    fn take_extra_turns(&mut self) -> Flow {
        while let Some(turn) = self.get(ROOM.extra_turns()).and_then(|turns| self.remove(turns, 0)) {
            let turn = self.shape(turn)?;
            self.take_turn(turn)?;
        }
        Ok(())
    }

    /// A turn that has yet to be taken. With no phases it has the usual six.
    pub fn new_turn(&mut self, player: Player, reason: Symbol, phases: &[Phase]) -> Turn {
        let phases = if phases.is_empty() { &PHASES } else { phases };
        let stages: smallvec::SmallVec<[_; 6]> =
            phases.iter().map(|&phase| self.new_stage(player, symbol::GAME_RULE, phase)).collect();
        let (turn, stages) = (self.create::<Turn>(), self.list(stages));
        self.set(turn.who(), player);
        self.set(turn.reason(), reason);
        self.set(turn.phases(), stages);
        self.set(turn.phase_index(), 0);
        turn
    }

    /// A phase that has yet to be played.
    #[inline]
    pub fn new_stage(&mut self, player: Player, reason: Symbol, phase: Phase) -> Stage {
        let stage: Stage = self.create();
        self.set(stage.who(), player);
        self.set(stage.reason(), reason);
        self.set(stage.phase(), phase);
        stage
    }

    /// Has a whole turn taken now, within whatever is under way.
    pub fn take_turn(&mut self, turn: Turn) -> Flow {
        let (outer, current) = (self.event, self.current());
        self.set(ROOM.current(), self.need(turn.who(), "the turn's player")?);
        let result = self.begin_turn(turn).and_then(|()| self.return_to(outer));
        if result.as_ref().err().is_none_or(affray_core::Stop::is_unwinding) {
            self.set(ROOM.current(), current);
        }
        result
    }

    /// Has a whole phase played now, within whatever is under way.
    pub fn take_phase(&mut self, stage: Stage) -> Flow {
        let (outer, player) = (self.event, self.need(stage.who(), "the phase's player")?);
        let phase = self.get(player.phase());
        self.set(player.phase(), Phase::NONE);
        self.begin_phase(stage).and_then(|()| self.return_to(outer))?;
        self.set(player.phase(), phase);
        Ok(())
    }

    /// Has the turn that is under way skip those of its coming phases that are of one kind.
    pub fn skip_phase(&mut self, phase: Phase) {
        let Some(turn) = self.innermost_data::<Turn>(EventKind::TURN) else { return };
        let coming = self.items_in(turn.phases()).iter().skip(self.get(turn.phase_index()).max(0) as usize);
        let stages: Vec<_> =
            coming.filter_map(|&stage| Stage::of(stage)).filter(|stage| self.get(stage.phase()) == phase).collect();
        stages.into_iter().for_each(|stage| self.set(stage.skipped(), true));
    }

    fn begin_turn(&mut self, turn: Turn) -> Flow {
        let player = self.need(turn.who(), "the turn's player")?;
        let is_lost =
            |game: &mut Self, timing| Ok(game.raise(timing, player, turn)?.cancels() || game.get(turn.ended()));
        if self.get(player.dead()) || is_lost(self, Topic::PreTurnStart)? {
            return Ok(());
        }
        if !self.get(player.faceup()) {
            return self.turn_over(player, symbol::GAME_RULE).map(drop);
        }
        if is_lost(self, Topic::BeforeTurnStart)? {
            return Ok(());
        }
        let event = self.open(EventKind::TURN, turn.into())?;
        self.tell(|_| format!("the turn of {} begins", player.seat()));
        self.set(player.phase(), Phase::NONE);
        let result = self.raise(Topic::TurnStart, player, turn);
        self.settle_piece(event, result.map(|_| true))
    }

    fn advance_turn(&mut self, turn: Turn) -> Flow<bool> {
        let (player, index) = (self.need(turn.who(), "the turn's player")?, self.get(turn.phase_index()).max(0));
        let stages = self.items_in(turn.phases());
        let Some(&next) = stages.get(index as usize).filter(|_| !self.get(player.dead()) && !self.get(turn.ended()))
        else {
            return Ok(false);
        };
        let previous = stages[..index as usize].last().and_then(|&stage| Stage::of(stage));
        let stage: Stage = Stage::of(next).map_or_else(|| self.shape(next), Ok)?;
        self.set(stage.previous(), previous.map_or(Phase::ROUND_START, |previous| self.get(previous.phase())));
        self.set(turn.phase_index(), index + 1);
        self.begin_phase(stage).map(|()| true)
    }

    fn end_turn(&mut self, turn: Turn, was_cut: bool) -> Flow {
        let player = self.need(turn.who(), "the turn's player")?;
        if self.is_heard(Topic::NotActiveChanging) || self.is_heard(Topic::NotActiveStart) {
            let stage = self.new_stage(player, symbol::GAME_RULE, Phase::NOT_ACTIVE);
            self.set(stage.previous(), Phase::FINISH);
            self.raise_as(Topic::NotActiveChanging, Some(player), stage.into(), was_cut)?;
            self.set(player.phase(), Phase::NOT_ACTIVE);
            self.raise_as(Topic::NotActiveStart, Some(player), stage.into(), was_cut)?;
        }
        self.set(player.phase(), Phase::NONE);
        self.raise_as(Topic::TurnEnd, Some(player), turn.into(), was_cut)?;
        self.raise_as(Topic::AfterTurnEnd, Some(player), turn.into(), was_cut)?;
        self.set(player.phase(), Phase::NOT_ACTIVE);
        self.end_scope(Scope::TURN)
    }

    fn begin_phase(&mut self, stage: Stage) -> Flow {
        let player = self.need(stage.who(), "the phase's player")?;
        if !self.get(stage.skipped()) && self.raise(Topic::EventPhaseChanging, player, stage)?.cancels() {
            self.set(stage.skipped(), true);
        }
        // QUIRK: here a legacy skill's true result brings the phase back.
        if self.get(stage.skipped()) && self.raise(Topic::EventPhaseSkipping, player, stage)?.cancels() {
            self.set(stage.skipped(), false);
        }
        if self.get(stage.skipped()) {
            self.tell(|game| format!("the {} phase is skipped", game.get(stage.phase()).word()));
            return self.raise(Topic::EventPhaseSkipped, player, stage).map(drop);
        }
        let event = self.open(EventKind::PHASE, stage.into())?;
        let result = self.proceed(player, stage);
        self.settle_piece(event, result)
    }

    /// Plays a phase up to its end, or to the first action of a play phase. Says whether it goes on.
    fn proceed(&mut self, player: Player, stage: Stage) -> Flow<bool> {
        self.copy(stage.phase(), player.phase());
        if self.raise(Topic::EventPhaseStart, player, stage)?.cancels() || self.get(stage.ended()) {
            return Ok(false);
        }
        self.raise(Topic::EventPhaseProceeding, player, stage)?;
        match self.get(player.phase()) {
            _ if self.get(stage.ended()) || self.get(player.dead()) => {}
            Phase::JUDGE => self.judge_delayed_tricks(player, stage)?,
            Phase::DRAW => {
                self.set(stage.count(), CARDS_PER_TURN);
                self.raise(Topic::DrawNCards, player, stage)?;
                self.draw(player, self.get(stage.count()), symbol::PHASE_DRAW)?;
                self.raise(Topic::AfterDrawNCards, player, stage)?;
            }
            Phase::PLAY => return Ok(true),
            Phase::DISCARD => self.discard_to_limit(player)?,
            _ => {}
        }
        Ok(false)
    }

    fn judge_delayed_tricks(&mut self, player: Player, stage: Stage) -> Flow {
        for id in self.ids_in(self.get(player.judges())).into_iter().rev() {
            let is_waiting = self.items_in(player.judges()).iter().any(|&other| i32::read(other) == id);
            let Some(card) = self.worn_card(id).filter(|_| is_waiting && !self.get(stage.ended())) else { continue };
            self.move_cards(&[id], Transfer::to_area(Area::PROCESSING, Reason::PUT).by(None, symbol::PHASE_JUDGE))?;
            let (effect, targets) = (self.create::<Effect>(), self.list([player]));
            self.set(effect.card(), card);
            self.set(effect.to(), player);
            self.set(effect.targets(), targets);
            self.take_effect(effect)?;
            if self.get(effect.is_cancelled()) {
                self.call_back(self.card_skill(card), Callback::OnNullified, &[effect.into()])?;
            }
            self.move_cards(&self.ids_in_processing(card), Transfer::to_area(Area::DISCARD_PILE, Reason::USE))?;
        }
        Ok(())
    }

    fn advance_play(&mut self, stage: Stage) -> Flow<bool> {
        let player = self.need(stage.who(), "the phase's player")?;
        for (timing, is_refresh_only) in [(Topic::BeforePlayCard, false), (Topic::StartPlayCard, true)] {
            if self.get(player.dead()) || self.get(stage.ended()) {
                return Ok(false);
            }
            self.raise_as(timing, Some(player), stage.into(), is_refresh_only)?;
        }
        self.play_once(player)
    }

    fn discard_to_limit(&mut self, player: Player) -> Flow {
        let counted = self.drop_prohibited(Topic::BeyondHandLimit, player, self.ids_in(self.get(player.hand())))?;
        let excess = counted.len().saturating_sub(self.hand_limit(player)? as usize);
        if excess == 0 {
            return Ok(());
        }
        let mut ids = self.drop_prohibited(Topic::ProhibitDiscard, player, counted)?;
        if ids.len() > excess {
            ids = self.choose_cards(player, Asking::by(symbol::PHASE_DISCARD), &ids, excess, excess)?;
        }
        self.discard(&ids, Some(player), symbol::PHASE_DISCARD)
    }

    fn end_phase(&mut self, stage: Stage, was_cut: bool) -> Flow {
        let player = self.need(stage.who(), "the phase's player")?;
        self.raise_as(Topic::EventPhaseEnd, Some(player), stage.into(), was_cut)?;
        self.raise_as(Topic::AfterPhaseEnd, Some(player), stage.into(), was_cut)?;
        self.set(player.phase(), if self.current() == player { Phase::NONE } else { Phase::NOT_ACTIVE });
        self.end_scope(Scope::PHASE)
    }
}
