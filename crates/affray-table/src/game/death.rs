//! Dying, death and the end of the game, and the game's rule that decides them at priority 0.

use affray_core::{Flow, Stop, Symbol};
use affray_gts::Value;

use super::{Game, Ids, Transfer};
use crate::data::{Dying, List, NIL, Player, ROOM, Record, TextTraits, is_set};
use crate::symbol::{LORD, LOYALIST, REBEL, RENEGADE};
use crate::{Area, Callback, Code, Definition, EventKind, Guard, Hook, Reason, Scope, Skill, Topic, symbol};

const REWARD_FOR_A_REBEL: i32 = 3;

pub(crate) fn game_rule() -> Definition {
    macro_rules! rule {
        ($timing:ident, $method:ident) => {{
            let offer = Code::Rule(|game, arguments| match (Player::of(arguments[2]), Dying::of(arguments[3])) {
                (Some(player), Some(dying)) => game.$method(player, dying).map(|()| NIL),
                _ => Ok(NIL),
            });
            let guard = Guard { is_target: true, ..Guard::default() };
            Hook { topic: Topic::$timing, guard, offer, ..Hook::default() }.into_trigger()
        }};
    }
    Definition {
        name: "the game's rule".into(),
        triggers: vec![
            rule!(AskForPeaches, ask_for_peaches),
            rule!(AskForPeachesDone, die_unless_saved),
            rule!(GameOverJudge, judge_game_over),
            rule!(BuryVictim, bury_and_reward),
        ],
        details: Skill { key: symbol::GAME_RULE, is_global: true, is_permanent: true, ..Skill::default() },
        ..Definition::default()
    }
}

impl Game<'_> {
    /// Lets everyone try to save a player, who dies otherwise.
    pub fn enter_dying(&mut self, dying: Dying) -> Flow {
        let player = self.need(dying.who(), "the dying player")?;
        let main = |game: &mut Self, _| {
            game.set(player.dying(), true);
            game.tell(|_| format!("{} is dying", player.seat()));
            game.raise(Topic::EnterDying, player, dying)?;
            if game.get(player.hp()) < 1 {
                for saver in game.living() {
                    let is_settled = game.get(player.hp()) > 0 || game.get(player.dead());
                    if is_settled
                        || !game.get(saver.dead()) && game.raise(Topic::AskForPeaches, saver, dying)?.is_broken()
                    {
                        break;
                    }
                }
                game.raise(Topic::AskForPeachesDone, player, dying)?;
            }
            Ok(true)
        };
        let clear = |game: &mut Self, event: crate::data::Event| {
            game.set(player.dying(), false);
            game.raise_as(Topic::AfterDying, Some(player), dying.into(), game.get(event.interrupted())).map(drop)
        };
        self.perform(EventKind::DYING, dying, main, clear).map(drop)
    }

    fn ask_for_peaches(&mut self, saver: Player, dying: Dying) -> Flow {
        let victim = self.need(dying.who(), "the dying player")?;
        while !self.get(saver.dead()) && !self.get(victim.dead()) && self.get(victim.hp()) < 1 {
            let pattern = if saver == victim { symbol::PEACH_OR_ANALEPTIC } else { symbol::PEACH };
            let (terms, id) = (self.create::<List>(), self.get(victim.id()));
            let only = self.list([id]);
            self.assign(terms, symbol::RESCUE, true)?;
            self.assign(terms, symbol::MUST_TARGETS, only)?;
            self.assign(terms, symbol::FIX_TARGETS, only)?;
            let request = self.new_request(saver, symbol::PEACH, pattern, terms.into(), None);
            let Some(usage) = self.ask_to_use(request, true)? else { break };
            let (targets, extra) = (self.list([victim]), self.extra_of(usage.extra()));
            self.set(usage.targets(), targets);
            self.assign(extra, symbol::RESCUE, true)?;
            self.use_card(usage)?;
        }
        Ok(())
    }

    fn die_unless_saved(&mut self, player: Player, dying: Dying) -> Flow {
        if self.get(player.hp()) >= 1 || self.get(dying.ignores_death()) {
            return Ok(());
        }
        let death = self.new_dying(player, self.get(dying.damage()));
        self.kill(death)
    }

    /// Kills a player, at once.
    pub fn kill(&mut self, death: Dying) -> Flow {
        let victim = self.need(death.who(), "the player who dies")?;
        if self.get(victim.dead()) {
            return Ok(());
        }
        let main = |game: &mut Self, _| {
            game.set(victim.dead(), true);
            game.recount_living();
            let living = game.get(ROOM.alive_players());
            game.remove_item(living, victim);
            game.raise(Topic::BeforeGameOverJudge, victim, death)?;
            game.tell(|game| format!("{} dies, a {}", victim.seat(), game.text(game.get(victim.role()))));
            game.set(victim.role_shown(), true);
            game.set(victim.drank(), 0);
            game.set(victim.shield(), 0);
            for timing in [Topic::GameOverJudge, Topic::Death, Topic::BuryVictim, Topic::Deathed] {
                game.raise(timing, victim, death)?;
            }
            Ok(true)
        };
        self.perform(EventKind::DEATH, death, main, |_, _| Ok(())).map(drop)
    }

    /// The seats with these roles, the dead included.
    pub fn seats_with(&self, roles: &[Symbol]) -> u8 {
        let players = self.seats_from(self.current()).filter(|player| roles.contains(&self.get(player.role())));
        players.fold(0, |seats, player| seats | player.bit())
    }

    fn judge_game_over(&mut self, victim: Player, _: Dying) -> Flow {
        let living = self.living().iter().fold(0, |seats, player| seats | player.bit());
        if self.get(victim.role()) == LORD {
            let is_usurped = living.count_ones() == 1 && living & self.seats_with(&[RENEGADE]) != 0;
            self.end_game(if is_usurped { living } else { self.seats_with(&[REBEL]) })
        } else if living & self.seats_with(&[REBEL, RENEGADE]) == 0 {
            self.end_game(self.seats_with(&[LORD, LOYALIST]))
        } else {
            Ok(())
        }
    }

    /// Ends the game, and with it the step. With no winners it is a draw.
    pub fn end_game<T>(&mut self, winners: u8) -> Flow<T> {
        if self.board().winners.is_none() {
            self.board_mut().winners = Some(winners);
            self.seats_from(self.current()).for_each(|player| self.set(player.role_shown(), true));
            self.raise_as(Topic::GameFinished, None, Value::from(winners), true)?;
        }
        Err(Stop::over())
    }

    fn bury_and_reward(&mut self, victim: Player, death: Dying) -> Flow {
        self.bury(victim)?;
        let is_waived = is_set(self.lookup(self.get(ROOM.tag()), symbol::SKIP_NORMAL_DEATH))
            || is_set(self.lookup(self.get(death.extra()), symbol::SKIP_REWARD));
        let Some(killer) = self.get(death.killer()).filter(|killer| !is_waived && !self.get(killer.dead())) else {
            return Ok(());
        };
        match (self.get(killer.role()), self.get(victim.role())) {
            (_, REBEL) => self.draw(killer, REWARD_FOR_A_REBEL, symbol::GAME_RULE).map(drop),
            (LORD, LOYALIST) => {
                let ids = self.discardable(killer, true)?;
                self.discard(&ids, Some(killer), symbol::GAME_RULE)
            }
            _ => Ok(()),
        }
    }

    /// Takes everything from a dead player.
    pub fn bury(&mut self, victim: Player) -> Flow {
        for skill in self.skills_of(victim) {
            self.call_back(skill, Callback::OnLose, &[victim.into(), true.into()])?;
        }
        for &(scope, _) in Scope::ALL {
            [true, false].into_iter().for_each(|of_cards| self.clear_counts(victim, of_cards, scope));
        }
        let areas = [victim.hand(), victim.equips(), victim.judges()];
        let held: Ids = areas.into_iter().flat_map(|area| self.ids_in(self.get(area))).collect();
        self.discard(&held, Some(victim), symbol::GAME_RULE)?;
        self.remove_marks(victim.mark(), |_, traits, _| traits.suffixes & TextTraits::OUTLIVES_DEATH == 0)?;
        let piled: Ids = self.pairs(self.get(victim.piles())).iter().flat_map(|pair| self.ids_in(pair[1])).collect();
        self.move_cards(&piled, Transfer::to_area(Area::DISCARD_PILE, Reason::PUT_INTO_DISCARD_PILE))?;
        self.drop_statuses(victim)?;
        self.set(victim.chained(), false);
        self.set(victim.faceup(), true);
        Ok(())
    }
}
