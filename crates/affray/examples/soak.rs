//! Plays one ruleset for a long time, and reports the memory that the process holds, which should stay flat.
//!
//!     cargo run --release --example soak -- RULESET SECONDS [PACK...]
//!
//! Most games are played as a batch plays them. One in 50 is also counted and recorded, and in a duel or at a table one
//! in 1,000 is between greedy bots, which fork and resample. It needs Linux.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use affray::batch::Manner;
use affray::bots::BotName;
use affray::duel::Duel;
use affray::save::Content;
use affray::{Packs, Playable, RulesetName, TableContent, TwoSided, arena, table};

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const USAGE: &str = "usage: soak duel|table|arena SECONDS [PACK...]";
const REPORTS: u32 = 10;

fn main() -> Result {
    std::thread::Builder::new().stack_size(affray::sim::STACK_BYTES).spawn(run)?.join().expect("the soak panicked")
}

fn run() -> Result {
    let mut arguments = std::env::args().skip(1);
    let ruleset = arguments.next().as_deref().and_then(RulesetName::find).ok_or(USAGE)?;
    let length = Duration::from_secs(arguments.next().and_then(|seconds| seconds.parse().ok()).ok_or(USAGE)?);
    let paths: Vec<PathBuf> = arguments.map(Into::into).collect();
    let packs = if paths.is_empty() { Packs::starter_of(ruleset) } else { Packs::read(&paths)? };
    let content = Content::of(ruleset, &packs, &paths)?;
    match ruleset {
        RulesetName::Duel => soak(pairings::<Duel>(&packs)?, &content, length),
        RulesetName::Arena => soak(pairings::<arena::Rules>(&packs)?, &content, length),
        RulesetName::Table => {
            let setups = (2..=8).map(|seats| table::Setup { seats, ..table::Setup::default() });
            soak((TableContent::from_packs(&packs)?, setups.collect()), &content, length)
        }
    }
}

fn pairings<R: TwoSided>(packs: &Packs) -> Result<(R, Vec<R::Setup>)> {
    let rules = R::from_packs(packs)?;
    let sides = R::side_files(packs).iter().map(|file| Ok(rules.side(file)?)).collect::<Result<Vec<_>>>()?;
    let pairs = sides.iter().flat_map(|first| sides.iter().map(|second| R::pit([first.clone(), second.clone()])));
    Ok((rules, pairs.collect()))
}

fn soak<R: Playable>((rules, setups): (R, Vec<R::Setup>), content: &Content, length: Duration) -> Result {
    let (rules, began, mut games, mut errors) = (Arc::new(rules), Instant::now(), 0, 0);
    let mut setups = setups.iter().cycle();
    println!("seconds      games  errors  resident MiB");
    for report in 1..=REPORTS {
        while began.elapsed() < length * report / REPORTS {
            games += 1;
            let (is_kept, thinks) = (games % 50 == 1, games % 1000 == 2 && content.ruleset != RulesetName::Arena);
            let bots = if thinks { &[BotName::Greedy][..] } else { &[] };
            let manner = Manner { bots, counts_uses: is_kept, record: is_kept.then_some(content), ..Manner::default() };
            let played = rules.play_as(setups.next().ok_or("the packs have no deck or team")?, games, &manner);
            errors += u64::from(played.is_none_or(|played| played.result.is_err()));
        }
        println!("{:7} {games:10} {errors:7} {:13.1}", began.elapsed().as_secs(), resident_kib()? / 1024.0);
    }
    if errors == 0 { Ok(()) } else { Err("some games ended in an error".into()) }
}

fn resident_kib() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("the system reports no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}
