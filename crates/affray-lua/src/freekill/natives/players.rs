//! What a player has, and who sits where.

use affray_core::Flow;
use affray_table::data::{NIL, ROOM, Stored, Value, is_set};
use affray_table::{Area, Game, Ids, Players, Subtype};

use super::Arguments;
use super::arguments::{self as get, listed};

natives! {
    lends: player_of, has_skill, hand_size, has_no_hand, has_nothing_held, has_nothing, is_wounded, pile_name,
        open_slots, is_removed, is_entitled, is_known_to;
    copies: card_ids, pile, equipment, handy_ids, all_players, living_players, other_players, in_turn_order;
}

fn player_of(game: &mut Game<'_>, &[_, id, ..]: &Arguments) -> Flow<Value> {
    Ok(game.player_of(id).into())
}

fn has_skill(game: &mut Game<'_>, &[player, skill, even_void, even_dead, ..]: &Arguments) -> Flow<Value> {
    let player = get::player(game, player)?;
    let Some(skill) = get::known_skill(game, skill).filter(|&skill| game.owns(player, skill)) else {
        return Ok(false.into());
    };
    let skill = game.rules.skill(skill).parent.unwrap_or(skill);
    let is_present = is_set(even_dead) || !game.get(player.dead());
    Ok((is_present && (is_set(even_void) || game.is_in_force(player, skill)?)).into())
}

fn is_entitled(game: &mut Game<'_>, &[player, skill, ..]: &Arguments) -> Flow<Value> {
    let player = get::player(game, player)?;
    Ok(get::known_skill(game, skill).is_some_and(|skill| game.is_entitled(player, skill)).into())
}

/// How many cards a player has in the first few of hand, equipment and judgements.
#[inline]
fn count_cards(game: &Game<'_>, player: Value, areas: usize) -> Flow<usize> {
    let player = get::player(game, player)?;
    Ok([player.hand(), player.equips(), player.judges()][..areas].iter().map(|&area| game.items_in(area).len()).sum())
}

fn hand_size(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    Ok(count_cards(game, player, 1)?.into())
}

fn has_no_hand(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    Ok((count_cards(game, player, 1)? == 0).into())
}

fn has_nothing_held(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    Ok((count_cards(game, player, 2)? == 0).into())
}

fn has_nothing(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    Ok((count_cards(game, player, 3)? == 0).into())
}

fn is_wounded(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    let player = get::player(game, player)?;
    Ok((game.get(player.hp()) < game.get(player.max_hp())).into())
}

fn is_removed(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    Ok(game.is_removed(get::player(game, player)?).into())
}

/// `areas` is an area, a list of them, or text with some of the letters `hej`.
fn card_ids(game: &mut Game<'_>, &[player, areas, pile, ..]: &Arguments) -> Flow<Value> {
    let player = get::player(game, player)?;
    let is_wanted = |area: Area, letter: char| match areas.as_text() {
        Some(letters) => game.text(letters).contains(letter),
        None if areas == NIL => area != Area::SPECIAL,
        None => areas == area.into() || game.items(areas).contains(&area.into()),
    };
    let mut ids = Ids::new();
    for (area, letter, list) in [
        (Area::HAND, 'h', game.get(player.hand().raw())),
        (Area::EQUIP, 'e', game.get(player.equips().raw())),
        (Area::JUDGE, 'j', game.get(player.judges().raw())),
        (Area::SPECIAL, '\0', game.lookup(game.get(player.piles()), pile)),
    ] {
        if is_wanted(area, letter) {
            ids.extend(game.ids_in(list));
        }
    }
    listed(game, ids)
}

fn pile(game: &mut Game<'_>, &[player, name, ..]: &Arguments) -> Flow<Value> {
    let ids = game.ids_in(game.lookup(game.get(get::player(game, player)?.piles()), name));
    listed(game, ids)
}

fn pile_name(game: &mut Game<'_>, &[player, id, ..]: &Arguments) -> Flow<Value> {
    Ok(game.pile_name(get::player(game, player)?, i32::read(id)).into())
}

fn equipment(game: &mut Game<'_>, &[player, subtype, ..]: &Arguments) -> Flow<Value> {
    let player = get::player(game, player)?;
    let ids = match subtype {
        NIL => game.ids_in(game.get(player.equips())),
        _ => game.equipment(player, Subtype::read(subtype)),
    };
    listed(game, ids)
}

fn open_slots(game: &mut Game<'_>, &[player, subtype, ..]: &Arguments) -> Flow<Value> {
    Ok(game.open_slots(get::player(game, player)?, Subtype::read(subtype)).into())
}

fn handy_ids(game: &mut Game<'_>, &[player, with_hand, ..]: &Arguments) -> Flow<Value> {
    let player = get::player(game, player)?;
    let mut ids = if with_hand == false.into() { Ids::new() } else { game.ids_in(game.get(player.hand())) };
    ids.extend(game.as_if_in_hand(player)?);
    listed(game, ids)
}

fn is_known_to(game: &mut Game<'_>, &[player, id, ..]: &Arguments) -> Flow<Value> {
    Ok((game.place(i32::read(id)).known & get::player(game, player)?.bit() != 0).into())
}

/// From the current player, unless `is_sorted` is false.
fn seated(game: &Game<'_>, is_sorted: Value, with_dead: bool) -> Players {
    let mut players = match is_sorted == false.into() {
        true => game.players_in(game.get(ROOM.players())),
        false => game.seats_from(game.current()).collect(),
    };
    players.retain(|player| with_dead || !game.get(player.dead()));
    players
}

fn all_players(game: &mut Game<'_>, &[_, is_sorted, ..]: &Arguments) -> Flow<Value> {
    listed(game, seated(game, is_sorted, true))
}

fn living_players(game: &mut Game<'_>, &[_, is_sorted, ..]: &Arguments) -> Flow<Value> {
    listed(game, seated(game, is_sorted, false))
}

fn other_players(game: &mut Game<'_>, &[_, player, is_sorted, with_dead, ..]: &Arguments) -> Flow<Value> {
    let (player, players) = (game.player_of(player), seated(game, is_sorted, is_set(with_dead)));
    listed(game, players.into_iter().filter(|&other| Some(other) != player))
}

/// The same players, or ids, as they act from `first` or else from the current player.
fn in_turn_order(game: &mut Game<'_>, &[list, first, ..]: &Arguments) -> Flow<Value> {
    let (first, mut items) = (game.player_of(first).unwrap_or(game.current()), get::items(game, list)?.to_vec());
    items.sort_by_key(|&item| game.player_of(item).map(|player| player.seat().0.wrapping_sub(first.seat().0)));
    listed(game, items)
}
