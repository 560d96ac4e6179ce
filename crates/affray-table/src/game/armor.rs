//! Armour that one use of a card ignores. The mark and the list of victims are the ones that FreeKill packages write.

use affray_core::Flow;

use super::Game;
use crate::data::{Aim, List, NIL, Player, Record, Stored, Use};
use crate::symbol::{ARMOR_VOIDED, ARMOR_VOIDED_FOR};

impl Game<'_> {
    /// Voids the armour of an aim's target until the card has had its effect there.
    pub(crate) fn void_armor(&mut self, aim: Aim) -> Flow {
        let (usage, target) = (self.need(aim.usage(), "the aim's use")?, self.need(aim.to(), "the target")?);
        let extra = self.extra_of(usage.extra());
        self.set(aim.extra(), extra);
        let victims = List::of(self.lookup(extra, ARMOR_VOIDED_FOR)).unwrap_or_else(|| self.create());
        self.assign(extra, ARMOR_VOIDED_FOR, victims)?;
        let id = self.get(target.id());
        self.push(victims, id)?;
        self.count_voiding(target, 1)
    }

    /// Ends what a use has voided: once for one player, or all of it.
    #[inline]
    pub(super) fn restore_armor(&mut self, usage: Use, only: Option<Player>) -> Flow {
        let victims = self.lookup(self.get(usage.extra()), ARMOR_VOIDED_FOR);
        if victims == NIL {
            return Ok(());
        }
        for player in only.map_or_else(|| self.players_in(victims), |only| smallvec::smallvec![only]) {
            let id = self.get(player.id());
            if self.remove_item(victims, id) {
                self.count_voiding(player, -1)?;
            }
        }
        Ok(())
    }

    fn count_voiding(&mut self, player: Player, change: i32) -> Flow {
        let count = i32::read(self.lookup(self.get(player.mark()), ARMOR_VOIDED));
        self.set_mark(player, ARMOR_VOIDED, (count + change).max(0).into())
    }
}
