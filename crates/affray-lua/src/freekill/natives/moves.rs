//! Moving cards.

use affray_core::symbol::EMPTY;
use affray_core::{Flow, fail};
use affray_table::data::{Card, Move, NIL, Record, Stored, Value, is_set};
use affray_table::{Area, Game, Reason, Subtype, Transfer, symbol};
use smallvec::SmallVec;

use super::Arguments;
use super::arguments::{self as get, entry, listed, number_or};

natives! {
    lends: move_to, make_moves, reshuffle, show_cards, reveal;
    copies: draw;
}

type Moves = SmallVec<[Move; 2]>;

/// Adds the moves for what [`move_to`] is given.
fn plan(game: &mut Game<'_>, arguments: &Arguments, worn: Option<Card>, moves: &mut Moves) -> Flow {
    let &[cards, area, to, reason, skill_name, pile, visible, proposer, mark, viewers] = arguments;
    let (area, first) = (Area::read(area), moves.len());
    let transfer = Transfer {
        to: area.is_a_players().then(|| get::player(game, to)).transpose()?,
        proposer: game.player_of(proposer),
        skill_name: get::text(skill_name),
        ..Transfer::to_area(area, Reason(number_or(reason, Reason::JUST_MOVE.0)))
    };
    if area == Area::SPECIAL && get::text(pile) == EMPTY {
        return fail("a move to a private pile must name the pile");
    }
    let ids = get::ids(game, cards)?;
    let worn = worn_form(game, area, worn.or(Card::of(cards)), &ids);
    game.plan(&ids, Transfer { worn, ..transfer }, moves)?;
    for each in &moves[first..] {
        game.set(each.pile().raw(), pile.as_text());
        game.set(each.visible(), visible);
        game.set(each.mark(), mark);
        game.set(each.viewers(), viewers);
    }
    Ok(())
}

/// The virtual card that arrives in an equipment or judgement area: the one given, or one announced before the move.
fn worn_form(game: &Game<'_>, area: Area, given: Option<Card>, ids: &[i32]) -> Option<Card> {
    let (&[id], Area::EQUIP | Area::JUDGE) = (ids, area) else { return None };
    let belongs = |card: &Card| match game.kind(*card).subtype {
        Subtype::NONE => false,
        subtype => game.get(card.id()) == 0 && (subtype == Subtype::DELAYED_TRICK) == (area == Area::JUDGE),
    };
    given.filter(belongs).or_else(|| game.get(game.real_card(id)?.worn()).filter(belongs))
}

fn move_to(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let mut moves = Moves::new();
    plan(game, arguments, None, &mut moves)?;
    game.make_moves(&moves).map(Value::from)
}

/// Makes, as one event, the moves that a list of tables describes.
fn make_moves(game: &mut Game<'_>, &[specs, ..]: &Arguments) -> Flow<Value> {
    const KEYS: [&str; 10] = [
        "ids",
        "toArea",
        "to",
        "moveReason",
        "skillName",
        "specialName",
        "moveVisible",
        "proposer",
        "moveMark",
        "visiblePlayers",
    ];
    let mut moves = Moves::new();
    for spec in get::items(game, specs)?.to_vec() {
        let (arguments, first) = (KEYS.map(|key| entry(game, spec, key)), moves.len());
        plan(game, &arguments, Card::of(entry(game, spec, "virtualEquip")), &mut moves)?;
        for key in ["drawPilePosition", "extra_data"].map(|key| game.find_text(key)).into_iter().flatten() {
            let value = game.read(spec, key);
            moves[first..].iter().try_for_each(|&each| game.put(each, key, value))?;
        }
        game.check_size()?;
    }
    get::check_length(moves.len())?;
    game.make_moves(&moves).map(Value::from)
}

fn draw(game: &mut Game<'_>, &[player, count, skill_name, end, mark, ..]: &Arguments) -> Flow<Value> {
    let (player, end) = (get::player(game, player)?, end.as_text().unwrap_or(symbol::TOP));
    let ids = game.draw_from(player, i32::read(count), get::text(skill_name), end, mark)?;
    listed(game, ids)
}

fn reshuffle(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    game.reshuffle().map(|()| NIL)
}

fn show_cards(game: &mut Game<'_>, &[player, cards, ..]: &Arguments) -> Flow<Value> {
    game.show_cards(get::player(game, player)?, &get::ids(game, cards)?).map(|()| NIL)
}

/// Lets some players see cards, or with none named, everyone.
fn reveal(game: &mut Game<'_>, &[cards, viewers, ..]: &Arguments) -> Flow<Value> {
    let named = get::players(game, viewers)?.into_iter().fold(0, |seats, viewer| seats | viewer.bit());
    let seats = if is_set(viewers) { named } else { affray_table::Place::PUBLIC };
    get::ids(game, cards)?.into_iter().for_each(|id| game.reveal(id, seats));
    Ok(NIL)
}
