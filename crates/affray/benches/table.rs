//! Eight-seat tables through the Rust library. `AFFRAY_BENCH_PACKAGES` may list FreeKill packages, as `PATH` lists
//! folders, to measure those too.
#![allow(missing_docs, reason = "`criterion_group!` writes a public function")]

use std::hint::black_box;

use affray::sim::RandomBot;
use affray::table::{Setup, Table};
use affray::{Battle, Packs, RulesetName, Seat, TableContent};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const GAMES: u64 = 20;
const LATE_TURN: usize = 50;

fn start(content: &TableContent, seed: u64) -> (Battle<Table>, RandomBot) {
    let setup = content.prefer_own_generals(Setup { seats: 8, ..Setup::default() });
    (Battle::start(content.table(), &setup, seed).unwrap(), RandomBot::new(seed))
}

/// Plays one answer at a time, until a turn begins, the game ends or a package fails.
fn play_by_answers(content: &TableContent, seed: u64, last_turn: usize) -> Option<Battle<Table>> {
    let (mut battle, mut bot) = start(content, seed);
    let current = |battle: &Battle<Table>| battle.state().store.get(affray::table::data::ROOM.current());
    let mut turn = 1;
    while turn < last_turn {
        let (question, before) = (battle.question()?, current(&battle));
        battle.apply(question.seat, bot.pick(question)).ok()?;
        turn += usize::from(current(&battle) != before);
    }
    Some(battle)
}

fn measure(criterion: &mut Criterion, name: &str, packs: &Packs) {
    let content = packs.compile_table().unwrap();
    let play_in_place = |seed| {
        let (mut battle, mut bot) = start(&content, seed);
        battle.play(&mut bot).map_or(0, |_| battle.bytes())
    };
    let late = (0..).find_map(|seed| play_by_answers(&content, seed, LATE_TURN)).unwrap();
    let largest = (0..10 * GAMES).map(play_in_place).max().unwrap();
    println!("{name}: a battle takes {} bytes at turn {LATE_TURN}, and {largest} at most at its end", late.bytes());

    let mut group = criterion.benchmark_group(name);
    group.bench_function("fork at turn 50", |bencher| bencher.iter(|| black_box(&late).clone()));
    group.bench_function("view", |bencher| bencher.iter(|| late.view(Seat(0))));
    group.sample_size(10).throughput(Throughput::Elements(GAMES));
    group.bench_function("games in place", |bencher| bencher.iter(|| (0..GAMES).map(play_in_place).sum::<usize>()));
    group.bench_function("games by answers", |bencher| {
        bencher.iter(|| (0..GAMES).filter_map(|seed| play_by_answers(&content, seed, usize::MAX)).count());
    });
}

fn tables(criterion: &mut Criterion) {
    measure(criterion, "starter", &Packs::starter_of(RulesetName::Table));
    if let Some(folders) = std::env::var_os("AFFRAY_BENCH_PACKAGES") {
        measure(criterion, "packages", &Packs::read(&std::env::split_paths(&folders).collect::<Vec<_>>()).unwrap());
    }
}

fn tests(criterion: &mut Criterion) {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/../affray-cli/tests/packages/lantern_today");
    let content = Packs::read(&[cases]).unwrap().compile_table_with_tests().unwrap();
    let loaded = content.packages().unwrap();
    let mut positions = (0..loaded.test_names().len()).cycle();
    criterion.bench_function("a package's test", |bencher| {
        bencher.iter(|| positions.next().map(|position| loaded.run_test(position).unwrap()));
    });
}

criterion_group!(benches, tables, tests);
criterion_main!(benches);
