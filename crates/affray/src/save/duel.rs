//! The words in which duels are recorded.

use std::sync::Arc;

use affray_core::Battle;
use affray_duel::{CardView, CharacterView, Dice, Die, Duel, EntityView, Kind, Offer, PlayerView, Variables};

use super::digest::Digest;
use super::{Position, Seated};
use crate::{LoadError, Packs};

const FACES: [(Die, &str); 9] = [
    (Die::Void, "void"),
    (Die::Cryo, "cryo"),
    (Die::Hydro, "hydro"),
    (Die::Pyro, "pyro"),
    (Die::Electro, "electro"),
    (Die::Anemo, "anemo"),
    (Die::Geo, "geo"),
    (Die::Dendro, "dendro"),
    (Die::Omni, "omni"),
];

impl Seated for Duel {
    fn compile_packs(packs: &Packs) -> Result<Arc<Self>, LoadError> {
        packs.compile().map(Arc::new)
    }

    fn name_question(battle: &Battle<Self>) -> Option<(&'static str, Vec<String>)> {
        let pending = Self::pending(battle)?;
        let asked = match pending.kind {
            Kind::Mulligan => "mulligan",
            Kind::Reroll => "reroll",
            Kind::Active => "active",
            Kind::Select => "select",
            Kind::Action => "action",
        };
        Some((asked, pending.options.iter().map(name_offer).collect()))
    }

    fn name_payment(dice: &Dice) -> Vec<String> {
        FACES.iter().flat_map(|&(die, name)| vec![name.to_owned(); dice.count(die).into()]).collect()
    }

    fn find_payment(names: &[String]) -> Option<Dice> {
        names.iter().map(|name| FACES.iter().find(|(_, known)| known == name).map(|&(die, _)| die)).collect()
    }

    fn position(battle: &Battle<Self>) -> Position {
        let (view, mut digest) = (battle.reveal(), Digest::default());
        digest.wholes([view.round, view.turn.0, view.winner.map_or(u8::MAX, |seat| seat.0)]);
        digest.wholes(view.rng);
        digest.list(&view.players, add_player);
        let characters = view.players.iter().flat_map(|player| &player.characters);
        Position { digest: digest.hex(8), health: characters.map(|character| character.health.into()).collect() }
    }
}

fn face(die: Die) -> &'static str {
    FACES.iter().find(|&&(known, _)| known == die).map_or("", |&(_, name)| name)
}

/// Costs are left out, so that a card whose price has changed is still found, and differs by what it leads to.
fn name_offer(offer: &Offer) -> String {
    let mut words: Vec<String> = offer.action.into_iter().chain(offer.face.map(face)).map(String::from).collect();
    words.extend(offer.id.map(|id| id.to_string()));
    words.extend(offer.character.map(|position| format!("character {position}")));
    for target in offer.targets.iter().flatten() {
        let holder = target.character.map_or(String::new(), |position| format!("characters.{position}."));
        words.push(format!("on {}.{holder}{}.{}", target.seat.0, target.zone, target.index));
    }
    words.join(" ")
}

fn add_player(digest: &mut Digest, player: &PlayerView) {
    digest.wholes([player.active.unwrap_or(u8::MAX), player.declared_end.into(), player.legend_used.into()]);
    FACES.iter().for_each(|&(die, _)| digest.count(player.dice.iter().filter(|&&held| held == Some(die)).count()));
    digest.list(&player.characters, add_character);
    for cards in [&player.hand, &player.pile] {
        digest.list(cards, |digest, card| card.iter().for_each(|card| add_card(digest, card)));
    }
    for entities in [&player.combat_statuses, &player.summons, &player.supports] {
        digest.list(entities, add_entity);
    }
}

fn add_character(digest: &mut Digest, character: &CharacterView) {
    let CharacterView { alive, health, max_health, energy, max_energy, .. } = *character;
    digest.wholes([alive.into(), health, max_health, energy, max_energy]);
    digest.list(&character.aura, |digest, &element| digest.text(face(element)));
    add_instance(digest, character.id, &character.vars);
    digest.list(&character.entities, add_entity);
}

fn add_card(digest: &mut Digest, card: &CardView) {
    add_instance(digest, card.id, &card.vars);
    digest.list(&card.attachments, add_entity);
}

fn add_entity(digest: &mut Digest, entity: &EntityView) {
    add_instance(digest, entity.id, &entity.vars);
}

fn add_instance(digest: &mut Digest, id: u32, Variables(variables): &Variables) {
    digest.whole(id);
    digest.variables(variables.iter().map(|(name, &value)| (&**name, value)));
}
