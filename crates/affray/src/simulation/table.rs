//! Batches of table games: who is dealt.

use std::sync::Arc;

use affray_core::closest;
use affray_sim::Matchup;
use affray_table::data::MAX_SEATS;
use affray_table::{Catalog, Setup};

use super::contest::{Contest, Inputs, Lineup};
use super::{Entrant, Field, Plan, Schedule, Sort};
use crate::setups::parse_setups;
use crate::{Error, TableContent};

pub(super) fn contest(content: &Arc<TableContent>, plan: &Plan, inputs: &Inputs) -> Result<Contest, Error> {
    let catalog = content.table().catalog();
    let listed = match &inputs.setups {
        Some(source) => parse_setups(source, &**content)?,
        None => {
            let named = plan.generals.iter().map(|name| find_general(name, catalog)).collect::<Result<_, _>>()?;
            let setup = Setup { seats: plan.seats.unwrap_or(MAX_SEATS), generals: Vec::new(), pools: vec![named] };
            // So a batch of one game, with the seed of any game, is that game.
            vec![Matchup { setup, first_seed: Some(plan.seed) }]
        }
    };
    let complete = |Matchup { setup, first_seed }| Matchup { setup: content.prefer_own_generals(setup), first_seed };
    let matchups: Vec<_> = listed.into_iter().map(complete).collect();
    let seats = matchups.iter().map(|matchup| matchup.setup.seats).max().unwrap_or(MAX_SEATS);
    // Lua plays far fewer games in the time that one cares to wait.
    let usual_games = if content.package_folders().is_empty() { 10_000 } else { 1_000 };
    let matchups = Box::new(Lineup { rules: content.clone(), matchups, seats_of: |setup| setup.seats, as_given });
    Ok(Contest { matchups, seats, usual_games, field: field(catalog) })
}

/// Without the pool of the packs' own generals.
fn as_given(setup: &Setup) -> Setup {
    let mut given = setup.clone();
    given.pools.pop();
    given
}

/// The generals come first among its entrants, in the catalog's order.
fn field(catalog: &Catalog) -> Field {
    let generals =
        catalog.generals.iter().map(|each| Entrant::new(Sort::General, catalog.symbols.text(each.key), &each.name));
    let entrants = generals.chain(TableContent::ROLES.map(|role| Entrant::new(Sort::Role, role, role))).collect();
    let generals = catalog.generals.len();
    let mut groups = vec![None; TableContent::group_of(generals, None)];
    (0..TableContent::ROLES.len()).for_each(|role| groups[role] = Some(generals + role));
    (0..generals).for_each(|general| groups[TableContent::group_of(general, None)] = Some(general));
    Field { schedule: Schedule::default(), entrants, seating: Vec::new(), groups }
}

/// The key of the general that has `wanted` as its key or, in any letter case, as its name.
///
/// # Errors
/// Unless exactly one has.
pub fn find_general(wanted: &str, catalog: &Catalog) -> Result<String, Error> {
    let all = || catalog.generals.iter().map(|general| (catalog.symbols.text(general.key), &*general.name));
    let mut found: Vec<_> = all().filter(|&(key, _)| key == wanted).map(|(key, _)| key).collect();
    if found.is_empty() {
        found.extend(all().filter(|(_, name)| name.to_lowercase() == wanted.to_lowercase()).map(|(key, _)| key));
    }
    match found[..] {
        [only] => Ok(only.into()),
        [] => {
            let likely = closest(wanted, all().flat_map(|(key, name)| [key, name]));
            let advice = likely.map_or(String::new(), |likely| format!("; did you mean `{likely}`?"));
            Err(Error::Usage(format!("there is no general `{wanted}`{advice}")))
        }
        _ => Err(Error::Usage(format!("several generals are called `{wanted}`; give one of {}", found.join(", ")))),
    }
}
