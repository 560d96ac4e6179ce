//! Battles, on a toy race whose steps write before, between and after their questions.

use std::sync::Arc;

use affray_core::{
    Answer, Asker, Battle, BattleError, DefId, EntityId, Field, Flow, Note, Outcome, Picked, Policy, Question, Refusal,
    Ruleset, Seat, Seen, SplitMix, State, Step, Stop, Topics, World,
};

const GOAL: u64 = 12;
/// Holds one entity for each move made.
const TRAIL: EntityId = EntityId(1);
const HEARS: [Topics; 2] = [Topics::NONE; 2];

/// On its turn a seat picks a stride from 1 to 3. A stride of 3 asks the rival for up to two hurdles, in mid-step,
/// each of which takes 1 off it. Then a step with no question passes the turn.
#[derive(Debug)]
struct Race;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Track {
    turn: u8,
    has_moved: bool,
    positions: [u64; 2],
    /// Stirred at every move, so that a write which is repeated or lost shows.
    noise: SplitMix,
    /// Passing the turn fails while the mover stands here.
    pit: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Stride,
    Hurdles,
}

impl Race {
    fn decide(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>, seat: u8, kind: Kind) -> Flow<Picked<Self>> {
        if let Some(picked) = asker.recall(step) {
            return Ok(picked);
        }
        if kind == Kind::Stride
            && let Some(mut rng) = asker.begin_uniform(Seat(seat))
        {
            let index = rng.below(3);
            return Ok(Picked { seat: Seat(seat), kind, answer: Answer::new([index]), first: Some(index as u64 + 1) });
        }
        let (min, max) = if kind == Kind::Stride { (1, 1) } else { (0, 2) };
        *asker.question = Question { seat: Seat(seat), kind, min, max, options: vec![1, 2, 3] };
        asker.ask(self, step)
    }
}

impl Ruleset for Race {
    type Board = Track;
    type Store = ();
    type Scratch = ();
    type Setup = Option<u64>;
    type SetupError = std::io::Error;
    type Kind = Kind;
    type Choice = u64;
    /// A toll, which must equal the stride.
    type Payment = u64;
    /// The positions, with the rival's hidden.
    type View = [Option<u64>; 2];

    fn set_up(&self, pit: &Option<u64>, seed: u64, world: &mut World<Track>) -> Result<(), Self::SetupError> {
        if *pit == Some(0) {
            return Err(std::io::Error::other("the pit is on the starting line"));
        }
        let board = Track { noise: SplitMix(seed), pit: *pit, ..Track::default() };
        world.swap(&mut State { board, field: Field::new(2, 0), store: () });
        Ok(())
    }

    fn step(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) -> Flow {
        let Track { turn, has_moved, positions, pit, .. } = step.world.state().board;
        if has_moved {
            let track = step.world.board_mut();
            (track.turn, track.has_moved) = (1 - turn, false);
            step.trace.note(|| Note::Effect("the turn passes".into()));
            let has_fallen = pit == Some(positions[usize::from(turn)]);
            return if has_fallen { Err(Stop::fault("fell").within(|| "Pit".into())) } else { Ok(()) };
        }
        let mut stride = self.decide(step, asker, turn, Kind::Stride)?.first.unwrap();
        step.trace.open(|| Note::Event { name: "move".into() });
        step.trace.note(|| Note::Effect(format!("strides {stride}")));
        step.world.board_mut().noise.draw();
        let footprint = step.world.create(DefId(1), &HEARS);
        step.world.insert(footprint, TRAIL, 0, &HEARS);
        if stride == 3 {
            stride -= self.decide(step, asker, 1 - turn, Kind::Hurdles)?.answer.pick.len() as u64;
        }
        let track = step.world.board_mut();
        track.positions[usize::from(turn)] += stride;
        track.has_moved = true;
        step.trace.note(|| Note::Effect(format!("gains {stride}")));
        step.trace.close();
        if self.outcome(step.world.state()).is_some() { Err(Stop::over()) } else { Ok(()) }
    }

    fn outcome(&self, state: &State<Track>) -> Option<Outcome> {
        let winner = state.board.positions.iter().position(|&position| position >= GOAL)?;
        Some(Outcome::won_by([Seat(winner as u8)]))
    }

    fn check_payment(&self, _: &State<Track>, stride: Option<&u64>, toll: &u64) -> Result<(), Refusal> {
        if stride == Some(toll) { Ok(()) } else { Err(Refusal::Payment("wrong toll".into())) }
    }

    fn view(&self, state: &State<Track>, seat: Option<Seat>) -> Self::View {
        [0, 1].map(|own| seat.is_none_or(|seat| seat.index() == own).then_some(state.board.positions[own]))
    }

    fn checksum(&self, state: &State<Track>) -> u64 {
        let [first, second] = state.board.positions;
        SplitMix::stream(state.board.noise.0, first << 32 | second).0
    }
}

/// A policy made of a closure.
struct Script<F>(F);

impl<F: FnMut(&Question<Race>, &Seen<'_, Race>) -> Answer<Race>> Policy<Race> for Script<F> {
    fn answer(&mut self, question: &Question<Race>, seen: &Seen<'_, Race>) -> Answer<Race> {
        self.0(question, seen)
    }
}

fn play_with(
    battle: &mut Battle<Race>,
    script: impl FnMut(&Question<Race>, &Seen<'_, Race>) -> Answer<Race>,
) -> Result<u64, BattleError> {
    battle.play(&mut Script(script))
}

fn random_answer(rng: &mut SplitMix, question: &Question<Race>) -> Answer<Race> {
    if question.kind == Kind::Stride { Answer::new([rng.below(3)]) } else { Answer::new(0..rng.below(3)) }
}

fn start(pit: Option<u64>) -> Battle<Race> {
    Battle::start(&Arc::new(Race), &pit, 7).unwrap()
}

/// A battle in which seat 0 has picked a stride of 3, and seat 1 is asked for hurdles.
fn in_mid_step(pit: Option<u64>) -> Battle<Race> {
    let mut battle = start(pit);
    battle.apply(Seat(0), Answer::new([2])).unwrap();
    battle
}

fn asked(battle: &Battle<Race>) -> Option<(u8, Kind)> {
    battle.question().map(|question| (question.seat.0, question.kind))
}

/// Answers one question at a time to the end, and says how many there were.
fn finish(battle: &mut Battle<Race>, mut rng: SplitMix) -> u64 {
    let mut decisions = 0;
    while let Some(question) = battle.question() {
        battle.apply(question.seat, random_answer(&mut rng, question)).unwrap();
        decisions += 1;
    }
    decisions
}

#[test]
fn a_bad_setup_is_refused_with_its_reason() {
    let error = Battle::start(&Arc::new(Race), &Some(0), 7).unwrap_err();
    assert!(matches!(error, BattleError::Setup(reason) if reason.to_string().contains("starting line")));
}

#[test]
fn a_refused_answer_says_why_and_changes_nothing() {
    let cases = [
        (0, Answer::new([]), "the question is for seat 1, not for seat 0"),
        (1, Answer::new([0, 1, 2]), "3 options were picked, but the question takes 0 to 2"),
        (1, Answer::new([3]), "option 3 was picked, but there are only 3, counted from 0"),
        (1, Answer::new([1 << 16]), "option 65535 was picked, but there are only 3, counted from 0"),
        (1, Answer::new([1, 1]), "option 1 was picked twice"),
        (1, Answer::new([1]).paying(9), "wrong toll"),
    ];
    let mut battle = in_mid_step(None);
    let before = format!("{battle:?}");
    for (seat, answer, reason) in cases {
        let error = battle.apply(Seat(seat), answer).unwrap_err();
        assert!(matches!(error, BattleError::Refused(_)));
        assert_eq!((error.to_string(), &format!("{battle:?}")), (reason.to_owned(), &before));
    }
    battle.apply(Seat(1), Answer::new([1]).paying(2)).unwrap();
}

#[test]
fn a_finished_battle_takes_no_answer() {
    let mut battle = start(None);
    finish(&mut battle, SplitMix(1));
    assert!(battle.outcome().is_some());
    assert!(matches!(battle.apply(Seat(0), Answer::new([0])), Err(BattleError::Refused(Refusal::NoQuestion))));
    assert_eq!(play_with(&mut battle, |_, _| Answer::new([0])).unwrap(), 0);
}

#[test]
fn a_question_in_mid_step_shows_the_writes_so_far_and_they_happen_once() {
    let mut battle = in_mid_step(None);
    let noise = battle.state().board.noise;
    assert_eq!((asked(&battle), battle.state().field.count(TRAIL)), (Some((1, Kind::Hurdles)), 1));
    battle.apply(Seat(1), Answer::new([0])).unwrap();
    assert_eq!((asked(&battle), battle.state().field.count(TRAIL)), (Some((1, Kind::Stride)), 1));
    assert_eq!((battle.state().board.noise, battle.reveal()), (noise, [Some(2), Some(0)]));
    assert_eq!(battle.view(Seat(1)), [None, Some(0)]);
}

#[test]
fn a_fault_in_a_later_step_undoes_the_whole_answer_and_keeps_the_earlier_ones() {
    let mut battle = in_mid_step(Some(3));
    let before = format!("{battle:?}");
    let error = battle.apply(Seat(1), Answer::new([])).unwrap_err();
    assert!(matches!(error, BattleError::Fault(_)));
    assert_eq!((&*error.to_string(), format!("{battle:?}")), ("fell, while running Pit", before));
    battle.apply(Seat(1), Answer::new([0])).unwrap();
    assert_eq!(battle.reveal(), [Some(2), Some(0)]);
}

#[test]
fn forks_continue_alike_and_leave_each_other_alone() {
    for seed in 0..50 {
        let mut battle = in_mid_step(None);
        let (mut fork, mut recycled, untouched) = (battle.clone(), start(Some(5)), battle.clone());
        recycled.clone_from(&battle);
        for each in [&mut battle, &mut fork, &mut recycled] {
            finish(each, SplitMix(seed));
        }
        assert_eq!([fork.state(), recycled.state()], [battle.state(); 2]);
        assert_eq!(format!("{untouched:?}"), format!("{:?}", in_mid_step(None)));
    }
}

#[test]
fn a_policy_plays_the_same_game_as_single_answers_from_rest_or_mid_step() {
    for (seed, mut answered) in (0..50).flat_map(|seed| [(seed, start(None)), (seed, in_mid_step(None))]) {
        let (mut played, mut rng) = (answered.clone(), SplitMix(seed));
        let decisions = play_with(&mut played, |question, _| random_answer(&mut rng, question)).unwrap();
        assert_eq!(decisions, finish(&mut answered, SplitMix(seed)));
        assert_eq!((played.state(), played.checksum(), asked(&played)), (answered.state(), answered.checksum(), None));
    }
}

#[test]
fn a_policy_sees_only_its_seats_view() {
    let mut views = Vec::new();
    let script = |_: &Question<Race>, seen: &Seen<'_, Race>| {
        views.push(seen.view());
        Answer::new([1])
    };
    play_with(&mut start(None), script).unwrap();
    assert_eq!(views[..3], [[Some(0), None], [None, Some(0)], [Some(2), None]]);
}

#[test]
fn a_policys_illegal_answer_leaves_the_battle_where_that_step_began() {
    let (mut battle, mut picks) = (start(None), [0, 2, 9].into_iter());
    let error = play_with(&mut battle, |_, _| Answer::new(picks.next())).unwrap_err();
    assert!(matches!(error, BattleError::Refused(Refusal::NoSuchOption { index: 9, .. })));
    assert_eq!((asked(&battle), battle.reveal()), (Some((1, Kind::Stride)), [Some(1), Some(0)]));
    assert_eq!(battle.state().field.count(TRAIL), 1);
}

#[test]
fn a_fault_in_play_keeps_the_steps_before_it() {
    let mut battle = start(Some(4));
    assert!(matches!(play_with(&mut battle, |_, _| Answer::new([1])), Err(BattleError::Fault(_))));
    let Track { turn, has_moved, positions, .. } = battle.state().board;
    assert_eq!((turn, has_moved, positions, asked(&battle), battle.outcome()), (0, true, [4, 2], None, None));
}

#[test]
fn a_policy_may_play_other_battles_while_its_step_waits() {
    let (mut plain, mut searching) = (start(None), start(None));
    play_with(&mut plain, |_, _| Answer::new([2])).unwrap();
    let search = |_: &Question<Race>, _: &Seen<'_, Race>| {
        finish(&mut in_mid_step(None), SplitMix(3));
        Answer::new([2])
    };
    play_with(&mut searching, search).unwrap();
    assert_eq!(searching.state(), plain.state());
}

#[test]
fn uniform_picks_are_drawn_by_the_ruleset_and_count_as_decisions() {
    struct Uniform(SplitMix, Vec<Kind>);
    impl Policy<Race> for Uniform {
        fn answer(&mut self, question: &Question<Race>, _: &Seen<'_, Race>) -> Answer<Race> {
            self.1.push(question.kind);
            Answer::new([])
        }

        fn uniform(&mut self, _: Seat) -> Option<&mut SplitMix> {
            Some(&mut self.0)
        }
    }
    let (mut battle, mut policy) = (start(None), Uniform(SplitMix(2), Vec::new()));
    let decisions = battle.play(&mut policy).unwrap();
    assert!(policy.1.contains(&Kind::Hurdles) && !policy.1.contains(&Kind::Stride));
    assert_eq!(decisions as usize, battle.state().field.count(TRAIL) + policy.1.len());
}

#[test]
fn a_trace_tells_each_thing_once_and_changes_nothing() {
    let (mut traced, mut plain) = (start(None), in_mid_step(None));
    assert_eq!(traced.apply_traced(Seat(0), Answer::new([2])).unwrap().to_string(), "on move\n  strides 3\n");
    let rest = traced.apply_traced(Seat(1), Answer::new([0])).unwrap();
    assert_eq!(rest.to_string(), "  gains 2\nthe turn passes\n");
    plain.apply(Seat(1), Answer::new([0])).unwrap();
    assert_eq!(traced.state(), plain.state());
}

#[test]
fn a_failed_trace_leaves_nothing_in_the_next() {
    let mut battle = start(Some(1));
    battle.apply_traced(Seat(0), Answer::new([0])).unwrap_err();
    let trace = battle.apply_traced(Seat(0), Answer::new([1])).unwrap();
    assert_eq!(trace.to_string(), "on move\n  strides 2\n  gains 2\nthe turn passes\n");
}
