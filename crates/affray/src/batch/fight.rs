//! A team fight of a batch.

use std::sync::Arc;

use affray_arena::{Brawlers, Deed, Fight, Rules, Skirmish, SkirmishResult};
use affray_core::{Outcome, Seat};
use affray_sim::{FinishedGame, Used};

use super::{Manner, Played};
use crate::save::Recorded;

pub(crate) fn play_fight(rules: &Arc<Rules>, setup: &Skirmish, seed: u64, manner: &Manner<'_>) -> Played {
    if let Some(bot) = manner.bots.first() {
        return Played { result: Err(format!("the bot `{bot}` cannot play `arena`")), recording: None };
    }
    let result = match manner.counts_uses {
        true => play_counting(rules, setup, seed),
        false => setup.play(rules, seed).map(finished),
    };
    let recording = manner.record.and_then(|content| {
        let mut fight = Recorded::<Fight>::start(content, rules, setup, seed).ok()?;
        // A failure is in the result already, and ends the recording.
        let _ = fight.play(&mut Brawlers::new(seed));
        Some(fight.recording().clone())
    });
    Played { result: result.map_err(|error| error.message().to_owned()), recording }
}

fn finished(SkirmishResult { winner, frames, checksum }: SkirmishResult) -> FinishedGame {
    FinishedGame::new(Outcome::won_by(winner.map(Seat)), frames, checksum)
}

fn play_counting(rules: &Arc<Rules>, setup: &Skirmish, seed: u64) -> affray_arena::Result<FinishedGame> {
    let (mut fight, mut brawlers, mut orders) = (setup.begin(rules, seed)?, Brawlers::new(seed), Vec::new());
    // Brawlers only use what they were granted at the start.
    let start = fight.arena().clone();
    let mut game = loop {
        fight.brawl(&mut brawlers, |order| {
            if let Deed::Use(grant) = order.deed {
                orders.push((order.fighter, grant));
            }
        })?;
        if let Some(result) = fight.result() {
            break finished(result);
        }
    };
    for (fighter, grant) in orders {
        let (team, ability) = (start.state(fighter)?.team.unwrap_or(0), &start.grant_state(grant)?.ability.id);
        *game.uses.entry((Seat(team), Used::Skill(ability.as_str().into()))).or_default() += 1;
    }
    Ok(game)
}
