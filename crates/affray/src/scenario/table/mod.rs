//! Tests of tables. They start in a play phase, and every pick must be one of the real options.

mod picks;
mod position;
mod words;

use std::sync::Arc;

use affray_core::{DefId, Flow, Ruleset, Seat, Stop, fail};
use affray_gts::{Caption, Value, Vocabulary};
use affray_table::view::{CardView, Named, PileView, PlayerView};
use affray_table::{Game, Sort, Staging, Table, View};

use self::picks::{Picks, Turn};
use self::words::Player;
use super::answers::Answers;
use super::datum::{Datum, Thing};
use super::log::Log;
use super::names::Names;
use super::run::game_failed;
use super::stage::{Attributes, Native, Stage, Test};
use crate::TableContent;

pub(super) struct TableStage {
    rules: Arc<Table>,
    staging: Staging,
    view: View,
    names: Names,
}

impl Stage for TableStage {
    type Rules = TableContent;
    type Position = position::Written;

    const POSITION: Attributes<Self, Test<Self>> = position::TEST;

    /// From the catalog, which also has what FreeKill packages define.
    fn captions(content: &TableContent) -> Vec<Caption> {
        let catalog = content.table().catalog();
        let caption = |kind, id, key, name: &String| Caption {
            kind,
            id,
            key: catalog.symbols.text(key).into(),
            name: name.clone(),
            text: String::new(),
        };
        let generals = catalog.generals.iter().map(|general| caption("general", None, general.key, &general.name));
        let cards = catalog.kinds.iter().map(|card| caption("card", None, card.key, &card.name));
        let skills = catalog.skills.iter().filter(|skill| !matches!(skill.details.sort, Sort::Card | Sort::Status));
        let skills = skills.map(|skill| caption("skill", None, skill.details.key, &skill.name));
        let statuses = catalog.glossary.iter().filter(|caption| caption.kind == "status").cloned();
        generals.chain(cards).chain(skills).chain(statuses).collect()
    }

    fn declare(vocabulary: &mut Vocabulary<Native<Self>>) {
        words::declare(vocabulary);
    }

    fn open(content: &Arc<TableContent>, names: &Names, position: &position::Written, seed: u64) -> Flow<Self> {
        let rules = content.table().clone();
        let staging = Staging::new(&rules, &position.generals(rules.catalog())?, seed);
        let mut stage = Self { view: rules.view(staging.state(), None), rules, staging, names: names.clone() };
        stage.act(String::new(), Turn::Pass, &mut Answers::default(), &mut Log::default(), |game| {
            position.lay_out(game)
        })?;
        Ok(stage)
    }

    fn describe(&self, handle: Value) -> Flow<Thing> {
        Ok(handle.get::<Player>()?.thing())
    }

    fn holdings(&self, holder: Value) -> Flow<Vec<Thing>> {
        let player = self.player(holder.get()?);
        let cards = [&player.hand, &player.equipment, &player.judgements].into_iter().flat_map(cards);
        Ok(self.statuses(player).into_iter().chain(player.skills.iter().map(named)).chain(cards).collect())
    }
}

fn named(Named { key, name }: &Named) -> Thing {
    Thing { key: key.clone(), name: name.clone(), ..Thing::default() }
}

fn card(CardView { face, .. }: &CardView) -> Thing {
    Thing { key: face.key.clone(), name: face.name.clone(), ..Thing::default() }
}

fn cards(pile: &PileView) -> Vec<Thing> {
    pile.known.iter().map(card).collect()
}

/// The skill or the status that a test has named.
fn definition(game: &Game<'_>, thing: &Thing) -> Flow<DefId> {
    let found = game.find_text(&thing.key).and_then(|key| game.rules.catalog().find_skill(key));
    found.ok_or_else(|| Stop::fault(format!("there is no skill or status {thing}")))
}

impl TableStage {
    fn player(&self, Player(seat): Player) -> &PlayerView {
        &self.view.players[seat.index()]
    }

    fn seat(&self, number: u8) -> Flow<Player> {
        match self.view.players.len() {
            seats if usize::from(number) < seats => Ok(Player(Seat(number))),
            seats => fail(format!("there is no seat {number}: the table has {seats}, counted from 0")),
        }
    }

    fn statuses(&self, player: &PlayerView) -> Vec<Thing> {
        let statuses = player.statuses.iter().map(|status| {
            let key = Datum::Text(status.status.key.clone());
            let thing = self.names.find(&["status"], &key).unwrap_or_else(|_| named(&status.status));
            Thing { variables: status.vars.clone().into_iter().collect(), ..thing }
        });
        statuses.collect()
    }

    fn check_turn_of(&self, Player(seat): Player) -> Flow {
        match self.view.current {
            _ if self.view.winners.is_some() => fail("the game is over"),
            current if current != seat => fail(format!("it is the turn of {current}, not of {seat}")),
            _ => Ok(()),
        }
    }

    /// Does some work as one action, with the scripted answers.
    fn act(
        &mut self,
        title: String,
        turn: Turn,
        answers: &mut Answers,
        log: &mut Log,
        work: impl FnOnce(&mut Game<'_>) -> Flow,
    ) -> Flow {
        if self.view.winners.is_some() {
            return fail("the game is over");
        }
        let mut picks = Picks::new(answers, turn);
        let (result, trace) = self.staging.act(&mut |pending| picks.pick(pending), work);
        log.record(title, trace);
        self.view = self.rules.view(self.staging.state(), None);
        match (picks.refusal, result) {
            (Some(refusal), _) => fail(refusal),
            (None, result) => result.map_err(blame),
        }
    }
}

/// Tells a failure of content from a mistake in the test, which no definition was running for.
fn blame(mut stop: Stop) -> Stop {
    let of_content = stop.fault_mut().filter(|fault| fault.location.is_some() || !fault.definitions.is_empty());
    of_content.map(game_failed).unwrap_or(stop)
}
