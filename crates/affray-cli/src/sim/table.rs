//! Batches of table games: who is dealt.

use affray::sim::Matchup;
use affray::table::data::MAX_SEATS;
use affray::table::{Catalog, Setup};
use affray::{Packs, RulesetName, TableContent, closest, read_setups};

use super::contest::{Contest, Contested, Entrant, Field, Sort, compile};
use super::plan::Plan;
use super::schedule::Schedule;
use crate::console::{Failure, counted};

impl Contested for TableContent {
    const RULESET: RulesetName = RulesetName::Table;

    fn contest(plan: &Plan, packs: &Packs) -> Result<Contest<Self>, Failure> {
        let content = compile::<Self>(packs)?;
        let catalog = content.table().catalog();
        let listed = match &plan.setups {
            Some(path) => read_setups(path, &*content)?,
            None => {
                let named = plan.generals.iter().map(|name| find_general(name, catalog)).collect::<Result<_, _>>()?;
                let setup = Setup { seats: plan.seats.unwrap_or(MAX_SEATS), generals: Vec::new(), pools: vec![named] };
                // So a batch of one game, with the seed of any game, is that game.
                vec![Matchup { setup, first_seed: Some(plan.seed) }]
            }
        };
        let complete =
            |Matchup { setup, first_seed }| Matchup { setup: content.prefer_own_generals(setup), first_seed };
        let matchups: Vec<_> = listed.into_iter().map(complete).collect();
        let seats = matchups.iter().map(|matchup| matchup.setup.seats).max().unwrap_or(MAX_SEATS);
        let description = match plan.setups {
            Some(_) => counted(matchups.len() as u64, "setup"),
            None => counted(seats as u64, "seat"),
        };
        // Lua plays far fewer games in the time that one cares to wait.
        let usual_games = if content.packages().is_some() { 1_000 } else { 10_000 };
        Ok(Contest { field: field(catalog, description), rules: content, matchups, seats, usual_games })
    }

    fn seats(setup: &Setup) -> usize {
        setup.seats
    }
}

/// The generals come first among its entrants, in the catalog's order.
fn field(catalog: &Catalog, description: String) -> Field {
    let generals =
        catalog.generals.iter().map(|each| Entrant::new(Sort::General, catalog.symbols.text(each.key), &each.name));
    let entrants = generals.chain(TableContent::ROLES.map(|role| Entrant::new(Sort::Role, role, role))).collect();
    let generals = catalog.generals.len();
    let mut groups = vec![None; TableContent::group_of(generals, None)];
    (0..TableContent::ROLES.len()).for_each(|role| groups[role] = Some(generals + role));
    (0..generals).for_each(|general| groups[TableContent::group_of(general, None)] = Some(general));
    Field { description, schedule: Schedule::default(), entrants, seating: Vec::new(), groups }
}

/// The key of the general that has `wanted` as its key or, in any letter case, as its name.
fn find_general(wanted: &str, catalog: &Catalog) -> Result<String, Failure> {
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
            Err(Failure::Usage(format!("there is no general `{wanted}`{advice}")))
        }
        _ => Err(Failure::Usage(format!("several generals are called `{wanted}`; give one of {}", found.join(", ")))),
    }
}
