use affray::save::{Recorded, Recording};
use affray::table::Table;
use affray::{Battle, Packs, RulesetName, Seat};

use super::tmux::Terminal;
use super::*;

const USUAL: (u16, u16) = (80, 24);
const DUEL: &str = "play --pack duo --deck mine --deck theirs --seed 1 --bots greedy";

/// Keeps the hand, the first character and the dice.
fn reach_first_turn(terminal: &Terminal<'_>) -> String {
    terminal.wait_for(&["Mark the cards to put back"]);
    terminal.press("Enter").wait_for(&["Choose your active character"]);
    terminal.press("Enter").wait_for(&["Mark the dice"]);
    terminal.press("Enter").wait_for(&["Your turn"])
}

/// The column at which `text` starts in a line whose other characters are ASCII or Chinese.
fn column(line: &str, text: &str) -> Option<usize> {
    Some(line[..line.find(text)?].chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum())
}

fn without_footer(screen: &str) -> &str {
    screen.trim_end().rsplit_once('\n').unwrap().0
}

#[test]
fn without_a_terminal_it_says_so() {
    let ran = Workshop::new().run("play");
    ran.assert_fails(2, "`affray play` needs a terminal");
    assert_eq!(ran.out, "");
}

#[test]
#[ignore = "needs tmux"]
fn a_duel_is_played_undone_saved_and_loaded() {
    let workshop = Workshop::new();
    let terminal = Terminal::run(&workshop, USUAL, DUEL);
    let first = reach_first_turn(&terminal);
    assert_has(&first, &["seat 0 (you)", "> Use 直拳 (free)", "直拳: 造成2点物理伤害。", "Plaster", "round 1 begins"]);
    let columns: Vec<_> = first.lines().filter_map(|line| column(line, "hp 4/4")).collect();
    assert!(columns.len() == 6 && columns.iter().all(|&each| each == columns[0]), "{first}");

    let second = terminal.press("Enter").wait_for(&["seat 1 uses 直拳", "hp 2/4", "Your turn"]);
    assert!(!first.contains("Dagger") && !second.contains("Dagger"));
    let undone = terminal.press("u").wait_for(&["taken back"]);
    assert_eq!(without_footer(&undone), without_footer(&first));
    assert_eq!(terminal.press("Enter").wait_for(&["seat 1 uses 直拳", "Your turn"]), second);

    terminal.press("q").wait_for(&["not saved"]);
    terminal.press("s").wait_for(&["Saved to game-1.affray"]);
    terminal.press("q").wait_for(&["affray play --load game-1.affray", " icanon", "exit code 0"]);
    assert_has(&workshop.ok("replay game-1.affray"), &["verified", "unfinished"]);

    let terminal = Terminal::run(&workshop, USUAL, "play --load game-1.affray");
    assert_eq!(terminal.wait_for(&["Your turn"]), second);
    assert_eq!(without_footer(&terminal.press("u").wait_for(&["taken back"])), without_footer(&first));
}

#[test]
#[ignore = "needs tmux"]
fn a_duel_is_played_to_its_end() {
    let workshop = Workshop::new();
    let terminal = Terminal::run(&workshop, (130, 40), DUEL);
    let mut screen = reach_first_turn(&terminal);
    for _ in 0..100 {
        if screen.contains("You win") || screen.contains("You lose") {
            break;
        }
        screen = terminal.press("Enter").wait_for(&[]);
    }
    assert_has(&screen, &["is defeated", " wins"]);
    terminal.press("q").wait_for(&[" wins", "exit code 0"]);
}

#[test]
#[ignore = "needs tmux"]
fn cards_are_marked_the_board_is_read_and_the_window_is_resized() {
    let workshop = Workshop::new();
    workshop.write("duo/cards.gts", &CARDS.replace("@name Birch", "@name Bi\u{1b}[2Jrch"));
    let terminal = Terminal::run(&workshop, USUAL, DUEL);
    terminal.wait_for(&["[ ] Plaster", "Bi\\u{1b}[2Jrch", "It costs more"]);
    terminal.press("u").wait_for(&["nothing to undo"]);
    terminal.press("Space Down Space").wait_for(&["  [x] Plaster", "> [x] Plaster"]);
    terminal.press("Enter").wait_for(&["seat 0 puts back 2 cards", "Choose your active"]);
    terminal.press("Tab Down").wait_for(&["直拳: 造成2点物理伤害。"]);
    terminal.resize((30, 5)).wait_for(&["Enlarge the terminal"]);
    terminal.resize((140, 40)).wait_for(&["Choose your active"]);
    terminal.press("C-c").wait_for(&[" icanon", "exit code 0"]);
}

#[test]
#[ignore = "needs tmux"]
fn dice_are_chosen_by_hand() {
    let workshop = Workshop::new();
    workshop.write("duo/cards.gts", &CARDS.replace("skillType normal;", "skillType normal;\n  cost DiceType.Void, 2;"));
    let terminal = Terminal::run(&workshop, USUAL, DUEL);
    assert_has(&reach_first_turn(&terminal), &["p pay by hand"]);
    terminal.press("p Space Enter").wait_for(&["Mark what to pay with", "do not match the cost, which is 2 void"]);
    terminal.press("Escape").wait_for(&["Your turn"]);
    let screen = terminal.press("p Space Down Space").wait_for(&["  [x]", "> [x]"]);
    terminal.press("Enter").wait_for(&["seat 1 uses", "Your turn"]);
    terminal.press("s").wait_for(&["Saved to"]);

    let mut marked: Vec<_> = screen.split("[x] ").skip(1).map(|rest| rest.split_whitespace().next().unwrap()).collect();
    let recording = Recording::read(&workshop.path("game-1.affray")).unwrap();
    let mut paid = recording.decisions.into_iter().find_map(|decision| decision.input.pay).unwrap();
    marked.sort_unstable();
    paid.sort_unstable();
    assert_eq!(paid, marked);
}

#[test]
#[ignore = "needs tmux"]
fn a_table_shows_only_what_the_seat_knows() {
    let workshop = Workshop::new();
    let arguments = "play --ruleset table --seats 5 --seat 2 --general guanyu --seed 3 --bots random";
    let terminal = Terminal::run(&workshop, (150, 90), arguments);
    terminal.wait_for(&["Enter choose"]);
    let screen = terminal.press("s").wait_for(&["Saved to"]);
    assert_has(&screen, &["seat 2 (you)  Guan Yu", "(lord)", "your hand", "the turn of seat 0 begins"]);
    assert_eq!(screen.matches("(?)").count(), 3, "{screen}");

    let recording = Recording::read(&workshop.path("game-1.affray")).unwrap();
    let content = Packs::starter_of(RulesetName::Table).compile_table().unwrap();
    let game = Recorded::<Battle<Table>>::load(&recording.content, content.table(), &recording).unwrap();
    let (whole, seen) = (game.game().reveal(), game.game().view(Seat(2)));
    let hands = whole.players.iter().zip(&seen.players);
    let hidden = hands.flat_map(|(all, known)| all.hand.known.iter().filter(|card| !known.hand.known.contains(card)));
    let names: Vec<_> =
        hidden.map(|card| format!("{} ({} {})", card.face.name, card.face.suit, card.face.number)).collect();
    assert!(names.len() > 8 && !names.iter().any(|name| screen.contains(name)), "{names:?}\n{screen}");
}

#[test]
#[ignore = "needs tmux"]
fn a_bad_save_is_neither_loaded_nor_overwritten() {
    let workshop = Workshop::new();
    let newer = "{\"affraySave\":99}";
    workshop.write("new.affray", newer);
    for arguments in ["play --load new.affray", "play --save new.affray"] {
        Terminal::run(&workshop, (150, 24), arguments).wait_for(&["new.affray: it is in format 99", "exit code 1"]);
    }
    let terminal = Terminal::run(&workshop, (150, 24), &format!("{DUEL} --save late.affray"));
    terminal.wait_for(&["Mark the cards"]);
    workshop.write("late.affray", newer);
    terminal.press("s").wait_for(&["Not saved: will not overwrite late.affray"]);
    assert_eq!([workshop.read("new.affray"), workshop.read("late.affray")], [newer; 2]);
}

#[test]
#[ignore = "needs tmux"]
fn content_that_fails_is_shown_and_the_game_stays() {
    let workshop = Workshop::new();
    workshop.write("duo/cards.gts", &CARDS.replace("Physical, 2);", "Physical, 2);\n  for (;;) {}"));
    let terminal = Terminal::run(&workshop, USUAL, DUEL);
    reach_first_turn(&terminal);
    terminal.press("Enter").wait_for(&["error: duo/cards.gts:", "Your turn"]);
    terminal.press("s q").wait_for(&["exit code 1"]);
    workshop.run("replay game-1.affray").assert_fails(1, "duo/cards.gts:");
}

#[test]
#[ignore = "needs tmux"]
fn options_that_do_not_fit_are_bad_usage() {
    let workshop = Workshop::new();
    for (options, reason) in [
        ("--ruleset arena", "runs in real time"),
        ("--seat 2", "there is no seat 2"),
        ("--deck frost-wach", "did you mean `frost-watch`"),
        ("--general guanyu", "are for `table`"),
        ("--bots random,random", "names 2 bots"),
    ] {
        Terminal::run(&workshop, (150, 24), &format!("play {options}")).wait_for(&[reason, "exit code 2"]);
    }
}
