//! Bots think on a thread of their own, so that a search holds up no page. It lasts, because a thread loads a table's
//! Lua packages when it first plays them.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender};

use affray::bots::Opponents;
use affray::{Answer, Battle, Seat};

use super::Pictured;

/// Bots report after this many answers, even if the viewer has nothing to see yet.
const MOST_ANSWERS: usize = 200;

type Job = Box<dyn FnOnce() + Send>;
pub type Answers<R> = Vec<(Seat, Answer<R>)>;

static JOBS: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = mpsc::channel::<Job>();
    // Without the thread every job is dropped, which those who wait for it see.
    _ = crate::spawn("thinker", move || jobs.into_iter().for_each(|job| job()));
    sender
});

/// The bots' answers up to the viewer's next moment, or up to one that fails.
pub fn think<R: Pictured>(
    mut battle: Battle<R>,
    done: usize,
    bots: Opponents,
    viewer: Option<Seat>,
) -> Receiver<Answers<R>> {
    let (sender, receiver) = mpsc::channel();
    _ = JOBS.send(Box::new(move || {
        let mut answers = Vec::new();
        while let Some((seat, answer)) = bots.answer(&battle, done + answers.len()) {
            answers.push((seat, answer.clone()));
            let goes_on = battle.apply(seat, answer).is_ok() && answers.len() < MOST_ANSWERS;
            if !goes_on || battle.question().is_none_or(|question| R::is_moment(question, viewer)) {
                break;
            }
        }
        _ = sender.send(answers);
    }));
    receiver
}
