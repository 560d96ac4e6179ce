//! Rollback. A call that holds both locks takes the arena's first.

use std::cell::RefCell;
use std::mem::MaybeUninit;

use affray::arena::Snapshot;

use super::AffrayArena;
use crate::AffrayStatus;
use crate::handles::Handles;
use crate::pointers::give;
use crate::status::call;

/// An arena's state at one moment, apart from its provider, its grid and its reaction policy.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffraySnapshot {
    /// Opaque. 0 is no snapshot.
    pub id: u64,
}

static SNAPSHOTS: Handles<RefCell<Snapshot>> = Handles::new("snapshot");

/// Opens a snapshot of an arena.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_snapshot(
    arena: AffrayArena,
    snapshot: Option<&mut MaybeUninit<AffraySnapshot>>,
) -> AffrayStatus {
    let take = || Ok(AffraySnapshot { id: SNAPSHOTS.open(arena.read(|arena| Ok(arena.snapshot().into()))?)? });
    call(|| give(snapshot, "snapshot", take))
}

/// Writes the state over an older snapshot, without allocating.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_snapshot_into(arena: AffrayArena, snapshot: AffraySnapshot) -> AffrayStatus {
    call(|| {
        arena.read(|arena| {
            SNAPSHOTS.with(snapshot.id, |older| {
                arena.snapshot_into(&mut older.borrow_mut());
                Ok(())
            })
        })
    })
}

/// Returns to a snapshot of any arena of the same engine. The fighters and grants of that moment are good again.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_restore(arena: AffrayArena, snapshot: AffraySnapshot) -> AffrayStatus {
    call(|| arena.edit(|arena| SNAPSHOTS.with(snapshot.id, |saved| Ok(arena.restore(&saved.borrow())?))))
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn affray_snapshot_close(snapshot: AffraySnapshot) -> AffrayStatus {
    call(|| SNAPSHOTS.close(snapshot.id))
}
