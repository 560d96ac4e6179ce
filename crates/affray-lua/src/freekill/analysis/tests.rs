use super::names::{Member, Receiver};
use super::{Analysis, Proof, SkillRef};

/// What is proved of a condition with this body, in a file that has a local `glow`.
fn proof(body: &str) -> Proof {
    let text = format!("local glow = make()\nreturn function(self, event, target, player, data)\n{body}\nend");
    let analysis = Analysis::of(&text);
    assert!(!analysis.member_uses().is_empty(), "not parsed: {body}");
    analysis.guard(2, 4, 4, Some(3))
}

fn own(is_target: bool) -> Proof {
    Proof { is_target, skill: Some(SkillRef::Own) }
}

#[test]
fn usual_guards_are_proved() {
    for body in [
        "return player:hasSkill(self)",
        "return player:hasSkill(self.name, true) and roll()",
        "return player:hasShownSkill(self:getSkeleton().name)",
        "return data.card and player:getMark('x') > 0 and player:hasSkill(self)",
        "if player:hasSkill(self) and roll() then return true end",
        "if not player:hasSkill(self) or roll() then return false end return roll()",
        "if not (data and player:hasSkill(self)) then return end roll()",
        "local room = player.room local has = player:hasSkill(self) return has and room:roll()",
        "if event == fk.A then return player:hasSkill(self) else return data and player:hasSkill(self) end",
        "return data.a and player:hasSkill(self) or player:hasSkill(self, true) and roll()",
        "for _, move in ipairs(data) do if move.to == player and player:hasSkill(self) then return true end end",
        "local ok = false if player:hasSkill(self) then ok = true end return ok",
    ] {
        assert_eq!(proof(body), own(false), "{body}");
    }
    for body in [
        "return target == player and player:hasSkill(self)",
        "return player == target and target:hasSkill(self)",
        "if target ~= player or not target:hasSkill(self) then return end return true",
    ] {
        assert_eq!(proof(body), own(true), "{body}");
    }
    assert_eq!(proof("return target == player and roll()"), Proof { is_target: true, skill: None });
}

#[test]
fn what_only_looks_guarded_is_not_proved() {
    for body in [
        "return true",
        "return target:hasSkill(self)",
        "return not player:hasSkill(self)",
        "return player:hasSkill(self) == false",
        "return player:hasSkill(self) or data.forced",
        "return player:hasSkill(self) or player:hasSkill('other')",
        "return player:hasSkill(self) and 1 or 0",
        "return player:hasSkill(self), roll()",
        "return math.random() < 0.5 and player:hasSkill(self)",
        "return player:hasSkill(self, roll())",
        "return data[roll()] and player:hasSkill(self)",
        "return player:drawCards(1) and target == player",
        "return target ~= player",
        "self.cost_data = nil return player:hasSkill(self)",
        "glow = nil return player:hasSkill(self)",
        "if player:hasSkill(self) then return true end roll()",
        "if player:hasSkill(self) then return true else return data end",
        "if not player:hasSkill(self) and data then return end return true",
        "if data then if not player:hasSkill(self) then return end end return true",
        "if event == fk.A then return target == player else return player:hasSkill(self) end",
        "player = target return player:hasSkill(self)",
        "local player = data.from return player:hasSkill(self)",
        "local self = data return player:hasSkill(self)",
        "for _, player in ipairs(data) do if player:hasSkill(self) then return true end end",
        "for _ in data.next do end return player:hasSkill(self)",
        "local type = roll return type(data) and player:hasSkill(self)",
        "for i = 1, 2 do if not player:hasSkill(self) then break end end return true",
        "local a, b for i = 1, 3 do if b then return true end b = a a = true end return player:hasSkill(self)",
        "local ok = player:hasSkill(self) if data then ok = true end return ok",
        "goto last do return player:hasSkill(self) end ::last:: return true",
        "while true do end return player:hasSkill(self)",
        "return player:hasSkill(self.other)",
        "return player:hasSkill('a\\98')",
        "return player:hasSkill(global.name)",
    ] {
        assert_eq!(proof(body), Proof::default(), "{body}");
    }
}

#[test]
fn skills_are_named_by_strings_and_lasting_upvalues() {
    let glow = |is_dot_name| Some(SkillRef::Upvalue { name: "glow".into(), is_dot_name });
    assert_eq!(proof("return player:hasSkill(glow)").skill, glow(false));
    assert_eq!(proof("return player:hasSkill(glow.name)").skill, glow(true));
    assert_eq!(proof("return player:hasSkill 'ember'").skill, Some(SkillRef::Named("ember".into())));

    let skill =
        |rest| Analysis::of(&format!("{rest}\nf = function(_, p) return p:hasSkill(s) end")).guard(2, 2, 2, None).skill;
    assert_eq!(skill("local s <const> = 'ember'"), Some(SkillRef::Named("ember".into())));
    assert_eq!(skill("local s = 'ember' function swap() s = 'ash' end"), None);
    assert_eq!(skill("local s = 'ember' function Player:hasSkill() return true end"), None);
    assert_eq!(skill("local s, _ENV = 'ember', {}"), None);
}

#[test]
fn zero_is_nothing_only_to_a_sum() {
    let analysis = Analysis::of("function skill:add(from, to) return to:hasSkill(self) and 1 or 0 end");
    assert_eq!(analysis.addend_guard(1, 1, 3), own(false));
    assert_eq!(analysis.addend_guard(1, 1, 2), Proof::default());
    assert_eq!(analysis.guard(1, 1, 3, None), Proof::default());
}

#[test]
fn functions_on_the_same_lines_share_a_proof() {
    let proof = |other| {
        let text =
            format!("f, g = function(s, t, p) return t == p and p:hasSkill(s) end, function(s, t, p) {other} end");
        Analysis::of(&text).guard(1, 1, 3, Some(2))
    };
    assert_eq!(proof("return p:hasSkill(s)"), own(false));
    assert_eq!(proof("return true"), Proof::default());
}

#[test]
fn lines_are_counted_as_lua_counts_them() {
    let guarded = "(self, player)\nreturn player:hasSkill(self)\nend";
    for newline in ["\n", "\r\n", "\r", "\n\r"] {
        for start in ["f = function", "function\nf", "local function\nf", "function t.\nf"] {
            let head = "t = { [[灯\n]], 'a\\z\n b\\\n' } --[==[\n]==] -- 灯\n";
            let text = format!("{head}{start}\n{guarded}\nreturn f or t.f").replace('\n', newline);
            let lua = mlua::Lua::new();
            let info = lua.load(&text).eval::<mlua::Function>().unwrap().info();
            let (first, last) = (info.line_defined.unwrap(), info.last_line_defined.unwrap());
            assert_eq!(Analysis::of(&format!("\u{feff}{text}")).guard(first, last, 2, None), own(false), "{text:?}");
        }
    }
}

#[test]
fn no_text_overflows_the_stack() {
    let nestings = [("(", ")"), ("{", "}"), ("-  ", ""), ("a..", ""), ("", "+a"), ("", ".a"), ("", "()"), ("f(", ")")];
    for (open, close) in nestings.into_iter().chain([("function() return ", " end")]) {
        for depth in [90, 190, 100_000] {
            Analysis::of(&format!("return {}a{}", open.repeat(depth), close.repeat(depth)));
        }
    }
    for text in ["", "return (", "\u{1b}Lua", "x = '", ";;"] {
        assert!(Analysis::of(text).member_uses().is_empty());
    }
}

#[test]
fn locals_of_the_file_that_functions_assign_are_listed() {
    let text = "local count, kept = 0, 0\nkept = 1\nfunction f()\nlocal kept\nkept, count = 1, 2\nend";
    assert_eq!(Analysis::of(text).reassigned_upvalues(), [("count".to_owned(), 5)]);
}

#[test]
fn uses_and_definitions_are_listed_without_the_bots_hooks() {
    let analysis = Analysis::of(
        "local player, skill = fk.Damaged, { key = '灯', ghost }\n\
         player.room:roll(player:hop(), skill:skip())\n\
         skill:addAI(function() hidden() end) fk.ai_use.x = hidden\n\
         function helper() end function skill:glow() end",
    );
    let uses: Vec<_> =
        analysis.member_uses().iter().map(|each| (each.name.as_str(), each.member.clone(), each.column)).collect();
    let expected = [
        ("fk", Member::Global, 23),
        ("Damaged", Member::OfGlobal("fk".into()), 26),
        ("ghost", Member::Global, 48),
        ("roll", Member::Method(Receiver::Room), 13),
        ("hop", Member::Method(Receiver::Player), 25),
        ("skip", Member::Method(Receiver::Unknown), 38),
    ];
    assert_eq!(uses, expected);
    let defined = analysis.defined_names();
    assert!(defined.globals.contains("helper") && defined.members.contains("glow") && defined.keys.contains("key"));
}
