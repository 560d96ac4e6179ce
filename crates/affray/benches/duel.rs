//! The duel through the Rust library. With `AFFRAY_BENCH_PACK` and `AFFRAY_BENCH_SETUPS` it runs on that content too.
#![allow(missing_docs, reason = "`criterion_group!` writes a public function")]

use std::hint::black_box;
use std::sync::Arc;

use affray::duel::{Duel, Setup};
use affray::sim::RandomBot;
use affray::{Battle, Packs, Seat};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const GAMES: u64 = 40;

fn start(rules: &Arc<Duel>, setups: &[Setup], game: u64) -> (Battle<Duel>, RandomBot) {
    let battle = Battle::start(rules, &setups[game as usize % setups.len()], game + 1).unwrap();
    (battle, RandomBot::new(game))
}

fn play_in_place(rules: &Arc<Duel>, setups: &[Setup]) -> u64 {
    (0..GAMES).map(|game| start(rules, setups, game)).map(|(mut battle, mut bot)| battle.play(&mut bot).unwrap()).sum()
}

/// Plays with every option listed and every answer checked, and shows each position to `visit`.
fn play_by_answers(rules: &Arc<Duel>, setups: &[Setup], mut visit: impl FnMut(&Battle<Duel>)) {
    for (mut battle, mut bot) in (0..GAMES).map(|game| start(rules, setups, game)) {
        while let Some(question) = battle.question() {
            visit(&battle);
            battle.apply(question.seat, bot.pick(question)).unwrap();
        }
    }
}

fn measure(criterion: &mut Criterion, name: &str, packs: &Packs, setups: impl FnOnce(&Duel) -> Vec<Setup>) {
    let rules = Arc::new(packs.compile().unwrap());
    let setups = setups(&rules);
    let mut positions = Vec::new();
    play_by_answers(&rules, &setups, |battle| positions.push(battle.clone()));
    let largest = positions.iter().max_by_key(|battle| battle.bytes()).unwrap();
    let mean = positions.iter().map(Battle::bytes).sum::<usize>() / positions.len();
    println!("{name}: a battle takes {mean} bytes on average, and {} at most", largest.bytes());

    let mut group = criterion.benchmark_group(name);
    group.bench_function("compile", |bencher| bencher.iter(|| packs.compile()));
    group.bench_function("start", |bencher| bencher.iter(|| start(&rules, &setups, 0)));
    group.bench_function("fork the largest", |bencher| bencher.iter(|| black_box(largest).clone()));
    let mut spare = largest.clone();
    group.bench_function("fork into a spare", |bencher| bencher.iter(|| spare.clone_from(black_box(largest))));
    group.bench_function("view", |bencher| bencher.iter(|| largest.view(Seat(0))));
    group.throughput(Throughput::Elements(play_in_place(&rules, &setups)));
    group.bench_function("decisions in place", |bencher| bencher.iter(|| play_in_place(&rules, &setups)));
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("decisions by answers", |bencher| bencher.iter(|| play_by_answers(&rules, &setups, |_| {})));
}

fn duel(criterion: &mut Criterion) {
    let starter = Packs::starter();
    measure(criterion, "starter", &starter, |rules| {
        let decks: Vec<_> = starter.decks().iter().map(|deck| deck.resolve(rules).unwrap()).collect();
        decks.windows(2).map(|pair| Setup::Shuffled([pair[0].clone(), pair[1].clone()])).collect()
    });
    if let (Some(pack), Some(setups)) = (std::env::var_os("AFFRAY_BENCH_PACK"), std::env::var_os("AFFRAY_BENCH_SETUPS"))
    {
        measure(criterion, "pack", &Packs::read(&[pack]).unwrap(), |rules| {
            affray::read_setups(setups, rules).unwrap().into_iter().map(|matchup| matchup.setup).collect()
        });
    }
}

criterion_group!(benches, duel);
criterion_main!(benches);
