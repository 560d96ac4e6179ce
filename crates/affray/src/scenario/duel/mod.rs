//! Tests of duels. They start from a [`Scene`], and answer a battle's questions as any player would.

mod position;
mod words;

use std::sync::Arc;

use affray_core::rolls::Roll;
use affray_core::{Answer, Battle, BattleError, Flow, Seat, Source, Stop, Trace, fail};
use affray_duel::{
    CharacterView, Die, Duel, EntityView, Kind, Offer, Pending, Position, Scene, Setup, Variables, View,
};
use affray_gts::{Value, Vocabulary};

use self::words::{CHARACTER, Character, SIDE, Side};
use super::answers::Answers;
use super::datum::{Datum, Thing, joined, listed};
use super::log::Log;
use super::names::Names;
use super::run::game_failed;
use super::stage::{Attributes, Native, Stage, Test};
use crate::{LoadError, Packs};

/// The ids of `dummy.gts`.
const DUMMY: u32 = 9_999_998;
const DUMMY_STRIKE: u32 = 9_999_999;

/// The faces, in the order that a die is rolled in.
const FACES: [(&str, Die); 8] = [
    ("cryo", Die::Cryo),
    ("hydro", Die::Hydro),
    ("pyro", Die::Pyro),
    ("electro", Die::Electro),
    ("anemo", Die::Anemo),
    ("geo", Die::Geo),
    ("dendro", Die::Dendro),
    ("omni", Die::Omni),
];

/// The kinds of definition that lie on the table or in a hand.
const ENTITIES: &[&str] = &["status", "combatStatus", "summon", "card"];

fn face_name(die: Die) -> &'static str {
    FACES.iter().find(|&&(_, face)| face == die).map_or("void", |(name, _)| name)
}

/// Something that a player can do with a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Use,
    Play,
    Tune,
    Switch,
    End,
}

impl Verb {
    /// Its [`Offer::action`], and its words in a sentence.
    fn words(self) -> (&'static str, &'static str) {
        [("skill", "use"), ("card", "play"), ("tune", "tune"), ("switch", "switch to"), ("end", "end the round")]
            [self as usize]
    }
}

pub(super) struct DuelStage {
    battle: Battle<Duel>,
    view: View,
    names: Names,
}

impl Stage for DuelStage {
    type Rules = Duel;
    type Position = position::Written;

    const POSITION: Attributes<Self, Test<Self>> = position::TEST;
    const FIRST_ALLOTTED_ID: Option<u32> = Some(10_000_000);
    const USUAL_FACE: Option<usize> = Some(FACES.len() - 1);

    fn compile(packs: &Packs) -> Result<Duel, LoadError> {
        packs.clone().with_code(Source::new("dummy.gts", include_str!("dummy.gts"))).compile()
    }

    fn declare(vocabulary: &mut Vocabulary<Native<Self>>) {
        words::declare(vocabulary);
    }

    fn open(rules: &Arc<Duel>, names: &Names, position: &position::Written, seed: u64) -> Flow<Self> {
        let scene: Scene = position.scene();
        let battle = Battle::start(rules, &Setup::Position(scene.into()), seed).map_err(|error| match error {
            BattleError::Fault(fault) => game_failed(fault),
            refused => {
                let message = refused.to_string();
                Stop::fault(message.replace("position.players[0]", "my").replace("position.players[1]", "opp"))
            }
        })?;
        Ok(Self { view: battle.reveal(), battle, names: names.clone() })
    }

    fn roll(written: &Datum) -> Option<Roll> {
        match written {
            Datum::Text(face) => FACES.iter().position(|(name, _)| name == face).map(Roll::Face),
            other => other.position().map(Roll::Pick),
        }
    }

    fn describe(&self, handle: Value) -> Flow<Thing> {
        match handle.class() {
            SIDE => Ok(Thing::labelled(handle.get::<Side>()?.0, handle)),
            CHARACTER => Ok(self.character_thing(handle.get()?)),
            _ => Err(handle.mismatch("a value that can be compared")),
        }
    }

    fn holdings(&self, holder: Value) -> Flow<Vec<Thing>> {
        if holder.is(CHARACTER) {
            return Ok(self.things(&self.character(holder.get()?).entities));
        }
        let side = self.side(holder.get()?);
        let staged = [&side.combat_statuses, &side.summons, &side.supports].map(|zone| self.things(zone));
        Ok(staged.into_iter().flatten().chain(self.cards(&side.hand)).collect())
    }
}

/// Reading the table.
impl DuelStage {
    fn side(&self, Side(seat): Side) -> &affray_duel::PlayerView {
        &self.view.players[seat.index()]
    }

    fn character(&self, Character(seat, position): Character) -> &CharacterView {
        &self.side(Side(seat)).characters[usize::from(position)]
    }

    fn thing(&self, kinds: &[&str], id: u32, variables: &Variables) -> Thing {
        Thing { variables: variables.0.clone().into_iter().collect(), ..self.names.thing(kinds, id) }
    }

    fn character_thing(&self, character: Character) -> Thing {
        let view = self.character(character);
        Thing { handle: Some(character.into()), ..self.thing(&["character"], view.id, &view.vars) }
    }

    fn things(&self, entities: &[EntityView]) -> Vec<Thing> {
        entities.iter().map(|entity| self.thing(ENTITIES, entity.id, &entity.vars)).collect()
    }

    fn cards(&self, cards: &[Option<affray_duel::CardView>]) -> Vec<Thing> {
        cards.iter().flatten().map(|card| self.thing(&["card"], card.id, &card.vars)).collect()
    }

    fn target(&self, &Position { seat, zone, character, index }: &Position) -> Thing {
        let side = self.side(Side(seat));
        let things = match (zone, character) {
            ("characters", _) => return self.character_thing(Character(seat, index as u8)),
            (_, Some(position)) => self.things(&self.character(Character(seat, position)).entities),
            ("combatStatuses", _) => self.things(&side.combat_statuses),
            ("summons", _) => self.things(&side.summons),
            ("supports", _) => self.things(&side.supports),
            ("hand", _) => self.cards(&side.hand),
            _ => self.cards(&side.pile),
        };
        things.into_iter().nth(index).unwrap_or_default()
    }

    /// What an option is about, and then its targets.
    fn operands(&self, seat: Seat, offer: &Offer) -> Vec<Datum> {
        let kinds = if offer.action == Some("skill") { &["skill"] } else { ENTITIES };
        let definition = offer.id.map(|id| self.names.thing(kinds, id));
        let character = offer.character.map(|position| self.character_thing(Character(seat, position)));
        let targets = offer.targets.iter().flatten().map(|target| self.target(target));
        let things = definition.into_iter().chain(character).chain(targets).map(Datum::Thing);
        things.chain(offer.face.map(|face| Datum::Text(face_name(face).into()))).collect()
    }
}

/// Acting.
impl DuelStage {
    /// The open question, which must be this side's turn.
    fn turn_of(&self, Side(seat): Side) -> Flow<Pending> {
        match Duel::pending(&self.battle) {
            None => fail("the game is over"),
            Some(pending) if pending.seat != seat => fail(format!("it is the turn of {}, not of {seat}", pending.seat)),
            Some(pending) => Ok(pending),
        }
    }

    /// The options for one of some verbs whose operands start with `wanted`: each one's position and operands.
    fn offers(&self, pending: &Pending, verbs: &[Verb], wanted: &[Datum]) -> Vec<(usize, Vec<Datum>)> {
        let has_verb = |(_, offer): &(usize, &Offer)| verbs.iter().any(|verb| offer.action == Some(verb.words().0));
        let all = pending.options.iter().enumerate().filter(has_verb);
        let fits = |(_, operands): &(usize, Vec<Datum>)| {
            operands.len() >= wanted.len() && operands.iter().zip(wanted).all(|(operand, wanted)| operand.fits(wanted))
        };
        all.map(|(index, offer)| (index, self.operands(pending.seat, offer))).filter(fits).collect()
    }

    /// Takes an action, and answers questions up to the next.
    fn act(&mut self, side: Side, verb: Verb, wanted: &[Datum], answers: &mut Answers, log: &mut Log) -> Flow {
        let (pending, seat, words) = (self.turn_of(side)?, side.0, verb.words().1);
        let phrase = |operands: &[Datum]| match operands {
            [what, targets @ ..] if !targets.is_empty() => format!("{what} on {}", joined(targets)),
            _ => joined(operands),
        };
        let choices = |offers: &[(usize, Vec<Datum>)]| listed(offers.iter().map(|(_, operands)| phrase(operands)));
        let offers = self.offers(&pending, &[verb], wanted);
        let Some((index, operands)) = offers.first() else {
            let wanted = phrase(&wanted.iter().map(|each| self.names.spell_out(each)).collect::<Vec<_>>());
            let others = choices(&self.offers(&pending, &[verb], &[]));
            return fail(format!("{seat} cannot {words} {wanted} now; it can {words} {others}"));
        };
        let is_same = |other: &[Datum]| Datum::List(other.into()).fits(&Datum::List(operands.clone()));
        if wanted.len() < operands.len() && !offers.iter().all(|(_, other)| is_same(other)) {
            return fail(format!("name the targets: {seat} can {words} {}", choices(&offers)));
        }
        self.apply(seat, vec![*index], format!("{seat}: {words} {}", phrase(operands)).trim_end().into(), log)?;
        while let Some(pending) = Duel::pending(&self.battle).filter(|pending| pending.kind != Kind::Action) {
            self.answer(&pending, answers, log)?;
        }
        Ok(())
    }

    /// Gives the scripted answer, or else none, or else the only one.
    fn answer(&mut self, pending: &Pending, answers: &mut Answers, log: &mut Log) -> Flow {
        let Pending { seat, kind, min, max, .. } = *pending;
        let options: Vec<_> = pending.options.iter().flat_map(|offer| self.operands(seat, offer)).collect();
        let matter = match kind {
            Kind::Mulligan => "the cards to put back",
            Kind::Reroll => "the dice to roll again",
            Kind::Active => "its active character",
            Kind::Select | Kind::Action => "what to take",
        };
        let forced = (min == 0 || min == options.len()).then(|| (0..min).collect());
        let Some(picked) = answers.take(seat, &options, min..=max).or(forced) else {
            return fail(format!("{seat} must pick {matter} from {}: script that with `answer`", joined(&options)));
        };
        let picks = Datum::List(picked.iter().map(|&index| options[index].clone()).collect());
        self.apply(seat, picked, format!("{seat} picks {matter}: {picks}"), log)
    }

    fn apply(&mut self, seat: Seat, picked: Vec<usize>, title: String, log: &mut Log) -> Flow {
        let mut trace = Trace::default();
        let result = self.battle.apply_into(seat, Answer::new(picked), &mut trace);
        log.record(title, trace);
        self.view = self.battle.reveal();
        result.map_err(game_failed)
    }

    /// Ends the round for whoever has not.
    fn next_round(&mut self, answers: &mut Answers, log: &mut Log) -> Flow {
        let round = self.view.round;
        loop {
            let seat = self.battle.question().map_or(self.view.turn, |question| question.seat);
            self.act(Side(seat), Verb::End, &[], answers, log)?;
            if self.view.round != round || self.battle.question().is_none() {
                return Ok(());
            }
        }
    }
}
