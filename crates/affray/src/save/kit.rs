//! The words in which games of your own are recorded.

use std::convert::Infallible;
use std::sync::Arc;

use affray_core::Battle;

use super::digest::Digest;
use super::{Position, Seated};
use crate::kit::{EntityView, Game, Rules, View};
use crate::{LoadError, Packs};

impl<G: Game> Seated for Rules<G> {
    fn compile_packs(packs: &Packs) -> Result<Arc<Self>, LoadError> {
        Self::compile(packs).map(Arc::new)
    }

    fn name_question(battle: &Battle<Self>) -> Option<(&'static str, Vec<String>)> {
        battle.question().map(|_| ("move", Self::options(battle)))
    }

    fn name_payment(payment: &Infallible) -> Vec<String> {
        match *payment {}
    }

    fn find_payment(_: &[String]) -> Option<Infallible> {
        None
    }

    fn position(battle: &Battle<Self>) -> Position {
        let view = battle.reveal();
        let health = view.seats.iter().map(|character| character.health.into()).collect();
        Position { digest: format!("{:016x}", checksum_of_own(&view)), health }
    }
}

/// Names are left out, so that a save outlasts a translation.
pub(crate) fn checksum_of_own<G: Game>(view: &View<G>) -> u64 {
    let add_entity = |digest: &mut Digest, entity: &EntityView| {
        digest.whole(entity.id);
        digest.variables(entity.variables.iter().map(|(name, &value)| (name.as_str(), value)));
    };
    let mut digest = Digest::default();
    digest.text(&serde_json::to_string(&view.game).expect("a game's figures can be written as JSON"));
    digest.whole(view.rng.unwrap_or(0).cast_signed());
    digest.list(&view.seats, |digest, character| {
        digest.wholes([character.id, character.health.into()]);
        digest.list(&character.skills, add_entity);
        digest.list(&character.statuses, add_entity);
    });
    u64::from_str_radix(&digest.hex(8), 16).expect("eight bytes fit")
}
