//! A brawl on a map that changes, under the sync test of a rollback library.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use affray_arena::navigation::{Goal, Grid, GridNavigation, Layout};
use affray_arena::{Arena, FighterId, FighterSpec, Happening, Nanos, Snapshot, Subject, Vec2};
use affray_core::SplitMix;
use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};

use crate::fight::compile;

const PLAYERS: usize = 6;
const SIDE: usize = 12;
const STEP: Nanos = Nanos(16_666_667);
const SORTS_OF_HAPPENING: usize = 10;

struct Brawl {
    arena: Arena,
    map: GridNavigation,
    tick: u64,
    fighters: Vec<FighterId>,
    /// What has happened at least once, so that a brawl that has gone quiet cannot pass.
    seen: HashSet<Discriminant<Happening>>,
}

impl Config for Brawl {
    type Input = u16;
    type InputPredictor = PredictRepeatLast;
    type State = (Snapshot, Grid, u64);
    type Address = ();
}

impl Brawl {
    fn new() -> Self {
        let mut arena = Arena::with_rules(&compile(include_str!("brawl.gts")), 5);
        let fighters = (0..PLAYERS as u8).map(|player| {
            let (owner, position) = (format!("player{player}"), Vec2::new(0.5 + 2.0 * f64::from(player), 4.5));
            let spec = FighterSpec::new(Subject(100 - u128::from(player)), &owner);
            arena.spawn(30 + u32::from(player / 4), &FighterSpec { team: Some(player % 2), position, ..spec }).unwrap()
        });
        let (fighters, layout) = (fighters.collect(), Layout::new(Vec2::ZERO, 1.0).unwrap());
        let map = GridNavigation { grid: Grid::new(SIDE as u32, SIDE as u32).unwrap(), layout };
        Self { arena, map, tick: 0, fighters, seen: HashSet::new() }
    }

    fn obey(&mut self, fighter: FighterId, input: u16) {
        let (order, detail) = (input % 64, usize::from(input / 64));
        // Only odd cells are ever blocked and only even ones are goals, so there is always a route.
        let [x, y] = [detail % (SIDE / 2), detail / 8 % (SIDE / 2)].map(|half| 2 * half as i32);
        let state = self.arena.state(fighter).unwrap();
        match order {
            0 if state.health == 0.0 => self.arena.revive(fighter, 40.0).unwrap(),
            _ if state.health == 0.0 => self.arena.stop(fighter).unwrap(),
            0..4 => {
                let grant = self.arena.grants(state.owner)[usize::from(order)];
                self.arena.buffer(grant, self.tick, Nanos::millis(200)).unwrap();
            }
            4 => {
                let position = Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                self.arena.navigate_to(fighter, Goal { position, radius: 0.2 }).unwrap();
            }
            5 => self.map.grid.set_blocked(x + 1, y + 1, detail & 512 == 0).unwrap(),
            6 => self.map.grid.set_cell_cost(x, y + 1, 1.0 + (detail >> 7) as f64 / 3.0).unwrap(),
            _ => {}
        }
    }

    fn step(&mut self, inputs: impl IntoIterator<Item = u16>) {
        self.tick += 1;
        for (fighter, input) in self.fighters.clone().into_iter().zip(inputs) {
            self.obey(fighter, input);
            self.seen.extend(self.arena.happenings().iter().map(discriminant));
        }
        self.arena.advance(self.tick, STEP, &mut self.map).unwrap();
        self.seen.extend(self.arena.happenings().iter().map(discriminant));
        self.arena.advance_abilities(self.tick, STEP).unwrap();
        self.seen.extend(self.arena.happenings().iter().map(discriminant));
    }

    fn checksum(&self) -> u128 {
        u128::from(self.arena.checksum()) << 64 | u128::from(self.map.grid.checksum())
    }

    fn play_straight(frames: usize) -> Self {
        let (mut brawl, mut rng) = (Self::new(), SplitMix(9));
        (0..frames).for_each(|_| brawl.step([(); PLAYERS].map(|()| rng.draw() as u16)));
        brawl
    }

    /// Takes back the last few frames before each new one. `meddle` runs after every step, replayed or not.
    fn play_with_rollbacks(frames: usize, mut meddle: impl FnMut(&mut Self)) -> Result<Self, GgrsError> {
        let builder = SessionBuilder::<Self>::new().with_num_players(PLAYERS)?.with_check_distance(4);
        let (mut session, mut brawl, mut rng) = (builder.start_synctest_session()?, Self::new(), SplitMix(9));
        for _ in 0..frames {
            (0..PLAYERS).try_for_each(|player| session.add_local_input(player, rng.draw() as u16))?;
            for request in session.advance_frame()? {
                match request {
                    GgrsRequest::SaveGameState { cell, frame } => {
                        let saved = (brawl.arena.snapshot(), brawl.map.grid.clone(), brawl.tick);
                        cell.save(frame, Some(saved), Some(brawl.checksum()));
                    }
                    GgrsRequest::LoadGameState { cell, .. } => {
                        let (snapshot, grid, tick) = cell.load().unwrap();
                        brawl.arena.restore(&snapshot).unwrap();
                        (brawl.map.grid, brawl.tick) = (grid, tick);
                    }
                    GgrsRequest::AdvanceFrame { inputs } => {
                        brawl.step(inputs.into_iter().map(|(input, _)| input));
                        meddle(&mut brawl);
                    }
                }
            }
        }
        Ok(brawl)
    }
}

#[test]
fn ten_thousand_frames_with_rollbacks_stay_in_sync() {
    let mut steps = 0;
    let brawl = Brawl::play_with_rollbacks(10_000, |_| steps += 1).unwrap();
    assert!(steps > 49_000, "only {steps} steps ran, so few were replays");
    assert_eq!(brawl.seen.len(), SORTS_OF_HAPPENING);
    assert_eq!(brawl.checksum(), Brawl::play_straight(10_000).checksum());
}

#[test]
fn state_that_is_kept_outside_the_snapshot_is_caught() {
    let mut unsaved = 0;
    let result = Brawl::play_with_rollbacks(200, |brawl| {
        unsaved += 1;
        if unsaved == 502 {
            brawl.arena.hit_stop(brawl.fighters[0], Nanos(1)).unwrap();
        }
    });
    assert!(matches!(result, Err(GgrsError::MismatchedChecksum { .. })));
}

/// It changes with the rules, the content or the digest. It must never change with the platform or the build profile.
#[test]
fn a_scripted_brawl_has_the_same_checksum_everywhere() {
    assert_eq!(Brawl::play_straight(3_000).arena.checksum(), 0xbec4_723f_25ef_0f55);
}
