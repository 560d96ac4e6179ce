//! The four stages in which a card's targets are named. Skills may add and cancel targets at each.

use affray_core::{Flow, fail};
use affray_gts::Value;
use smallvec::SmallVec;

use super::Game;
use crate::Topic;
use crate::data::{Aim, List, NIL, Player, Record, Use, make};

const STAGES: [Topic; 4] =
    [Topic::TargetSpecifying, Topic::TargetConfirming, Topic::TargetSpecified, Topic::TargetConfirmed];
/// The positions of an aim's [groups](Aim::groups).
const WAITING: usize = 0;
const DONE: usize = 1;
const CANCELLED: usize = 2;
const MAX_TARGETS: usize = 1000;

type Aims = SmallVec<[Aim; 8]>;

/// Whether a stage's timing is about the card's user, rather than its target.
fn is_users(stage: Topic) -> bool {
    stage == Topic::TargetSpecifying || stage == Topic::TargetSpecified
}

impl Game<'_> {
    /// An aim for each target that is left, or nothing if a card that had targets has lost them all.
    pub(super) fn take_aim(&mut self, usage: Use) -> Flow<Option<Aims>> {
        let mut aims = Aims::new();
        if self.items_in(usage.targets()).is_empty() {
            return Ok(Some(aims));
        }
        self.sort_targets(usage)?;
        for stage in STAGES {
            if self.is_stage_heard(stage, usage) {
                aims = self.run_stage(stage, usage, aims)?;
                self.sort_targets(usage)?;
            }
            if self.items_in(usage.targets()).is_empty() {
                return Ok(None);
            }
        }
        let targets = self.players_in(self.get(usage.targets()));
        Ok(Some(targets.into_iter().map(|target| self.aim_at(target, usage, &mut aims)).collect()))
    }

    /// Puts the living targets in the order of play, each with the players that go with it.
    #[inline]
    fn is_stage_heard(&self, stage: Topic, usage: Use) -> bool {
        if is_users(stage) {
            return self.may_concern(stage, self.get(usage.from()), None);
        }
        self.is_heard(stage)
            && self.items_in(usage.targets()).iter().any(|&to| self.may_concern(stage, Player::of(to), None))
    }

    fn sort_targets(&mut self, usage: Use) -> Flow {
        let (targets, companions) = (self.items_in(usage.targets()), self.items_in(usage.sub_targets()));
        let rank = |&target: &Value| Player::of(target).filter(|it| !self.get(it.dead())).map(|it| self.turn_order(it));
        if targets.iter().all(|target| rank(target).is_some()) && targets.is_sorted_by_key(rank) {
            return Ok(());
        }
        let companions = companions.iter().copied().chain(std::iter::repeat(NIL));
        let pairs =
            targets.iter().zip(companions).map(|(&target, companions)| Some((self.player_of(target)?, companions)));
        let Some(mut pairs) = pairs.collect::<Option<Vec<_>>>() else {
            return fail("a card's targets must be players");
        };
        pairs.retain(|(target, _)| !self.get(target.dead()));
        pairs.sort_by_key(|&(target, _)| self.turn_order(target));
        let [targets, companions] = [usage.targets(), usage.sub_targets()].map(|slot| self.list_in(slot));
        self.clear(targets);
        self.clear(companions);
        pairs.into_iter().try_for_each(|(target, with)| {
            let with = if with == NIL { self.create::<List>().into() } else { with };
            self.push(targets, target).and_then(|()| self.push(companions, with))
        })
    }

    /// Takes a target's aim out of those of the stage before, or makes one.
    fn aim_at(&mut self, target: Player, usage: Use, earlier: &mut Aims) -> Aim {
        if let Some(position) = earlier.iter().position(|aim| self.get(aim.to()) == Some(target)) {
            return earlier.remove(position);
        }
        let position = self.items_in(usage.targets()).iter().position(|&other| other == target.into());
        let companions = position.and_then(|position| self.items_in(usage.sub_targets()).get(position).copied());
        make!(self, Aim { to: target, usage: usage, sub_targets: companions.and_then(List::of) })
    }

    fn group(&self, aim: Aim, group: usize) -> Value {
        self.items_in(aim.groups()).get(group).copied().unwrap_or(NIL)
    }

    fn run_stage(&mut self, stage: Topic, usage: Use, mut earlier: Aims) -> Flow<Aims> {
        let targets = self.players_in(self.get(usage.targets()));
        let groups = [self.list(targets), self.create(), self.create()];
        let (mut waiting, mut groups, mut aims) = (Value::from(groups[WAITING]), Some(self.list(groups)), Aims::new());
        for turn in 0..MAX_TARGETS {
            let Some(&first) = self.items(waiting).first() else { return Ok(aims) };
            let Some(target) = self.player_of(first) else { return fail("a card's targets must be players") };
            let aim = self.aim_at(target, usage, &mut earlier);
            self.set(aim.groups(), groups);
            self.set(aim.is_first(), turn == 0);
            self.copy(usage.from(), aim.from());
            self.copy(usage.card(), aim.card());
            self.copy(usage.extra(), aim.extra());
            let extra = self.get(aim.extra());
            if !self.get(target.dead()) {
                self.raise(stage, if is_users(stage) { self.get(aim.from()) } else { Some(target) }, aim)?;
            }
            self.copy(aim.from(), usage.from());
            self.copy(aim.card(), usage.card());
            if self.get(aim.extra()) != extra {
                self.copy(aim.extra(), usage.extra());
            }
            (groups, waiting) = (self.get(aim.groups()), self.group(aim, WAITING));
            let cancelled = self.players_in(self.group(aim, CANCELLED));
            List::of(self.group(aim, CANCELLED)).into_iter().for_each(|list| self.clear(list));
            if !cancelled.is_empty() {
                for kept in [&mut earlier, &mut aims] {
                    kept.retain(|aim| self.get(aim.to()).is_some_and(|to| !cancelled.contains(&to)));
                }
            }
            if !cancelled.contains(&target) && !self.get(aim.cancelled()) {
                self.remove_item(waiting, first);
                List::of(self.group(aim, DONE)).map_or(Ok(()), |done| self.push(done, target))?;
                aims.push(aim);
            }
        }
        fail(format!("a card may have at most {MAX_TARGETS} targets"))
    }

    /// Adds a target to a use whose targets are being named.
    pub fn add_target(&mut self, aim: Aim, target: Player) -> Flow {
        let usage = self.need(aim.usage(), "the aim's use")?;
        if let Some(companions) = self.get(aim.sub_targets()) {
            self.push_in(usage.sub_targets(), companions)?;
        }
        self.push_in(usage.targets(), target)?;
        let Some(waiting) = List::of(self.group(aim, WAITING)) else { return Ok(()) };
        let later = self.players_in(waiting).iter().position(|&other| self.turn_order(other) > self.turn_order(target));
        self.insert(waiting, later.unwrap_or(usize::MAX), target)
    }

    /// Takes a target, however often it is named, out of a use whose targets are being named.
    pub fn cancel_target(&mut self, aim: Aim, target: Player) -> Flow {
        let (usage, mut was_named) = (self.need(aim.usage(), "the aim's use")?, false);
        for group in [WAITING, DONE].map(|group| self.group(aim, group)) {
            while self.remove_item(group, target) {
                was_named = true;
            }
        }
        let [targets, companions] = [usage.targets(), usage.sub_targets()].map(|slot| self.list_in(slot));
        while let Some(position) = self.items(targets).iter().position(|&other| other == target.into()) {
            self.remove(targets, position);
            self.remove(companions, position);
        }
        if was_named && self.get(aim.to()) == Some(target) {
            self.set(aim.cancelled(), true);
        }
        List::of(self.group(aim, CANCELLED)).filter(|_| was_named).map_or(Ok(()), |list| self.push(list, target))
    }
}
