//! FreeKill packages that the tests of several commands share.

use crate::Workshop;

/// A package with one general, who has a skill with this effect at the start of each turn. The effect is on line 6.
pub fn package(name: &str, shown: &str, effect: &str, rest: &str) -> String {
    format!(
        r#"local extension = Package:new("{name}")
local skill = fk.CreateSkill{{ name = "{name}_skill", tags = {{ Skill.Compulsory }} }}
skill:addEffect(fk.TurnStart, {{
  anim_type = "drawcard",
  on_use = function(self, event, target, player, data)
    {effect}
  end,
}})
{rest}
extension:loadSkillSkels{{ skill }}
General:new(extension, "{name}_keeper", "qun", 4):addSkills{{ "{name}_skill" }}
Fk:loadTranslationTable{{ ["{name}_keeper"] = "{shown}" }}
return extension
"#
    )
}

const TESTS: &str = r#"skill:addTest(function(room, me) lu.assertEquals(me.hp, 4) end)
skill:addTest(function(room, me) lu.assertEquals(me.hp, 5) end)"#;

/// `lamp` works, and has a test that passes and one that fails. `soot` fails in some games. `plain` is GamingTS.
pub fn workshop() -> Workshop {
    let workshop = crate::workshop();
    workshop.write("lamp/init.lua", &package("lamp", "守灯人", "player:drawCards(1, skill.name)", TESTS));
    let flaky = r#"if player.role == "rebel" then error("the wick is wet") end"#;
    workshop.write("soot/init.lua", &package("soot", "Sweep\\27[2J", flaky, ""));
    workshop.write("plain/mark.gts", "define status {\n  id 9400 as Mark;\n  duration 2;\n}\n");
    workshop
}
