//! Defining skills, cards and generals, and what the rules are told of them.

use affray_lua::freekill::Loaded;
use affray_sim::{RandomBot, play_battle};
use affray_table::{Callback, Catalog, Code, Definition, General, Role, Setup};

use crate::shelf::{assert_at, load, with_stack};

const WORKSHOP: &str = include_str!("workshop.lua");

fn skill<'a>(loaded: &'a Loaded, name: &str) -> &'a Definition {
    let catalog = loaded.table.catalog();
    loaded.table.definition(catalog.find_skill(catalog.symbols.get(name).unwrap()).unwrap())
}

fn general<'a>(catalog: &'a Catalog, name: &str) -> &'a General {
    &catalog.generals[catalog.find_general(catalog.symbols.get(name).unwrap()).unwrap()]
}

/// Loads a package in which `lines` have added effects to the skill `wick`.
fn with_effects(lines: &str) -> Loaded {
    let head = "local pack, wick = Package:new('lamp'), fk.CreateSkill { name = 'wick' }";
    load(&format!("{head}\n{lines}\npack:loadSkillSkels {{ wick }}\nreturn pack")).unwrap()
}

#[test]
fn the_workshop_passes_its_cases() {
    let loaded = load(WORKSHOP).unwrap();
    assert_eq!(loaded.test_names().len(), 11);
    for (index, name) in loaded.test_names().iter().enumerate() {
        assert_eq!(with_stack(|| loaded.run_test(index)), Ok(()), "{name}");
    }
}

#[test]
fn the_workshops_generals_play_whole_games() {
    let loaded = load(WORKSHOP).unwrap();
    let setup = Setup { seats: 5, generals: vec![Some("joiner".into()), Some("vintner".into())], ..Setup::default() };
    for seed in 0..10 {
        with_stack(|| play_battle(&loaded.table, &setup, seed, &mut RandomBot::new(seed))).unwrap();
    }
}

#[test]
fn generals_are_named_by_their_translations() {
    let loaded = load(WORKSHOP).unwrap();
    let [joiner, vintner, apprentice] =
        ["joiner", "vintner", "apprentice"].map(|name| general(loaded.table.catalog(), name));
    assert_eq!([&*joiner.name, &*vintner.name, &*apprentice.name], ["Joiner", "酒商", "apprentice"]);
    assert_eq!((vintner.hp, vintner.max_hp, vintner.is_hidden, apprentice.is_hidden), (3, 4, false, true));
    assert!(vintner.kingdoms.len() > 1, "a god picks a kingdom");
}

#[test]
fn defaults_and_constants_never_call_lua() {
    let loaded = with_effects(
        "wick:addEffect('active', { card_num = 2, target_filter = Util.FalseFunc, can_use = Util.TrueFunc })
        wick:addEffect(fk.Damaged, { is_delay_effect = true })",
    );
    let (active, hook) = (&skill(&loaded, "wick").details, &skill(&loaded, "#wick_2_trig").triggers[0].hook);
    assert!(active.callbacks.iter().all(|code| matches!(code, Code::None | Code::Const(_))));
    assert!(!active.code(Callback::MaxTargets).is_some());
    assert!(hook.guard.is_target && hook.guard.owner_of.is_some());
    assert!(matches!((hook.condition, hook.cost), (Code::None, Code::Const(_))));
}

#[test]
fn an_effect_that_only_refreshes_is_never_offered() {
    let loaded = with_effects(
        "wick:addEffect(fk.Damaged, {
          can_refresh = function(self, event, target, player) return player:hasSkill(wick.name) end,
          on_refresh = function() end,
        })",
    );
    let [only] = &skill(&loaded, "wick").triggers[..] else { panic!("there is one listener") };
    assert_eq!((only.hook.role, only.hook.guard.owner_of.is_some()), (Role::Refresh, true));
}

#[test]
fn a_package_replaces_the_printings_of_its_name() {
    let text = "local pack = Package:new('maneuvering', Package.CardPack)
        pack:addCardSpec('peach', Card.Heart, 1)
        return pack";
    assert_eq!(load(text).unwrap().table.catalog().deck.len(), 108 + 1);
}

#[test]
fn an_unsupported_callback_is_an_error_that_names_it() {
    let loaded = with_effects(
        "wick:addEffect('targetmod', { remove_func = function() return true end })
        wick:addTest(function(room, me) room:handleAddLoseSkills(me, 'wick') me:distanceTo(room.players[2]) end)",
    );
    assert!(with_stack(|| loaded.run_test(0)).unwrap_err().contains("`remove_func`"));
}

#[test]
fn a_mistaken_definition_is_reported_where_it_is_written() {
    for (line, hint) in [
        ("fk.CreateSkill { name = 'wick' }:addEffect(fk.Damagd, {})", "unknown kind or timing"),
        ("fk.CreateSkill { name = 'wick' }:addEffect('active', {}):addEffect('viewas', {})", "only one"),
        ("fk.CreateSkill {}", "`name`"),
        ("General:new(Package:new('lamp'), 'keeper')", "a kingdom"),
    ] {
        let problem = load(&format!("\n{line}")).err().unwrap();
        assert!(problem.message.contains(hint), "{problem}");
        assert_at(problem.location.as_ref(), "lamp/init.lua", 2);
    }
}

#[test]
fn a_general_plays_without_a_skill_that_nothing_defines() {
    let text = "local pack = Package:new('lamp') General:new(pack, 'keeper', 'wu', 3):addSkill('flame') return pack";
    let loaded = load(text).unwrap();
    assert!(general(loaded.table.catalog(), "keeper").skills.is_empty());
    assert!(loaded.table.catalog().warnings.render(false).contains("`flame`"));
}
