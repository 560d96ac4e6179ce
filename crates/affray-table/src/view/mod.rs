//! What a seat can see, and what it is asked, as plain data that serialises.

mod cards;
mod marks;
pub mod observation;
mod question;

use std::collections::BTreeMap;

use affray_core::{DefId, Ruleset, Seat, Symbol};
use serde::Serialize;

pub use self::cards::{CardView, DrawPileView, Face, PileView, PlacedCard};
pub use self::marks::{Datum, Marks};
pub use self::question::{Offer, Pending};
use crate::data::{Player, ROOM, Store, as_skill};
use crate::game::zone;
use crate::{Phase, Sort, State, Table};

/// A table game as one seat, or a referee, sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The round, from 1.
    pub round: u16,
    /// Whose turn it is.
    pub current: Seat,
    /// That player's phase, unless the game is between two.
    pub phase: Option<&'static str>,
    /// The seats that have won, once the game is over.
    pub winners: Option<Vec<Seat>>,
    /// The players, by seat.
    pub players: Vec<PlayerView>,
    /// The draw pile.
    pub draw_pile: DrawPileView,
    /// The discard pile, whose newest card comes last.
    pub discard_pile: PileView,
    /// The cards that are being used, played or judged.
    pub processing: PileView,
    /// The room's marks.
    pub banners: Marks,
}

/// A player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    /// Who they play.
    pub general: Named,
    /// Their role, if it is known.
    pub role: Option<String>,
    /// Their kingdom.
    pub kingdom: String,
    /// Their gender.
    pub gender: &'static str,
    /// Their hit points.
    pub hp: i32,
    /// The most that they can have.
    pub max_hp: i32,
    /// The damage that is absorbed before hit points are lost.
    pub shield: i32,
    /// Whether they are dead.
    pub dead: bool,
    /// Whether they wait to be saved.
    pub dying: bool,
    /// Whether they are chained.
    pub chained: bool,
    /// Whether they will take their next turn.
    pub face_up: bool,
    /// What Analeptics add to their next Slash.
    pub drank: i32,
    /// Their hand.
    pub hand: PileView,
    /// Their equipment.
    pub equipment: PileView,
    /// The delayed tricks before them, of which the last is judged first.
    pub judgements: PileView,
    /// Their private piles that hold a card, by name.
    pub piles: BTreeMap<String, PileView>,
    /// The slots that they cannot use.
    pub sealed_slots: Vec<String>,
    /// Their skills, without those of their equipment.
    pub skills: Vec<Named>,
    /// Their statuses, oldest first.
    pub statuses: Vec<StatusView>,
    /// Their marks.
    pub marks: Marks,
}

/// A general or a skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Named {
    /// The name that content and setups know it by.
    pub key: String,
    /// The name to show.
    pub name: String,
}

/// A status on a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatusView {
    /// Which it is.
    #[serde(flatten)]
    pub status: Named,
    /// Its variables that are finite.
    pub vars: BTreeMap<String, f64>,
}

/// Reads a state for one seat, or with none for a referee.
#[derive(Clone, Copy)]
struct Viewer<'a> {
    rules: &'a Table,
    state: &'a State,
    store: &'a Store,
    seat: Option<Seat>,
}

impl View {
    pub(crate) fn of(rules: &Table, state: &State, seat: Option<Seat>) -> Self {
        let (viewer, store) = (Viewer::new(rules, state, seat), &state.store);
        let (current, phase) = viewer.turn();
        Self {
            round: state.board.round,
            current: current.seat(),
            phase: phase.map(Phase::word),
            winners: rules.outcome(state).map(|outcome| outcome.winners().collect()),
            players: (0..state.board.seats).map(|seat| viewer.player(Player::at_seat(Seat(seat)))).collect(),
            draw_pile: viewer.draw_pile(),
            discard_pile: viewer.pile(store.items_in(ROOM.discard_pile())),
            processing: viewer.pile(store.items_in(ROOM.processing())),
            banners: viewer.marks(ROOM.banners(), None),
        }
    }
}

impl<'a> Viewer<'a> {
    fn new(rules: &'a Table, state: &'a State, seat: Option<Seat>) -> Self {
        Self { rules, state, store: &state.store, seat }
    }

    fn text(self, symbol: Symbol) -> String {
        self.rules.text(self.store, symbol).to_owned()
    }

    fn sees_secrets_of(self, player: Player) -> bool {
        self.seat.is_none_or(|seat| seat == player.seat())
    }

    /// Whose turn it is, and their phase unless the game is between two.
    fn turn(self) -> (Player, Option<Phase>) {
        let current = self.store.get(ROOM.current()).unwrap_or(Player::at_seat(Seat(0)));
        let phase = self.store.get(current.phase());
        (current, (Phase::START.0..=Phase::FINISH.0).contains(&phase.0).then_some(phase))
    }

    fn role(self, player: Player) -> Option<Symbol> {
        (self.store.get(player.role_shown()) || self.sees_secrets_of(player)).then(|| self.store.get(player.role()))
    }

    fn player(self, player: Player) -> PlayerView {
        let store = self.store;
        let piles = store.pairs(store.get(player.piles())).iter().filter(|pair| !store.items(pair[1]).is_empty());
        let piles = piles.filter_map(|&[name, pile]| Some((self.text(name.as_text()?), self.pile(store.items(pile)))));
        let sealed_slots = store.items_in(player.sealed_slots()).iter().filter_map(|slot| slot.as_text());
        PlayerView {
            general: self.general(store.get(player.general())),
            role: self.role(player).map(|role| self.text(role)),
            kingdom: self.text(store.get(player.kingdom())),
            gender: store.get(player.gender()).word(),
            hp: store.get(player.hp()),
            max_hp: store.get(player.max_hp()),
            shield: store.get(player.shield()),
            dead: store.get(player.dead()),
            dying: store.get(player.dying()),
            chained: store.get(player.chained()),
            face_up: store.get(player.faceup()),
            drank: store.get(player.drank()),
            hand: self.hand(player),
            equipment: self.pile(store.items_in(player.equips())),
            judgements: self.pile(store.items_in(player.judges())),
            piles: piles.collect(),
            sealed_slots: sealed_slots.map(|slot| self.text(slot)).collect(),
            skills: self.skills(player),
            statuses: self.statuses(player),
            marks: self.marks(player.mark(), Some(player)),
        }
    }

    fn general(self, key: Symbol) -> Named {
        let catalog = self.rules.catalog();
        let name =
            catalog.find_general(key).map_or_else(|| self.text(key), |found| catalog.generals[found].name.clone());
        Named { key: self.text(key), name }
    }

    fn skill(self, skill: DefId) -> Named {
        Named { key: self.text(self.rules.skill(skill).key), name: self.rules.definition(skill).name.clone() }
    }

    /// A skill whose name starts with `#` is content's bookkeeping, and may give away a secret choice.
    fn skills(self, player: Player) -> Vec<Named> {
        let owned = self.store.items_in(player.skills()).iter().copied().filter_map(as_skill);
        let own = owned.filter(|&skill| self.rules.skill(skill).equipment.is_none()).map(|skill| self.skill(skill));
        own.filter(|skill| self.seat.is_none() || !skill.key.starts_with('#')).collect()
    }

    fn statuses(self, player: Player) -> Vec<StatusView> {
        let field = &self.state.field;
        let statuses =
            field.children(zone(player)).filter(|&each| self.rules.skill(field.def(each)).sort == Sort::Status);
        let view = |entity| {
            let vars = field.variables(entity).filter(|(_, value)| value.is_finite());
            let vars = vars.map(|(name, value)| (self.text(name), value)).collect();
            StatusView { status: self.skill(field.def(entity)), vars }
        };
        statuses.map(view).collect()
    }
}
