//! Common sense at a table.

use affray_core::{Answer, Battle, Question, Seat};
use affray_table::data::Player;
use affray_table::symbol::{LORD, LOYALIST, REBEL, RENEGADE};
use affray_table::{About, Choice, State, Table};

use super::{Move, Tactics, TurnBased, key, offer, standing_of_lead};

/// A playout lasts at least this many picks, so that a card that is kept has a chance to matter.
const LEAST_PICKS: usize = 8;

struct TableTactics;

impl TurnBased for Table {
    const TACTICS: &'static dyn Tactics<Self> = &TableTactics;
}

impl Tactics<Table> for TableTactics {
    fn list_moves(&self, start: &Battle<Table>, question: &Question<Table>, moves: &mut Vec<Move<Table>>) {
        let deck = &start.rules().catalog().deck;
        // Copies are alike to play. Where cards are picked for a skill, their numbers and owners may matter too.
        let card = |id: i32| match usize::try_from(id - 1).ok().and_then(|position| deck.get(position)) {
            Some(printing) if question.kind.about != About::Cards => {
                (printing.kind as u64) << 8 | printing.suit.0 as u64
            }
            _ => 1 << 32 | u64::from(id as u32),
        };
        for (index, &choice) in question.options.iter().enumerate() {
            let key = match choice {
                Choice::Pass => key(0, 0),
                Choice::Confirm => key(1, 0),
                Choice::Card(id) => key(2, card(id)),
                Choice::Unseen(owner) => key(3, owner.map_or(0, |owner| 1 + u64::from(owner.0))),
                Choice::Player(seat) => key(4, seat.0.into()),
                Choice::Skill(skill) => key(5, skill.0.into()),
                Choice::CardFor(id, skill) => key(6, card(id) << 16 | u64::from(skill.0)),
                Choice::Option(_) => key(7, index as u64),
            };
            let is_pass = choice == Choice::Pass;
            let ends_turn = is_pass && self.is_at_rest(question);
            offer(moves, Move { answer: Answer::new([index]), key, weight: if is_pass { 1 } else { 3 }, ends_turn });
        }
    }

    fn standing(&self, battle: &Battle<Table>, seat: Seat) -> f64 {
        let state = battle.state();
        let role = |seat| state.store.get(Player::at_seat(seat).role());
        let of_role = |wanted| -> f64 {
            (0..state.board.seats)
                .map(Seat)
                .filter(|&seat| role(seat) == wanted)
                .map(|seat| strength(state, seat))
                .sum()
        };
        // The game ends with the lord, who therefore counts double.
        let (court, rebels, renegade) = (2.0 * of_role(LORD) + of_role(LOYALIST), of_role(REBEL), of_role(RENEGADE));
        let lead = match role(seat) {
            LORD | LOYALIST => court - rebels - 0.5 * renegade,
            REBEL => rebels - court,
            // The renegade must be the last alive, and loses if the lord falls while a rebel lives.
            _ if rebels > 0.0 => 2.0 * renegade - 0.5 * (court + rebels) - 0.75 * (rebels - court).max(0.0),
            _ => 2.0 * renegade - of_role(LOYALIST) - 0.5 * of_role(LORD),
        };
        standing_of_lead(lead, 20.0)
    }

    fn continues_answer(&self, question: &Question<Table>) -> bool {
        question.kind.picked > 0
    }

    fn is_at_rest(&self, question: &Question<Table>) -> bool {
        question.kind.about == About::Play && question.kind.picked == 0
    }

    /// Another seat's play phase.
    fn is_horizon(&self, question: &Question<Table>, seat: Seat, picks: &[Choice]) -> bool {
        self.is_at_rest(question) && question.seat != seat && picks.len() >= LEAST_PICKS
    }
}

/// A player's worth, of which a hit point is 2. Cards beyond what can be kept count for little.
fn strength(State { store, .. }: &State, seat: Seat) -> f64 {
    let player = Player::at_seat(seat);
    if store.get(player.dead()) {
        return 0.0;
    }
    let [hand, equipment, judgements] =
        [player.hand(), player.equips(), player.judges()].map(|pile| store.items_in(pile).len() as f64);
    let hp = f64::from(store.get(player.hp()).max(0));
    let cards = 0.6 * hand.min(hp) + 0.1 * hand + equipment - judgements;
    4.0 + 2.0 * (hp + f64::from(store.get(player.shield()))) + cards
}
