//! What a script sees of Results, objects, memory and the outside world.

use affray_arena::script::{CLASSES, Module};
use affray_lua::Machine;

const LIMIT: usize = 48 << 20;

/// It is one line, so that a test's own lines count from 1.
const HELPERS: &str = "local combat = eve.Combat() \
    local function subject(i) return ('00000000-0000-4000-8000-%012x'):format(i) end \
    local function crowd(count) \
      local rt = combat:newRuntime().value \
      for i = 1, count do \
        assert(rt:registerFighter(subject(i), 'crowd', i, 0, 10, 10, 1, 100).ok) \
        assert(rt:setMoveIntent(subject(i), 0, 1, 1).ok) \
      end \
      return rt \
    end \
    local function keys(t) \
      local all = {} for key in pairs(t) do all[#all + 1] = key end table.sort(all) return table.concat(all, ' ') \
    end ";

fn run_in(module: Module, script: &str) -> Result<(), String> {
    let machine = Machine::new(module, LIMIT, std::io::sink()).unwrap();
    machine.run("test.lua", &format!("{HELPERS}{script}")).map_err(|error| error.to_string())
}

#[track_caller]
fn holds(script: &str) {
    assert_eq!(run_in(Module::default(), script), Ok(()));
}

#[track_caller]
fn failure(script: &str) -> String {
    run_in(Module::default(), script).unwrap_err()
}

#[test]
fn a_result_behaves_as_an_ordinary_table() {
    holds(
        "local rt = crowd(1)
        local function state() return rt:state(subject(1)) end
        local all = 'checked code diagnostics hasValue ignoreReason ignored ok status'
        assert(keys(state()) == all .. ' value' and keys(rt:state('x')) == all)
        assert(keys(rt:clearNavigationProvider()) == all and rt:clearNavigationProvider().value == nil)
        assert(type(state()) == 'table' and getmetatable(state()) == nil and getmetatable(rt:state('x')) == nil)
        assert(rawget(state(), 'value').health == 10 and type(next(state())) == 'string' and state().absent == nil)
        assert(setmetatable(state(), {}).status.ok and setmetatable(rt:state('x'), {}).status.ok == false)

        local r = state()
        local value = r.value
        assert(r.value == value and r.status == r.status and r.value == value)
        r = state()
        r.value, r.code, r.note = nil, nil, 'mine'
        assert(r.value == nil and r.code == nil and r.note == 'mine' and r.hasValue)
        r = state()
        assert(r.value)
        r.value = nil
        assert(r.value == nil and r.status and r.value == nil)
        assert(rt:hasTag(subject(1), 'wet').value == false)
        state().diagnostics[1] = 'mine'
        assert(#state().diagnostics == 0)",
    );
}

#[test]
fn a_list_behaves_as_an_ordinary_table() {
    holds(
        "local rt = crowd(150)
        local function events() return rt:advance(1, 1).value.events end
        for _, walk in ipairs { ipairs, pairs, function(t) return next, t end } do
          local count = 0
          for i, event in walk(events()) do count = count + 1; assert(event.subject == subject(i)) end
          assert(count == 150)
        end
        local list = events()
        assert(#list == 150 and list[0] == nil and list[151] == nil and list[1.5] == nil and list['1'] == nil)
        assert(list[0 / 0] == nil and list[129.0] == list[129] and rawlen(events()) == 150)
        list[129].kind = 'mine'
        assert(table.remove(list).subject == subject(150) and #list == 149 and list[129].kind == 'mine')
        list = events()
        table.insert(list, 1, 'first')
        assert(#list == 151 and list[2].subject == subject(1))
        list = events()
        table.sort(list, function(a, b) return a.position.x > b.position.x end)
        assert(list[1].subject == subject(150) and select('#', table.unpack(events())) == 150)",
    );
}

#[test]
fn what_is_read_late_shows_the_moment_of_the_call() {
    holds(
        "local rt = crowd(2)
        local state, frame = rt:state(subject(1)), rt:advance(1, 1)
        assert(rt:advance(2, 1).ok and rt:unregisterFighter(subject(1)).ok)
        assert(rt:registerFighter(subject(9), 'late', 0, 0, 1, 1, 1, 1).ok and rt:advance(3, 1).ok)
        rt = nil
        collectgarbage()
        assert(state.value.position.z == 0 and state.value.ownerId == 'crowd')
        assert(frame.value.events[1].subject == subject(1) and frame.value.events[2].position.z == 1)",
    );
}

#[test]
fn a_wrong_type_is_refused_at_its_parameter() {
    holds(
        "local rt = crowd(1)
        local function refused(r, path, message)
          local d = r.diagnostics[1]
          assert(d.code == 'invalid_argument' and d.path == path and d.message:find(message), r.status.summary)
        end
        refused(rt:state(), 'subject', 'must be a string, but it is nothing')
        refused(rt:state('\\xff'), 'subject', 'not UTF%-8')
        refused(rt:setMoveIntent(subject(1), '1', 0, 1), 'x', 'must be a number, but it is a string')
        refused(rt:advance(1.5, 1), 'tick', 'must be an integer')
        refused(rt:setNavigationProvider(combat:newPathfinder(1, 1).value), 'provider', 'it is a pathfinder')
        refused(rt.state(combat, subject(1)), 'self', 'the module has no method')
        assert(rt:advance(2.0, 1, 'extra').ok and rt.absent == nil)",
    );
    assert_eq!(failure("\ncrowd(0).state('x')"), "test.lua:2: call `state` with a colon, as in `object:state(...)`");
    let plain = failure("combat:newPathfinder(1, 1).value:isWalkable(0)");
    assert_eq!(plain, "test.lua:1: isWalkable: `y` must be an integer, but it is nothing");
}

#[test]
fn no_arguments_make_a_method_panic_or_change_a_runtime_that_refuses_them() {
    let methods = CLASSES.iter().flat_map(|class| {
        class.methods().filter(|method| !method.is_plain).map(|method| {
            let kinds: Vec<_> = method.parameters.iter().map(|parameter| format!("'{:?}'", parameter.kind)).collect();
            format!("{{ class = '{}', name = '{}', {} }},", class.name, method.name, kinds.join(", "))
        })
    });
    holds(&format!("local methods = {{ {} }}\n{}", methods.collect::<String>(), include_str!("odd_arguments.lua")));
}

#[test]
fn a_provider_may_read_its_runtime_but_not_change_it() {
    holds(
        "local rt, asked = crowd(2), 0
        assert(rt:navigateTo(subject(2), 9, 9, 0).ok)
        assert(rt:setNavigationProvider(function()
          asked = asked + 1
          assert(rt:state(subject(1)).value.position.z == 0)
          for _, r in ipairs { rt:stop(subject(1)), rt:advance(5, 1), rt:clearNavigationProvider(),
            rt:setNavigationProvider(print), rt:unregisterFighter(subject(2)) } do
            assert(r.code == 'conflict', r.status.summary)
          end
          assert(crowd(1):advance(1, 1).ok)
          return { phase = 'moving' }
        end).ok)
        for tick = 1, 2 do
          local r = rt:advance(tick, 0)
          assert(r.ok, r.status.summary)
        end
        assert(asked == 2 and rt:stop(subject(1)).ok)
        assert(rt:setNavigationProvider(coroutine.yield).ok)
        assert(coroutine.wrap(function() return rt:advance(3, 1) end)().diagnostics[1].code == 'callback_failure')",
    );
}

#[test]
fn a_runtime_dies_with_its_object_even_if_its_provider_refers_to_it() {
    holds(
        "local alive = setmetatable({}, { __mode = 'v' })
        local function make()
          local rt = crowd(1)
          assert(rt:setNavigationProvider(function() return rt end).ok)
          alive[1] = rt
        end
        make()
        collectgarbage()
        assert(alive[1] == nil)

        local rt = crowd(1)
        do
          local grid = combat:newPathfinder(4, 4).value
          assert(rt:setNavigationProvider(combat:newPathfinderNavigation(grid, 0, 0, 1).value).ok)
        end
        collectgarbage()
        assert(rt:navigateTo(subject(1), 3.5, 3.5, 0).ok and rt:advance(1, 1).ok)",
    );
}

#[test]
fn native_memory_prompts_collection() {
    let module = Module::default();
    let meter = module.meter().clone();
    let machine = Machine::new(module, affray_lua::MEMORY_LIMIT, std::io::sink()).unwrap();
    machine.run("test.lua", &format!("{HELPERS} rt = crowd(5000) collectgarbage('stop')")).unwrap();
    let live = meter.bytes();
    assert!(live > 5000 * 64);
    machine.run("test.lua", "for tick = 1, 300 do assert(rt:advance(tick, 1).ok and rt:snapshot().ok) end").unwrap();
    assert!(meter.bytes() < 16 * live, "{} after {live}", meter.bytes());
    machine.run("test.lua", "rt = nil collectgarbage() collectgarbage()").unwrap();
    assert_eq!(meter.bytes(), 0);
}

#[test]
fn the_limit_covers_lua_and_native_memory() {
    for item in ["('x'):rep(1 << 20) .. i", "rt:snapshot().value", "rt:advance(1, 1).value"] {
        let message = failure(&format!("local rt, kept = crowd(5000), {{}} for i = 1, 2000 do kept[i] = {item} end"));
        assert!(message.ends_with("not enough memory: a script may use 48 MiB"), "{message}");
    }
}

#[test]
fn the_outside_world_is_out_of_reach() {
    holds(
        "for _, name in ipairs { 'io', 'os', 'package', 'require', 'debug', 'dofile', 'loadfile' } do
          assert(_G[name] == nil, name)
        end
        assert(load(string.dump(function() end), 'dumped', 'b') == nil)
        assert(load('return eve')() == eve and load('return x', 'text', 't', { x = 3 })() == 3)",
    );
    assert_eq!(failure("error(math.random(1 << 60))"), failure("error(math.random(1 << 60))"));
}

#[test]
fn every_error_has_its_place_once() {
    assert_eq!(failure("\nerror('plain', 0)"), "test.lua:2: plain");
    assert_eq!(failure("\nerror(setmetatable({}, { __tostring = function() return 'odd' end }))"), "test.lua:2: odd");
    assert_eq!(failure("local function f() error('caller', 2) end\n\nf()"), "test.lua:3: caller");
    assert!(failure("\nnext(7)").starts_with("test.lua:2: bad argument #1"));
    let name = format!("{}game.lua", "folder/".repeat(20));
    let machine = Machine::new(Module::default(), affray_lua::MEMORY_LIMIT, std::io::sink()).unwrap();
    let endless = machine.run("test.lua", "\nlocal function f() return f() + 1 end f()").unwrap_err();
    assert_eq!(endless.to_string(), "test.lua:2: stack overflow");
    assert_eq!(machine.run(&name, "\nerror('far')").unwrap_err().to_string(), format!("{name}:2: far"));
}
