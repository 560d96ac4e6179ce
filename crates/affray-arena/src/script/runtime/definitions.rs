//! Adding, replacing and reading abilities' definitions.

use super::Runtime;
use crate::script::argument::{choice, name, time};
use crate::script::method::methods;
use crate::script::reply::{applied, ok};
use crate::script::value::{record, shown_as};
use crate::script::{List, Method, Reply, Value};
use crate::timeline::{Mark, Timeline};
use crate::{Ability, AbilityId, Arena, Defence, Error, Group, Instancing, Result, Trigger, Window, WindowKind};

const INSTANCINGS: &[(&str, Instancing)] = &[
    ("non-instanced", Instancing::NonInstanced),
    ("per-owner", Instancing::PerOwner),
    ("per-execution", Instancing::PerExecution),
];

const GROUPS: &[(&str, Group)] = &[
    ("independent", Group::Independent),
    ("exclusive-replaceable", Group::ExclusiveReplaceable),
    ("exclusive-blocking", Group::ExclusiveBlocking),
];

/// A window that is no defence is one for cancelling.
const WINDOWS: &[(&str, Option<Defence>)] = &[
    ("guard", Some(Defence::Guard)),
    ("parry", Some(Defence::Parry)),
    ("invulnerable", Some(Defence::Invulnerable)),
    ("cancel", None),
];

pub(super) const METHODS: &[Method] = methods! { Runtime(runtime), _ =>
    /// Adds an ability with a timeline's phases and events, and gives its Definition. A trigger of `""` is none.
    fn registerTimelineAbility(
        definitionId: &str, timelineJson: &str, cooldownSeconds: f64, instancing: &str, activationGroup: &str,
        triggerTag: &str, takesDescendants: Option<bool>,
    ) {
        let trigger = (triggerTag, takesDescendants);
        let ability = ability(definitionId, timelineJson, cooldownSeconds, instancing, activationGroup, trigger)?;
        runtime.define(|arena| arena.register_ability(ability))
    }

    /// Replaces an ability, and gives its Definition. Grants and cooldowns stay, and runs keep what they started with.
    fn replaceTimelineAbility(
        definitionId: &str, timelineJson: &str, cooldownSeconds: f64, instancing: &str, activationGroup: &str,
        triggerTag: &str, takesDescendants: Option<bool>,
    ) {
        let trigger = (triggerTag, takesDescendants);
        let ability = ability(definitionId, timelineJson, cooldownSeconds, instancing, activationGroup, trigger)?;
        runtime.define(|arena| arena.replace_ability(ability))
    }

    /// Gives an exclusive ability a `guard`, `parry`, `invulnerable` or `cancel` window, and gives its Definition.
    fn addAbilityWindow(definitionId: &str, kind: &str, fromSeconds: f64, toSeconds: f64, cancelInto: Option<&str>) {
        runtime.define(|arena| {
            let mut ability = arena.ability(arena.find_ability(definitionId)?)?.clone();
            let next = cancelInto.map(|id| name(id, "cancelInto")).transpose()?;
            let kind = match (choice(kind, "kind", WINDOWS)?, next) {
                (None, next) => WindowKind::Cancel(Vec::from_iter(next)),
                (Some(defence), None) => WindowKind::Defence(defence),
                (Some(_), Some(_)) => return Err(Error::invalid("cancelInto", "only a cancel window names an ability")),
            };
            ability.windows.push(Window { from: time(fromSeconds, "windows")?, to: time(toSeconds, "windows")?, kind });
            arena.replace_ability(ability)
        })
    }

    /// Gives an ability's Definition.
    fn abilityDefinition(definitionId: &str) {
        let arena = runtime.read()?;
        ok(definition(arena.ability(arena.find_ability(definitionId)?)?))
    }
};

impl Runtime {
    fn define(&self, put: impl FnOnce(&mut Arena) -> Result<AbilityId>) -> Result<Reply> {
        self.change(|arena| {
            let id = put(arena)?;
            self.definition_bytes.set(arena.state.catalog.versions.iter().map(|version| bytes(&version.ability)).sum());
            applied(definition(arena.ability(id)?))
        })
    }
}

fn bytes(ability: &Ability) -> usize {
    let marks =
        ability.timeline.marks.iter().map(|mark| size_of::<Mark>() + mark.item.as_str().len() + mark.payload.len());
    size_of::<Ability>() + ability.id.as_str().len() + size_of_val(&*ability.windows) + marks.sum::<usize>()
}

fn ability(
    id: &str,
    timeline: &str,
    cooldown: f64,
    instancing: &str,
    group: &str,
    (trigger, takes_descendants): (&str, Option<bool>),
) -> Result<Ability> {
    let base = Ability::new(name(id, "definitionId")?, Timeline::from_json(timeline)?);
    let (instancing, group) =
        (choice(instancing, "instancing", INSTANCINGS)?, choice(group, "activationGroup", GROUPS)?);
    let tag = (!trigger.is_empty()).then(|| name(trigger, "triggerTag")).transpose()?;
    let trigger = tag.map(|tag| Trigger { tag, takes_descendants: takes_descendants.unwrap_or(false) });
    Ok(Ability { instancing, group, trigger, cooldown: time(cooldown, "cooldown")?, ..base })
}

fn definition(ability: &Ability) -> impl Value + use<> {
    let &Ability { cooldown, instancing, group, adapter, ref timeline, .. } = ability;
    let (id, action, trigger) = (ability.id.clone(), timeline.action.clone(), ability.trigger.clone());
    let (duration, [windup, active, recover], sections) =
        (timeline.duration(), timeline.phases, timeline.section_count);
    let windows: List = ability.windows.iter().cloned().collect();
    record! {
        definitionId: id,
        actionId: action,
        durationSeconds: duration,
        sectionCount: sections,
        windupSeconds: windup,
        activeSeconds: active,
        recoverSeconds: recover,
        cooldownSeconds: cooldown,
        instancing: word(instancing, INSTANCINGS),
        activationGroup: word(group, GROUPS),
        triggerTag: trigger.as_ref().map(|trigger| &trigger.tag),
        adapter: adapter,
        windows: windows,
    }
}

fn word<T: PartialEq>(value: T, choices: &[(&'static str, T)]) -> Option<&'static str> {
    choices.iter().find(|(_, known)| *known == value).map(|&(word, _)| word)
}

shown_as! {
    Window => |window| {
        let (defence, next) = match &window.kind {
            WindowKind::Defence(defence) => (Some(*defence), None),
            WindowKind::Cancel(ids) => (None, Some(ids.iter().cloned().collect::<List>())),
        };
        record! { kind: word(defence, WINDOWS), fromSeconds: window.from, toSeconds: window.to, cancelInto: next }
    };
}
