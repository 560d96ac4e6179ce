//! Tests of a game of your own. They start as a game does, and pick its moves by name.

use std::sync::Arc;

use affray_core::rolls::Roll;
use affray_core::{Answer, Battle, BattleError, Flow, Report, Seat, Stop, Symbol, Trace, fail};
use affray_gts::{ClassId, FromValue, Glossary, Heap, Value, Vocabulary, attributes, natives};

use super::datum::{Datum, Thing, listed};
use super::log::Log;
use super::names::{Names, suggestion};
use super::run::game_failed;
use super::stage::{Attributes, Loaded, Native, Stage, Test};
use super::words::HOLDER;
use crate::kit::{CharacterView, Entrant, Game, Rules, Setup, View};
use crate::{LoadError, Packs};

const CHARACTER: ClassId = ClassId::provided(3);

pub(super) struct KitStage<G: Game> {
    battle: Battle<Rules<G>>,
    view: View<G>,
    names: Names,
}

#[derive(Clone, Copy)]
struct Character(Seat);

impl FromValue for Character {
    fn from_value(value: Value) -> Flow<Self> {
        Ok(Self(Seat(value.expect(CHARACTER, "a character")? as u8)))
    }
}

impl<G: Game> Loaded for Rules<G> {
    fn load(packs: &Packs) -> Result<Self, LoadError> {
        Self::compile(packs)
    }

    fn problems(&self) -> &Report {
        self.warnings()
    }

    fn captions(&self) -> &Glossary {
        self.glossary()
    }
}

impl<G: Game> Stage for KitStage<G> {
    type Rules = Rules<G>;
    type Position = Setup;

    const POSITION: Attributes<Self, Test<Self>> = attributes! {
        /// The character at the next seat, from seat 0.
        "seat(character: Name)" => |reader, test, name: Value| {
            let character = test.find(reader, &[], name)?.id.unwrap_or_default();
            let entrant = test.nest(reader, Self::ENTRANT, Entrant { character, ..Entrant::default() });
            test.it.position.seats.push(entrant)
        };
    };

    fn declare(vocabulary: &mut Vocabulary<Native<Self>>) {
        vocabulary.class("Character", "a character", CHARACTER, Some(HOLDER));
        vocabulary.alias("Roll", "number");
        let context = natives! { affray_gts::Native::<Native<Self>>::Host;
            /// The character at a seat, counted from 0.
            "seat(number: number): Character" => |run, number: u8| match run.stage.view.seats.len() {
                seats if usize::from(number) < seats => Value::object(CHARACTER, number.into()),
                seats => return fail(format!("there is no seat {number}: the game has {seats}, counted from 0")),
            };
            /// Makes these moves in turn, each for whoever is asked.
            "play(...moves: Name[])" => |run, moves: Value| {
                for name in run.data(moves)? {
                    run.act(|stage, _, log| stage.play(&name, log))?;
                }
            };
            /// The names of the moves that can be made now.
            "moves: string[]" => |run| run.texts(Rules::options(&run.stage.battle).iter().map(String::as_str))?;
            /// The number of the seat that is asked, unless the game is over.
            "asked: number" => |run| run.stage.battle.question().map(|question| question.seat.0);
            /// The numbers of the seats that have won, once the game is over.
            "winners: number[]" => |run| {
                let winners = run.stage.battle.outcome().map(|outcome| outcome.winners().map(|seat| seat.0));
                winners.map(|winners| run.heap.list(winners)).transpose()?
            };
            /// One of the game's own figures, by the name of its field.
            "figure(name: string): any" => |run, name: Symbol| {
                let figure = run.stage.figure(&run.text(name))?;
                from_json(&mut run.heap, &figure)?
            };
        };
        vocabulary.members("Context", context);
        let character = natives! { affray_gts::Native::<Native<Self>>::Host;
            /// Its health.
            "health: number" => |run, it: Character| run.stage.character(it).health;
        };
        vocabulary.members("Character", character);
    }

    fn open(rules: &Arc<Rules<G>>, names: &Names, setup: &Setup, seed: u64) -> Flow<Self> {
        let battle = Battle::start(rules, setup, seed).map_err(|error| match error {
            BattleError::Fault(fault) => game_failed(fault),
            other => Stop::fault(other.to_string()),
        })?;
        Ok(Self { view: battle.reveal(), battle, names: names.clone() })
    }

    /// Faces are counted from 1.
    fn roll(written: &Datum) -> Option<Roll> {
        written.position()?.checked_sub(1).map(Roll::Pick)
    }

    fn describe(&self, handle: Value) -> Flow<Thing> {
        Ok(Thing { handle: Some(handle), ..self.names.thing(&[], self.character(handle.get()?).id) })
    }

    fn holdings(&self, holder: Value) -> Flow<Vec<Thing>> {
        let CharacterView { skills, statuses, .. } = self.character(holder.get()?);
        let things = skills.iter().chain(statuses).map(|entity| Thing {
            variables: entity.variables.clone().into_iter().collect(),
            ..self.names.thing(&[], entity.id)
        });
        Ok(things.collect())
    }
}

impl<G: Game> KitStage<G> {
    const ENTRANT: Attributes<Self, Entrant> = attributes! {
        /// Its health, unless that is full.
        "health(health: number)" => |_, entrant, health: u16| entrant.it.health = Some(health);
        /// Statuses and skills that it has besides its own.
        "has(...names: Name[])" => |reader, entrant, names: Value| {
            let extras = entrant.find_all(reader, &[], names)?;
            entrant.it.extras.extend(extras.iter().filter_map(|extra| extra.id))
        };
    };

    fn character(&self, Character(seat): Character) -> &CharacterView {
        &self.view.seats[seat.index()]
    }

    /// A move that the game names after a definition is also found by that definition.
    fn play(&mut self, name: &Datum, log: &mut Log) -> Flow {
        let Some(seat) = self.battle.question().map(|question| question.seat) else { return fail("the game is over") };
        let (options, name) = (Rules::options(&self.battle), self.names.spell_out(name));
        let is_meant =
            |option: &String| Datum::Text(option.clone()).fits(&name) || name.fits(&Datum::Text(option.clone()));
        let Some(position) = options.iter().position(is_meant) else {
            let likely = suggestion(name.to_string().trim_matches('"'), options.iter().map(String::as_str));
            return fail(format!("{seat} cannot play {name}, only {}{likely}", listed(&options)));
        };
        let mut trace = Trace::default();
        let result = self.battle.apply_into(seat, Answer::new([position]), &mut trace);
        log.record(format!("{seat}: {}", options[position]), trace);
        self.view = self.battle.reveal();
        result.map_err(game_failed)
    }

    fn figure(&self, name: &str) -> Flow<serde_json::Value> {
        let all = serde_json::to_value(self.view.game).or_else(|error| fail(error.to_string()))?;
        let known = || all.as_object().into_iter().flat_map(|figures| figures.keys().map(String::as_str));
        let unknown =
            || format!("the game has no figure `{name}`, only {}{}", listed(known()), suggestion(name, known()));
        all.get(name).cloned().ok_or_else(|| Stop::fault(unknown()))
    }
}

fn from_json(heap: &mut Heap, json: &serde_json::Value) -> Flow<Value> {
    use serde_json::Value as Json;
    Ok(match json {
        Json::Null => Value::NULL,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_f64().into(),
        Json::String(text) => heap.text(text)?.into(),
        Json::Array(items) => {
            let items = items.iter().map(|item| from_json(heap, item)).collect::<Flow<Vec<_>>>()?;
            heap.list(items)?
        }
        Json::Object(entries) => {
            let pairs = entries.iter().map(|(key, value)| Ok([heap.text(key)?.into(), from_json(heap, value)?]));
            let slots = pairs.collect::<Flow<Vec<_>>>()?.concat();
            heap.make(ClassId::RECORD, slots)?
        }
    })
}
