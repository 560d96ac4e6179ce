//! Writes a small pack with a few random handlers.

use affray_core::SplitMix;

use crate::words::{self, Word};

/// Each `@name@` is a place for generated code. `any` hides a value's type from the compiler.
const PACK: &str = r#"
const any = (value) => [value, 0, "", {}][0];
const Ping = customEvent("ping");
define character { id 1 as Ada; tags pyro, sword; health 6; skills Jab, Douse, Habit; associateNightsoul Soul; }
define character { id 2 as Ben; tags hydro, sword; health 6; skills Jab, Douse, Habit; }
define character { id 3 as Cy; health 3; skills Jab; }
define skill { id 5 as Jab; skillType normal; cost DiceType.Void, 1; :damage(DamageType.Pyro, 2); @code@ }
define skill {
  id 6 as Douse; skillType elemental; cost DiceType.Void, 2;
  :damage(DamageType.Hydro, 1); :heal(1, :self); :characterStatus(Mark); :combatStatus(Flag); :summon(Imp);
  :gainNightsoul(:self); :consumeNightsoul(:self); :attach(Tag, :player.hands[0] ?? :createHandCard(Trick));
}
define skill { id 7 as Habit; skillType passive { variable count, 1; associateExtension Book; @on@ @on@ } }
define status { id 10 as Mark; variable count, 1; duration 2; associateExtension Book; @on@ }
define status { id 11 as Soul; nightsoulsBlessing 2; }
define status { id 12 as Poise; prepare Jab; @on@ }
define combatStatus { id 15 as Flag; variable count, 1; shield 1; @on@ }
define summon { id 20 as Imp; variable count, 1; usage 2; on endPhase { :damage(DamageType.Electro, 1); } @on@ }
define card { id 30 as Trick; associateExtension Book; @hand@ @usable@ :emitCustomEvent(Ping, []); @code@ }
define card { id 31 as Blade; cost DiceType.Void, 1; weapon sword { variable count, 1; @on@ } }
define card { id 32 as Inn; support place { variable count, 1; @on@ } }
define card { id 33 as Mount; technique { skill { id 35 as Kick; usage 2; @usable@ :generateDice(1, 1); @code@ } } }
define card { id 34 as Cake; food; @hand@ :discardMaxCostHands(1); :drawCards(1); @code@ }
define attachment { id 40 as Tag; variable count, 1; @cost@ @on@ }
define extension { idHint 50 as Book; initialState ({ list: [] }); @mutate@ }
"#;

const NUMBERS: &str = "0;1;1;2;2;3;5;8;9;-1;-7;0.5;2.5;NaN;Infinity;-Infinity;255;256;2147483647;-2147483648;1e300";
const ENTITIES: &str = ":self;:self;:query($.my.active);:query($.opp.active);:query($.my.next);:query($.opp.prev);\
    :query($.character.onlyDefeated);:query($.status);:query($.summon);:query($.support);:query($.equipped);\
    :query($.combatStatus);:query($.my.hand);:query($.opp.hand);:query($.pile);:query($.attachment);held;held;gone()";
const QUERIES: &str = "$.my.active;$.opp.active;$.character;$.opp.character;$.my.standby;$.character.includesDefeated;\
    $.character.onlyDefeated;$.any;$.hand;$.pile;$.summon;$.status;$.attachment;$.macros.myHandsOrderByCost;$.not;$";
const OTHERS: &str = "undefined;null;true;'my';'count';[];[[]];[undefined];({});(() => 1);:e;:player;:state;Ping;\
    :skillInfo;:self.area;:self.definition;:self.variables;$.keys.diceCost;new Set([1])";
/// Statements that pull the ground from under whatever else is running.
const UPSETS: &str = ":damage(DamageType.Piercing, 9, $.active);:damage(DamageType.Piercing, 9, $.my.standby);\
    :eventBoundary();:dispose($.onStage.exclude($.character));:discard(...:queryAll($.hand));:swapPlayerHandCards();\
    :transformDefinition($.character, Cy);:switchActive($.my.next);:useSkill(Douse);:rerollDice(1);:switchCards();\
    :absorbDice('seq', 16);:characterStatus(Poise, $.active);:handleCustomEventInline(Ping, #e);\
    any(#e).variables[#v] += #n;any(:e).arg?.push(:summon(Imp), :skillInfo, :e);any(:e).arg?.pop()?.dispose()";
/// What stands for a parameter whose declaration holds a text. The first row that fits is used.
const ARGUMENTS: &[(&str, &str)] = &[
    ("CreateOptions", "({overrideVariables: {count: #n, usage: #n, duration: #n, shield: #n}});({})"),
    (
        "Mutation",
        "({type: 'modifyEntityVar', state: #e, varName: #v, value: #n});\
        ({type: 'setPlayerFlag', who: #n, flagName: 'skipNextTurn', value: 1})",
    ),
    ("DrawOptions", "#n;#e"),
    ("HandOptions", "({who: 'opp', filter: (card) => { #s return true; }})"),
    (
        "options",
        "({kind: 'revive', direct: true, asPrepared: true, heal: false});({kind: 'immuneDefeated'});\
        ({reason: 'discarded', randomAllowDuplicate: true});({reason: 'elementalTuning'})",
    ),
    (
        "AreaLike",
        "#e.area;({type: 'summons', who: #n});({type: 'characters', who: 0, characterId: #e.id});\
        ({type: 'supports', who: 1});({type: 'combatStatuses', who: 0})",
    ),
    ("Aim", "'first';'random';'skipIfRequired';[#e];[#e, #e];[]"),
    ("Definition)[]", "[Trick, Blade, Inn];[Imp];[];[#e.definition];[#i]"),
    ("[]", "[#e];[#e, #e];:queryAll(#q);#e"),
    ("=>", "((x) => { #s return true; });((x) => #n);((x) => { x.list.push(#n); })"),
    ("Target", "#e;#q;#q;[#e, #e]"),
    ("Query", "#q"),
    ("Part", "#q;#e"),
    ("Entity | number", "#e.id;#e;#n"),
    ("CardId | Entity", "#e;Blade;#i"),
    ("CombatStatusId", "Flag;#i"),
    ("StatusId", "Mark;Poise;Soul;106;#i"),
    ("SummonId", "Imp;#i"),
    ("CardId", "Trick;Blade;Inn;Mount;Cake"),
    ("AttachmentId", "Tag;201;206"),
    ("SkillId", "Jab;Douse;Kick;'normal'"),
    ("Id", "#i"),
    ("Entity", "#e"),
    ("Variable", "#v"),
    ("Operand", "#v;#n;$.keys.diceCost"),
    ("Who", "'my';'opp'"),
    ("CustomEvent", "Ping"),
    ("Placement", "'top';'bottom';'random';'spaceAround';'topRange0';'topIndex30'"),
    ("Sort", "'summon';'support';'combatStatus'"),
    ("Tag", "'weapon';'pyro'"),
    ("SkillType", "'normal'"),
    ("Comparison", "'<';'!='"),
    ("Arithmetic", "'/';'%'"),
    ("'my'", "'my';'all'"),
    ("'seq'", "'seq';'diff'"),
    ("type: number", "0;1;2;3;4;5;6;7;8;9;10"),
    ("number", "#n"),
    ("any", "[];:skillInfo;:e;#e"),
];
/// How to reach a value of a class, and the class of the event that it needs.
const RECEIVERS: &[(&str, &str, &str)] = &[
    ("Entity", "#e", ""),
    ("Query", "#q", ""),
    ("RootQuery", "$", ""),
    ("Macros", "$.macros", ""),
    ("QueryKeys", "$.keys", ""),
    ("Area", "#e.area", ""),
    ("Player", ":oppPlayer", ""),
    ("State", ":state", ""),
    ("Definition", "#e.definition", ""),
    ("SkillInfo", ":skillInfo", ""),
    ("Config", ":state.config", ""),
    ("SkillDefinition", ":skillInfo.definition", ""),
    ("Data", ":data", ""),
    ("Definitions", ":data.entities", ""),
    ("SkillConfig", "any(:e).skill.definition.initiativeSkillConfig", "SKILL_EVENT"),
    ("PastState", "any(:e).onTimeState", ""),
    ("PastPlayer", "any(:e).onTimeState.players[1]", ""),
    ("RollEvent", ":e", "ROLL"),
    ("ActionEvent", ":e", "ACTION_EVENT"),
    ("PriceEvent", ":e", "PRICE"),
    ("Action", "any(:e).action", "PRICE"),
    ("PlayCardEvent", ":e", "PLAY_CARD"),
    ("SkillEvent", ":e", "SKILL_EVENT"),
    ("SwitchEvent", ":e", "SWITCH"),
    ("SwitchInfo", "any(:e).switchInfo", "SWITCH"),
    ("DieEvent", ":e", "GENERATE_DICE"),
    ("HandCardEvent", ":e", "HAND_CARD"),
    ("DamageEvent", ":e", "DAMAGE"),
    ("ModifyDamageEvent", ":e", "MODIFY_DAMAGE"),
    ("ModifyHealEvent", ":e", "MODIFY_HEAL"),
    ("ReactionEvent", ":e", "REACTION"),
    ("EnterEvent", ":e", "ENTER"),
    ("ModifyReactionEvent", ":e", "MODIFY_REACTION"),
    ("EntityEvent", ":e", "DISPOSE"),
    ("DisposeEvent", ":e", "DISPOSE"),
    ("TransformEvent", ":e", "TRANSFORM"),
    ("VariableInfo", "any(:e).info", "VARIABLE"),
    ("VariableEvent", ":e", "VARIABLE"),
    ("ModifyVariableEvent", ":e", "MODIFY_VARIABLE"),
    ("CharacterEvent", ":e", "REACTION"),
    ("ListenTo", "ListenTo", ""),
    ("Schema", "type", ""),
];

pub struct Author<'a> {
    words: &'a [Word],
    rng: SplitMix,
    /// How many statements enclose the one being written.
    depth: usize,
}

impl<'a> Author<'a> {
    pub fn new(words: &'a [Word], seed: u64) -> Self {
        Self { words, rng: SplitMix::stream(seed, 0), depth: 0 }
    }

    pub fn pack(mut self) -> String {
        let sparseness = 2 + self.rng.below(6);
        let piece = |(index, text): (usize, &str)| match index % 2 {
            0 => text.to_owned(),
            _ if self.rng.below(sparseness) == 0 => format!("\n    {}\n", self.fill(text)),
            _ => String::new(),
        };
        PACK.split('@').enumerate().map(piece).collect()
    }

    fn pick<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        let items: Vec<_> = items.into_iter().collect();
        items[self.rng.below(items.len())]
    }

    fn fill(&mut self, place: &str) -> String {
        let word = self.pick(self.words);
        let class = RECEIVERS.iter().find(|row| row.0 == word.class).map_or("", |row| row.2);
        let events = words::events().into_iter();
        match place {
            "on" => {
                let fitting =
                    events.filter(|event| !event.0.starts_with("on") && (class.is_empty() || event.1 == class));
                let event = self.pick(fitting.map(|event| event.0).chain(class.is_empty().then_some("Ping")));
                let limit = self.pick(["", "usage perRound, 2 { name left };"]);
                let (first, second) = (self.call(word), self.code());
                match self.rng.below(4) {
                    0 => format!("on {event} {{ listenTo all; when :{{ {second} {first}; return true; }}; }}"),
                    _ => format!("on {event} {{ listenTo all; {limit} {second} void {first}; }}"),
                }
            }
            "hand" => format!("on selfHandCardInserted {{ {} }}", self.code()),
            "usable" if self.rng.below(2) == 0 => format!("filter :{{ {} return true; }};", self.code()),
            "usable" => format!(
                "addTarget :{{ {} return {}; }};",
                self.code(),
                self.expand("#q;[#e];(() => #e);(() => :summon(Imp))")
            ),
            "cost" => format!("addCost ((state, held) => {{ {} return {}; }});", self.bare(), self.expand("#n")),
            "mutate" => {
                let event = self.pick(events.filter(|event| event.0.starts_with("on"))).0;
                let held = "const held = any(state).players[0].characters[0];";
                format!("mutateWhen {event}, ((book, e, state) => {{ {held} {} }});", self.bare())
            }
            _ => self.code(),
        }
    }

    /// A few statements. `held` may have left play by the time it is used, and `gone()` always has.
    fn code(&mut self) -> String {
        let held = self.pick(ENTITIES.split(';').filter(|entity| entity.starts_with(':')));
        let statements: String = (0..=self.rng.below(2)).map(|_| self.statement()).collect();
        format!(
            "const held = any({held} ?? :self); \
             const gone = () => {{ const made = :combatStatus(Flag); made.dispose(); return made; }}; {statements}"
        )
    }

    /// A statement for a function that has no context.
    fn bare(&mut self) -> String {
        let word = self.pick(self.words.iter().filter(|word| word.class == "Entity"));
        let call = std::iter::repeat_with(|| self.call(word))
            .take(200)
            .find(|call| !call.contains([':', '=']) && !call.contains("gone"));
        let call = call.unwrap_or("held.id".into());
        let other = self.pick(["held", "any(state).players[1].characters[0]", "any(state).players[0].hands[0]"]);
        format!("void {};", call.replacen("held", other, 1))
    }

    fn statement(&mut self) -> String {
        let word = self.pick(
            self.words.iter().filter(|word| matches!(word.class, "Context" | "Entity") && word.parameters.is_some()),
        );
        self.depth += 1;
        let statement = match self.rng.below(10) {
            _ if self.depth > 2 => String::new(),
            0 | 1 => self.expand(UPSETS) + "; ",
            _ => format!("void {}; ", self.call(word)),
        };
        self.depth -= 1;
        statement
    }

    fn call(&mut self, word: &Word) -> String {
        let receiver = match RECEIVERS.iter().find(|row| row.0 == word.class) {
            _ if word.class == "Context" => ":".into(),
            _ if word.class == "Global" => String::new(),
            row => format!("any({})?.", self.expand(row.map_or(":e", |row| row.1))),
        };
        let arguments = word.parameters.as_ref().map_or(String::new(), |parameters| {
            let given = parameters.iter().filter(|each| !each.contains("?:")).count().min(parameters.len());
            let given = given + self.rng.below(parameters.len() - given + 1);
            format!("({})", parameters[..given].iter().map(|each| self.argument(each)).collect::<Vec<_>>().join(", "))
        });
        let call = format!("{receiver}{}{arguments}", word.name);
        if word.class.contains("Query") || word.class == "Macros" { format!(":queryAll({call})") } else { call }
    }

    fn argument(&mut self, parameter: &str) -> String {
        let fitting = ARGUMENTS.iter().find(|row| parameter.contains(row.0)).filter(|_| self.rng.below(12) > 0);
        let choices = fitting.map_or_else(|| self.pick([OTHERS, "#n;#e;#q;#i;#v"]), |row| row.1);
        format!("any({})", self.expand(choices))
    }

    /// Picks one of some choices, and fills in its numbers, entities, queries, ids, variables and statements.
    fn expand(&mut self, choices: &str) -> String {
        let choices = choices.replace("; ", "\0");
        let choice = self.pick(choices.split(';')).replace('\0', "; ");
        let mut parts = choice.split('#');
        let mut text = parts.next().unwrap().to_owned();
        for (code, rest) in parts.map(|part| part.split_at(1)) {
            text += &match code {
                "n" => self.expand(NUMBERS),
                "e" => self.expand(ENTITIES),
                "q" => self.expand(QUERIES),
                "i" => self.expand("Ada;Ben;Cy;Mark;Poise;Flag;Imp;Trick;Blade;Inn;Mount;Cake;Tag;Book;106;115;201"),
                "v" => self.expand("'count';'count';'usage';'health';'maxHealth';'energy';'maxEnergy';'aura';'alive'"),
                _ => self.statement(),
            };
            text += rest;
        }
        text
    }
}
