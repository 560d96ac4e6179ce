//! A duel or a table of a batch.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use affray_core::{Answer, Battle, BattleError, Decided, Ruleset, Seat};
use affray_sim::{Bot, BotName, FinishedGame, RandomBot};

use super::watch::Watched;
use super::{Manner, Played};
use crate::save::{Recorded, answer_with};

/// How a battle got to where it stopped.
struct Course<R: Ruleset> {
    decisions: Result<u64, BattleError>,
    imagined_decisions: u64,
    /// Empty, if nobody wants it.
    notes: Vec<Decided<R>>,
}

pub(crate) fn play_turns<R: Watched>(
    rules: &Arc<R>,
    setup: &R::Setup,
    seed: u64,
    manner: &Manner<'_>,
) -> Option<Played> {
    let mut battle = match Battle::start(rules, setup, seed) {
        Ok(battle) => battle,
        Err(error) => return Some(Played { result: Err(R::tell(error)), recording: None }),
    };
    let start = (manner.counts_uses || manner.record.is_some()).then(|| battle.clone());
    let Course { decisions, imagined_decisions, notes } = match manner.bots.iter().all(|&bot| bot == BotName::Random) {
        true => play_at_random(&mut battle, seed, manner.lists_options, start.is_some()),
        false => play_with_thought(&mut battle, seed, manner)?,
    };
    let mut result = decisions.map_err(|error| R::tell(error.widen())).map(|decisions| FinishedGame {
        groups: R::groups(&battle),
        imagined_decisions,
        ..FinishedGame::of(&battle, decisions)
    });
    let Some(mut again) = start else { return Some(Played { result, recording: None }) };

    let mut counts = R::Counts::default();
    let answers = run_again(&mut again, notes, |battle, answer| R::count(&mut counts, battle, answer));
    if result.is_ok() && again.checksum() != battle.checksum() {
        let result = Err("the game went differently when it was run again, to be counted or recorded".into());
        return Some(Played { result, recording: None });
    }
    if let Some(game) = result.as_mut().ok().filter(|_| manner.counts_uses) {
        game.uses = R::uses(counts, rules).collect();
    }
    let recording = manner.record.and_then(|content| {
        let mut game = Recorded::<Battle<R>>::start(content, rules, setup, seed).ok()?;
        // A failure is in the result already, and ends the recording.
        let _ = answers.into_iter().try_for_each(|(seat, answer)| game.apply(seat, answer));
        Some(game.recording().clone())
    });
    Some(Played { result, recording })
}

fn play_at_random<R: Ruleset>(battle: &mut Battle<R>, seed: u64, lists_options: bool, takes_notes: bool) -> Course<R> {
    let bot = &mut if lists_options { RandomBot::new(seed).listing_options() } else { RandomBot::new(seed) };
    let (decisions, notes) = if takes_notes { battle.play_noting(bot) } else { (battle.play(bot), Vec::new()) };
    Course { decisions, imagined_decisions: 0, notes }
}

/// A bot can only resample a battle that waits, so these cannot answer in place.
fn play_with_thought<R: Watched>(battle: &mut Battle<R>, seed: u64, manner: &Manner<'_>) -> Option<Course<R>> {
    let (mut bots, mut names) = (Vec::<Bot<R>>::new(), manner.bots.iter().cycle());
    let (mut decisions, mut notes, mut applied) = (0, Vec::new(), Ok(()));
    while let Some(question) = battle.question().filter(|_| applied.is_ok()) {
        if manner.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return None;
        }
        let seat = question.seat;
        let unseated = (seat.index() + 1).saturating_sub(bots.len());
        bots.extend(names.by_ref().take(unseated).map(|&name| R::bot(name, manner.effort, seed)));
        decisions += u64::from(!R::TACTICS.continues_answer(question));
        let answer = bots[seat.index()].choose(battle).expect("a question is open");
        notes.push(Decided::Answered(answer.clone()));
        applied = battle.apply(seat, answer);
    }
    let imagined_decisions = bots.iter().map(Bot::imagined_decisions).sum();
    Some(Course { decisions: applied.map(|()| decisions), imagined_decisions, notes })
}

/// Makes the noted decisions one at a time, and gives them as answers. `watch` sees each position, with its answer
/// unless it is the last.
fn run_again<R: Ruleset>(
    battle: &mut Battle<R>,
    notes: Vec<Decided<R>>,
    mut watch: impl FnMut(&Battle<R>, Option<&Answer<R>>),
) -> Vec<(Seat, Answer<R>)> {
    let mut answers = Vec::with_capacity(notes.len());
    for decided in notes {
        let Some(question) = battle.question() else { break };
        let answer = match decided {
            Decided::Answered(answer) => answer,
            Decided::Drawn(choices) => answer_with(&question.options, &choices),
        };
        watch(battle, Some(&answer));
        answers.push((question.seat, answer.clone()));
        if battle.apply(question.seat, answer).is_err() {
            break;
        }
    }
    watch(battle, None);
    answers
}
