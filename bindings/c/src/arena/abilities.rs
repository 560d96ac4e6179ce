//! Grants, and their runs.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use affray::arena::timeline::{Mark, MarkKind};
use affray::arena::{AbilityStep, ActivationId, GrantId, Nanos, Phase};

use super::{AffrayArena, Open};
use crate::pointers::{c_string, give, text};
use crate::status::{Failure, call};
use crate::{AffrayStatus, stack};

/// Where a run stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum AffrayPhase {
    /// It has no effect yet.
    Windup,
    /// It has its effect.
    Active,
    /// Its effect is over.
    Recover,
    /// It has run to its end, and is gone.
    Completed,
    /// It was ended early.
    Cancelled,
}

/// A run that a step has moved.
#[repr(C)]
pub struct AffrayRun {
    /// Which.
    pub activation: u64,
    /// How far it has come.
    pub elapsed_nanoseconds: i64,
    /// Where that is.
    pub phase: AffrayPhase,
}

/// The sorts of a timeline's event.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum AffrayMarkKind {
    /// An instant.
    Notify,
    /// The start of a state.
    StateEnter,
    /// The end of a state.
    StateExit,
}

/// An event of a timeline, which a run has passed.
#[repr(C)]
pub struct AffrayMark {
    /// The run.
    pub activation: u64,
    /// Which sort it is.
    pub kind: AffrayMarkKind,
    /// When, from the run's start.
    pub nanoseconds: i64,
    /// Its track's id.
    pub track: *const c_char,
    /// Its notify's or state's id.
    pub item: *const c_char,
    /// What the game should make of it.
    pub type_id: *const c_char,
    /// A JSON object.
    pub payload: *const c_char,
}

/// What a step did, in order of activation. It is lent until this arena's next `affray_arena_advance_abilities`.
#[repr(C)]
pub struct AffrayAbilityStep {
    /// The runs that it moved.
    pub runs: *const AffrayRun,
    /// How many there are.
    pub run_count: usize,
    /// The events that they passed.
    pub marks: *const AffrayMark,
    /// How many there are.
    pub mark_count: usize,
}

#[derive(Default)]
pub(super) struct LentRuns {
    runs: Vec<AffrayRun>,
    marks: Vec<AffrayMark>,
    texts: Texts,
}

/// The strings that lent records point to.
#[derive(Default)]
pub(super) struct Texts(pub Vec<CString>);

impl Texts {
    pub fn lend(&mut self, text: &str) -> *const c_char {
        self.0.push_mut(c_string(text)).as_ptr()
    }
}

impl LentRuns {
    fn lend(&mut self, step: &AbilityStep<'_>) -> AffrayAbilityStep {
        let Self { runs, marks, texts } = self;
        runs.clear();
        let mut has_marks = false;
        runs.extend(step.advances.iter().map(|advance| {
            has_marks |= !advance.mark_range().is_empty();
            let phase = match advance.phase {
                Phase::Windup => AffrayPhase::Windup,
                Phase::Active => AffrayPhase::Active,
                Phase::Recover => AffrayPhase::Recover,
                Phase::Completed => AffrayPhase::Completed,
                Phase::Cancelled => AffrayPhase::Cancelled,
            };
            AffrayRun { activation: advance.activation.0, elapsed_nanoseconds: advance.elapsed.0, phase }
        }));
        marks.clear();
        texts.0.clear();
        for advance in if has_marks { step.advances } else { &[] } {
            marks.extend(step.marks(advance).iter().map(|mark| lend_mark(advance.activation, mark, texts)));
        }
        AffrayAbilityStep { runs: runs.as_ptr(), run_count: runs.len(), marks: marks.as_ptr(), mark_count: marks.len() }
    }
}

fn lend_mark(activation: ActivationId, mark: &Mark, texts: &mut Texts) -> AffrayMark {
    AffrayMark {
        activation: activation.0,
        kind: match mark.kind {
            MarkKind::Notify => AffrayMarkKind::Notify,
            MarkKind::StateEnter => AffrayMarkKind::StateEnter,
            MarkKind::StateExit => AffrayMarkKind::StateExit,
        },
        nanoseconds: mark.time.0,
        track: texts.lend(mark.track.as_str()),
        item: texts.lend(mark.item.as_str()),
        type_id: texts.lend(mark.type_id.as_str()),
        payload: texts.lend(&mark.payload),
    }
}

/// Gives an owner an ability, such as "combat-ability:dash". Grants count from 1, and are never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_grant(
    arena: AffrayArena,
    owner: *const c_char,
    ability: *const c_char,
    grant: Option<&mut MaybeUninit<u64>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (owner, ability) = unsafe { (text(owner, "owner")?, text(ability, "ability")?) };
        give(grant, "grant", || arena.run(|arena| Ok(arena.grant(owner, arena.find_ability(ability)?)?.0)))
    })
}

/// Gives the first of an owner's grants of an ability, such as one that came with its fighter's kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_find_grant(
    arena: AffrayArena,
    owner: *const c_char,
    ability: *const c_char,
    grant: Option<&mut MaybeUninit<u64>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (owner, ability) = unsafe { (text(owner, "owner")?, text(ability, "ability")?) };
        give(grant, "grant", || {
            arena.read(|arena| {
                let is_wanted = |&id: &GrantId| arena.grant_state(id).is_ok_and(|of| of.ability.id.as_str() == ability);
                let found = arena.grants(owner).into_iter().find(is_wanted).map(|grant| grant.0);
                found.ok_or_else(|| Failure::new(AffrayStatus::NotFound, "the owner has no grant of that ability"))
            })
        })
    })
}

/// Says whether a grant could be activated now, and how long its cooldown has left. Either pointer may be null.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_read_grant(
    arena: AffrayArena,
    grant: u64,
    can_activate: Option<&mut MaybeUninit<bool>>,
    cooldown_nanoseconds: Option<&mut MaybeUninit<i64>>,
) -> AffrayStatus {
    call(|| {
        arena.read(|arena| {
            let state = arena.grant_state(GrantId(grant))?;
            can_activate.map(|out| out.write(arena.can_activate(state.id)));
            cooldown_nanoseconds.map(|out| out.write(state.cooldown.0));
            Ok(())
        })
    })
}

/// Starts a run and the grant's cooldown. `activation` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_activate(
    arena: AffrayArena,
    grant: u64,
    tick: u64,
    activation: Option<&mut MaybeUninit<u64>>,
) -> AffrayStatus {
    call(|| {
        let started = arena.run(|arena| arena.activate(GrantId(grant), tick))?;
        activation.map(|out| out.write(started.id.0));
        Ok(())
    })
}

/// Ends a run early, with no refund.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_cancel(arena: AffrayArena, activation: u64) -> AffrayStatus {
    call(|| arena.run(|arena| arena.cancel(ActivationId(activation))))
}

/// Moves runs, cooldowns and statuses on. Ticks must rise. `step` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_advance_abilities(
    arena: AffrayArena,
    tick: u64,
    nanoseconds: i64,
    step: Option<&mut MaybeUninit<AffrayAbilityStep>>,
) -> AffrayStatus {
    let advance = |open: &Open| {
        let mut arena = open.runtime.write()?;
        let arena = &mut *arena;
        let advanced = stack::with_room(move || arena.advance_abilities(tick, Nanos(nanoseconds)))?;
        step.map(|out| out.write(open.lent.borrow_mut().runs.lend(&advanced)));
        Ok(())
    };
    call(|| arena.with(advance))
}
