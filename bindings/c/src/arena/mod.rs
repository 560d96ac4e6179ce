//! The arena: typed calls for what a game does in every frame, and the script calls, in JSON, for the rest.

mod abilities;
mod combat;
mod fighters;
mod happenings;
mod movement;
mod navigation;
mod snapshots;

use std::cell::{RefCell, RefMut};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::rc::Rc;

use affray::any::Compiled;
use affray::arena::script::json::{CallError, Session};
use affray::arena::script::{Module, Runtime};
use affray::arena::{Arena, FighterId, Subject, Vec2};
use serde_json::Value as Json;

pub use self::abilities::*;
pub use self::combat::*;
pub use self::fighters::*;
pub use self::happenings::*;
pub use self::movement::*;
pub use self::navigation::*;
pub use self::snapshots::*;
use crate::handles::Handles;
use crate::pointers::{self, give, text};
use crate::status::{Failure, Result, call};
use crate::{AffrayEngine, AffrayStatus, AffrayText, stack};

/// Fighters, their abilities and statuses, and the provider that steers them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayArena {
    /// Opaque. 0 is no arena.
    pub id: u64,
}

/// A fighter of one arena, until it is removed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AffrayFighter {
    /// Opaque. 0 is no fighter.
    pub id: u64,
}

/// The game's own name for a fighter, which is not all zeros. Scripts write its 128 bits as a UUID.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffraySubject {
    /// The first 16 digits.
    pub high: u64,
    /// The last 16.
    pub low: u64,
}

/// A point or a direction on the ground.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AffrayVec2 {
    /// East.
    pub x: f64,
    /// North.
    pub z: f64,
}

macro_rules! conversions {
    ($($from:ty => $to:ty: |$this:pat_param| $value:expr;)*) => {
        $(impl From<$from> for $to {
            #[inline]
            fn from($this: $from) -> Self {
                $value
            }
        })*
    };
}

conversions! {
    Vec2 => AffrayVec2: |Vec2 { x, z }| Self { x, z };
    AffrayVec2 => Vec2: |AffrayVec2 { x, z }| Self { x, z };
    Subject => AffraySubject: |Subject(bits)| Self { high: (bits >> 64) as u64, low: bits as u64 };
    AffraySubject => Subject: |AffraySubject { high, low }| Self(u128::from(high) << 64 | u128::from(low));
    FighterId => AffrayFighter: |fighter| Self { id: fighter.to_bits() };
    Option<FighterId> => AffrayFighter: |fighter| fighter.map(Self::from).unwrap_or_default();
    AffrayFighter => FighterId: |fighter| Self::from_bits(fighter.id);
}

struct Open {
    runtime: Rc<Runtime>,
    session: RefCell<Session>,
    lent: RefCell<Lent>,
}

/// The arrays that calls have lent to the game. Each is good until the call that filled it next succeeds.
#[derive(Default)]
struct Lent {
    moves: Vec<AffrayMove>,
    arrived: Vec<AffrayFighter>,
    runs: LentRuns,
    happenings: LentHappenings,
    found: Vec<FighterId>,
    in_shape: Vec<AffrayFighter>,
}

// SAFETY: every `Rc` in here was made for this session and is never handed out, so they all change threads together.
// The lent pointers are to what `Lent` owns. A provider is called on whichever thread advances, as its header says.
unsafe impl Send for Open {}

static ARENAS: Handles<Open> = Handles::new("arena");

impl AffrayArena {
    #[inline]
    fn with<T>(self, work: impl FnOnce(&Open) -> Result<T>) -> Result<T> {
        ARENAS.with(self.id, work)
    }

    #[inline]
    fn read<T>(self, work: impl FnOnce(&Arena) -> Result<T>) -> Result<T> {
        self.with(|open| work(&*open.runtime.read()?))
    }

    /// For a change that runs no content.
    #[inline]
    fn edit<T>(self, work: impl FnOnce(&mut Arena) -> Result<T>) -> Result<T> {
        self.with(|open| work(&mut *open.runtime.write()?))
    }

    /// For one that may.
    #[inline]
    fn run<T>(self, work: impl FnOnce(&mut Arena) -> affray::arena::Result<T>) -> Result<T> {
        self.edit(|arena| Ok(stack::with_room(|| work(arena))?))
    }
}

impl Open {
    fn session(&self) -> Result<RefMut<'_, Session>> {
        let nested = |_| Failure::new(AffrayStatus::Conflict, "a script call cannot be made within another");
        self.session.try_borrow_mut().map_err(nested)
    }
}

/// Checks or does something for each item of a batch, up to the first that fails.
#[inline]
fn each<T>(items: &[T], mut work: impl FnMut(&T) -> affray::arena::Result<()>) -> Result {
    items.iter().enumerate().try_for_each(|(index, item)| work(item).map_err(|error| Failure::from(error).at(index)))
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        match error {
            CallError::Refused(error) => error.into(),
            CallError::UnknownObject(_) => Self::new(AffrayStatus::StaleHandle, error),
            CallError::UnknownMethod { .. } => Self::new(AffrayStatus::NotFound, error),
        }
    }
}

/// Opens an empty arena with the standard abilities, direct navigation and an engine's content. An engine whose id is 0
/// stands for no content. Content's chances follow the seed.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_new(
    engine: AffrayEngine,
    seed: u64,
    arena: Option<&mut MaybeUninit<AffrayArena>>,
) -> AffrayStatus {
    call(|| {
        let module = match (engine.id != 0).then(|| engine.get()).transpose()? {
            None => Module::default(),
            Some(engine) => match engine.compiled() {
                Compiled::Arena(rules) => Module::new(rules.clone()),
                _ => return Err(Failure::invalid("engine", format!("is for `{}`, not `arena`", engine.ruleset()))),
            },
        };
        give(arena, "arena", || {
            let session = Session::new(module, seed);
            let open = Open { runtime: session.runtime().clone(), session: session.into(), lent: RefCell::default() };
            Ok(AffrayArena { id: ARENAS.open(open)? })
        })
    })
}

/// Frees an arena, with its script objects and the arrays that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_close(arena: AffrayArena) -> AffrayStatus {
    call(|| ARENAS.close(arena.id))
}

/// Gives a digest of the state that is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_checksum(arena: AffrayArena, checksum: Option<&mut MaybeUninit<u64>>) -> AffrayStatus {
    call(|| give(checksum, "checksum", || arena.read(|arena| Ok(arena.checksum()))))
}

/// Makes any call that a script can, with a JSON list of arguments, and gives its Result. A call that the arena refuses
/// is `AFFRAY_STATUS_OK`, with a Result whose `ok` is false.
///
/// With an `object` of 0 the method is the runtime's or the module's. A call that makes an object gives
/// `{"object": NUMBER, "class": NAME}`: pass that as an argument, and its number as `object`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_arena_call(
    arena: AffrayArena,
    object: u64,
    method: *const c_char,
    arguments: *const c_char,
    result: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    let make = |open: &Open| {
        // SAFETY: the caller's promise.
        let (method, arguments): (_, Vec<Json>) =
            unsafe { (text(method, "method")?, pointers::json(arguments, "arguments")?) };
        AffrayText::json(&open.session()?.call((object != 0).then_some(object), method, &arguments)?)
    };
    call(|| give(result, "result", || stack::with_room(|| arena.with(make))))
}

/// Lets go of a script object. What else holds it, as the arena holds its provider, still does.
#[unsafe(no_mangle)]
pub extern "C" fn affray_arena_release(arena: AffrayArena, object: u64) -> AffrayStatus {
    call(|| arena.with(|open| Ok(open.session()?.release(object)?)))
}
