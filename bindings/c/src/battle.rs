//! Duels and tables.

use std::cell::RefCell;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZeroU32;

use affray::any::{AnyAnswer, AnyBattle};
use affray::save::Recording;
use affray::sim::Effort;
use affray::{Seat, Trace};
use serde_json::json;

use crate::engine::wrong;
use crate::handles::Handles;
use crate::pointers::{self, array, give, required, text};
use crate::status::{Failure, Result, call};
use crate::{AffrayEngine, AffrayStatus, AffrayText, stack};

/// In place of a seat: one who sees every secret.
pub const AFFRAY_REFEREE: i32 = -1;

/// A duel or a table.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayBattle {
    /// Opaque. 0 is no battle.
    pub id: u64,
}

/// Where a battle stands: its open question, or else its outcome.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AffrayTurn {
    /// Whether it has ended. Then only `winners` is set.
    pub is_over: bool,
    /// Bit `n` is set if seat `n` won. A draw sets none.
    pub winners: u64,
    /// Who is asked.
    pub seat: i32,
    /// The fewest picks.
    pub min: usize,
    /// The most picks.
    pub max: usize,
    /// How many options there are to pick from.
    pub options: usize,
}

struct Open {
    battle: AnyBattle,
    /// That of the last answer, if the battle explains itself.
    trace: Option<Trace>,
}

static BATTLES: Handles<RefCell<Open>> = Handles::new("battle");

impl AffrayBattle {
    fn open(battle: AnyBattle) -> Result<Self> {
        Ok(Self { id: BATTLES.open(RefCell::new(Open { battle, trace: None }))? })
    }

    /// For what runs no content.
    fn peek<T>(self, work: impl FnOnce(&mut Open) -> Result<T>) -> Result<T> {
        BATTLES.with(self.id, |open| work(&mut open.borrow_mut()))
    }

    fn run<T>(self, work: impl FnOnce(&mut Open) -> Result<T>) -> Result<T> {
        self.peek(|open| stack::with_room(|| work(open)))
    }

    fn answer(self, seat: i32, answer: &AnyAnswer) -> Result {
        self.run(|open| Ok(open.battle.answer_traced(to_seat(seat)?, answer, open.trace.as_mut())?))
    }
}

fn to_seat(seat: i32) -> Result<Seat> {
    seat.try_into().map(Seat).map_err(|_| Failure::invalid("seat", format!("is {seat}, which is no seat")))
}

fn to_viewer(seat: i32) -> Result<Option<Seat>> {
    (seat != AFFRAY_REFEREE).then(|| to_seat(seat)).transpose()
}

/// Starts a battle from a setup in JSON, such as `{"players": [deck, deck]}` or `{"seats": 5}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_battle_start(
    engine: AffrayEngine,
    setup: *const c_char,
    seed: u64,
    battle: Option<&mut MaybeUninit<AffrayBattle>>,
) -> AffrayStatus {
    call(|| {
        let engine = engine.get()?;
        stack::with_room(|| {
            // SAFETY: the caller's promise.
            let setup = unsafe { pointers::json(setup, "setup") }?;
            give(battle, "battle", || AffrayBattle::open(engine.start(&setup, seed)?))
        })
    })
}

/// Frees a battle.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_close(battle: AffrayBattle) -> AffrayStatus {
    call(|| BATTLES.close(battle.id))
}

/// Says who is asked and how much there is to pick from, or who has won. It builds no JSON.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_turn(battle: AffrayBattle, turn: Option<&mut MaybeUninit<AffrayTurn>>) -> AffrayStatus {
    let read = |Open { battle, .. }: &mut Open| {
        let Some(asked) = battle.asked() else {
            let winners = battle.outcome().iter().flat_map(|outcome| outcome.winners()).map(|seat| 1 << seat.0).sum();
            return Ok(AffrayTurn { is_over: true, winners, ..AffrayTurn::default() });
        };
        let (seat, min, max, options) = (asked.seat.0.into(), asked.min, asked.max, asked.options);
        Ok(AffrayTurn { seat, min, max, options, ..AffrayTurn::default() })
    };
    call(|| give(turn, "turn", || battle.peek(read)))
}

/// Gives the open question with what each option means, or `null` at the end. It is for the asked seat alone.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_pending(
    battle: AffrayBattle,
    json: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    call(|| give(json, "json", || battle.run(|open| AffrayText::json(&open.battle.pending()))))
}

/// Gives the state as a seat, or `AFFRAY_REFEREE`, sees it.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_view(
    battle: AffrayBattle,
    seat: i32,
    json: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    call(|| give(json, "json", || battle.run(|open| AffrayText::json(&open.battle.view(to_viewer(seat)?)?))))
}

/// Answers with `count` indexes into the options, and runs to the next question. The engine chooses any dice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_battle_pick(
    battle: AffrayBattle,
    seat: i32,
    picks: *const u16,
    count: usize,
) -> AffrayStatus {
    call(|| {
        if count > 1 << u16::BITS {
            return Err(Failure::invalid("count", format!("is {count}, which is more than there can be options")));
        }
        // SAFETY: the caller's promise.
        battle.answer(seat, &AnyAnswer::pick(unsafe { array(picks, count, "picks") }?.iter().copied()))
    })
}

/// Answers with `{"pick": [index], "pay"?: [die]}`, and runs to the next question.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_battle_answer(battle: AffrayBattle, seat: i32, answer: *const c_char) -> AffrayStatus {
    // SAFETY: the caller's promise.
    call(|| battle.answer(seat, &unsafe { pointers::json(answer, "answer") }?))
}

/// Gives the answer that a bot would give, from what the asked seat knows, or `null` at the end.
///
/// `bot` is "random", "greedy" or "search". `playouts` bounds a search, and 0 means 1,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_battle_suggest(
    battle: AffrayBattle,
    bot: *const c_char,
    playouts: u32,
    seed: u64,
    answer: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (bot, usual) = (unsafe { text(bot, "bot") }?.parse().map_err(wrong("bot"))?, Effort::default());
        let effort = Effort { iterations: NonZeroU32::new(playouts).unwrap_or(usual.iterations), ..usual };
        give(answer, "answer", || battle.run(|open| AffrayText::json(&open.battle.suggest(bot, effort, seed))))
    })
}

/// Plays to the end at random, at the speed of a batch.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_play_out(battle: AffrayBattle, seed: u64) -> AffrayStatus {
    call(|| {
        battle.run(|open| {
            open.battle.play_out(seed)?;
            open.trace.as_mut().map(std::mem::take);
            Ok(())
        })
    })
}

/// In a duel, gives a list of what an answer may lead to, over 1 to 1,000 samples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_battle_preview(
    battle: AffrayBattle,
    seat: i32,
    answer: *const c_char,
    samples: u32,
    json: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (seat, answer, samples) = (to_seat(seat)?, unsafe { pointers::json(answer, "answer") }?, samples.into());
        give(json, "json", || {
            battle.run(|open| AffrayText::json(&open.battle.preview(seat, &answer, Some(samples))?))
        })
    })
}

/// Opens an independent copy, generator included.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_fork(
    battle: AffrayBattle,
    fork: Option<&mut MaybeUninit<AffrayBattle>>,
) -> AffrayStatus {
    call(|| give(fork, "fork", || AffrayBattle::open(battle.peek(|open| Ok(open.battle.clone()))?)))
}

/// Opens a battle that `seat` cannot tell from this one, in which all else is drawn from `seed`.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_resample(
    battle: AffrayBattle,
    seat: i32,
    seed: u64,
    sample: Option<&mut MaybeUninit<AffrayBattle>>,
) -> AffrayStatus {
    let resample = |open: &mut Open| Ok(open.battle.resample(to_seat(seat)?, seed)?);
    call(|| give(sample, "sample", || AffrayBattle::open(battle.run(resample)?)))
}

/// Gives a digest of the position, secrets included, that is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_checksum(
    battle: AffrayBattle,
    checksum: Option<&mut MaybeUninit<u64>>,
) -> AffrayStatus {
    call(|| give(checksum, "checksum", || battle.run(|open| Ok(open.battle.checksum()))))
}

/// Has answers explain themselves from now on, or stop. A fork or a resample starts without.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_set_tracing(battle: AffrayBattle, is_on: bool) -> AffrayStatus {
    call(|| {
        battle.peek(|open| {
            open.trace = is_on.then(|| open.trace.take().unwrap_or_default());
            Ok(())
        })
    })
}

/// Gives `{trace, text}`: why the last answer went as it did, as a seat or `AFFRAY_REFEREE` may know it.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_trace(
    battle: AffrayBattle,
    seat: i32,
    json: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    let read = |Open { battle, trace }: &mut Open| {
        let trace = trace.as_ref().ok_or_else(|| Failure::new(AffrayStatus::Unsupported, "tracing is off"))?;
        let seen = to_viewer(seat)?.map(|seat| battle.check_seat(seat)).transpose()?.map(|seat| trace.seen_by(seat));
        let trace = seen.as_ref().unwrap_or(trace);
        AffrayText::json(&json!({ "trace": trace, "text": trace.to_string() }))
    };
    call(|| give(json, "json", || battle.run(read)))
}

/// Gives the game so far as the text of an `.affray` file. A resample has none, as no seed leads to it.
#[unsafe(no_mangle)]
pub extern "C" fn affray_battle_save(battle: AffrayBattle, save: Option<&mut MaybeUninit<AffrayText>>) -> AffrayStatus {
    call(|| give(save, "save", || battle.run(|open| Ok(AffrayText::new(open.battle.recording()?.to_text())))))
}

/// Opens the battle that `length` bytes of a save lead to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_battle_load(
    engine: AffrayEngine,
    save: *const c_char,
    length: usize,
    battle: Option<&mut MaybeUninit<AffrayBattle>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (engine, save) = (engine.get()?, unsafe { array(save.cast::<u8>(), length, "save") }?);
        let battle = required(battle, "battle")?;
        let loaded = stack::with_room(|| AnyBattle::load(&engine, &Recording::from_bytes(save)?))?;
        battle.write(AffrayBattle::open(loaded)?);
        Ok(())
    })
}
