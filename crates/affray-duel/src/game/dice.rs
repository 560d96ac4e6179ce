//! Rolling, making, changing and spending dice.

use affray_core::{Flow, Seat};
use arrayvec::ArrayVec;

use super::{Data, Event, Game};
use crate::dice::{Dice, Die, MAX_DICE};
use crate::topic;
use crate::words::class;

impl Game<'_, '_> {
    /// The faces of a side's living characters.
    #[inline]
    pub(super) fn useful_faces(&self, seat: Seat) -> u16 {
        self.side(seat).stats.iter().fold(0, |faces, stats| faces | u16::from(stats.is_alive) << stats.element as u16)
    }

    #[inline]
    pub(super) fn set_dice(&mut self, seat: Seat, dice: Dice) {
        let useful = self.useful_faces(seat);
        let side = self.side_mut(seat);
        (side.dice, side.useful) = (dice, useful);
    }

    /// A player's dice, as they are held.
    pub fn held_dice(&self, seat: Seat) -> ArrayVec<Die, MAX_DICE> {
        self.side(seat).dice.sorted(self.side(seat).useful)
    }

    /// Gives a player the `kept` dice and `count` newly rolled ones.
    pub(super) fn roll(&mut self, seat: Seat, mut kept: Dice, count: usize) {
        let rng = &mut self.world().board_mut().rng;
        (0..count).for_each(|_| kept.add(Die::ALL[1 + rng.roll_die::<8>()], 1));
        self.set_dice(seat, kept);
    }

    /// Gives dice of a face, or of random ones, as far as there is room.
    pub fn generate_dice(&mut self, face: Option<Die>, count: usize, with_omni: bool, may_repeat: bool) -> Flow {
        use Die::*;
        let seat = self.my_seat();
        let mut dice = self.side(seat).dice;
        let mut faces: ArrayVec<_, 8> = [Anemo, Cryo, Dendro, Electro, Geo, Hydro, Pyro, Omni].into();
        faces.truncate(7 + usize::from(with_omni));
        for _ in 0..count.min(MAX_DICE - dice.total()) {
            let die = match face {
                Some(face) => face,
                None if faces.is_empty() => break,
                None if may_repeat => faces[self.draw_below(faces.len())],
                None => faces.remove(self.draw_below(faces.len())),
            };
            dice.add(die, 1);
            self.note_die(seat, die);
            self.emit(Event::new(class::GENERATE_DICE, topic::GENERATE_DICE, seat, Data::Die(die, self.frame.via)))?;
        }
        self.set_dice(seat, dice);
        Ok(())
    }

    /// Turns dice into a face, the least useful first. Omni stays.
    pub fn convert_dice(&mut self, seat: Seat, face: Die, count: usize) {
        let (mut dice, useful) = (self.side(seat).dice, self.useful_faces(seat));
        let ordered = dice.sorted_by(|die, count| u16::from(useful & die.bit() != 0) << 8 | u16::from(count));
        for die in ordered.into_iter().filter(|&die| die != face && die != Die::Omni).take(count) {
            dice.take(die, 1);
            dice.add(face, 1);
        }
        self.set_dice(seat, dice);
    }

    /// Takes dice from the largest groups first and omni last. With `differing`, one of each element at most.
    pub fn absorb_dice(&mut self, count: usize, differing: bool) -> ArrayVec<Die, MAX_DICE> {
        let seat = self.my_seat();
        let mut dice = self.side(seat).dice;
        let mut taken = ArrayVec::new();
        for die in dice.sorted_by(|die, count| u16::from(die == Die::Omni) << 8 | u16::from(!count)) {
            if taken.len() < count && !(differing && die != Die::Omni && taken.contains(&die)) {
                taken.push(die);
                dice.take(die, 1);
            }
        }
        self.set_dice(seat, dice);
        taken
    }
}
