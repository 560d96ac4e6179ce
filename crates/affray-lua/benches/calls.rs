//! What the arena costs from Lua, with the collection of the garbage that the calls leave.

use std::time::Instant;

use affray_arena::script::Module;
use affray_lua::{MEMORY_LIMIT, Machine};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const FIGHTERS: u64 = 10_000;

/// Every fighter moves, and has an ability with no cooldown that replaces itself.
const SETUP: &str = r#"
    rt, subjects, grants, tick = eve.Combat():newRuntime().value, {}, {}, 0
    for i = 1, FIGHTERS do
      local subject = ("%08x-0000-4000-8000-%012x"):format(math.random(0xffffffff), i)
      local x, z = 100 * math.random(), 100 * math.random()
      assert(rt:registerFighter(subject, "fighter:" .. i, x, z, 1e15, 1e15, 5, 18).ok)
      assert(rt:setMoveIntent(subject, 2 * math.random() - 1, 2 * math.random() - 1, 1).ok)
      subjects[i], grants[i] = subject, rt:grantAbility("fighter:" .. i, "combat-ability:hit-reaction").value.grantId
    end
"#;

/// A name, how many fighters or calls one round is, and the round, in which `i` cycles through the fighters.
const WORKLOADS: &[(&str, u64, &str)] = &[
    ("advance, events unread", FIGHTERS, "assert(rt:advance(tick, 1 / 60).ok)"),
    ("advance, events counted", FIGHTERS, "assert(#rt:advance(tick, 1 / 60).value.events == FIGHTERS)"),
    (
        "advance, events read",
        FIGHTERS,
        "for _, event in ipairs(rt:advance(tick, 1 / 60).value.events) do sum = sum + event.position.x end",
    ),
    (
        "the same tables, built by Lua alone",
        FIGHTERS,
        "local events = {}
         for j = 1, FIGHTERS do events[j] = { subject = subjects[j], kind = 'moved', position = { x = j, z = i } } end
         for _, event in ipairs(events) do sum = sum + event.position.x end",
    ),
    ("applyDamage", 1, "assert(rt:applyDamage(subjects[1], subjects[i], 'Damage.Cut', 7, 2, 0, 0, 0).ok)"),
    (
        "applyDamage, outcome read",
        1,
        "sum = sum + rt:applyDamage(subjects[1], subjects[i], 'Damage.Cut', 7, 2, 0, 0, 0).value.health",
    ),
    ("state, read", 1, "sum = sum + rt:state(subjects[i]).value.position.x"),
    ("activateAbility", 1, "assert(rt:activateAbility(grants[i], tick).ok)"),
    ("activateAbility, refused", 1, "assert(not rt:activateAbility(FIGHTERS + i, tick).ok)"),
];

fn calls(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("lua");
    for &(name, units, round) in WORKLOADS {
        let machine = Machine::new(Module::default(), MEMORY_LIMIT, std::io::sink()).unwrap();
        let work = format!(
            "function work(rounds)
               local rt, subjects, grants, tick, assert, sum, FIGHTERS = rt, subjects, grants, tick, assert, 0, FIGHTERS
               for round = 1, rounds do local i = round % FIGHTERS + 1; {round} end
             end"
        );
        machine.run("setup", &format!("FIGHTERS = {FIGHTERS} {SETUP} {work}")).unwrap();
        group.throughput(Throughput::Elements(units)).bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                machine.run(name, &format!("work({rounds})")).unwrap();
                start.elapsed()
            });
        });
    }
}

criterion_group!(benches, calls);
criterion_main!(benches);
