//! Movement, abilities, damage::<100>, damage::<10_000>, statuses and snapshots, each beside the barest loop that does its arithmetic.
#![allow(missing_docs, reason = "`criterion_group!` writes a public function")]

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use affray_arena::navigation::Direct;
use affray_arena::{Amounts, Arena, FighterId, FighterSpec, Hit, Nanos, Pack, Rules, Shape, Subject, Vec2};
use affray_core::{Source, SplitMix};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};

const STEP: Nanos = Nanos(16_666_667);

fn unit(rng: &mut SplitMix) -> f64 {
    (rng.draw() >> 11) as f64 / (1u64 << 53) as f64
}

fn subject(rng: &mut SplitMix) -> Subject {
    Subject(u128::from(rng.draw()) << 64 | u128::from(rng.draw()))
}

fn heading(rng: &mut SplitMix) -> Vec2 {
    Vec2::new(2.0 * unit(rng) - 1.0, 2.0 * unit(rng) - 1.0)
}

/// Registers fighters with random subjects, and random places if the ground has a size.
fn crowd(arena: &mut Arena, count: usize, ground: Option<f64>, rng: &mut SplitMix) -> Vec<FighterId> {
    let register = |index| {
        let (subject, owner) = (subject(rng), format!("fighter:{index}"));
        let position = ground.map_or(Vec2::ZERO, |size| Vec2::new(size * unit(rng), size * unit(rng)));
        arena.register(&FighterSpec { position, health: 1e9, poise: 1e9, ..FighterSpec::new(subject, &owner) }).unwrap()
    };
    (0..count).map(register).collect()
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Four turns of 30 steps. It gives the time of the steps, and the sum of all coordinates.
fn walk(count: usize, reads_events: bool) -> (Duration, f64) {
    let (mut arena, mut rng, mut time) = (Arena::new(), SplitMix(1), Duration::ZERO);
    let fighters = crowd(&mut arena, count, Some(100.0), &mut rng);
    for turn in 0..4 {
        fighters.iter().for_each(|&fighter| arena.set_intent(fighter, heading(&mut rng), 1.0).unwrap());
        time += timed(|| {
            for tick in 30 * turn..30 * (turn + 1) {
                let frame = arena.advance(tick, STEP, &mut Direct).unwrap();
                if reads_events {
                    frame.events().for_each(|event| _ = black_box(&event));
                }
            }
        });
    }
    let positions = fighters.iter().map(|&fighter| arena.state(fighter).unwrap().position);
    (time, positions.map(|position| position.x + position.z).sum())
}

/// The same walk with no ids, events or atomicity.
fn bare_walk(count: usize) -> (Duration, f64) {
    let (mut rng, mut time, seconds) = (SplitMix(1), Duration::ZERO, STEP.seconds());
    let place = |_| {
        [
            (subject(&mut rng), Vec2::new(100.0 * unit(&mut rng), 100.0 * unit(&mut rng))).1,
            Vec2::ZERO,
            Vec2::ZERO,
            Vec2::ZERO,
        ]
    };
    let mut bodies: Vec<[Vec2; 4]> = (0..count).map(place).collect();
    for _ in 0..4 {
        bodies.iter_mut().for_each(|[_, _, desired, _]| *desired = heading(&mut rng).unit() * 5.0);
        time += timed(|| {
            for _ in 0..30 {
                for [position, velocity, desired, facing] in black_box(&mut bodies) {
                    let change = *desired - *velocity;
                    *velocity = *velocity + change * (18.0 * seconds / change.dot(change).sqrt()).min(1.0);
                    *position = *position + *velocity * seconds;
                    *facing = *velocity * (1.0 / velocity.dot(*velocity).sqrt());
                }
            }
        });
    }
    (time, bodies.iter().map(|[position, ..]| position.x + position.z).sum())
}

/// Walks a crowd, and gives the time taken and the checksum.
type Walk<'a> = &'a dyn Fn() -> (Duration, f64);

fn movement(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("W1 fighter-step");
    for (count, sum) in [(100, "9643.380060"), (10_000, "989490.629663"), (100_000, "10020574.713012")] {
        group.throughput(Throughput::Elements(120 * count as u64)).sample_size(10);
        let walks: [(&str, Walk); 3] = [
            ("events read", &|| walk(count, true)),
            ("events unread", &|| walk(count, false)),
            ("bare", &|| bare_walk(count)),
        ];
        for (name, walk) in walks {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter_custom(|turns| {
                    let walks = (0..turns).map(|_| walk());
                    walks.inspect(|(_, reached)| assert_eq!(format!("{reached:.6}"), sum)).map(|(time, _)| time).sum()
                });
            });
        }
    }
}

fn abilities(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("W3");
    for count in [100, 10_000] {
        let (mut arena, mut tick) = (Arena::new(), 0);
        let attack = arena.find_ability("combat-ability:light-attack").unwrap();
        let grants: Vec<_> =
            (0..count).map(|index| arena.grant(&format!("fighter:{index}"), attack).unwrap()).collect();
        let mut round = || {
            let activating =
                timed(|| grants.iter().for_each(|&grant| _ = black_box(arena.activate(grant, tick).unwrap())));
            let stepping = timed(|| {
                for _ in 0..24 {
                    tick += 1;
                    assert_eq!(black_box(arena.advance_abilities(tick, STEP).unwrap().advances).len(), count);
                }
            });
            [activating, stepping]
        };
        for (part, (name, each)) in [("activation", 1), ("run-step", 24)].into_iter().enumerate() {
            group.throughput(Throughput::Elements(each * count as u64));
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter_custom(|rounds| (0..rounds).map(|_| round()[part]).sum());
            });
        }
        let mut runs = vec![(0i64, 0u8); count];
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("bare run-step", count), |bencher| {
            bencher.iter(|| {
                for (elapsed, phase) in black_box(&mut runs) {
                    *elapsed = (*elapsed + STEP.0) % 400_000_008;
                    *phase = [120, 220, 400].iter().filter(|&&end| *elapsed >= Nanos::millis(end).0).count() as u8;
                }
            });
        });
    }
}

/// Deals some hits to drawn targets. It starts afresh, so that nobody's health runs out.
fn hits(fresh: &Arena, source: FighterId, count: u64, mut target: impl FnMut(&Arena) -> FighterId) -> Duration {
    let (mut arena, amounts) = (fresh.clone(), black_box(Amounts { health: 7.0, poise: 2.0, ..Amounts::default() }));
    timed(|| {
        for _ in 0..count {
            let hit = Hit { amounts, ..Hit::new(source, target(&arena), 0.0) };
            black_box(arena.apply_damage(&hit).unwrap().reaction);
        }
    })
}

fn damage<const COUNT: usize>(criterion: &mut Criterion) {
    let (mut arena, mut rng) = (Arena::new(), SplitMix(3));
    let fighters = crowd(&mut arena, COUNT, None, &mut rng);
    let names: Vec<_> = fighters.iter().map(|&fighter| arena.state(fighter).unwrap().subject.to_string()).collect();
    let mut pools = vec![[1e9f64; 2]; COUNT];
    let mut draw = move || (rng.draw() % COUNT as u64) as usize;
    let mut group = criterion.benchmark_group("W4 damage");
    group.bench_function(BenchmarkId::new("by handle", COUNT), |bencher| {
        bencher.iter_custom(|count| hits(&arena, fighters[0], count, |_| fighters[draw()]));
    });
    group.bench_function(BenchmarkId::new("by UUID text", COUNT), |bencher| {
        let mut by_name = |arena: &Arena| arena.fighter(names[draw()].parse().unwrap()).unwrap();
        bencher.iter_custom(|count| hits(&arena, fighters[0], count, &mut by_name));
    });
    group.bench_function(BenchmarkId::new("bare", COUNT), |bencher| {
        bencher.iter(|| {
            let [health, poise] = &mut pools[draw()];
            (*health, *poise) = ((*health - black_box(7.0)).max(0.0), (*poise - 2.0).max(0.0));
            *health == 0.0
        });
    });
}

fn statuses(criterion: &mut Criterion) {
    let pack = Pack { sources: vec![Source::new("statuses.gts", include_str!("statuses.gts"))] };
    let rules = Arc::new(Rules::compile(&[pack]).unwrap());
    let mut group = criterion.benchmark_group("three statuses each");
    for count in [100, 10_000] {
        let (mut arena, mut rng, mut tick) = (Arena::with_rules(&rules, 1), SplitMix(4), 0);
        let fighters = crowd(&mut arena, count, Some(3.0 * (count as f64).sqrt()), &mut rng);
        // Statuses arrive over half a second, so that their ticks are spread over the frames.
        for share in fighters.chunks(count.div_ceil(30)) {
            for &fighter in share {
                arena.set_intent(fighter, heading(&mut rng), 0.01).unwrap();
                (1..=3).for_each(|status| assert!(arena.add_status(fighter, status, None).unwrap()));
            }
            tick += 1;
            arena.advance_abilities(tick, STEP).unwrap();
        }
        println!("{count} fighters take {} bytes each", arena.bytes() / count);
        group.bench_function(BenchmarkId::new("frame with 5% hit", count), |bencher| {
            bencher.iter(|| {
                for _ in 0..count / 20 {
                    arena.apply_damage(&Hit::new(fighters[rng.below(count)], fighters[rng.below(count)], 7.0)).unwrap();
                }
                tick += 1;
                arena.advance(tick, STEP, &mut Direct).unwrap();
                arena.advance_abilities(tick, STEP).unwrap();
            });
        });
        group.bench_function(BenchmarkId::new("arc", count), |bencher| {
            bencher.iter(|| {
                let state = arena.state(fighters[rng.below(count)]).unwrap();
                arena.fighters_in(&Shape::arc(state.position, 3.0, state.facing, 120.0).unwrap()).len()
            });
        });
        let mut spare = arena.snapshot();
        group.bench_function(BenchmarkId::new("snapshot", count), |bencher| bencher.iter(|| arena.snapshot()));
        group.bench_function(BenchmarkId::new("snapshot into a spare", count), |bencher| {
            bencher.iter(|| arena.snapshot_into(&mut spare))
        });
        group.bench_function(BenchmarkId::new("restore", count), |bencher| bencher.iter(|| arena.restore(&spare)));
        group.bench_function(BenchmarkId::new("checksum", count), |bencher| bencher.iter(|| arena.checksum()));
    }
}

criterion_group!(benches, movement, abilities, damage::<100>, damage::<10_000>, statuses);
criterion_main!(benches);
