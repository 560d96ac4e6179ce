//! Tries FreeKill packages without the command: `freekill test|check|sim N|each N FOLDER...`.
//!
//! `each` plays N games for every general of the packages, and groups the errors.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use affray_core::Source;
use affray_gts::Pack;
use affray_lua::freekill::{Loaded, Packages};
use affray_sim::{RandomBot, STACK_BYTES, play_battle};
use affray_table::{Catalog, Setup};

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let outcome =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?.join().expect("the engine does not panic");
    outcome.inspect_err(|error| eprintln!("{error}")).map_err(|_| "failed".into())
}

fn run() -> Result<(), Failure> {
    let mut arguments = std::env::args().skip(1);
    let command = arguments.next().unwrap_or_default();
    let games = if matches!(&*command, "sim" | "each") { arguments.next().unwrap_or_default().parse()? } else { 0 };
    let started = Instant::now();
    let catalog = Catalog::compile(&[generals()?]).map_err(|report| report.to_string())?;
    let loaded = Packages::open(&arguments.map(PathBuf::from).collect::<Vec<_>>())?.load(catalog, command == "test")?;
    println!("loaded {} generals in {:.0?}", loaded.generals.len(), started.elapsed());
    match &*command {
        "test" => test(&loaded),
        "check" => loaded.unknown_members().iter().for_each(|problem| println!("{problem}")),
        _ => play(&loaded, games, command == "each"),
    }
    Ok(())
}

fn generals() -> Result<Pack, Failure> {
    let mut pack = Pack::default();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs/table")).into_iter().flatten() {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "gts") {
            pack.sources.push(Source::new(path.to_string_lossy(), &std::fs::read_to_string(&path)?));
        }
    }
    Ok(pack)
}

fn test(loaded: &Loaded) {
    let (started, names) = (Instant::now(), loaded.test_names());
    let failures: Vec<_> =
        names.iter().enumerate().filter_map(|(index, name)| Some((name, loaded.run_test(index).err()?))).collect();
    failures.iter().for_each(|(name, error)| println!("{name}: {error}"));
    println!("{} passed, {} failed, in {:.1?}", names.len() - failures.len(), failures.len(), started.elapsed());
}

fn play(loaded: &Loaded, games: u64, is_for_each: bool) {
    let (catalog, started) = (loaded.table.catalog(), Instant::now());
    let dealt =
        loaded.generals.iter().map(|&position| &catalog.generals[position]).filter(|general| !general.is_hidden);
    let firsts = if is_for_each {
        dealt.map(|general| Some(catalog.symbols.text(general.key).to_owned())).collect()
    } else {
        vec![None]
    };
    let (mut errors, mut played, mut decisions, mut checksum) = (BTreeMap::<_, Vec<_>>::new(), 0, 0, 0u64);
    for first in &firsts {
        for game in 0..games {
            played += 1;
            let mut setup = Setup { seats: 8, generals: vec![None; 8] };
            setup.generals[game as usize % 8].clone_from(first);
            match play_battle(&loaded.table, &setup, played, &mut RandomBot::new(played)) {
                Ok(finished) => {
                    (decisions, checksum) =
                        (decisions + finished.decisions, checksum.rotate_left(1) ^ finished.checksum)
                }
                Err(error) => errors
                    .entry(error.to_string().split(", while running").next().unwrap_or_default().to_owned())
                    .or_default()
                    .push(played),
            }
        }
    }
    errors.iter().for_each(|(error, seeds)| println!("{} times, first in game {}: {error}", seeds.len(), seeds[0]));
    let (failed, rate) =
        (errors.values().map(Vec::len).sum::<usize>(), played as f64 / started.elapsed().as_secs_f64());
    println!(
        "{played} games, {failed} failed, {} decisions each, {rate:.1} a second, checksum {checksum:016x}",
        decisions / played.max(1)
    );
}
