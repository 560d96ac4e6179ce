//! What calls set off, for the game to show.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use affray::arena::Happening;

use super::{AffrayArena, AffrayFighter, AffrayOutcome, AffrayVec2, Open, Texts};
use crate::AffrayStatus;
use crate::pointers::give;
use crate::status::call;

/// The sorts of `AffrayHappening`, with the fields that each sets.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum AffrayHappeningKind {
    /// `fighter` was hit, with `outcome`.
    Hit,
    /// `fighter` gained `amount` of health.
    Healed,
    /// `fighter` came back from death.
    Revived,
    /// `fighter` got the status `id`, or got it again.
    StatusAdded,
    /// `fighter` lost the status `id`.
    StatusRemoved,
    /// The run `id` of `grant` started.
    Activated,
    /// The run `id` was cancelled or replaced.
    Cancelled,
    /// The projectile `id` was launched.
    Launched,
    /// The projectile `id` ended at `position`, on `fighter` if it hit one.
    Landed,
    /// Content asks for `name` to be shown or played at `fighter`.
    Cue,
}

/// Something that a call set off. The fields that its kind does not name are zeros.
#[repr(C)]
pub struct AffrayHappening {
    /// Which sort it is.
    pub kind: AffrayHappeningKind,
    /// Whom it happened to.
    pub fighter: AffrayFighter,
    /// A status's definition, a run or a projectile.
    pub id: u64,
    /// The grant that was used.
    pub grant: u64,
    /// The health that was gained.
    pub amount: f64,
    /// Where a projectile ended.
    pub position: AffrayVec2,
    /// Content's name for a cue.
    pub name: *const c_char,
    /// What a hit did.
    pub outcome: AffrayOutcome,
}

/// Happenings, in order. They are lent until this arena's next `affray_arena_happenings`.
#[repr(C)]
pub struct AffrayHappenings {
    /// The first of them.
    pub items: *const AffrayHappening,
    /// How many there are.
    pub count: usize,
}

#[derive(Default)]
pub(super) struct LentHappenings(Vec<AffrayHappening>, Texts);

fn lend(happening: &Happening, texts: &mut Texts) -> AffrayHappening {
    use AffrayHappeningKind as Kind;
    let of = |kind, fighter: Option<_>, id| AffrayHappening {
        kind,
        fighter: fighter.into(),
        id,
        grant: 0,
        amount: 0.0,
        position: AffrayVec2::default(),
        name: std::ptr::null(),
        outcome: AffrayOutcome::default(),
    };
    match *happening {
        Happening::Hit(hit) => AffrayHappening { outcome: hit.into(), ..of(Kind::Hit, Some(hit.target), 0) },
        Happening::Healed { fighter, amount } => AffrayHappening { amount, ..of(Kind::Healed, Some(fighter), 0) },
        Happening::Revived { fighter } => of(Kind::Revived, Some(fighter), 0),
        Happening::StatusAdded { fighter, status } => of(Kind::StatusAdded, Some(fighter), status.into()),
        Happening::StatusRemoved { fighter, status } => of(Kind::StatusRemoved, Some(fighter), status.into()),
        Happening::Activated { grant, activation } => {
            AffrayHappening { grant: grant.0, ..of(Kind::Activated, None, activation.0) }
        }
        Happening::Cancelled { activation } => of(Kind::Cancelled, None, activation.0),
        Happening::Launched { projectile } => of(Kind::Launched, None, projectile.0),
        Happening::Landed { projectile, position, target } => {
            AffrayHappening { position: position.into(), ..of(Kind::Landed, target, projectile.0) }
        }
        Happening::Cue { fighter, ref name } => {
            AffrayHappening { name: texts.lend(name), ..of(Kind::Cue, Some(fighter), 0) }
        }
    }
}

/// Lists what the last call that dealt damage, moved time or ran content set off.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_happenings(
    arena: AffrayArena,
    happenings: Option<&mut MaybeUninit<AffrayHappenings>>,
) -> AffrayStatus {
    let list = |open: &Open| {
        let (arena, LentHappenings(items, texts)) = (open.runtime.read()?, &mut open.lent.borrow_mut().happenings);
        items.clear();
        texts.0.clear();
        items.extend(arena.happenings().iter().map(|happening| lend(happening, texts)));
        Ok(AffrayHappenings { items: items.as_ptr(), count: items.len() })
    };
    call(|| give(happenings, "happenings", || arena.with(list)))
}
