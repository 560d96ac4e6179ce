//! What the invariants mean in each ruleset.

use std::fmt::Debug;

use affray::arena::{Brawlers, Deed, Fight, Order};
use affray::bots::TurnBased;
use affray::duel::{self, Dice, Die, Duel};
use affray::save::{Game, Input, Position, Seated};
use affray::sim::RandomBot;
use affray::table::view::Offer;
use affray::table::{Table, view};
use affray::{Answer, Battle, BattleError, Seat, Trace};

use crate::stage::Random;

/// A game that the invariants can be tried on.
pub trait Subject: Random {
    /// Answers are tried at one position in this many.
    const STRIDE: u64 = 1;
    type Bot;
    /// All that a referee sees, and the open question.
    type Sight: PartialEq + Debug;

    fn bot(seed: u64) -> Self::Bot;
    fn sight(&self) -> Self::Sight;
    fn checksum(&self) -> u64;
    /// Makes one pick, and gives 1 if that begins a decision.
    fn decide(&mut self, bot: &mut Self::Bot, is_traced: bool) -> u64;
    /// Plays the same game to its end, in the fastest way, and gives the number of its decisions.
    fn play_in_place(&mut self, seed: u64) -> u64;
    fn try_each_answer(&self);
    fn refuse_bad_answers(&mut self);
    fn is_worth_forking(&self, decisions: u64) -> bool;
    fn check_position(&self);
}

/// The part that the rulesets of seats and questions do not share.
pub trait Particulars: Seated<View: PartialEq + Debug> + TurnBased {
    type Pending: PartialEq + Debug;

    fn pending(battle: &Battle<Self>) -> Option<Self::Pending>;
    fn bad_payment() -> Option<Self::Payment>;
    fn is_worth_forking(battle: &Battle<Self>, decisions: u64) -> bool;
    fn check_position(battle: &Battle<Self>);
}

impl<R: Particulars> Subject for Battle<R> {
    type Bot = RandomBot;
    type Sight = (u64, R::View, Option<R::Pending>);

    fn bot(seed: u64) -> RandomBot {
        RandomBot::new(seed)
    }

    fn sight(&self) -> Self::Sight {
        (self.checksum(), self.reveal(), R::pending(self))
    }

    fn checksum(&self) -> u64 {
        self.checksum()
    }

    fn decide(&mut self, bot: &mut RandomBot, is_traced: bool) -> u64 {
        let question = self.question().unwrap();
        let (seat, answer, is_new) = (question.seat, bot.pick(question), !R::TACTICS.continues_answer(question));
        if is_traced { self.apply_traced(seat, answer).map(drop) } else { self.apply(seat, answer) }.unwrap();
        is_new.into()
    }

    fn play_in_place(&mut self, seed: u64) -> u64 {
        self.play(&mut RandomBot::new(seed).listing_options()).unwrap()
    }

    fn try_each_answer(&self) {
        let Some(question) = self.question() else { return };
        for option in 0..question.options.len() {
            let mut fork = self.clone();
            fork.apply(question.seat, Answer::new([option])).unwrap();
            assert_ne!(fork.question().is_some(), fork.outcome().is_some());
        }
    }

    fn refuse_bad_answers(&mut self) {
        let (seat, options) = self.question().map_or((Seat(0), 0), |question| (question.seat, question.options.len()));
        let answers =
            [(Seat(seat.0 ^ 1), Answer::new([0])), (seat, Answer::new([options])), (seat, Answer::new([0, 0]))];
        for (seat, answer) in
            answers.into_iter().chain(R::bad_payment().map(|pay| (seat, Answer::new([0]).paying(pay))))
        {
            assert!(matches!(self.apply(seat, answer), Err(BattleError::Refused(_))));
        }
    }

    fn is_worth_forking(&self, decisions: u64) -> bool {
        R::is_worth_forking(self, decisions)
    }

    fn check_position(&self) {
        R::check_position(self);
    }
}

impl Particulars for Duel {
    type Pending = duel::Pending;

    fn pending(battle: &Battle<Self>) -> Option<duel::Pending> {
        Self::pending(battle)
    }

    fn bad_payment() -> Option<Dice> {
        Some([Die::Omni; 17].into_iter().collect())
    }

    /// A new active character is chosen in the middle of a step.
    fn is_worth_forking(battle: &Battle<Self>, decisions: u64) -> bool {
        decisions.is_multiple_of(16) || battle.question().is_some_and(|question| question.kind == duel::Kind::Active)
    }

    /// A seat sees all but the generator, the piles and the other's hand and dice. It is asked only about its own.
    fn check_position(battle: &Battle<Self>) {
        for seat in [0, 1] {
            let mut expected = battle.reveal();
            expected.rng = None;
            expected.players.iter_mut().for_each(|player| player.pile.fill(None));
            expected.players[1 - seat].hand.fill(None);
            expected.players[1 - seat].dice.fill(None);
            assert_eq!(battle.view(Seat(seat as u8)), expected);
        }
        let Some(pending) = Self::pending(battle) else { return };
        let own = &battle.view(pending.seat).players[pending.seat.index()];
        for offer in pending.options {
            assert!(offer.hand.is_none_or(|index| own.hand[index].as_ref().map(|card| card.id) == offer.id));
            assert!(offer.die.is_none_or(|index| own.dice[index] == offer.face));
            assert!(offer.targets.iter().flatten().all(|target| !matches!(target.zone, "hand" | "pile")));
        }
    }
}

impl Particulars for Table {
    type Pending = view::Pending;

    fn pending(battle: &Battle<Self>) -> Option<view::Pending> {
        Self::pending(battle)
    }

    fn bad_payment() -> Option<Self::Payment> {
        None
    }

    fn is_worth_forking(_: &Battle<Self>, decisions: u64) -> bool {
        [0, 17, 44, 89].contains(&decisions)
    }

    /// The dead are never asked. Neither a view nor a question tells of a hidden order, role or card.
    fn check_position(battle: &Battle<Self>) {
        let Some(pending) = Self::pending(battle) else {
            return assert!(battle.view(Seat(1)).players.iter().all(|player| player.role.is_some()));
        };
        let view = battle.view(pending.seat);
        assert!(!view.players[pending.seat.index()].dead, "{pending:?}");
        for (seat, player) in view.players.iter().enumerate().filter(|&(seat, _)| seat != pending.seat.index()) {
            assert!(player.hand.known.is_sorted_by_key(|card| card.id));
            assert!(player.role.is_none() || seat == 0 || player.dead);
        }
        let seen = serde_json::to_string(&view).unwrap();
        for option in &pending.options {
            if let Offer::Card { card } | Offer::CardFor { card, .. } = option {
                assert!(seen.contains(&format!("\"id\":{},", card.as_ref().unwrap().id)), "{pending:?}");
            }
        }
    }
}

/// A frame is a decision, and an order that a fighter can obey is a listed answer.
impl Subject for Fight {
    const STRIDE: u64 = 25;
    type Bot = Brawlers;
    type Sight = (u64, Position);

    fn bot(seed: u64) -> Brawlers {
        Brawlers::new(seed)
    }

    fn sight(&self) -> Self::Sight {
        (self.checksum(), self.position())
    }

    fn checksum(&self) -> u64 {
        self.arena().checksum()
    }

    fn decide(&mut self, brawlers: &mut Brawlers, is_traced: bool) -> u64 {
        let (mut next, mut orders) = (self.clone(), Vec::new());
        next.brawl(brawlers, |order| orders.push(order)).unwrap();
        if is_traced { self.frame_into(&orders, &mut Trace::default()) } else { self.frame(&orders) }.unwrap();
        1
    }

    fn play_in_place(&mut self, seed: u64) -> u64 {
        let mut brawlers = Brawlers::new(seed);
        std::iter::from_fn(|| self.outcome().is_none().then(|| self.brawl(&mut brawlers, |_| {}).unwrap())).count()
            as u64
    }

    fn try_each_answer(&self) {
        let arena = self.arena();
        let living = || self.fighters().filter(|&id| self.outcome().is_none() && arena.state(id).unwrap().health > 0.0);
        for (fighter, enemy) in living().zip(living().skip(1).chain(living())) {
            let grants = arena.grants(arena.state(fighter).unwrap().owner);
            let uses = grants.into_iter().filter(|&grant| arena.can_activate(grant)).map(Deed::Use);
            for deed in uses.chain([Deed::Approach, Deed::Hold]) {
                self.clone().frame(&[Order { fighter, deed, enemy }]).unwrap();
            }
        }
    }

    /// Each frame has a good order before its bad one. No ability can start twice at once.
    fn refuse_bad_answers(&mut self) {
        let grant = self.arena().grants("fighter:0-0")[0];
        let using = format!("0-0 uses {} on 1-0", self.arena().grant_state(grant).unwrap().ability.id.as_str());
        for bad in [vec!["0-0 approaches 2-0".into()], vec![using; 2]] {
            let picks = ["1-0 approaches 0-0".into()].into_iter().chain(bad).collect();
            assert!(self.follow(&Input { picks, ..Input::default() }, None).is_err());
        }
    }

    fn is_worth_forking(&self, frames: u64) -> bool {
        frames.is_multiple_of(400)
    }

    /// An arena has no secrets.
    fn check_position(&self) {
        for state in self.fighters().map(|fighter| self.arena().state(fighter).unwrap()) {
            assert!((0.0..=state.max_health).contains(&state.health) && (0.0..=state.max_poise).contains(&state.poise));
            assert!(state.position.is_finite() && state.velocity.is_finite());
        }
    }
}
