//! The bots that think: they beat chance, and no secret reaches them.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use affray::batch::Manner;
use affray::bots::{BotName, Effort, TurnBased};
use affray::duel::{self, Duel};
use affray::sim::{RandomBot, STACK_BYTES};
use affray::table::{self, Table};
use affray::{Battle, Packs, Playable, RulesetName, Seat, TableContent};

fn effort(iterations: u32) -> Effort {
    Effort { iterations: NonZeroU32::new(iterations).unwrap(), ..Effort::default() }
}

fn with_stack(test: fn()) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

fn starter_duel() -> (Arc<Duel>, duel::Setup) {
    let packs = Packs::starter();
    let rules = packs.compile().unwrap();
    let decks = [0, 1].map(|deck| packs.decks()[deck].resolve(&rules).unwrap());
    (Arc::new(rules), duel::Setup::Shuffled(decks))
}

fn starter_table(seats: usize) -> (Arc<TableContent>, table::Setup) {
    let content = Packs::starter_of(RulesetName::Table).compile_table().unwrap();
    (Arc::new(content), table::Setup { seats, ..table::Setup::default() })
}

/// At each question of a random game, the bots must think the same thoughts in a twin with other secrets. The count of
/// imagined decisions would tell of a leak that happened not to change the answer.
fn assert_blind_to_secrets<R: TurnBased>(mut battle: Battle<R>, seed: u64) {
    let minds = [
        (BotName::Greedy, effort(1)),
        (BotName::Search, effort(40)),
        (BotName::Search, Effort { has_full_rollouts: true, ..effort(4) }),
    ];
    let (mut random, mut thoughts) = (RandomBot::new(seed), 0);
    for position in 0..70 {
        let Some(question) = battle.question() else { break };
        let twin = battle.resample(question.seat, position).unwrap();
        for (name, effort) in minds {
            let [real, other] = [&battle, &twin].map(|battle| {
                let mut bot = R::bot(name, effort, position);
                (bot.choose(battle).unwrap().pick, bot.imagined_decisions())
            });
            assert_eq!(real, other, "{name} at question {position} of seed {seed}");
            thoughts += u64::from(real.1 > 0 && twin.checksum() != battle.checksum());
        }
        battle.apply(question.seat, random.pick(question)).unwrap();
    }
    assert!(thoughts > 30, "only {thoughts} answers were thought about among other secrets");
}

#[test]
fn secrets_of_a_duel_cannot_change_a_choice() {
    with_stack(|| {
        let (rules, setup) = starter_duel();
        (1..=3).for_each(|seed| assert_blind_to_secrets(Battle::start(&rules, &setup, seed).unwrap(), seed));
    });
}

#[test]
fn secrets_of_a_table_cannot_change_a_choice() {
    with_stack(|| {
        let (content, setup) = starter_table(5);
        (1..=3).for_each(|seed| {
            assert_blind_to_secrets::<Table>(Battle::start(content.table(), &setup, seed).unwrap(), seed);
        });
    });
}

/// How many games the first bot wins, from each seat in turn.
fn wins<R: Playable>(rules: &Arc<R>, setup: &R::Setup, bots: [BotName; 2], effort: Effort, games: u64) -> usize {
    let has_won = |&seed: &u64| {
        let seat = seed as usize % 2;
        let manner = Manner { bots: &[bots[seat], bots[1 - seat]], effort, ..Manner::default() };
        rules.play_as(setup, seed, &manner).unwrap().result.unwrap().outcome.has_won(Seat(seat as u8))
    };
    (1..=games).filter(has_won).count()
}

#[test]
fn thought_beats_chance_in_a_duel() {
    with_stack(|| {
        let (rules, setup) = starter_duel();
        for bot in [BotName::Greedy, BotName::Search] {
            let wins = wins(&rules, &setup, [bot, BotName::Random], effort(200), 10);
            assert!(wins >= 9, "{bot} won {wins}");
        }
    });
}

#[test]
fn thought_beats_chance_at_a_table() {
    with_stack(|| {
        let (content, setup) = starter_table(2);
        for bot in [BotName::Greedy, BotName::Search] {
            let wins = wins(&content, &setup, [bot, BotName::Random], effort(60), 20);
            assert!(wins >= 15, "{bot} won {wins}");
        }
    });
}

#[test]
fn a_search_that_has_no_time_makes_one_playout() {
    let (rules, setup) = starter_duel();
    let battle = Battle::start(&rules, &setup, 1).unwrap();
    let thoughts = |effort| {
        let mut bot = Duel::bot(BotName::Search, effort, 1);
        (bot.choose(&battle).unwrap().pick, bot.imagined_decisions())
    };
    assert_eq!(thoughts(Effort { time: Some(Duration::ZERO), ..effort(u32::MAX) }), thoughts(effort(1)));
}

/// A play in place puts extensions off, and so numbers differently the cards that are made meanwhile.
#[test]
fn a_duel_with_an_extension_is_the_same_game_when_its_uses_are_counted() {
    const CONTENT: &str = "
        define extension {
          idHint 1 as Tally; initialState ({ blows: 0 });
          mutateWhen onDamageOrHeal, ((state) => { state.blows += 1; });
        }
        define card { id 7 as Echo; :drawCards(1); }
        define skill { id 8 as Jab; skillType normal; :damage(DamageType.Physical, 1); :createHandCard(Echo); }
        define character { id 9 as Boxer; tags pyro, sword; health 3; energy 2; skills Jab; }";
    let pack = duel::Pack { sources: vec![affray::Source::new("boxing.gts", CONTENT)] };
    let rules = Arc::new(Duel::compile(&[pack]).unwrap());
    let deck = duel::Deck { characters: vec![9; 3], cards: Vec::new(), unofficial: true, open: false };
    let setup = duel::Setup::Stacked([deck.clone(), deck]);
    for seed in 1..=40 {
        let counted = rules.play_as(&setup, seed, &Manner { counts_uses: true, ..Manner::default() });
        let counted = counted.unwrap().result.unwrap();
        assert_eq!(counted.checksum, rules.play_out(&setup, seed).unwrap().checksum);
        let Some(winner) = counted.outcome.winners().next() else { continue };
        assert_eq!(counted.uses[&(winner, affray::sim::Used::Skill("8".into()))], 9, "a jab for each point of health");
    }
}
