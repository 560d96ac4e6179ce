//! A duel between two teams of Ada (pyro, sword), Ben (hydro, bow) and Cy (cryo, catalyst), told by name.
//!
//! Both sides start with Ada and roll only omni. Each holds a hidden free card, the cue, through which
//! [`Story::run`] runs any code without spending the turn. In that code and in content, `:say(number)` adds to
//! [`Story::said`].

use std::sync::Arc;

use affray_core::{Answer, Battle, BattleError, Fault, Note, Seat, Source, Trace};
use affray_duel::{CardView, Deck, Duel, EntityView, Kind, Offer, Pack, Pending, PlayerView, Setup};

pub const ME: usize = 0;
pub const THEM: usize = 1;

const CUE: u32 = 99;
const CAST: &str = r#"
define character { id 1 as Ada; tags pyro, sword; energy 2; skills Jab, Flare, Finale, Habit; @ada }
define character { id 2 as Ben; tags hydro, bow; energy 2; skills Jab; }
define character { id 3 as Cy; tags cryo, catalyst; energy 2; skills Jab; }
define skill { id 5 as Jab; skillType normal; cost DiceType.Void, 1; :damage(DamageType.Physical, 2); }
define skill {
  id 6 as Flare; skillType elemental; cost DiceType.Pyro, 2; cost DiceType.Void, 1;
  :damage(DamageType.Pyro, 3);
}
define skill { id 7 as Finale; skillType burst; cost DiceType.Energy, 2; :damage(DamageType.Physical, 4); }
define skill { id 8 as Habit; skillType passive { @habit } }
define card {
  id 99 as Cue; undiscoverable; disableTuning;
  // With an action of its own, equipment stays in the hand.
  technique { target $.my.active; variable cue, 0; variable said, 0; }
  :addVariable("cue", 1);
  switch (:self.who * 100 + :getVariable("cue")) { @cues }
}
"#;

/// What a story starts from.
#[derive(Clone)]
pub struct Stage {
    pub content: String,
    /// The names of each seat's cards from the top, with spaces between. The first four are dealt.
    pub piles: [String; 2],
    /// More attributes for Ada.
    pub ada: &'static str,
    /// The block of Ada's passive skill.
    pub habit: &'static str,
    pub version: Option<&'static str>,
    /// Whether both lists of cards are open.
    pub open: bool,
}

impl Default for Stage {
    fn default() -> Self {
        let habit = "on roll { :e.fixDice(DiceType.Omni, 8); }";
        Self { content: String::new(), piles: Default::default(), ada: "", habit, version: None, open: false }
    }
}

#[derive(Clone)]
pub struct Story {
    pub battle: Battle<Duel>,
    /// What the last answer set off.
    pub trace: Trace,
    stage: Stage,
    cues: [Vec<String>; 2],
    answers: Vec<(Seat, Answer<Duel>)>,
    said: Vec<f64>,
}

pub fn packs(texts: &[&str]) -> Vec<Pack> {
    texts.iter().map(|text| Pack { sources: vec![Source::new("story.gts", text)] }).collect()
}

pub fn compile(texts: &[&str]) -> Arc<Duel> {
    Arc::new(Duel::compile(&packs(texts)).unwrap_or_else(|report| panic!("{}", report.render(false))))
}

/// The report on packs that must not compile.
pub fn refusal(texts: &[&str]) -> String {
    Duel::compile(&packs(texts)).expect_err("the content is refused").render(false)
}

impl Stage {
    /// Stops at the first mulligan.
    pub fn open(self) -> Story {
        let (battle, cues) = (self.start(&Default::default()), Default::default());
        Story { battle, trace: Trace::default(), stage: self, cues, answers: Vec::new(), said: Vec::new() }
    }

    /// Stops at the first action.
    pub fn begin(self) -> Story {
        let mut story = self.open();
        story.pick(&[]).pick(&[]).pick(&[0]).pick(&[0]).keep_dice();
        story
    }

    fn start(&self, cues: &[Vec<String>; 2]) -> Battle<Duel> {
        let cases = (1..).zip(&cues[0]).chain((101..).zip(&cues[1]));
        let cases: String = cases.map(|(number, code)| format!("case {number}: {{ {code}; break; }}\n")).collect();
        let cast = CAST.replace("@ada", self.ada).replace("@habit", self.habit).replace("@cues", &cases);
        let text = format!("{}\n{cast}", self.content).replace(":say(", ":query($.def(Cue)).setVariable(\"said\", ");
        let id = |name| self.names().find(|&(_, known)| known == name).expect("the card is defined").0;
        let deck = |pile: &String| Deck {
            characters: vec![1, 2, 3],
            cards: [CUE].into_iter().chain(pile.split_whitespace().map(|name| id(name.to_owned()))).collect(),
            unofficial: true,
            open: self.open,
        };
        let setup = Setup::Stacked(self.piles.each_ref().map(deck));
        let rules = Duel::compile_as_of(&packs(&[&text]), self.version.map(|version| version.parse().unwrap()));
        Battle::start(&Arc::new(rules.unwrap_or_else(|report| panic!("{}", report.render(false)))), &setup, 7).unwrap()
    }

    /// Every `id N as Name`.
    fn names(&self) -> impl Iterator<Item = (u32, &str)> {
        let texts = [&self.content, CAST, include_str!("../../src/content/defaults.gts")];
        texts.into_iter().flat_map(|text| text.split(" id ")).filter_map(|rest| {
            let (id, name) = rest.split(';').next()?.split_once(" as ")?;
            Some((id.parse().ok()?, name))
        })
    }
}

/// Telling the story.
impl Story {
    pub fn new(content: &str) -> Self {
        Self::holding(content, "")
    }

    /// The first seat has these cards.
    pub fn holding(content: &str, pile: &str) -> Self {
        Stage { content: content.into(), piles: [pile.into(), String::new()], ..Stage::default() }.begin()
    }

    pub fn answer(&mut self, answer: Answer<Duel>) -> Result<(), BattleError> {
        let (seat, before) = (self.pending().seat, (self.battle.reveal(), self.pending()));
        self.trace = self.battle.apply_traced(seat, answer.clone()).inspect_err(|error| {
            assert_eq!((self.battle.reveal(), self.pending()), before, "the battle has changed after: {error}");
        })?;
        self.answers.push((seat, answer));
        for entry in self.trace.entries() {
            if let Note::Effect(text) = &entry.note {
                self.said.extend(text.split_once(" has said ").map(|(_, number)| number.parse::<f64>().unwrap()));
            }
        }
        Ok(())
    }

    #[track_caller]
    pub fn pick(&mut self, indexes: &[usize]) -> &mut Self {
        self.answer(Answer::new(indexes.iter().copied())).unwrap();
        self
    }

    /// Picks one of the [options](Self::options).
    #[track_caller]
    pub fn act(&mut self, option: &str) -> &mut Self {
        self.pick(&[self.index_of(option)])
    }

    /// Runs code for the seat whose turn it is.
    #[track_caller]
    pub fn run(&mut self, code: &str) -> &mut Self {
        let cue = self.learn(code);
        self.pick(&[cue])
    }

    /// Runs code that must fail.
    #[track_caller]
    pub fn fault(&self, code: &str) -> Fault {
        let mut fork = self.clone();
        let cue = fork.learn(code);
        match fork.answer(Answer::new([cue])) {
            Err(BattleError::Fault(fault)) => fault,
            other => panic!("expected a fault from `{code}`, but got {other:?}"),
        }
    }

    /// Compiles one more cue, plays the story so far again, and gives the cue's option.
    fn learn(&mut self, code: &str) -> usize {
        self.cues[self.turn()].push(code.into());
        self.battle = self.stage.start(&self.cues);
        self.answers.iter().for_each(|(seat, answer)| self.battle.apply(*seat, answer.clone()).unwrap());
        self.pending().options.iter().position(|offer| offer.id == Some(CUE)).expect("the cue can be played")
    }

    pub fn keep_dice(&mut self) -> &mut Self {
        while self.battle.question().is_some_and(|question| question.kind == Kind::Reroll) {
            self.pick(&[]);
        }
        self
    }

    /// Ends the round for whoever has not, and goes on to the next action.
    pub fn next_round(&mut self) -> &mut Self {
        while self.battle.question().is_some_and(|question| question.kind == Kind::Action) {
            self.act("end");
        }
        self.keep_dice()
    }
}

/// Looking at the table. Lists read like `Imp(usage 2), Ward`.
impl Story {
    pub fn pending(&self) -> Pending {
        Duel::pending(&self.battle).expect("a question is open")
    }

    /// The seat that is asked.
    pub fn turn(&self) -> usize {
        self.pending().seat.index()
    }

    pub fn side(&self, seat: usize) -> PlayerView {
        self.battle.reveal().players[seat].clone()
    }

    pub fn health(&self, seat: usize) -> [i32; 3] {
        let side = self.side(seat);
        [0, 1, 2].map(|position| side.characters[position].health)
    }

    pub fn energy(&self, seat: usize) -> [i32; 3] {
        let side = self.side(seat);
        [0, 1, 2].map(|position| side.characters[position].energy)
    }

    pub fn auras(&self, seat: usize) -> String {
        self.side(seat).characters.iter().map(|character| format!("{:?}", character.aura)).collect()
    }

    pub fn dice(&self, seat: usize) -> String {
        self.side(seat).dice.iter().flatten().map(|die| format!("{die:?}")).collect::<Vec<_>>().join(" ")
    }

    /// What is on the character at a position.
    pub fn on(&self, seat: usize, position: usize) -> String {
        self.list(&self.side(seat).characters[position].entities)
    }

    pub fn combat(&self, seat: usize) -> String {
        self.list(&self.side(seat).combat_statuses)
    }

    pub fn summons(&self, seat: usize) -> String {
        self.list(&self.side(seat).summons)
    }

    pub fn supports(&self, seat: usize) -> String {
        self.list(&self.side(seat).supports)
    }

    pub fn hand(&self, seat: usize) -> String {
        self.cards(&self.side(seat).hand)
    }

    pub fn pile(&self, seat: usize) -> String {
        self.cards(&self.side(seat).pile)
    }

    /// What has been said since this was last asked.
    pub fn said(&mut self) -> Vec<i32> {
        self.said.drain(..).map(|number| number as i32).collect()
    }

    /// The names of what a query finds, with `'` after those of the second seat.
    pub fn finds(&self, query: &str) -> String {
        let mut fork = self.clone();
        fork.said();
        fork.run(&format!("for (const each of :queryAll({query})) {{ :say(each.definition.id * 2 + each.who); }}"));
        let found = fork.said().into_iter().filter(|code| *code as u32 / 2 != CUE);
        found.map(|code| self.name(code as u32 / 2) + ["", "'"][code as usize % 2]).collect::<Vec<_>>().join(" ")
    }

    /// The open options but the cue, such as `Jab`, `Cake on Ben`, `tune Cake`, `switch Cy` and `end`.
    pub fn options(&self) -> Vec<String> {
        let offers = self.pending().options;
        offers.iter().filter(|offer| offer.id != Some(CUE)).map(|offer| self.describe(offer)).collect()
    }

    pub fn can(&self, option: &str) -> bool {
        self.options().iter().any(|each| each == option)
    }

    #[track_caller]
    pub fn index_of(&self, option: &str) -> usize {
        let found = self.pending().options.iter().position(|offer| self.describe(offer) == option);
        found.unwrap_or_else(|| panic!("`{option}` is not among {:?}", self.options()))
    }

    /// What an action costs, such as `void:1,pyro:2`.
    #[track_caller]
    pub fn cost(&self, option: &str) -> String {
        let cost = self.pending().options[self.index_of(option)].cost;
        serde_json::to_string(&cost).unwrap().replace(['{', '}', '"'], "")
    }

    fn describe(&self, offer: &Offer) -> String {
        let character = offer.character.map(|position| self.side(self.turn()).characters[usize::from(position)].id);
        let verb = offer.action.filter(|verb| !matches!(*verb, "skill" | "card")).map(String::from);
        let targets = offer.targets.iter().flatten().map(|target| {
            let side = serde_json::to_value(self.side(target.seat.index())).unwrap();
            format!("on {}", self.name(side[target.zone][target.index]["id"].as_u64().unwrap() as u32))
        });
        let name = offer.id.or(character).map(|id| self.name(id));
        verb.into_iter().chain(name).chain(targets).collect::<Vec<_>>().join(" ")
    }

    fn name(&self, id: u32) -> String {
        self.stage.names().find(|&(known, _)| known == id).map_or_else(|| id.to_string(), |(_, name)| name.into())
    }

    fn list(&self, entities: &[EntityView]) -> String {
        let show = |EntityView { id, vars }: &EntityView| {
            let vars: Vec<_> = vars.0.iter().map(|(name, value)| format!("{name} {value}")).collect();
            if vars.is_empty() { self.name(*id) } else { format!("{}({})", self.name(*id), vars.join(", ")) }
        };
        entities.iter().map(show).collect::<Vec<_>>().join(", ")
    }

    fn cards(&self, cards: &[Option<CardView>]) -> String {
        let show = |card: &CardView| match &card.attachments[..] {
            [] => self.name(card.id),
            attachments => format!("{}[{}]", self.name(card.id), self.list(attachments)),
        };
        cards.iter().flatten().filter(|card| card.id != CUE).map(show).collect::<Vec<_>>().join(" ")
    }
}
