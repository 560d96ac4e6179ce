//! An arena's frames.

use std::ffi::{CString, c_char, c_void};
use std::hint::black_box;
use std::ptr;

use affray::SplitMix;
use affray::arena::navigation::{Goal, Navigation, Steering, Traveller};
use affray::arena::{Arena, FighterId, FighterSpec, Nanos, Subject, Vec2};

use crate::arena::*;
use crate::{AffrayEngine, compare};

const STEP: i64 = 16_666_667;

fn place(rng: &mut SplitMix) -> Vec2 {
    let mut coordinate = || rng.below(20_000) as f64 / 100.0 - 100.0;
    Vec2::new(coordinate(), coordinate())
}

/// Circles its goal, and so never arrives.
struct Orbit;

impl Navigation for Orbit {
    fn steer(&mut self, Traveller { position, goal, .. }: &Traveller) -> affray::arena::Result<Steering> {
        let direction = Vec2::new(position.z - goal.position.z, goal.position.x - position.x);
        Ok(Steering::Moving { direction, fraction: 1.0 })
    }
}

extern "C" fn orbit(_: *mut c_void, it: &AffrayTraveller, steering: &mut AffraySteering) -> *const c_char {
    steering.direction = AffrayVec2 { x: it.position.z - it.goal.z, z: it.goal.x - it.position.x };
    ptr::null()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    /// Fighters move, and the game reads where to. They turn every 30 frames.
    Movement,
    /// Every fighter also gets an intent in each frame, and attacks every 30. The game reads each run.
    Whole,
    /// A callback steers every fighter.
    Steered,
}

/// Each side copies the moves to the game's models. If `is_listed`, C does so from the list that `affray_arena_advance`
/// lends; otherwise `affray_arena_advance_into` does it.
pub fn frames(count: usize, kind: Frame, is_listed: bool) {
    let (mut rng, mut arena) = (SplitMix(1), Arena::new());
    let handle: AffrayArena = c!(affray_arena_new(AffrayEngine { id: 0 }, 0; out));
    c!(affray_arena_steer_by(handle, Some(orbit), ptr::null_mut()));
    let (attack, mut fighters) = (c"combat-ability:light-attack", Vec::new());
    for index in 0..count {
        let (subject, position) = (Subject(rng.draw().into()), place(&mut rng));
        let owner = CString::new(format!("fighter:{index}")).unwrap();
        let spec = FighterSpec { position, ..FighterSpec::new(subject, owner.to_str().unwrap()) };
        let fighter = arena.register(&spec).unwrap();
        let grant = arena.grant(spec.owner, arena.find_ability(attack.to_str().unwrap()).unwrap()).unwrap();
        let spec =
            AffrayFighterSpec { position: position.into(), ..affray_fighter_spec(subject.into(), owner.as_ptr()) };
        let twin: AffrayFighter = c!(affray_arena_add_fighter(handle, Some(&spec); out));
        let twins_grant: u64 = c!(affray_arena_grant(handle, owner.as_ptr(), attack.as_ptr(); out));
        assert_eq!((twin.id, twins_grant), (fighter.to_bits(), grant.0));
        if kind == Frame::Steered {
            let goal = Goal { position: Vec2::new(500.0, 0.0), radius: 0.0 };
            arena.navigate_to(fighter, goal).unwrap();
            c!(affray_arena_navigate_to(handle, twin, goal.position.into(), goal.radius));
        }
        fighters.push((fighter, grant));
    }
    let turns = [(); 7].map(|()| {
        let intent = |&(fighter, _): &(FighterId, _)| AffrayIntent {
            fighter: fighter.into(),
            direction: place(&mut rng).into(),
            fraction: 1.0,
        };
        fighters.iter().map(intent).collect::<Vec<_>>()
    });
    let length = 30 * (10_000 / count as u64).max(1);
    let ticks = |round| round * length..(round + 1) * length;
    let intents = |tick: u64| {
        let is_due = kind == Frame::Whole || kind == Frame::Movement && tick.is_multiple_of(30);
        is_due.then(|| &turns[tick as usize / 30 % turns.len()])
    };
    let attackers = |tick: u64| fighters.iter().skip(tick as usize % 30).step_by(30).map(|&(_, grant)| grant);
    // Where each fighter's model is, by its slot.
    let (mut models, mut twin_models) = (vec![AffrayVec2::default(); count], vec![AffrayVec2::default(); count]);
    // As C's provider is, Rust's is called through a pointer.
    let provider = &mut Orbit as &mut dyn Navigation;

    let rust = |round| {
        let mut elapsed = 0;
        for tick in ticks(round) {
            if let Some(intents) = intents(tick) {
                arena.set_intents(intents, |it| (it.fighter.into(), it.direction.into(), it.fraction)).unwrap();
            }
            for event in arena.advance(tick, Nanos(STEP), black_box(&mut *provider)).unwrap().events() {
                models[event.fighter.index()] = event.position.into();
            }
            if kind == Frame::Whole {
                attackers(tick).for_each(|grant| _ = arena.activate(grant, tick).unwrap());
                let step = arena.advance_abilities(tick, Nanos(STEP)).unwrap();
                elapsed += step.advances.iter().map(|run| run.elapsed.0).sum::<i64>();
            }
        }
        (length as usize, black_box(&models)[0].x.to_bits() ^ elapsed as u64)
    };
    let through_c = |round| {
        let mut elapsed = 0;
        for tick in ticks(round) {
            if let Some(intents) = intents(tick) {
                c!(affray_arena_set_intents(handle, intents.as_ptr(), intents.len()));
            }
            if is_listed {
                let frame: AffrayFrame = c!(affray_arena_advance(handle, tick, STEP; out));
                // SAFETY: these are lent until the next frame.
                for event in unsafe { std::slice::from_raw_parts(frame.moves, frame.count) } {
                    twin_models[affray_fighter_index(event.fighter)] = event.position;
                }
            } else {
                c!(affray_arena_advance_into(handle, tick, STEP, twin_models.as_mut_ptr(), count, None));
            }
            if kind == Frame::Whole {
                attackers(tick).for_each(|grant| c!(affray_arena_activate(handle, grant.0, tick, None)));
                let step: AffrayAbilityStep = c!(affray_arena_advance_abilities(handle, tick, STEP; out));
                // SAFETY: these are lent until the next step.
                let runs = unsafe { std::slice::from_raw_parts(step.runs, step.run_count) };
                elapsed += runs.iter().map(|run| run.elapsed_nanoseconds).sum::<i64>();
            }
        }
        (length as usize, black_box(&twin_models)[0].x.to_bits() ^ elapsed as u64)
    };
    let listing = if is_listed { ", with its moves listed" } else { "" };
    compare(&format!("{kind:?} frame of {count}{listing}"), rust, through_c);
    assert_eq!(arena.checksum(), c!(affray_arena_checksum(handle; out)));
    c!(affray_arena_close(handle));
}
