use affray::Seat;
use affray::table::data::{Move, Player};
use affray::table::{Area, Game, Reason, Transfer};

use crate::{TABLE, positions};

#[test]
fn at_first_a_seat_knows_its_own_hand_and_role_and_the_lord() {
    let battle = positions(8, 1).next().unwrap();
    let view = battle.view(Seat(3));
    for (seat, player) in view.players.iter().enumerate() {
        assert_eq!(player.role.is_some(), seat == 0 || seat == 3);
        assert_eq!(player.hand.known.len(), if seat == 3 { player.hand.count } else { 0 });
    }
    assert!(view.draw_pile.known.is_empty() && view.winners.is_none());
    assert!(battle.view(Seat(200)).players.iter().all(|player| player.hand.known.is_empty()));
}

/// The seats that know where cards 1 and 2 are, after `act` has moved them from the top of the pile.
fn knowers(act: impl FnOnce(&mut Game<'_>)) -> [u8; 2] {
    let play = |game: &mut Game<'_>| {
        act(game);
        Ok([1, 2].map(|id| game.place(id).known))
    };
    TABLE.rehearse(false, play).0.unwrap()
}

fn player(seat: u8) -> Player {
    Player::at_seat(Seat(seat))
}

fn to_hand(seat: u8, reason: Reason) -> Transfer {
    Transfer::to_player(player(seat), Area::HAND, reason)
}

fn put_in_pile(game: &mut Game<'_>, id: i32, position: i32) {
    let mut moves = Default::default();
    game.plan(&[id], Transfer::to_area(Area::DRAW_PILE, Reason::PUT), &mut moves).unwrap();
    moves.iter().for_each(|each: &Move| game.set(each.position(), position));
    game.make_moves(&moves).unwrap();
}

#[test]
fn a_card_that_leaves_a_hand_unseen_makes_the_rest_uncertain() {
    let known = knowers(|game| {
        game.move_cards(&[1, 2], to_hand(1, Reason::DRAW)).unwrap();
        game.show_cards(player(1), &[1, 2]).unwrap();
        game.move_cards(&[1], to_hand(2, Reason::GIVE)).unwrap();
    });
    assert_eq!(known, [0b110, 0b110]);
}

#[test]
fn a_card_is_followed_through_a_draw_but_not_through_anothers_secret_choice() {
    let known = knowers(|game| {
        [1, 2].into_iter().for_each(|id| game.reveal(id, player(3).bit()));
        game.move_cards(&[1], to_hand(1, Reason::DRAW)).unwrap();
        game.move_cards(&[2], to_hand(1, Reason::GIVE)).unwrap();
    });
    assert_eq!(known, [0b1010, 0b10]);
}

#[test]
fn a_card_is_followed_to_an_end_of_the_pile_but_not_into_it() {
    let known = knowers(|game| {
        game.move_cards(&[1, 2], to_hand(1, Reason::DRAW)).unwrap();
        put_in_pile(game, 1, -1);
        put_in_pile(game, 2, 17);
    });
    assert_eq!(known, [0b10, 0]);
}
