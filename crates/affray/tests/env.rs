//! Environments: what their actions reach, and what their observations hide.

use std::collections::BTreeSet;

use affray::any::{AnyBattle, Engine};
use affray::env::{ACTIONS, Batch, Buffers, Environment, Episode, Options};
use affray::simulation::Player;
use affray::{RulesetName, Seat, SplitMix};

const RULESETS: [RulesetName; 2] = [RulesetName::Duel, RulesetName::Table];

fn environment(ruleset: RulesetName, options: Options) -> Environment {
    Environment::new(&Engine::load(&[], Some(ruleset), None).unwrap(), options).unwrap()
}

fn look(environment: &Environment, episode: &mut Episode, seat: Seat) -> (Vec<i16>, Vec<usize>) {
    let (mut observation, mut mask) = (vec![1; environment.observation_size()], [true; ACTIONS]);
    episode.observe(seat, &mut observation, &mut mask);
    (observation, (0..ACTIONS).filter(|&action| mask[action]).collect())
}

/// Plays games at random, and shows each position at which the learner acts, with its legal actions.
fn wander(environment: &Environment, games: u64, mut visit: impl FnMut(&mut Episode, Seat, &[usize])) {
    for game in 0..games {
        let (mut episode, mut rng) = (environment.begin(3, game).unwrap(), SplitMix(game));
        while let Some(seat) = episode.seat() {
            let (_, legal) = look(environment, &mut episode, seat);
            visit(&mut episode, seat, &legal);
            episode.step(legal[rng.below(legal.len())]).unwrap();
        }
        assert!(episode.battle().outcome().is_some());
    }
}

fn state_of(battle: &AnyBattle, seat: Seat, size: usize) -> Vec<i16> {
    let mut numbers = vec![0; size];
    match (battle.as_duel(), battle.as_table()) {
        (Some(duel), _) => duel.rules().observe(duel.state(), seat, &mut numbers),
        (_, table) => table.map(|table| table.rules().observe(table.state(), seat, &mut numbers)).unwrap(),
    }
    numbers
}

#[test]
fn every_option_has_an_action_and_no_other_action_is_taken() {
    for ruleset in RULESETS {
        let environment = environment(ruleset, Options::default());
        wander(&environment, 3, |episode, seat, legal| {
            let (asked, before) = (episode.battle().asked().unwrap(), look(&environment, episode, seat));
            if (asked.min, asked.max) == (1, 1) && !legal.contains(&(ACTIONS - 1)) {
                let question = environment.parts().iter().find(|part| part.name == "question").unwrap();
                let is_first_page = before.0[question.start + 5] == 0;
                assert!(!is_first_page || legal.len() == asked.options, "{legal:?} for {asked:?}");
            }
            for action in (0..=ACTIONS).filter(|action| !legal.contains(action)) {
                assert!(episode.step(action).unwrap_err().to_string().contains("is masked"));
            }
            assert_eq!(look(&environment, episode, seat), before);
        });
    }
}

#[test]
fn a_long_list_of_options_is_turned_page_by_page() {
    let folder = tempfile::tempdir().unwrap();
    let package = r#"
        local pack = Package("pages")
        local ask = fk.CreateTriggerSkill{
          name = "pages", events = {fk.GameStart}, frequency = Skill.Compulsory,
          can_trigger = function(self, _, _, player) return player:hasSkill(self) end,
          on_use = function(self, _, _, player)
            local words = {}
            for number = 1, 100 do words[number] = tostring(number) end
            player.room:setPlayerMark(player, "@word", player.room:askForChoice(player, words, self.name))
          end,
        }
        General(pack, "reader", "wei", 3):addSkill(ask)
        return pack"#;
    std::fs::write(folder.path().join("init.lua"), package).unwrap();
    let engine = Engine::load(&[folder.path().into()], None, None).unwrap();
    let environment = Environment::new(&engine, Options { seats: Some(2), ..Options::default() }).unwrap();
    let (mut episode, mut words) = (environment.begin(1, 0).unwrap(), BTreeSet::new());
    let seat = episode.seat().unwrap();
    loop {
        let (_, legal) = look(&environment, &mut episode, seat);
        for &action in legal.iter().filter(|&&action| action < ACTIONS - 1) {
            let mut fork = episode.clone();
            fork.step(action).unwrap();
            let view = serde_json::to_value(fork.battle().view(None).unwrap()).unwrap();
            words.insert(view["players"][seat.index()]["marks"]["@word"].to_string());
        }
        if episode.step(ACTIONS - 1).is_err() {
            break;
        }
    }
    assert_eq!(words.len(), 100);
}

#[test]
fn an_observation_is_the_same_whatever_the_seat_does_not_know() {
    for ruleset in RULESETS {
        let (environment, mut rng) = (environment(ruleset, Options::default()), SplitMix(5));
        let mut compared = 0;
        wander(&environment, 3, |episode, _, _| {
            let (battle, size) = (episode.battle(), environment.observation_size());
            let seat = Seat(rng.below(battle.seats().into()) as u8);
            let Ok(imagined) = battle.resample(seat, rng.draw()) else { return };
            assert_eq!(state_of(&imagined, seat, size), state_of(battle, seat, size));
            compared += usize::from(imagined.checksum() != battle.checksum());
        });
        assert!(compared > 200, "{compared}");
    }
}

#[test]
fn a_seat_that_does_not_act_sees_no_question() {
    for ruleset in RULESETS {
        let environment = environment(ruleset, Options::default());
        let question = environment.parts().iter().find(|part| part.name == "question").unwrap().start;
        wander(&environment, 1, |episode, seat, _| {
            let (observation, legal) = look(&environment, episode, Seat((seat.0 == 0).into()));
            assert!(legal.is_empty() && observation[question..].iter().all(|&number| number == 0));
        });
    }
}

#[test]
fn a_duels_observation_says_what_its_view_does() {
    let environment = environment(RulesetName::Duel, Options::default());
    let part = |name| environment.parts().iter().find(|part| part.name == name).unwrap();
    wander(&environment, 1, |episode, seat, _| {
        let (view, (numbers, _)) = (episode.battle().as_duel().unwrap().view(seat), look(&environment, episode, seat));
        let sides = [seat.index(), 1 - seat.index()].map(|side| &view.players[side]);
        let rows = numbers[part("characters").start..].chunks(8);
        for (row, character) in rows.zip(sides.iter().flat_map(|side| &side.characters)) {
            assert!(environment.names()[row[0] as usize - 1].contains(&character.id.to_string()));
            assert_eq!((i32::from(row[2]), i32::from(row[4])), (character.health, character.energy));
        }
        for (row, card) in numbers[part("hand").start..].chunks(2).zip(&sides[0].hand) {
            assert!(environment.names()[row[0] as usize - 1].contains(&card.as_ref().unwrap().id.to_string()));
        }
    });
}

/// The rewards and the last observations of a batch that always takes its first legal action.
fn run(environment: &Environment, threads: usize) -> (Vec<f32>, Vec<i16>, usize) {
    const SIZE: usize = 70;
    let mut batch = Batch::new(environment, SIZE, 9, Some(threads)).unwrap();
    let (mut observations, mut masks) = (vec![0; SIZE * environment.observation_size()], [false; SIZE * ACTIONS]);
    let (mut all_rewards, mut actions, mut cut) = (Vec::new(), None::<Vec<i64>>, 0);
    for _ in 0..60 {
        let (mut rewards, mut truncated) = (vec![0.0; SIZE * environment.seats()], [false; SIZE]);
        let out = Buffers {
            observations: &mut observations,
            masks: &mut masks,
            seats: &mut [0; SIZE],
            rewards: &mut rewards,
            terminated: &mut [false; SIZE],
            truncated: &mut truncated,
        };
        match &actions {
            Some(actions) => batch.step(actions, out),
            None => batch.observe(out),
        }
        .unwrap();
        all_rewards.append(&mut rewards);
        cut += truncated.iter().filter(|&&is_cut| is_cut).count();
        actions = Some(masks.chunks(ACTIONS).map(|mask| mask.iter().position(|&on| on).unwrap() as i64).collect());
    }
    (all_rewards, observations, cut)
}

#[test]
fn a_batch_plays_the_same_games_on_any_number_of_threads() {
    for (ruleset, seats) in [(RulesetName::Duel, None), (RulesetName::Table, Some(2))] {
        let environment =
            environment(ruleset, Options { seats, bots: vec![None, Some(Player::Random)], ..Options::default() });
        let alone = run(&environment, 1);
        assert!(alone.0.contains(&-1.0), "one who always passes loses");
        assert_eq!(run(&environment, 2), alone);
    }
}

#[test]
fn a_game_is_cut_short_with_no_reward() {
    let (rewards, _, cut) = run(&environment(RulesetName::Duel, Options { max_steps: 10, ..Options::default() }), 1);
    assert_eq!((cut, rewards.iter().all(|&reward| reward == 0.0)), (70 * 5, true));
}
