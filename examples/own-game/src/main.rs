//! Checks, tests, simulates and plays Brink.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use affray::bots::{BotName, Effort, TurnBased};
use affray::kit::{Game, Recorded, Rules, Setup};
use affray::save::Recording;
use affray::scenario::Suite;
use affray::{Answer, Battle, Packs, Seat, printable};
use brink::Brink;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: brink test | words | sim BOT BOT | play SAVE";
const GAMES: u64 = 200;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let result = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    result.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(arguments: &[&str]) -> Result {
    let packs = Packs::read_own(Brink::NAME, &[concat!(env!("CARGO_MANIFEST_DIR"), "/pack")])?;
    let rules = Arc::new(Rules::<Brink>::compile(&packs)?);
    let setup = Setup::of(rules.characters().take(2));
    match *arguments {
        ["test"] => test(&Suite::compile_own::<Brink>(&packs)?),
        ["words"] => {
            print!("{}", Rules::<Brink>::dialect().reference());
            Ok(())
        }
        ["sim", first, second] => simulate(&rules, &setup, [first.parse()?, second.parse()?]),
        ["play", save] => play(&rules, &setup, Path::new(save)),
        _ => Err(USAGE.into()),
    }
}

fn test(suite: &Suite) -> Result {
    for (index, name) in suite.names().iter().enumerate() {
        suite.run(index).map_err(|failure| format!("{}\n{failure}", printable(name)))?;
    }
    println!("{} passed", suite.names().len());
    Ok(())
}

fn simulate(rules: &Arc<Rules<Brink>>, setup: &Setup, names: [BotName; 2]) -> Result {
    let mut wins = [0; 2];
    for seed in 0..GAMES {
        let mut battle = Battle::start(rules, setup, seed)?;
        let mut bots = names.map(|name| Rules::bot(name, Effort::default(), seed));
        while let Some(seat) = battle.question().map(|question| question.seat) {
            battle.apply(seat, bots[seat.index()].choose(&battle).expect("a question is open"))?;
        }
        battle.outcome().into_iter().flat_map(|outcome| outcome.winners()).for_each(|seat| wins[seat.index()] += 1);
    }
    println!("of {GAMES} games, {} wins {} and {} wins {}", names[0], wins[0], names[1], wins[1]);
    Ok(())
}

/// You against a search. The game is saved after each move, and goes on from `save` if that exists.
fn play(rules: &Arc<Rules<Brink>>, setup: &Setup, save: &Path) -> Result {
    let seed = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    let mut game = match save.exists() {
        true => Recorded::load(rules.content(), rules, &Recording::read_own(save)?)?,
        false => Recorded::start(rules.content(), rules, setup, seed)?,
    };
    let mut bot = Rules::bot(BotName::Search, Effort::default(), seed);
    while let Some(seat) = game.game().question().map(|question| question.seat) {
        let answer = if seat == Seat(0) { ask(game.game())? } else { bot.choose(game.game()) };
        let Some(answer) = answer else { break };
        print!("{}", game.apply_traced(seat, answer)?);
        game.recording().write(save)?;
    }
    Ok(())
}

/// Gives `None` when the input ends.
fn ask(battle: &Battle<Rules<Brink>>) -> Result<Option<Answer<Rules<Brink>>>> {
    let (view, options) = (battle.view(Seat(0)), Rules::options(battle));
    loop {
        println!("{} | {} | pot {} | {}?", view.seats[0], view.seats[1], view.game.pot, options.join(", "));
        let Some(line) = std::io::stdin().lines().next().transpose()? else { return Ok(None) };
        if let Some(position) = options.iter().position(|option| option.eq_ignore_ascii_case(line.trim())) {
            return Ok(Some(Answer::new([position])));
        }
    }
}
