//! `affray replay`: verifies recordings, explains one, or plays on from one of its decisions.

mod explain;
pub mod open;
mod replayed;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use affray::arena::Fight;
use affray::duel::{Duel, GameVersion};
use affray::save::{Content, Recording, Replay};
use affray::table::Table;
use affray::{Battle, RulesetName, Terms, printable};

use self::explain::Explainer;
use self::open::Opened;
use self::replayed::Replayed;
use crate::console::{Failure, counted, forgive_closed_pipe, print_result};
use crate::play::opponents::BotOptions;
use crate::play::show;

#[derive(clap::Args)]
pub struct Options {
    /// The recordings or saves to verify; only one to explain or resume
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A pack to play with, in place of those that the file names; repeatable
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// Print each decision with its trace, and then the board
    #[arg(long)]
    explain: bool,
    /// The first decision to explain, counted from 1 [default: the start, or where the game is resumed]
    #[arg(long, value_name = "N", requires = "explain")]
    from: Option<NonZeroUsize>,
    /// The last decision to explain
    #[arg(long, value_name = "N", requires = "explain")]
    to: Option<NonZeroUsize>,
    /// Explain only what this seat could see
    #[arg(long, value_name = "N", requires = "explain")]
    seat: Option<u8>,
    /// Explain in one line of JSON for each decision, and print nothing else
    #[arg(long, requires = "explain")]
    json: bool,
    /// Have bots play on, making this decision and all later ones afresh
    #[arg(long, value_name = "N")]
    resume: Option<NonZeroUsize>,
    #[command(flatten)]
    bots: BotOptions,
    /// The seed of the bots that play on [default: the game's]
    #[arg(long, value_name = "N", requires = "resume")]
    seed: Option<u64>,
    /// Where to write the resumed game
    #[arg(long, value_name = "FILE", requires = "resume")]
    save: Option<PathBuf>,
}

/// All that decides how a recording's content compiles.
type Recipe = (RulesetName, Vec<PathBuf>, Option<GameVersion>);
/// Compiled content, which replays the recording of a file.
type Player<'a> = Box<dyn Fn(&Path, Recording) -> Result<(), Failure> + 'a>;

pub fn run(options: &Options) -> Result<(), Failure> {
    check_options(options)?;
    // The recordings of a batch share their content, so it is compiled once.
    let mut last: Option<(Recipe, Player<'_>)> = None;
    let mut failed = 0;
    for file in &options.files {
        let replayed = Recording::read(file).map_err(Failure::from).and_then(|recording| {
            let Content { ruleset, game_version, .. } = recording.content;
            let recipe = (ruleset, open::pack_paths(&recording, file, &options.packs), game_version);
            let player = match last.take().filter(|(known, _)| *known == recipe) {
                Some((_, player)) => player,
                None => compile(options, open::content_of(&recording, file, &options.packs)?)?,
            };
            last.insert((recipe, player)).1(file, recording)
        });
        match replayed {
            Err(failure) if options.files.len() > 1 && !matches!(failure, Failure::Usage(_) | Failure::Content(_)) => {
                failure.announce();
                failed += 1;
            }
            other => other?,
        }
    }
    if options.files.len() > 1 {
        print_result(&format!("{} verified, {failed} failed", options.files.len() - failed))?;
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn check_options(options: &Options) -> Result<(), Failure> {
    let misfit = if options.files.len() > 1 && (options.explain || options.resume.is_some()) {
        "--explain and --resume take one file"
    } else if options.bots.are_given() && options.resume.is_none() {
        "--bots and --iterations are for --resume"
    } else if options.to.is_some() && options.from > options.to {
        "--from is after --to"
    } else {
        return Ok(options.save.as_deref().map_or(Ok(()), Recording::check_destination)?);
    };
    Err(Failure::Usage(misfit.into()))
}

fn compile(options: &Options, opened: Opened) -> Result<Player<'_>, Failure> {
    fn player<G: Replayed + 'static>(options: &Options, opened: Opened) -> Result<Player<'_>, Failure> {
        let (rules, content) = (G::compile(&opened.packs)?, opened.content);
        Ok(Box::new(move |file, recording| Job::<G> { options, rules: &rules, content: &content, file }.run(recording)))
    }
    match opened.content.ruleset {
        RulesetName::Duel => player::<Battle<Duel>>(options, opened),
        RulesetName::Table => player::<Battle<Table>>(options, opened),
        RulesetName::Arena => player::<Fight>(options, opened),
    }
}

struct Job<'a, G: Replayed> {
    options: &'a Options,
    rules: &'a Arc<G::Rules>,
    content: &'a Content,
    file: &'a Path,
}

impl<G: Replayed> Job<'_, G> {
    fn run(&self, mut recording: Recording) -> Result<(), Failure> {
        let mut verdict = "verified".to_owned();
        let change = open::change_of_content(&recording, self.content);
        if let Some(number) = self.options.resume {
            recording = self.resume(&recording, number)?;
            verdict = format!("resumed at {} {number}", self.terms().decision);
        }
        if self.options.explain {
            self.explain(&recording)?;
        }
        let mut replay = self.start(&recording)?;
        let fault = replay.finish().map_err(|found| self.differs(&recording, &found))?;
        let ending = match (replay.game().outcome(), &fault) {
            (Some(outcome), _) => show::result(outcome, self.terms().seat),
            (None, Some(_)) => "then content fails".into(),
            (None, None) => "unfinished".into(),
        };
        let (file, length) = (self.file.display(), counted(replay.done() as u64, self.terms().decision));
        let mut lines = vec![format!("{file}: {verdict}: {}, {length}, {ending}", self.content.ruleset)];
        lines.extend(change.map(|change| format!("  {change}; no recorded {} differs", self.terms().decision)));
        lines.extend(self.options.save.iter().map(|path| format!("  written to {}", path.display())));
        lines.iter().filter(|_| !self.options.json).try_for_each(|line| print_result(&printable(line)))?;
        let place = format!("{file}: {} {}", self.terms().decision, replay.done() + 1);
        fault.map_or(Ok(()), |fault| Err(Failure::Message(format!("{place}: {fault}"))))
    }

    fn resume(&self, recording: &Recording, number: NonZeroUsize) -> Result<Recording, Failure> {
        let kept = open::decisions_before(Some(number), recording, "--resume")?;
        let mut replay = self.start(recording)?;
        replay.seek(kept).map_err(|found| self.differs(recording, &found))?;
        let mut game = replay.resume(self.content);
        G::play_on(&mut game, &self.options.bots, self.options.seed.unwrap_or(recording.seed))?;
        self.options.save.iter().try_for_each(|path| game.recording().write(path))?;
        Ok(game.recording().clone())
    }

    fn explain(&self, recording: &Recording) -> Result<(), Failure> {
        let Options { from, to, resume, seat, json, .. } = *self.options;
        open::decisions_before(from, recording, "--from")?;
        let seats = self.start(recording)?.game().seats();
        let explainer = Explainer {
            range: from.or(resume).map_or(0, NonZeroUsize::get)..=to.map_or(usize::MAX, NonZeroUsize::get),
            seat: seat.map(|seat| open::check_seat(seat, seats)).transpose()?,
            is_json: json,
            noun: self.terms().decision,
        };
        let mut out = BufWriter::new(io::stdout().lock());
        explainer.write::<G>(self.rules, recording, &mut out).and_then(|()| out.flush()).or_else(forgive_closed_pipe)
    }

    fn start<'r>(&self, recording: &'r Recording) -> Result<Replay<'r, G>, Failure> {
        Replay::start(self.rules, recording, None).map_err(|found| self.differs(recording, &found))
    }

    fn differs(&self, recording: &Recording, found: &affray::save::Difference) -> Failure {
        open::differs(Some(self.file), recording, self.content, found, "--resume")
    }

    fn terms(&self) -> Terms {
        self.content.ruleset.terms()
    }
}
