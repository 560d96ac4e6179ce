//! A skill that goes wrong stops its step, says where, and leaves no mark on the battle or on the machine.

use affray_core::{Answer, Battle, BattleError, Fault};
use affray_table::{Choice, Setup, Table};

use crate::shelf::{assert_at, load, with_stack};

/// `BODY` is on [`LINE`]. It is only reached again if the first use has left nothing behind.
const PACKAGE: &str = r#"local extension = Package:new("lamp")
local notes, count = {}, 0
local flare = fk.CreateSkill { name = "flare" }
flare:addEffect(fk.TurnStart, {
  on_use = function(self, event, target, player)
    local room = player.room
    assert(not (notes.used or Used or self.used or player.used or room:getTag("used")), "an undone step has left its writes")
    notes.used, Used, self.used = true, true, true; rawset(player, "used", true)
    room:setTag("used", true)
    room:loseHp(player, 1)
    BODY
  end,
})
extension:loadSkillSkels { flare }
General:new(extension, "keeper", "qun", 4):addSkill("flare")
return extension"#;
const LINE: usize = 11;
const DOUBLING: &str = "local text = 'x' while true do text = text .. text end";

fn answer(battle: &mut Battle<Table>, choice: Choice) -> Result<(), BattleError> {
    let question = battle.question().unwrap();
    let position = question.options.iter().position(|&option| option == choice).unwrap();
    battle.apply(question.seat, Answer::new([position]))
}

/// The fault that a skill with this body ends in. It must be the same a second time.
fn fault_of(body: &str) -> Fault {
    let table = load(&PACKAGE.replace("BODY", body)).unwrap().table;
    with_stack(|| {
        let mut battle = Battle::start(&table, &Setup { seats: 2, ..Setup::default() }, 1).unwrap();
        let (before, mut untouched) = (battle.checksum(), battle.clone());
        answer(&mut untouched, Choice::Pass).unwrap();

        let [first, second] = [(); 2].map(|()| match answer(&mut battle, Choice::Confirm) {
            Err(BattleError::Fault(fault)) => fault,
            other => panic!("{body}: {other:?}"),
        });
        assert_eq!(first, second, "{body}");
        assert_eq!(battle.checksum(), before, "{body}");
        answer(&mut battle, Choice::Pass).unwrap();
        assert_eq!(battle.checksum(), untouched.checksum(), "{body}");
        first
    })
}

#[track_caller]
fn assert_stops(body: &str, words: &str) {
    let fault = fault_of(body);
    assert!(fault.message.contains(words), "{body}: {fault}");
    assert_at(fault.location.as_ref(), "lamp/init.lua", LINE);
}

#[test]
fn an_error_stops_the_step() {
    assert_stops("error('out of oil')", "out of oil");
    assert_stops("error({})", "no text");
    assert_stops("return player.wick.length", "wick");
    assert_stops("room:trimWick(player)", "trimWick");
    assert_stops("room:damage(7)", "");
}

#[test]
fn an_endless_loop_stops_the_step() {
    assert_stops("while true do end", "may never end");
    assert_stops("while true do player:getMark('x') end", "may never end");
}

#[test]
fn a_loop_of_few_instructions_that_each_do_much_stops_the_step() {
    for each in ["local _ = text .. 'y'", "text:find('y', 1, true)", "tonumber(text)"] {
        assert_stops(&format!("local text = ('x'):rep(1 << 20) while true do {each} end"), "may never end");
    }
    assert_stops("local queue = {} while true do table.insert(queue, 1, 0) end", "may never end");
    assert_stops("table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 0)", "may never end");
    let appending = "local all = {} for i = 1, 1e5 do table.insert(all, i) table.insert(all, #all + 1, i) end";
    assert_stops(
        &format!("{appending} for _ = 1, 1e5 do table.remove(all) table.remove(all, #all) end error('done')"),
        "done",
    );
}

#[test]
fn a_pattern_that_backtracks_for_ever_stops_the_step() {
    assert_stops("local _ = ('a'):rep(5000):find('.-.-.-.-b')", "may never end");
    assert_stops("local _ = ('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(40), '')", "may never end");
    let fields = "('name:'):rep(9) .. ('x'):rep(9000)";
    let long_but_harmless = format!("assert(({fields}):match('^(%a+):([^:]+):%f[%a](%w*):(%a-):(.*)$')) error('fits')");
    assert_stops(&long_but_harmless, "fits");
}

#[test]
fn a_change_of_seats_is_refused() {
    for change in ["player.seat = 2", "player.next = player", "room.players = {}", "room:swapSeat(player, player)"] {
        assert_stops(change, "changing seats is not supported");
    }
}

#[test]
fn endless_recursion_stops_the_step() {
    assert_stops("local function down() return 1 + down() end down()", "stack overflow");
    assert_stops("local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x", "overflow");
    assert_stops("local function down() room:useSkill(player, self, down) end down()", "");
    assert_stops("local loop = {} loop[1] = loop table.clone(loop)", "overflow");
}

#[test]
fn runaway_memory_stops_the_step() {
    assert_stops("local all = {} for i = 1, 1e9 do all[i] = ('x'):rep(1 << 16) .. i end", "memory");
    assert_stops(DOUBLING, "not enough memory");
    assert_stops(&format!("pcall(function() {DOUBLING} end)"), "not enough memory");
    // Lua tells nobody where one huge allocation failed, so the skill's first line stands for it.
    let fault = fault_of("return ('x'):rep(1 << 30)");
    assert!(fault.message.contains("not enough memory"), "{fault}");
    assert_at(fault.location.as_ref(), "lamp/init.lua", 5);
}

#[test]
fn a_runaway_game_state_stops_the_step() {
    assert_stops("room:setTag('all', {}) local all = room:getTag('all') for i = 1, 1e9 do all[i] = { i } end", "");
    assert_stops("local long = ('x'):rep(1 << 16) for i = 1, 1e9 do room:setTag('x', long .. i) end", "");
}

#[test]
fn a_limit_cannot_be_caught() {
    assert_stops("while true do pcall(function() while true do end end) end", "may never end");
    assert_stops("xpcall(function() while true do end end, function() while true do end end)", "may never end");
    assert_stops("local all = {} pcall(function() for i = 1, 1e9 do all[i] = ('x'):rep(1 << 16) end end)", "memory");
}

#[test]
fn a_question_cannot_be_caught_but_an_error_can() {
    let body =
        "assert(not pcall(error)) pcall(room.askToSkillInvoke, room, player, { skill_name = 'x' }) error('late')";
    let table = load(&PACKAGE.replace("BODY", body)).unwrap().table;
    with_stack(|| {
        let mut battle = Battle::start(&table, &Setup { seats: 2, ..Setup::default() }, 1).unwrap();
        answer(&mut battle, Choice::Confirm).unwrap();
        assert!(answer(&mut battle, Choice::Confirm).unwrap_err().to_string().contains("late"));
    });
}

#[test]
fn a_variable_that_games_would_share_is_refused() {
    let message = fault_of("count = count + 1").message;
    assert!(message.contains("`count`") && message.contains(&format!("init.lua:{LINE}")), "{message}");
}

#[test]
fn loading_has_the_same_limits() {
    for (line, words) in [
        ("error('out of oil')", "out of oil"),
        ("x = = 1", "unexpected symbol"),
        ("while true do pcall(function() while true do end end) end", "may never end"),
        ("local function down() return 1 + down() end down()", "stack overflow"),
        ("local all = {} for i = 1, 1e9 do all[i] = ('x'):rep(1 << 16) end", "memory"),
    ] {
        let problem = load(&format!("local _\n{line}")).err().expect(line);
        assert!(problem.message.contains(words), "{line}: {problem}");
        assert_at(problem.location.as_ref(), "lamp/init.lua", 2);
    }
    assert_at(load(DOUBLING).err().unwrap().location.as_ref(), "lamp/init.lua", 1);
}
