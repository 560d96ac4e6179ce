//! The words in which tables are recorded.

use std::sync::Arc;

use affray_core::Battle;
use affray_table::view::{CardView, Datum, Face, Marks, Offer, PileView, PlayerView};
use affray_table::{About, Table};

use super::digest::Digest;
use super::{Position, Seated};
use crate::{LoadError, Packs};

impl Seated for Table {
    fn compile_packs(packs: &Packs) -> Result<Arc<Self>, LoadError> {
        Ok(packs.compile_table()?.table().clone())
    }

    fn name_question(battle: &Battle<Self>) -> Option<(&'static str, Vec<String>)> {
        let pending = Self::pending(battle)?;
        let asked = match pending.kind {
            About::Play => "play",
            About::Use => "use",
            About::Respond => "respond",
            About::Invoke => "invoke",
            About::Order => "order",
            About::Option => "option",
            About::Cards => "cards",
            About::Players => "players",
        };
        Some((asked, pending.options.iter().map(name_offer).collect()))
    }

    fn name_payment((): &()) -> Vec<String> {
        Vec::new()
    }

    fn find_payment(_: &[String]) -> Option<()> {
        None
    }

    fn position(battle: &Battle<Self>) -> Position {
        let (view, mut digest) = (battle.reveal(), Digest::default());
        digest.wholes([view.round, view.current.0.into()]);
        digest.text(view.phase.unwrap_or_default());
        digest.list(view.winners.as_deref().unwrap_or_default(), |digest, seat| digest.whole(seat.0));
        digest.list(&view.players, add_player);
        digest.list(&view.draw_pile.known, |digest, placed| digest.whole(placed.card.id));
        [&view.discard_pile, &view.processing].into_iter().for_each(|pile| add_pile(&mut digest, pile));
        add_marks(&mut digest, &view.banners);
        Position { digest: digest.hex(8), health: view.players.iter().map(|player| player.hp.into()).collect() }
    }
}

fn name_offer(offer: &Offer) -> String {
    let name_card = |card: &Option<CardView>| card.as_ref().map_or("nothing".into(), |card| name_face(&card.face));
    match offer {
        Offer::Pass => "pass".into(),
        Offer::Confirm => "confirm".into(),
        Offer::Card { card } => format!("card {}", name_card(card)),
        Offer::Unseen { owner: Some(owner) } => format!("unseen card of seat {}", owner.0),
        Offer::Unseen { owner: None } => "unseen card".into(),
        Offer::Player { seat } => format!("seat {}", seat.0),
        Offer::Skill { skill } => format!("skill {}", skill.key),
        Offer::CardFor { card, skill } => format!("card {} for {}", name_card(card), skill.key),
        Offer::Option { value } => format!("option {}", name_datum(value)),
    }
}

fn name_face(face: &Face) -> String {
    format!("{} {} {}", face.key, face.suit, face.number)
}

/// The names that players see are left out, so that a translation changes no recording.
fn name_datum(datum: &Datum) -> String {
    match datum {
        Datum::Hidden => "?".into(),
        Datum::Boolean(flag) => flag.to_string(),
        Datum::Whole(number) => number.to_string(),
        Datum::Number(number) => number.to_string(),
        Datum::Text(text) => format!("'{text}'"),
        Datum::Player { seat } => format!("seat {}", seat.0),
        Datum::Card(face) => name_face(face),
        Datum::Skill(skill) => skill.key.clone(),
        Datum::List(items) => format!("[{}]", items.iter().map(name_datum).collect::<Vec<_>>().join(", ")),
        Datum::Map(entries) => {
            let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key}: {}", name_datum(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

fn add_player(digest: &mut Digest, player: &PlayerView) {
    digest.text(&player.general.key);
    digest.text(player.role.as_deref().unwrap_or_default());
    digest.wholes([player.hp, player.max_hp, player.shield, player.drank]);
    digest.wholes([player.dead, player.dying, player.chained, player.face_up]);
    [&player.hand, &player.equipment, &player.judgements].into_iter().for_each(|pile| add_pile(digest, pile));
    digest.count(player.piles.len());
    for (name, pile) in &player.piles {
        digest.text(name);
        add_pile(digest, pile);
    }
    // Skills that start with `#` are bookkeeping, some of it the engine's.
    let skills: Vec<_> = player.skills.iter().filter(|skill| !skill.key.starts_with('#')).collect();
    digest.list(&skills, |digest, skill| digest.text(&skill.key));
    digest.list(&player.statuses, |digest, status| {
        digest.text(&status.status.key);
        digest.variables(status.vars.iter().map(|(name, &value)| (&**name, value)));
    });
    add_marks(digest, &player.marks);
}

fn add_pile(digest: &mut Digest, pile: &PileView) {
    digest.list(&pile.known, |digest, card| digest.whole(card.id));
}

/// Only the marks that are shown count. The others may hold the numbers of events, which are the engine's own.
fn add_marks(digest: &mut Digest, marks: &Marks) {
    let shown: Vec<_> = marks.iter().filter(|(name, _)| name.starts_with('@') && !name.starts_with("@@")).collect();
    digest.list(&shown, |digest, (name, value)| {
        digest.text(name);
        digest.text(&name_datum(value));
    });
}
