//! A table's board and questions in words.

use affray::show::{table_datum, table_face, table_marks, table_source};
use affray::table::view::{CardView, Face, Marks, Named, Offer, Pending, PileView, PlayerView};
use affray::table::{About, Table, View};
use affray::{Battle, Seat, Trace};

use super::{Board, Item, Move, Prompt, Row, Shown, Tone, seat_cell, table_log, variables};

/// The reason of a question that no card or skill asks.
const RULES: &str = "game_rule";

impl Shown for Table {
    fn seats(battle: &Battle<Self>) -> u8 {
        battle.state().board.seats
    }

    fn board(&self, view: &View, seat: Option<Seat>) -> Board {
        let owners = (0..).map(Seat).zip(&view.players);
        let mut rows: Vec<_> = owners.clone().map(|(owner, _)| player(self, view, owner, seat)).collect();
        rows.extend(Row::listing("in play", cards(self, &view.processing)));
        rows.extend(Row::listing("room", marks(self, &view.banners)));
        if seat.is_some() {
            rows.extend(Row::listing("known in pile", view.draw_pile.known.iter().map(|each| card(self, &each.card))));
        }
        for (owner, player) in owners {
            let whose = if seat == Some(owner) { "your hand".into() } else { format!("hand of {owner}") };
            rows.extend(Row::listing(&whose, cards(self, &player.hand)));
        }
        let phase = view.phase.map(|phase| format!(", {phase} phase")).unwrap_or_default();
        let heading = format!("Round {}, turn of {}{phase}, pile {}", view.round, view.current, view.draw_pile.count);
        Board { heading, rows }
    }

    fn prompt(battle: &Battle<Self>) -> Option<Prompt> {
        let (rules, pending) = (&**battle.rules(), Self::pending(battle)?);
        let (view, reason) = (battle.view(pending.seat), by_key(rules, &pending.reason));
        let options = pending.options.iter().map(|offer| {
            let option = option(rules, &view, &pending, offer);
            Item { label: option.label.clone(), ..Item::list([option, by_key(rules, &pending.reason)]) }
        });
        Some(Prompt { title: title(rules, &pending, &reason.label), options: options.collect(), min: 1, max: 1 })
    }

    fn narrate(made: Option<Move<'_, Self>>, after: &Battle<Self>, trace: &Trace, seat: Seat) -> Vec<String> {
        table_log::narrate(made.map(|made| made.before), after, trace, seat)
    }
}

/// The skill or the card with a key.
pub(super) fn by_key(rules: &Table, key: &str) -> Item {
    table_source(rules, key).into()
}

fn named(rules: &Table, kind: &str, Named { key, name }: &Named) -> Item {
    Item::captioned(rules.catalog().glossary.by_key(kind, key), name)
}

fn face(rules: &Table, face: &Face) -> Item {
    Item::captioned(rules.catalog().glossary.by_key("card", &face.key), "").relabelled(|_| table_face(rules, face).name)
}

pub(super) fn card(rules: &Table, card: &CardView) -> Item {
    let printed = face(rules, &card.face);
    match &card.counts_as {
        Some(other) => face(rules, other).relabelled(|name| format!("{} as {name}", printed.label)),
        None => printed,
    }
}

fn cards<'a>(rules: &'a Table, pile: &'a PileView) -> impl Iterator<Item = Item> {
    pile.known.iter().map(|each| card(rules, each))
}

fn marks(rules: &Table, marks: &Marks) -> impl Iterator<Item = Item> {
    table_marks(rules, marks).into_iter().map(Item::from)
}

fn player(rules: &Table, view: &View, owner: Seat, seat: Option<Seat>) -> Row {
    let player = &view.players[owner.index()];
    let (general, role) = (named(rules, "general", &player.general).label, player.role.as_deref().unwrap_or("?"));
    let (tone, figures) = match player {
        PlayerView { dead: true, .. } => (Tone::Defeated, "dead".into()),
        PlayerView { hp, max_hp, hand, .. } => {
            let tone = if owner == view.current { Tone::Active } else { Tone::Plain };
            (tone, format!("hp {hp}/{max_hp} hand {}", hand.count))
        }
    };
    let carried = carried(rules, player);
    let (figure, details) = (Some([format!("{general} ({role})"), figures]), carried.label.clone());
    let skills = player.skills.iter().map(|skill| named(rules, "skill", skill));
    let skills = skills
        .map(|skill| Item { text: if skill.text.is_empty() { skill.label } else { skill.text }, label: String::new() });
    let about = Item { label: String::new(), text: format!("{general}: {}, {}", player.kingdom, player.gender) };
    let text = Item::list([about].into_iter().chain(skills).chain([carried])).text;
    Row { whose: seat_cell(owner, seat), figure, details, tone, text }
}

fn carried(rules: &Table, player: &PlayerView) -> Item {
    let flags = [("dying", player.dying), ("chained", player.chained), ("turned over", !player.face_up)];
    let mut items: Vec<_> =
        flags.into_iter().filter(|&(_, is_set)| is_set).map(|(word, _)| Item::plain(word)).collect();
    let amounts = [("shield", player.shield), ("drank", player.drank)].into_iter().filter(|&(_, amount)| amount > 0);
    items.extend(amounts.map(|(word, amount)| Item::plain(format!("{word} {amount}"))));
    items.extend(cards(rules, &player.equipment));
    items.extend(cards(rules, &player.judgements).map(|card| card.relabelled(|name| format!("awaits {name}"))));
    items.extend(player.sealed_slots.iter().map(|slot| Item::plain(format!("{slot} sealed"))));
    items.extend(player.piles.iter().map(|(name, pile)| {
        Item::list(cards(rules, pile)).relabelled(|known| format!("{name} x{} {known}", pile.count).trim_end().into())
    }));
    items.extend(player.statuses.iter().map(|status| {
        named(rules, "status", &status.status).relabelled(|name| format!("{name}{}", variables(&status.vars)))
    }));
    items.extend(marks(rules, &player.marks));
    Item::list(items)
}

fn title(rules: &Table, pending: &Pending, reason: &str) -> String {
    let prompt = by_key(rules, &pending.prompt).label;
    let question = match pending.kind {
        About::Play => "Your play phase",
        About::Use => "Use a card?",
        About::Respond => "Respond with a card?",
        About::Invoke => "Invoke it?",
        About::Order => "Which skill goes first?",
        About::Option => "Choose one",
        About::Cards => "Choose a card",
        About::Players => "Choose a player",
    };
    let reason = if ["", RULES, &prompt].contains(&reason) { String::new() } else { format!("{reason}: ") };
    if prompt.is_empty() { format!("{reason}{question}") } else { format!("{reason}{question} ({prompt})") }
}

fn option(rules: &Table, view: &View, pending: &Pending, offer: &Offer) -> Item {
    let held = |held: &Option<CardView>| held.as_ref().map_or(Item::plain("A card"), |held| card(rules, held));
    match offer {
        Offer::Pass if pending.kind == About::Play => Item::plain("End the play phase"),
        Offer::Pass => Item::plain(if pending.kind == About::Invoke { "No" } else { "Pass" }),
        Offer::Confirm => Item::plain(if pending.kind == About::Invoke { "Yes" } else { "Done" }),
        Offer::Card { card } => held(card),
        Offer::Unseen { owner: Some(owner) } => Item::plain(format!("A hidden card of {owner}")),
        Offer::Unseen { owner: None } => Item::plain("A hidden card"),
        Offer::Player { seat } => {
            let Row { whose, figure, text, .. } = player(rules, view, *seat, Some(pending.seat));
            Item { label: format!("{whose}: {}", figure.unwrap_or_default().join(", ")), text }
        }
        Offer::Skill { skill } => named(rules, "skill", skill).relabelled(|name| format!("Skill: {name}")),
        Offer::CardFor { card, skill } => {
            named(rules, "skill", skill).relabelled(|name| format!("{name} with {}", held(card).label))
        }
        Offer::Option { value } => Item::plain(table_datum(rules, value)),
    }
}
