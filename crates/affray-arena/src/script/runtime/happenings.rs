//! What a call set off, with fighters named by their subjects.

use super::combat::outcome;
use super::subject_of;
use crate::script::value::record;
use crate::script::{List, Value};
use crate::{Arena, Happening};

pub(super) fn list(arena: &Arena) -> List {
    arena.happenings().iter().map(|happening| describe(arena, happening.clone())).collect()
}

fn describe(arena: &Arena, happening: Happening) -> Box<dyn Value> {
    let subject = match happening {
        Happening::Healed { fighter, .. }
        | Happening::Revived { fighter }
        | Happening::StatusAdded { fighter, .. }
        | Happening::StatusRemoved { fighter, .. }
        | Happening::Cue { fighter, .. } => subject_of(arena, fighter),
        Happening::Landed { target, .. } => subject_of(arena, target),
        Happening::Hit(_) | Happening::Activated { .. } | Happening::Cancelled { .. } | Happening::Launched { .. } => {
            None
        }
    };
    match happening {
        Happening::Hit(hit) => Box::new(outcome(arena, subject_of(arena, hit.source), &hit, Some("hit"))),
        Happening::Healed { amount, .. } => Box::new(record! { kind: "healed", subject: subject, amount: amount }),
        Happening::Revived { .. } => Box::new(record! { kind: "revived", subject: subject }),
        Happening::StatusAdded { status, .. } => {
            Box::new(record! { kind: "status_added", subject: subject, statusId: status })
        }
        Happening::StatusRemoved { status, .. } => {
            Box::new(record! { kind: "status_removed", subject: subject, statusId: status })
        }
        Happening::Activated { grant, activation } => {
            Box::new(record! { kind: "activated", grantId: grant.0, activationId: activation.0 })
        }
        Happening::Cancelled { activation } => Box::new(record! { kind: "cancelled", activationId: activation.0 }),
        Happening::Launched { projectile } => Box::new(record! { kind: "launched", projectileId: projectile.0 }),
        Happening::Landed { projectile, position, .. } => {
            Box::new(record! { kind: "landed", projectileId: projectile.0, position: position, target: subject })
        }
        Happening::Cue { name, .. } => Box::new(record! { kind: "cue", subject: subject, name: &*name }),
    }
}
