//! Fights with walls and a fighter moved by hand.

use affray::arena::{Brawlers, Command, Fight};
use affray::save::{Game, Recorded, Recording};
use affray::{Packs, RulesetName};

use crate::fights;

const SIZE: [u16; 2] = [32, 18];

/// A wall between the teams, from this row up.
fn walled_from(lowest: u16) -> Vec<Command> {
    [Command::Fence(SIZE)].into_iter().chain((lowest..SIZE[1]).map(|z| Command::Block([16, z]))).collect()
}

#[test]
fn commands_are_recorded_and_replayed() {
    let stage = fights(&[]);
    let mut game = stage.start(1);
    let hero = game.game().fighters().next().unwrap();
    game.command_frame(&walled_from(3)).unwrap();
    let later =
        [Command::Open([16, 9]), Command::Steer(hero, [-1, 1]), Command::Cast(hero, 0), Command::Go(hero, [2, 2])];
    later.into_iter().for_each(|command| game.command_frame(&[command]).unwrap());
    game.play(&mut Brawlers::new(1)).unwrap();

    let recording = Recording::from_bytes(game.recording().to_text().as_bytes()).unwrap();
    let loaded = Recorded::<Fight>::load(&stage.content, &stage.rules, &recording).unwrap();
    assert_eq!(loaded.game().result(), game.game().result());
}

#[test]
fn brawlers_go_round_a_wall_and_wait_behind_one_without_a_gap() {
    for (lowest, is_decided) in [(2, true), (0, false)] {
        let (mut fight, mut brawlers) = (fights(&[]).start(2).game().clone(), Brawlers::new(2));
        fight.command_frame(&walled_from(lowest)).unwrap();
        while fight.result().is_none() {
            fight.brawl(&mut brawlers, |_| {}).unwrap();
            for at in fight.fighters().map(|fighter| fight.arena().state(fighter).unwrap().position) {
                let is_in_wall = (0.0..1.0).contains(&at.x) && at.z + 9.0 >= lowest.into();
                assert!(!is_in_wall && at.x.abs() < 16.0 && at.z.abs() < 9.0, "{at:?}");
            }
        }
        assert_eq!(fight.result().unwrap().winner.is_some(), is_decided);
    }
}

#[test]
fn replacing_content_by_itself_changes_no_fight() {
    let again = Fight::compile(&Packs::starter_of(RulesetName::Arena)).unwrap();
    for seed in 0..4 {
        let (mut plain, mut brawlers) = (fights(&[]).start(seed).game().clone(), Brawlers::new(seed));
        let (mut swapped, mut twins) = (plain.clone(), brawlers.clone());
        while plain.result().is_none() {
            plain.brawl(&mut brawlers, |_| {}).unwrap();
            swapped.brawl(&mut twins, |_| {}).unwrap();
            if swapped.frames() % 7 == 0 {
                swapped.replace_rules(&again).unwrap();
            }
            assert_eq!(swapped.position(), plain.position(), "seed {seed}, frame {}", plain.frames());
        }
    }
}
