//! What a timing costs when nothing listens, and when a thousand global Lua skills that nobody owns are on it.

use std::hint::black_box;
use std::time::Instant;

use affray_core::Seat;
use affray_lua::freekill::{Loaded, Packages};
use affray_table::data::{NIL, Player};
use affray_table::{Catalog, Topic};
use criterion::{Criterion, criterion_group, criterion_main};

const SKILLS: usize = 1000;
const ROUNDS_PER_STEP: u64 = 20_000;

/// Each generation's way to define the global skill `name`.
const GENERATIONS: [(&str, &str); 2] = [
    (
        "legacy",
        "Fk:addSkill(fk.CreateTriggerSkill {
           name = name, global = true, events = { fk.TurnedOver },
           can_trigger = function(self, event, target, player) return player:hasSkill(self) and player.hp > 9 end,
         })",
    ),
    (
        "today",
        "local skill = fk.CreateSkill { name = name }
         skill:addEffect(fk.TurnedOver, {
           global = true,
           can_trigger = function(self, event, target, player) return player:hasSkill(skill.name) and player.hp > 9 end,
         })
         extension:loadSkillSkels { skill }",
    ),
];

fn load(definition: &str) -> Loaded {
    let shelf = tempfile::tempdir().unwrap();
    let folder = shelf.path().join("crowd");
    let text = format!(
        "local extension = Package:new('crowd')
         for number = 1, {SKILLS} do local name = 'crowd' .. number; {definition} end
         return extension"
    );
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("init.lua"), text).unwrap();
    Packages::open(&[folder]).unwrap().load(Catalog::compile(&[]).unwrap(), false).unwrap()
}

fn timings(criterion: &mut Criterion) {
    let player = Player::at_seat(Seat(0));
    for (generation, definition) in GENERATIONS {
        let table = load(definition).table;
        let catalog = table.catalog();
        let owned = catalog.find_skill(catalog.symbols.get("crowd1").unwrap()).unwrap();
        let mut group = criterion.benchmark_group(generation);
        let workloads = [
            ("no listener", Topic::CardShown, None),
            ("1000 global skills, none owned", Topic::TurnedOver, None),
            ("1000 global skills, one owned", Topic::TurnedOver, Some(owned)),
        ];
        for (name, timing, owned) in workloads {
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|rounds| {
                    // A step has limits on its instructions and its objects, so the rounds are spread over several.
                    let step = |done: u64| {
                        let (elapsed, _) = table.rehearse(false, |game| {
                            if let Some(skill) = owned {
                                game.set_skill(player, skill, true)?;
                            }
                            let start = Instant::now();
                            for _ in done..rounds.min(done + ROUNDS_PER_STEP) {
                                black_box(&mut *game).raise(black_box(timing), player, NIL)?;
                            }
                            Ok(start.elapsed())
                        });
                        elapsed.unwrap()
                    };
                    (0..rounds).step_by(ROUNDS_PER_STEP as usize).map(step).sum()
                });
            });
        }
    }
}

criterion_group!(benches, timings);
criterion_main!(benches);
