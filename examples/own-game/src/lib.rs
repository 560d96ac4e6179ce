//! Brink, a game of dice and nerve for two heroes.
//!
//! On your turn, roll a die as often as you dare, and add each face to your pot. A 1 loses the pot and the turn. Strike
//! to deal the pot as damage and end the turn, or spend some of it on a spell and go on.

use affray::gts::{Vocabulary, attributes, natives};
use affray::kit::{Attributes, Definitions, Draft, Event, Flow, Game, Native, Play, Rules, Skill, word};
use affray::{Outcome, Seat};

/// A game that has not ended after this many turns is a draw.
const LAST_TURN: u32 = 100;

const ROLLED: Event = Event { name: "rolled", doc: "Its hero has rolled this face, which can still be changed." };
const BUST: Event = Event { name: "bust", doc: "Its hero has rolled a 1, and lost a pot of this size." };
const TURN_START: Event = Event { name: "turnStart", doc: "Its hero's turn begins. The value counts all turns." };

/// The figures that Brink has besides heroes, health and statuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Brink {
    /// Whose turn it is.
    pub seat: Seat,
    /// How many turns have begun.
    pub turns: u32,
    /// What the hero on turn has at stake.
    pub pot: u32,
}

/// What a hero can do.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Move {
    /// Risk the pot for more.
    Roll,
    /// Deal the pot as damage, and end the turn.
    Strike,
    /// Pay for a spell from the pot.
    Cast(Skill),
}

/// What Brink's own attributes say of a definition.
#[derive(Debug, Default)]
pub struct Details {
    cost: u32,
}

const SPELL: Attributes<Brink, Draft<Brink>> = attributes! {
    /// What casting it takes from the pot.
    "cost(amount: number)" => |_, spell, amount: u32| spell.details.cost = amount;
};

impl Game for Brink {
    const NAME: &str = "brink";
    const EVENTS: &[Event] = &[ROLLED, BUST, TURN_START];
    const DAMAGE_TYPES: &[&str] = &["Fire"];
    const KINDS: Attributes<Self, Definitions<Self>> = attributes! {
        /// Somebody who takes a seat.
        "hero()" => |reader, all| all.character(reader, &[]);
        /// Something that a hero casts, without ending the turn.
        "spell()" => |reader, all| all.skill(reader, SPELL);
        /// Something that sits on a hero and reacts. Its `duration` counts that hero's turns.
        "status()" => |reader, all| all.status(reader, &[]);
    };

    type Details = Details;
    type Move = Move;

    fn declare(vocabulary: &mut Vocabulary<Native<Self>>) {
        let shortcuts = natives! { word::<Self>;
            /// What the hero on turn has at stake.
            "pot: number" => |play| play.game().pot;
            /// Changes that.
            "setPot(amount: number)" => |play, amount: u32| play.game_mut().pot = amount;
        };
        vocabulary.members("Context", shortcuts);
    }

    fn step(play: &mut Play<'_, Self>) -> Flow {
        let (Self { seat, turns, pot }, rules) = (*play.game(), play.rules());
        if turns == 0 {
            return begin_turn(play, seat);
        }
        let mut moves = if pot > 0 { vec![Move::Roll, Move::Strike] } else { vec![Move::Roll] };
        let spells = play.usable_skills(seat)?.into_iter();
        moves.extend(spells.filter(|&spell| rules.details_of(spell).cost <= pot).map(Move::Cast));

        match play.ask(seat, &moves)? {
            Move::Roll => roll(play, seat),
            Move::Strike => {
                play.game_mut().pot = 0;
                play.attack(seat, play.next_seat(seat), pot.into())?;
                end_turn(play, seat)
            }
            Move::Cast(spell) => {
                play.game_mut().pot -= rules.details_of(spell).cost;
                play.use_skill(seat, spell)
            }
        }
    }

    fn name_move(rules: &Rules<Self>, made: Move) -> String {
        match made {
            Move::Roll => "roll".into(),
            Move::Strike => "strike".into(),
            Move::Cast(spell) => rules.caption(spell).key.clone(),
        }
    }

    /// A pot is damage that has not been dealt yet.
    fn edge(&self, seat: Seat) -> f64 {
        if seat == self.seat { self.pot.into() } else { 0.0 }
    }
}

fn roll(play: &mut Play<'_, Brink>, seat: Seat) -> Flow {
    let face = play.roll(6);
    play.tell(seat, || format!("rolls a {face}"));
    let face = play.raise(ROLLED, seat, face)?;
    if face != 1 {
        play.game_mut().pot = play.game().pot.saturating_add(face);
        return Ok(());
    }
    let lost = std::mem::take(&mut play.game_mut().pot);
    play.tell(seat, || format!("loses a pot of {lost}"));
    play.raise(BUST, seat, lost)?;
    end_turn(play, seat)
}

fn end_turn(play: &mut Play<'_, Brink>, seat: Seat) -> Flow {
    play.upkeep(seat)?;
    if play.game().turns == LAST_TURN { play.end(Outcome::DRAW) } else { begin_turn(play, play.next_seat(seat)) }
}

fn begin_turn(play: &mut Play<'_, Brink>, seat: Seat) -> Flow {
    let turns = play.game().turns + 1;
    *play.game_mut() = Brink { seat, turns, pot: 0 };
    play.raise(TURN_START, seat, turns).map(drop)
}
