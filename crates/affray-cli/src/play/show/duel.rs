//! A duel's board and questions in words.

use affray::duel::{CardView, CharacterView, Cost, Die, Duel, EntityView, Kind, Offer, PlayerView, Position, View};
use affray::show::{duel_skill, word};
use affray::{Battle, Seat, Trace};

use super::{Board, Item, Move, Prompt, Row, Shown, Tone, duel_log, seat_cell, variables};

impl Shown for Duel {
    fn seats(_: &Battle<Self>) -> u8 {
        2
    }

    fn board(&self, view: &View, seat: Option<Seat>) -> Board {
        // The player sits at the near side.
        let owners = if seat == Some(Seat(0)) { [Seat(1), Seat(0)] } else { [Seat(0), Seat(1)] };
        let rows = owners.into_iter().flat_map(|owner| side(self, &view.players[owner.index()], owner, seat));
        let heading = format!("Round {}, {} phase, turn of {}", view.round, word(view.phase), view.turn);
        Board { heading, rows: rows.collect() }
    }

    fn prompt(battle: &Battle<Self>) -> Option<Prompt> {
        let pending = Self::pending(battle)?;
        let title = match pending.kind {
            Kind::Mulligan => "Mark the cards to put back",
            Kind::Reroll => "Mark the dice to roll again",
            Kind::Active => "Choose your active character",
            Kind::Select => "Choose one",
            Kind::Action => "Your turn",
        };
        let view = battle.view(pending.seat);
        let options = pending.options.iter().map(|offer| option(battle.rules(), &view, pending.seat, offer));
        Some(Prompt { title: title.into(), options: options.collect(), min: pending.min, max: pending.max })
    }

    fn purse(battle: &Battle<Self>, option: usize) -> Option<Vec<String>> {
        let pending = Self::pending(battle)?;
        pending.options.get(option)?.cost.filter(|cost| cost.dice() > 0)?;
        Some(battle.view(pending.seat).players[pending.seat.index()].dice.iter().map(word).collect())
    }

    fn narrate(made: Option<Move<'_, Self>>, after: &Battle<Self>, _: &Trace, seat: Seat) -> Vec<String> {
        made.map(|made| duel_log::narrate(&made, after, seat)).unwrap_or_default()
    }
}

pub(super) fn skill(rules: &Duel, id: u32) -> Item {
    duel_skill(rules, id).into()
}

pub(super) fn named(rules: &Duel, id: u32) -> Item {
    Item::captioned(rules.glossary().by_id(id), id)
}

fn entity(rules: &Duel, EntityView { id, vars }: &EntityView) -> Item {
    named(rules, *id).relabelled(|name| format!("{name}{}", variables(&vars.0)))
}

fn card(rules: &Duel, CardView { id, attachments, .. }: &CardView) -> Item {
    let (card, attached) = (named(rules, *id), Item::list(attachments.iter().map(|each| entity(rules, each))));
    let label =
        if attachments.is_empty() { card.label.clone() } else { format!("{} [{}]", card.label, attached.label) };
    Item { label, ..Item::list([card, attached]) }
}

fn side(rules: &Duel, player: &PlayerView, owner: Seat, seat: Option<Seat>) -> Vec<Row> {
    let state = if player.declared_end { "round ended, " } else { "" };
    let details = format!("{state}hand {}, pile {}, {}", player.hand.len(), player.pile.len(), dice(&player.dice));
    let mut rows = vec![Row { whose: seat_cell(owner, seat), details, ..Row::default() }];
    rows.extend((0..).zip(&player.characters).map(|(at, each)| character(rules, each, player.active == Some(at))));
    let zones = [("statuses", &player.combat_statuses), ("summons", &player.summons), ("supports", &player.supports)];
    rows.extend(zones.iter().filter_map(|(what, all)| Row::listing(what, all.iter().map(|each| entity(rules, each)))));
    rows.extend(Row::listing("hand", player.hand.iter().flatten().map(|each| card(rules, each))));
    rows
}

fn dice(dice: &[Option<Die>]) -> String {
    let faces = dice.chunk_by(|a, b| a == b).filter_map(|same| Some(format!("{} {}", same.len(), word(same[0]?))));
    match faces.collect::<Vec<_>>().join(", ") {
        known if known.is_empty() => format!("dice: {}", dice.len()),
        known => format!("dice: {known}"),
    }
}

fn character(rules: &Duel, character: &CharacterView, is_active: bool) -> Row {
    let CharacterView { health, max_health, energy, max_energy, .. } = character;
    let own = named(rules, character.id);
    let aura = character.aura.iter().map(|element| Item::plain(format!("{} applied", word(element))));
    let carried = Item::list(aura.chain(character.entities.iter().map(|each| entity(rules, each))));
    let tone = match (character.alive, is_active) {
        (false, _) => Tone::Defeated,
        (true, true) => Tone::Active,
        (true, false) => Tone::Plain,
    };
    let figures = format!("hp {health}/{max_health} en {energy}/{max_energy}");
    Row {
        whose: if tone == Tone::Active { "  active" } else { "" }.into(),
        figure: Some([own.label.clone(), if character.alive { figures } else { "defeated".into() }]),
        details: carried.label.clone(),
        tone,
        text: Item::list([own, carried].into_iter().chain(rules.skills_of(character.id).map(|id| skill(rules, id))))
            .text,
    }
}

fn option(rules: &Duel, view: &View, seat: Seat, offer: &Offer) -> Item {
    let characters = &view.players[seat.index()].characters;
    let id = offer.id.or(offer.character.map(|position| characters[usize::from(position)].id));
    let subject = match (id, offer.action) {
        (Some(id), Some("skill")) => skill(rules, id),
        (Some(id), _) => named(rules, id),
        (None, _) => Item::plain(word(offer.face)),
    };
    let fast = if offer.fast == Some(true) { ", fast" } else { "" };
    let price = offer.cost.map(|cost| format!(" ({}{fast})", price(cost))).unwrap_or_default();
    let targets = targets(rules, view, offer);
    subject.relabelled(|name| match offer.action {
        Some("skill") => format!("Use {name}{targets}{price}"),
        Some("card") => format!("Play {name}{targets}{price}"),
        Some("tune") => format!("Tune a die to {} with {name}", word(offer.into)),
        Some("switch") => format!("Switch to {name}{price}"),
        Some(_) => "End the round".into(),
        None => name.into(),
    })
}

fn price(cost: Cost) -> String {
    let parts = serde_json::to_value(cost).unwrap_or_default();
    let parts: Vec<_> =
        parts.as_object().into_iter().flatten().map(|(kind, count)| format!("{count} {kind}")).collect();
    if parts.is_empty() { "free".into() } else { parts.join(" + ") }
}

/// ` on Odo of seat 1`, or nothing. A target that `view` hides stays hidden.
pub(super) fn targets(rules: &Duel, view: &View, offer: &Offer) -> String {
    let name = |&Position { seat, zone, character, index }: &Position| {
        let player = &view.players[seat.index()];
        let among = |entities: &[EntityView]| entities.get(index).map(|entity| entity.id);
        let id = match zone {
            "characters" => player.characters.get(index).map(|character| character.id),
            "entities" => character.and_then(|position| among(&player.characters[usize::from(position)].entities)),
            "combatStatuses" => among(&player.combat_statuses),
            "summons" => among(&player.summons),
            "supports" => among(&player.supports),
            "hand" => player.hand.get(index).and_then(|card| Some(card.as_ref()?.id)),
            _ => None,
        };
        format!(" on {} of {seat}", id.map_or("a card".into(), |id| named(rules, id).label))
    };
    offer.targets.iter().flatten().map(name).collect::<Vec<_>>().join(",")
}
