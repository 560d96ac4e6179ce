//! Games that are made with the kit, on a brawl of two to four in which every move is a skill.

use std::sync::Arc;

use affray::bots::{BotName, Effort, TurnBased};
use affray::gts::attributes;
use affray::kit::{Attributes, Definitions, Flow, Game, Play, Recorded, Rules, Setup, Skill};
use affray::save::Recording;
use affray::scenario::Suite;
use affray::sim::RandomBot;
use affray::{Answer, Battle, Outcome, Packs, Seat, Source};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
struct Brawl {
    turn: Seat,
}

impl Game for Brawl {
    const NAME: &str = "brawl";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=4;
    const KINDS: Attributes<Self, Definitions<Self>> = attributes! {
        /// A character.
        "brawler()" => |reader, all| all.character(reader, &[]);
        /// A skill.
        "skill()" => |reader, all| all.skill(reader, &[]);
        /// A status.
        "status()" => |reader, all| all.status(reader, &[]);
    };

    type Details = ();
    type Move = Skill;

    fn step(play: &mut Play<'_, Self>) -> Flow {
        let seat = play.game().turn;
        let skills = play.usable_skills(seat)?;
        let skill = play.ask(seat, &skills)?;
        play.use_skill(seat, skill)?;
        play.upkeep(seat)?;
        play.game_mut().turn = play.next_seat(seat);
        Ok(())
    }

    fn name_move(rules: &Rules<Self>, skill: Skill) -> String {
        rules.caption(skill).key.clone()
    }
}

const CAST: &str = r#"
import { Brambles, Bulwark, Whetted } from "./shared";
define brawler { id 1 as Raider; health 10; skills Jab, Swing, Wait; statuses Whetted; }
define brawler { id 2 as Warden; health 10; skills Jab, Swing, Wait; statuses Bulwark, Brambles; }
define skill { id 5 as Jab; :damage(DamageType.Physical, 2); }
define skill { id 6 as Swing; :damage(DamageType.Physical, :random([0, 5])); }
define skill { id 7 as Wait; }
"#;

fn packs(more: &[(&str, &str)]) -> Packs {
    let files = [("shared.gts", include_str!("shared_content/shared.gts")), ("cast.gts", CAST)];
    Packs::of(files.iter().chain(more).map(|&(path, text)| Source::new(path, text)))
}

fn rules(more: &str) -> Arc<Rules<Brawl>> {
    Arc::new(Rules::compile(&packs(&[("more.gts", more)])).unwrap_or_else(|error| panic!("{error}")))
}

/// What a test says as it fails, between two raiders of whom the second has the status `It`.
fn scenario(status: &str, statements: &str) -> Result<(), String> {
    let status = format!("import {{ Bulwark }} from './shared'; define status {{ id 50 as It; {status} }}");
    let test = format!("define test 'it' {{ seat 'Raider'; seat 'Raider' {{ has 'It'; }} {statements} }}");
    let suite = Suite::compile_own::<Brawl>(&packs(&[("it.gts", &status), ("it.test.gts", &test)]));
    suite.map_err(|error| error.to_string())?.run(0).map_err(|failure| failure.to_string())
}

#[test]
fn statuses_of_common_words_give_the_figures_of_the_other_rulesets() {
    let mut battle = Battle::start(&rules(""), &Setup::of([1, 2]), 7).unwrap();
    for expected in [["Raider 9/10, Whetted", "Warden 9/10, Brambles"], ["Raider 8/10", "Warden 5/10, Brambles"]] {
        battle.apply(Seat(0), Answer::new([0])).unwrap();
        battle.apply(Seat(1), Answer::new([2])).unwrap();
        assert_eq!(battle.reveal().seats.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn each_common_attribute_and_event_has_its_effect() {
    // A whetted jab deals 4, and the second raider waits.
    for (status, health) in [
        ("on multiplyDamaged { :e.divideDamage(3); }", 6),
        ("on decreaseDamaged { usage 1; :e.decreaseDamage(9); }", 6),
        ("on decreaseDamaged { usage perRound, 1; :e.decreaseDamage(3); }", 8),
        ("oneDuration; on damaged { :heal(3, :e.target); }", 5),
        ("on selfEnter { :characterStatus(Bulwark); }", 5),
        ("shield 1; on selfDispose { :self.master.addStatus(Bulwark, { overrideVariables: { shield: 2 } }); }", 5),
        ("variable n, 0; on damaged { :variables.n += 1; :self.master.heal(:getVariable('n')); }", 5),
        ("on dealDamage { listenTo all; when :( !:e.source.isMine() ); :heal(1, [:self.master]); }", 4),
        ("on increaseDamaged { when :{ :e.increaseDamage(1); :damage(DamageType.Piercing, 1, :e.target); }; }", 2),
        ("conflictWith 12; on damaged { when :( :e.target.hasStatus(12) ); :heal(9, :e.target); }", 2),
    ] {
        let statements = format!(":play('Jab', 'Wait', 'Jab'); :expect(:seat(1).health).toBe({health});");
        scenario(status, &statements).unwrap_or_else(|failure| panic!("{status}\n{failure}"));
    }
}

#[test]
fn mistakes_in_content_and_in_tests_are_told_with_their_cause() {
    for (status, statements, told) in [
        ("on damagd { }", ":play('Jab');", "did you mean `damaged`"),
        ("on damaged { :e.increaseDamage(1); }", ":play('Jab');", "increaseDamage"),
        ("} define status { id 50;", ":play('Jab');", "It has the id 50 already"),
        ("} define brawler { id 51;", ":play('Jab');", "needs some health"),
        ("on damaged { :damage(DamageType.Piercing, 0, :e.target); }", ":play('Jab');", "more than 100 deep"),
        ("on damaged { :damage(9, 1); }", ":play('Jab');", "9 is no `DamageType`"),
        ("on damaged { :heal(-1, :e.target); }", ":play('Jab');", "not negative, but is -1"),
        ("", ":play('Jabb');", "only Jab, Swing, Wait; did you mean `Jab`?"),
        ("", ":figure('trun');", "did you mean `turn`?"),
        ("", ":seat(2);", "there is no seat 2"),
    ] {
        let failure = scenario(status, statements).unwrap_err();
        assert!(failure.contains(told), "{failure}");
    }
}

#[test]
fn a_failing_handler_changes_nothing() {
    let rules = rules("define status { id 50; on damaged { :heal(NaN, :e.target); } }");
    let mut setup = Setup::of([1, 2]);
    setup.seats[1].extras.push(50);
    let mut battle = Battle::start(&rules, &setup, 7).unwrap();
    let before = battle.reveal();
    assert!(battle.apply(Seat(0), Answer::new([0])).unwrap_err().to_string().starts_with("more.gts:1:"));
    assert_eq!(battle.reveal(), before);
}

#[test]
fn a_setup_that_cannot_be_played_is_refused() {
    let refusal = |setup: &Setup| Battle::start(&rules(""), setup, 7).unwrap_err().to_string();
    assert_eq!(refusal(&Setup::of([1; 5])), "the game cannot be played with 5 seats");
    assert_eq!(refusal(&Setup::of([1, 5])), "no character has the id 5");
    let mut setup = Setup::of([1, 2]);
    setup.seats[1].health = Some(11);
    assert_eq!(refusal(&setup), "the health of seat 1 must be from 1 to 10");
}

#[test]
fn the_last_of_four_wins_and_the_save_replays() {
    let rules = rules("");
    let mut game = Recorded::start(rules.content(), &rules, &Setup::of([1, 2, 1, 2]), 7).unwrap();
    game.play(&mut RandomBot::new(7)).unwrap();
    let alive = game.game().state().board.seats().filter(|&seat| game.game().state().board.health(seat) > 0);
    assert_eq!(game.game().outcome(), Some(Outcome::won_by(alive)));
    assert_eq!(game.game().outcome().unwrap().winners().count(), 1);

    let mut recording = Recording::own_from_bytes(game.recording().to_text().as_bytes()).unwrap();
    assert_eq!(Recorded::load(rules.content(), &rules, &recording).unwrap().game().reveal(), game.game().reveal());
    recording.content.ruleset = "duel".into();
    let refusal = Recorded::load(rules.content(), &rules, &recording).unwrap_err().to_string();
    assert!(refusal.ends_with("it is a game of `duel`, not of `brawl`"), "{refusal}");
}

#[test]
fn bots_take_a_win_and_see_no_roll() {
    let mut setup = Setup::of([1, 1]);
    setup.seats.iter_mut().for_each(|entrant| entrant.health = Some(4));
    let battle = Battle::start(&rules(""), &setup, 7).unwrap();
    assert_eq!(battle.view(Seat(0)).rng, None);
    assert_ne!(battle.resample(Seat(0), 1).unwrap().reveal().rng, battle.reveal().rng);
    for name in [BotName::Greedy, BotName::Search] {
        assert_eq!(Rules::bot(name, Effort::default(), 7).choose(&battle).unwrap().pick[..], [0]);
    }
}

#[test]
fn a_manifest_must_name_the_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.gts"), "define skill { id 1; }").unwrap();
    std::fs::write(folder.path().join("affray.toml"), "ruleset = 'brawl'").unwrap();
    assert_eq!(Packs::read_own("brawl", &[folder.path()]).unwrap().code().len(), 1);
    let refusal = Packs::read_own("bout", &[folder.path()]).unwrap_err().to_string();
    assert!(refusal.contains("this pack is for `brawl`, but it is being loaded for `bout`"), "{refusal}");
}

#[test]
fn the_recipes_code_is_the_examples() {
    let read = |path| std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let files = ["src/lib.rs", "src/main.rs", "pack/heroes.gts", "pack/heroes.test.gts"];
    let example = squeezed(&files.map(|file| read(format!("examples/own-game/{file}"))).concat());
    let recipe = read("docs/own-game.md".into());
    let blocks: Vec<_> = recipe.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
    assert!(!blocks.is_empty());
    blocks.iter().for_each(|(_, code)| assert!(example.contains(&squeezed(code)), "{code}"));
    assert_eq!(read("examples/own-game/pack/common.gts".into()), include_str!("shared_content/shared.gts"));
}
