//! What the lab shows of a duel.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU16;
use std::sync::Arc;

use affray::any::{Compiled, Engine};
use affray::duel::{Duel, EntityView, Kind, Pending, PlayerView, PreviewError, View};
use affray::show::{Words, duel_skill, word};
use affray::{Answer, Battle, Question, Seat};
use affray_rpc::Error;
use serde_json::{Value, json};

use super::forecast::{Figures, SAMPLES, amount, one_each};
use super::{Deed, Pictured};

fn named(rules: &Duel, id: u32) -> Words {
    Words::of(rules.glossary().by_id(id), id)
}

/// The definitions that show on a side.
fn ids_on(player: &PlayerView) -> impl Iterator<Item = u32> {
    let cards = player.hand.iter().chain(&player.pile).flatten();
    let held = player.characters.iter().map(|each| &each.entities).chain(cards.clone().map(|each| &each.attachments));
    let entities = held.chain([&player.combat_statuses, &player.summons, &player.supports]).flatten();
    player.characters.iter().map(|each| each.id).chain(cards.map(|each| each.id)).chain(entities.map(|each| each.id))
}

impl Pictured for Duel {
    type Pending = Pending;

    fn rules_in(engine: &Engine) -> &Arc<Self> {
        let Compiled::Duel(rules) = engine.compiled() else { unreachable!("a bench keeps to its ruleset") };
        rules
    }

    fn seats(_: &Battle<Self>) -> u8 {
        2
    }

    fn pending(battle: &Battle<Self>) -> Option<Pending> {
        Self::pending(battle)
    }

    fn is_moment(_: &Question<Self>, _: Option<Seat>) -> bool {
        true
    }

    /// Which card is tuned only its owner knows.
    fn deed(battle: &Battle<Self>, answer: &Answer<Self>) -> Option<Deed> {
        let pending = Self::pending(battle).filter(|pending| pending.kind == Kind::Action)?;
        let offer = pending.options.get(usize::from(*answer.pick.first()?))?;
        let name = match (offer.action?, offer.id) {
            ("skill", Some(id)) => duel_skill(battle.rules(), id).name,
            ("card", Some(id)) => named(battle.rules(), id).name,
            _ => String::new(),
        };
        Some(Deed { seat: pending.seat, action: offer.action?, name })
    }

    fn words(battle: &Battle<Self>, view: &View, pending: Option<&Pending>) -> Value {
        let (rules, offers) = (&**battle.rules(), pending.map_or(&[][..], |pending| &pending.options));
        let offered =
            |is_skill| offers.iter().filter(move |it| (it.action == Some("skill")) == is_skill).flat_map(|it| it.id);
        let (mut skills, mut printed) = (offered(true).collect::<BTreeSet<_>>(), BTreeMap::new());
        for id in view.players.iter().flat_map(ids_on).chain(offered(false)).collect::<BTreeSet<_>>() {
            let (face, Words { name, text }) = (rules.printed(id).unwrap_or_default(), named(rules, id));
            let skill_ids: Vec<_> = rules.skills_of(id).collect();
            skills.extend(skill_ids.iter().chain(face.skills.iter().map(|(id, _)| id)));
            let mut entry = json!(face);
            (entry["name"], entry["text"], entry["skillIds"]) = (name.into(), text.into(), skill_ids.into());
            printed.insert(id, entry);
        }
        let skills: BTreeMap<_, _> = skills.into_iter().map(|id| (id, duel_skill(rules, id))).collect();
        json!({ "printed": printed, "skills": skills, "hints": Self::hints(battle) })
    }

    fn forecasts(battle: &Battle<Self>, seat: Seat, answer: &Answer<Self>) -> Result<Vec<(u16, View)>, Error> {
        let samples = const { NonZeroU16::new(SAMPLES).unwrap() };
        let forecasts = Self::preview(battle, seat, answer, samples).map_err(|error| match error {
            PreviewError::Battle(error) => affray::Error::from(error),
            PreviewError::Resample(error) => error.into(),
        })?;
        Ok(forecasts.into_iter().map(|forecast| (forecast.samples, forecast.view)).collect())
    }

    fn figures(&self, view: &View) -> Figures {
        let mut figures = Figures::default();
        let entities = |all: &[EntityView]| one_each(all.iter().map(|each| named(self, each.id).name));
        for (seat, player) in view.players.iter().enumerate() {
            figures.add(
                seat,
                None,
                [
                    ("entity", entities(&player.summons)),
                    ("entity", entities(&player.combat_statuses)),
                    ("entity", entities(&player.supports)),
                    ("hand", amount(player.hand.len() as i64)),
                    ("dice", amount(player.dice.len() as i64)),
                ],
            );
            for (position, character) in player.characters.iter().enumerate() {
                figures.add(
                    seat,
                    Some(position),
                    [
                        ("health", amount(character.health)),
                        ("defeated", amount(!character.alive)),
                        ("aura", one_each(character.aura.iter().map(word))),
                        ("energy", amount(character.energy)),
                        ("entity", entities(&character.entities)),
                        ("active", amount(player.active.map(usize::from) == Some(position))),
                    ],
                );
            }
        }
        figures
    }
}
