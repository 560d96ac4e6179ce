//! Lua and Squirrel make the same seeded calls of every method, and print the same Results, bit for bit.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use affray::arena::script::{CLASSES, Kind, Module, Parameter};
use affray::{Packs, RulesetName, SplitMix};

use crate::{Printed, run_with};

const LUA: &str = r#"
    null = nil
    local function text(value)
      if math.type(value) == "float" then return ("%.17g."):format(value) end
      if type(value) == "userdata" then return "object" end
      if type(value) ~= "table" then return tostring(value) end
      local parts = {}
      for key, each in pairs(value) do parts[#parts + 1] = (math.type(key) and key - 1 or key) .. "=" .. text(each) end
      table.sort(parts)
      return "{" .. table.concat(parts, ",") .. "}"
    end
    function show(name, call) local ok, result = pcall(call); print(name .. " " .. (ok and text(result) or "raised")) end
    function steer(state, goal, tick) return { phase = "moving", direction = { x = goal.position.x, z = state.health } } end
"#;

const SQUIRREL: &str = r#"
    function text(value) {
        if (type(value) == "float") return format("%.17g.", value);
        if (type(value) == "userdata") return "object";
        if (type(value) != "table" && type(value) != "array") return value.tostring();
        local parts = [];
        foreach (key, each in value) if (each != null) parts.append(key + "=" + text(each));
        parts.sort();
        return "{" + (parts.len() ? parts.reduce(@(all, part) all + "," + part) : "") + "}";
    }
    function show(name, call) { try { print(name + " " + text(call()) + "\n") } catch (error) { print(name + " raised\n") } }
    function steer(state, goal, tick) { return { phase = "moving", direction = { x = goal.position.x, z = state.health } } }
"#;

/// In Squirrel's syntax: a variable for each class, by its name.
const OBJECTS: &str = "
    Combat <- eve.Combat();
    Runtime <- Combat->newRuntime(3).value;
    Attributes <- Combat->newAttributes().value;
    Pathfinder <- Combat->newPathfinder(8, 8).value;
    Provider <- Combat->newPathfinderNavigation(Pathfinder, 0, 0, 1).value;
    Snapshot <- Runtime->snapshot().value;
";

const TIMELINE: &str = concat!(
    r#"{"schema":"eve.action.timeline","schemaVersion":1,"actionId":"move:jab","durationNs":900000000,"#,
    r#""animationUri":"","metadata":{},"tracks":[{"id":"lane:a","label":"","kind":"gameplay","muted":false,"#,
    r#""locked":false,"states":[],"notifies":[{"id":"hit:a","type":"game:hit","timeNs":0,"payload":{"amount":1}}]}]}"#,
);

/// An argument that is likely to be taken, as both languages write it.
fn argument(parameter: &Parameter, round: usize, rng: &mut SplitMix) -> String {
    let is_odd = rng.below(50) == 0;
    let mut pick = |choices: &[&str]| choices[rng.below(choices.len())].to_owned();
    if is_odd {
        return pick(&["null", "true", "-1", "0.5", "1e300", "9007199254740993", "\"冻\"", "Runtime", "{}", "steer"]);
    }
    let text = match (parameter.kind, parameter.name) {
        (_, "tick") => return round.to_string(),
        (_, "kindId") => return pick(&["803001", "803002", "803003"]),
        (_, "statusId") => return pick(&["801001", "801002"]),
        (_, "fromSeconds" | "min") => return "0".into(),
        (_, "toSeconds") => return "0.1".into(),
        (Kind::Integer, _) => return pick(&["1", "2", "3", "5", "7"]),
        (Kind::Number, _) => return pick(&["0.1", "0.1", "1", "0.7", "3.3", "40"]),
        (Kind::Boolean, _) => return pick(&["true", "false"]),
        (Kind::Provider, _) => return pick(&["Provider", "steer"]),
        (Kind::Pathfinder | Kind::Snapshot | Kind::Record, _) => return format!("{:?}", parameter.kind),
        (_, "subject" | "source" | "target") => {
            format!("0a000000-0000-4000-8000-00000000000{}", pick(&["a", "B", "c"]))
        }
        (_, "ownerId") => pick(&["红", "blue"]),
        (_, "definitionId" | "cancelInto") => pick(&["combat-ability:dash", "combat-ability:block", "skill:jab"]),
        (_, "timelineJson") => TIMELINE.into(),
        (_, "payloadJson") => r#"{"damageType":"Damage.Blunt","amount":0.3}"#.into(),
        (_, "instancing") => "per-execution".into(),
        (_, "activationGroup") => pick(&["independent", "exclusive-replaceable"]),
        (_, "kind") => pick(&["guard", "cancel"]),
        (_, "topology") => "ortho8".into(),
        (_, "name") => "speed".into(),
        _ => "Some.Tag".into(),
    };
    format!("{text:?}")
}

#[test]
fn results_are_those_of_lua() {
    let rules = Arc::new(Packs::starter_of(RulesetName::Arena).compile_arena().unwrap());
    let methods: Vec<_> = CLASSES.iter().flat_map(|class| class.methods().map(move |method| (class, method))).collect();
    let mut succeeded = BTreeSet::new();
    for seed in 0..20 {
        let mut lua = LUA.to_owned() + &OBJECTS.replace("<-", "=").replace("->", ":");
        let mut squirrel = SQUIRREL.to_owned() + &OBJECTS.replace("->", ".");
        let mut rng = SplitMix(seed);
        for round in 0..500 {
            let (class, method) = methods[rng.below(methods.len())];
            let arguments: Vec<_> = method.parameters.iter().map(|each| argument(each, round, &mut rng)).collect();
            let (class, name, arguments) = (class.name, method.name, arguments.join(", "));
            writeln!(lua, "show('{class}.{name}', function() return {class}:{name}({arguments}) end);").unwrap();
            writeln!(squirrel, "show(\"{class}.{name}\", @() {class}.{name}({arguments}));").unwrap();
        }
        let printed = Printed::default();
        let machine = affray_lua::Machine::new(Module::new(rules.clone()), affray_lua::MEMORY_LIMIT, printed.clone());
        machine.unwrap().run("test.lua", &lua).unwrap();
        let (wanted, got) = (printed.text(), run_with(Module::new(rules.clone()), &squirrel).unwrap());
        assert_eq!((wanted.lines().count(), got.lines().count()), (500, 500));
        for (wanted, got) in wanted.lines().zip(got.lines()) {
            assert_eq!(got, wanted, "seed {seed}");
            if !got.contains("ok=false") && !got.ends_with(" raised") {
                succeeded.insert(got.split(' ').next().unwrap().to_owned());
            }
        }
    }
    let names = methods.iter().map(|(class, method)| format!("{}.{}", class.name, method.name));
    assert_eq!(names.filter(|name| !succeeded.contains(name)).collect::<Vec<_>>(), [""; 0], "these never succeeded");
}
