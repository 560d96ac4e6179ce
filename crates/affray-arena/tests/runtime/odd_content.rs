//! Generated content that calls every word with odd arguments, in odd places. It may fail, but only with an error.
//!
//! `ODD_CASES=0..100000 cargo test --test runtime odd` tries more cases, and `ODD_CASES=7..8` repeats one.

use std::panic::{AssertUnwindSafe, catch_unwind};

use affray_arena::navigation::{Direct, Goal};
use affray_arena::{Arena, FighterSpec, Hit, Nanos, Result, Rules, Subject, Vec2};
use affray_core::SplitMix;

use crate::fight::try_compile;

/// Each `@` is a place for a handler. `any` hides a value's type from the compiler.
const PACK: &str = r#"
const any = (value) => [value, 0, "", {}][0];
const Ping = customEvent("ping");
define attribute { id 1; name rage; initial 5; max maxHealth; regen 1; }
define status {
  id 2 as Mark; variable count, 1 { append; }; duration 1; period 0.3; modifier speed { multiply 2; per count; }
  modifier maxHealth { add -1; per count; } on tick { :emitCustomEvent(Ping, []); } @
}
define status { id 3 as Ward; variable count, 1; period 0.4; shield 2; usage 2; conflictWith Mark; noDefaultDispose; @ }
define ability {
  id 4 as Jab; variable count, 1; period 0.1; phases 0.1, 0.1, 0.3; notify "a:b", 0.1; cost rage, 1;
  window parry, 0.3, 0.5; on active { :damage(0, 4, :enemiesInCircle(9), { poise: 30 }); :launch(1, 1); } @
}
define fighter { id 5; health 12; abilities Jab; statuses Ward; }
"#;

const NUMBERS: &str = "0;1;1;2;3;8;9;-1;0.5;NaN;Infinity;-Infinity;360;4294967296;9e9;1e308;5e-324";
const FIGHTERS: &str = ":self.master;:self.master;:nearestEnemy();any(:e).source;any(:e).target;:self.source";
const ENTITIES: &str = ":self;:self;:self.master.hasStatus(Mark);:nearestEnemy()?.hasStatus(any(Jab));gone()";
const OTHERS: &str = "undefined;null;true;'count';[];[[]];[undefined];({});(() => 1);:e;Ping;:variables;#n;#f;#e";
/// Statements that pull the ground from under whatever else is running.
const UPSETS: &str = ":dispose();:interrupt(#f);:damage(8, 99, #f);:revive(1, #f);:characterStatus(Mark, #f);\
    any(#e)?.dispose();any(#e).variables[#v] += #n;any(:e).arg?.push(gone(), :e);any(:e).arg?.pop()?.dispose()";
/// What stands for a parameter whose declaration holds a text. The first row that fits is used.
const ARGUMENTS: &[(&str, &str)] = &[
    ("CreateOptions", "({overrideVariables: {count: #n, duration: #n}});({overrideVariables: {shield: #n}});({})"),
    ("HitOptions", "({poise: #n});({knockback: #n})"),
    ("ProjectileOptions", "({speed: #n, range: #n});({radius: #n, status: Mark});({knockback: #n, status: #n})"),
    ("Target", "#f;[#f, #f];:alliesInCircle(#n)"),
    ("Fighter", "#f"),
    ("Entity", "#e"),
    ("Variable", "#v"),
    ("Attribute", "'rage';'speed';'maxHealth';'maxPoise';'acceleration';'count'"),
    ("StatusId", "Mark;Ward;Jab;#n"),
    ("CustomEvent", "Ping"),
    ("MarkEvent", ":e"),
    ("type: number", "0;3;8;9;10;'Damage.Odd';'not a tag'"),
    ("number", "#n"),
    ("[]", "[];[#f];[#n, #e]"),
    ("any", "[];[#e];:e"),
    ("", "'guard';'';`made${:time}`"),
];
/// How to reach a value of a class, and the events that have it.
const CLASSES: &[(&str, &str, &str)] = &[
    ("Fighter", "#f", EVENTS),
    ("Entity", "#e", EVENTS),
    ("BlowEvent", ":e", "damaged;healed;parry;defeated;increaseDamage"),
    ("ModifyDamageEvent", ":e", "modifySkillDamageType;increaseDamage;multiplyDamaged;decreaseDamaged"),
    ("AbilityEvent", ":e", "useAbility;windup;active;completed;cancelled"),
    ("MarkEvent", ":e", "notify"),
    ("CustomEventArgument", ":e", "Ping"),
    ("", ":e", EVENTS),
];
const EVENTS: &str = "selfEnter;selfDispose;tick;tick;Ping;damaged;dealDamage;decreaseDamaged;increaseDamage;healed;\
    defeated;staggered;parried;revive;arrive;useAbility;windup;active;notify;completed;cancelled";
const EVENTS_OF_RUNS: [&str; 5] = ["windup", "active", "notify", "completed", "cancelled"];

/// Each word's class and signature, read from the source, so that a new word is tried without being listed here.
fn words() -> Vec<(&'static str, &'static str)> {
    let sources = [include_str!("../../src/words/context.rs"), include_str!("../../src/words/members.rs")];
    let (mut words, mut class) = (Vec::new(), "");
    for line in sources.iter().flat_map(|source| source.lines()).map(str::trim) {
        let Some(quoted) = line.split('"').nth(1) else { continue };
        if line.starts_with('"') && line.contains("\" =>") && !quoted.starts_with('[') {
            words.push((class, quoted));
        } else if line.contains("members(\"") || line == format!("\"{quoted}\",") {
            class = quoted;
        }
    }
    assert!(words.len() > 75, "only {} words were found", words.len());
    words
}

struct Author(SplitMix);

impl Author {
    /// Picks one of some choices, and fills in its numbers, fighters, entities and variables.
    fn expand(&mut self, choices: &str) -> String {
        let choices: Vec<_> = choices.split(';').collect();
        let mut parts = choices[self.0.below(choices.len())].split('#');
        let first = parts.next().unwrap().to_owned();
        parts.map(|part| part.split_at(1)).fold(first, |text, (code, rest)| {
            let choices = match code {
                "n" => NUMBERS,
                "f" => FIGHTERS,
                "e" => ENTITIES,
                _ => "'count';'count';'duration';'usage';'shield';'rage'",
            };
            text + &self.expand(choices) + rest
        })
    }

    fn argument(&mut self, parameter: &str) -> String {
        let fitting = ARGUMENTS.iter().find(|row| parameter.contains(row.0)).filter(|_| self.0.below(10) > 0);
        format!("any({})", self.expand(fitting.map_or(OTHERS, |row| row.1)))
    }

    /// A handler that uses a word, and its event.
    fn handler(&mut self, (class, signature): (&str, &str)) -> (String, String) {
        let &(_, receiver, events) = CLASSES.iter().find(|row| row.0 == class || row.0.is_empty()).unwrap();
        let mut call = if class == "Context" { ":".into() } else { format!("any({})?.", self.expand(receiver)) };
        call += signature.split([':', '(']).next().unwrap();
        if let Some((parameters, _)) = signature.split_once('(').and_then(|(_, rest)| rest.split_once(')')) {
            let mut parameters: Vec<_> = parameters.split_terminator(", ").collect();
            parameters.pop_if(|last| last.contains("?:") && self.0.below(3) == 0);
            call += &format!("({})", parameters.iter().map(|each| self.argument(each)).collect::<Vec<_>>().join(", "));
        }
        let upset = if self.0.below(3) == 0 { self.expand(UPSETS) } else { "void 0".into() };
        let gone = "const gone = () => { :characterStatus(Mark); const made = :self.master.hasStatus(Mark);";
        let code = format!("{gone} made?.dispose(); return made; }}; {upset}; void {call};");
        let code = if self.0.below(4) == 0 { format!("when :{{ {code} return true; }};") } else { code };
        let (event, reach) = (self.expand(events), self.expand("myself;all"));
        (format!("on {event} {{ listenTo {reach}; {code} }}"), event)
    }

    fn pack(&mut self, words: impl IntoIterator<Item = (&'static str, &'static str)>) -> String {
        let mut parts: Vec<_> = PACK.split('@').map(String::from).collect();
        for word in words {
            let (handler, event) = self.handler(word);
            parts[if EVENTS_OF_RUNS.contains(&&*event) { 2 } else { self.0.below(3) }] += &format!("\n  {handler}\n");
        }
        parts.concat()
    }
}

/// Plays on after errors, and says how many calls succeeded.
fn play(rules: Rules, seed: u64) -> usize {
    let (mut arena, mut rng, mut failures) = (Arena::with_rules(&rules.into(), seed), SplitMix(seed), 0);
    for turn in 0..100 {
        let (before, fighters) = (arena.checksum(), arena.fighters());
        let mut call = || -> Result<()> {
            if fighters.len() < 3 {
                let (owner, position) = (format!("owner{turn}"), Vec2::new(turn as f64 % 3.0, 0.0));
                let spec = FighterSpec { position, ..FighterSpec::new(Subject(turn as u128 + 1), &owner) };
                return arena.spawn(5, &spec).map(drop);
            }
            let ([fighter, other], step) = ([(); 2].map(|()| fighters[rng.below(3)]), Nanos::millis(150));
            match rng.below(16) {
                0 | 1 => arena.add_status(fighter, 2 + turn as u32 % 2, Some(other)).map(drop),
                2 | 3 => arena.apply_damage(&Hit::new(other, fighter, 3.0)).map(drop),
                4 => arena.heal(fighter, 2.0).map(drop),
                5 if arena.state(fighter)?.health == 0.0 => arena.revive(fighter, 9.0),
                5 => arena.navigate_to(fighter, Goal { position: Vec2::ZERO, radius: 2.0 }),
                6 if turn % 3 == 0 => arena.unregister(fighter),
                6..9 => arena.buffer(arena.grants(arena.state(fighter)?.owner)[0], turn, step).map(drop),
                9 | 10 => arena.advance(turn, step, &mut Direct).map(drop),
                _ => arena.advance_abilities(turn, step).map(drop),
            }
        };
        if let Err(error) = call() {
            assert_eq!(arena.checksum(), before, "the arena has changed after: {error}");
            failures += 1;
        }
        for state in arena.fighters().into_iter().map(|fighter| arena.state(fighter).unwrap()) {
            let is_within = |value, most: f64| (0.0..=most).contains(&value) && most.is_finite();
            assert!(is_within(state.health, state.max_health) && is_within(state.poise, state.max_poise), "{state:?}");
            assert!(state.position.is_finite() && state.facing.is_finite(), "{state:?}");
        }
        if failures == 8 {
            return turn as usize - 7;
        }
    }
    100 - failures
}

#[test]
fn odd_content_plays_or_fails_with_an_error() {
    let cases = std::env::var("ODD_CASES").unwrap_or("0..1000".into());
    let (first, end) = cases.split_once("..").expect("ODD_CASES is a range");
    let (cases, words) = (first.parse::<u64>().unwrap()..end.parse().unwrap(), words());
    let (mut played, mut panics) = (0, Vec::new());
    for seed in cases.clone() {
        let mut author = Author(SplitMix::stream(seed, 0));
        let chosen = [seed as usize % words.len(), author.0.below(words.len())];
        let text = author.pack(chosen.map(|index| words[index]));
        let rules = || try_compile(&text).unwrap_or_else(|report| panic!("{report}"));
        match catch_unwind(AssertUnwindSafe(|| play(rules(), seed))) {
            Ok(successes) => played += u64::from(successes > 20),
            Err(_) => panics.push((seed, text)),
        }
    }
    let seeds: Vec<_> = panics.iter().map(|(seed, _)| seed).collect();
    assert!(panics.is_empty(), "cases {seeds:?} panic, the first with:\n{}", panics[0].1);
    assert!(played >= (cases.end - cases.start) / 2, "only {played} cases get far enough to test anything");
}
