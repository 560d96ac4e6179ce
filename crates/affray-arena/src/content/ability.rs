//! The attributes of abilities.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{Value, attributes};

use super::{Draft, Reader, Table};
use crate::timeline::{Mark, MarkKind, Timeline};
use crate::words::{Amount, Seconds};
use crate::{Ability, Defence, Error, Group, Id, Instancing, Nanos, Result, Trigger, Window, WindowKind};

/// What an ability's definition says. Whatever it leaves out is that of the standard ability with its key.
#[derive(Default)]
pub(super) struct AbilityDraft {
    key: Option<Id>,
    timeline: Option<Timeline>,
    phases: Option<[Nanos; 3]>,
    cooldown: Option<Nanos>,
    group: Option<Group>,
    instancing: Option<Instancing>,
    trigger: Option<Trigger>,
    notifies: Vec<(Nanos, Id)>,
    defences: Vec<Window>,
    /// The windows in which it can be cancelled, each with the ids of those that may.
    cancels: Vec<(Nanos, Nanos, Vec<u32>)>,
}

impl Draft {
    /// The name that the game knows the ability by.
    pub(super) fn key(&self) -> Id {
        let numbered = || format!("ability:{}", self.id.unwrap_or(0)).parse().expect("a number is a name");
        let bound = || format!("ability:{}", self.details.binding).parse().ok();
        self.ability.key.clone().or_else(bound).unwrap_or_else(numbered)
    }
}

impl AbilityDraft {
    pub fn finish(self, key: Id, standard: Option<&Ability>, key_of: impl Fn(u32) -> Option<Id>) -> Result<Ability> {
        if standard.is_none() && self.phases.is_none() && self.timeline.is_none() {
            return Err(Error::invalid("phases", "this ability has no timing: add `phases 0.1, 0.1, 0.2;`"));
        }
        let empty = || Timeline { action: key.clone(), phases: [Nanos::ZERO; 3], section_count: 3, marks: Vec::new() };
        let mut ability = standard.cloned().unwrap_or_else(|| Ability::new(key.clone(), empty()));
        ability.timeline = self.timeline.unwrap_or(ability.timeline);
        ability.timeline.phases = self.phases.unwrap_or(ability.timeline.phases);
        ability.timeline.marks.extend(self.notifies.into_iter().map(|(time, type_id)| Mark {
            time,
            kind: MarkKind::Notify,
            track: key.clone(),
            item: type_id.clone(),
            type_id,
            payload: "{}".into(),
        }));
        ability.timeline.marks.sort_by_key(|mark| mark.time);
        let cancels = self.cancels.into_iter().map(|(from, to, ids)| Window {
            from,
            to,
            kind: WindowKind::Cancel(ids.into_iter().filter_map(&key_of).collect()),
        });
        let ability = Ability {
            cooldown: self.cooldown.unwrap_or(ability.cooldown),
            group: self.group.unwrap_or(ability.group),
            instancing: self.instancing.unwrap_or(ability.instancing),
            trigger: self.trigger,
            windows: self.defences.into_iter().chain(cancels).collect(),
            ..ability
        };
        ability.check().map(|()| ability)
    }
}

fn parse<T>(reader: &Reader, text: Symbol, parse: impl FnOnce(&str) -> Result<T>) -> Flow<T> {
    parse(reader.text(text)).or_else(|error| fail(error.message()))
}

pub(super) const ABILITY: Table<Draft> = attributes! {
    /// The name that the game knows it by: by default `ability:` and its binding. A standard name extends that ability.
    "key(name: string)" => |reader, draft, name: Symbol| draft.ability.key = Some(parse(reader, name, str::parse)?);
    /// The seconds for which it winds up, is active, and recovers.
    "phases(windup: number, active: number, recover: number)" =>
    |_, draft, windup: Seconds, active: Seconds, recover: Seconds| {
        draft.ability.phases = Some([windup.0, active.0, recover.0]);
    };
    /// Its phases and marks, as the JSON of a timeline.
    "timeline(json: string)" => |reader, draft, json: Symbol| {
        let timeline = Timeline::from_json(reader.text(json)).or_else(|error| fail(error.to_string()))?;
        draft.ability.timeline = Some(timeline);
    };
    /// The seconds after an activation until the next.
    "cooldown(seconds: number)" => |_, draft, cooldown: Seconds| draft.ability.cooldown = Some(cooldown.0);
    /// How it gets along with its owner's other runs. It is `replaceable` unless told.
    "group(group: 'independent' | 'replaceable' | 'blocking')" => |reader, draft, group: Symbol| {
        draft.ability.group = Some(match reader.text(group) {
            "independent" => Group::Independent,
            "replaceable" => Group::ExclusiveReplaceable,
            _ => Group::ExclusiveBlocking,
        });
    };
    /// Whether its runs overlap. It is `perExecution` unless told.
    "instancing(policy: 'nonInstanced' | 'perOwner' | 'perExecution')" => |reader, draft, policy: Symbol| {
        draft.ability.instancing = Some(match reader.text(policy) {
            "nonInstanced" => Instancing::NonInstanced,
            "perOwner" => Instancing::PerOwner,
            _ => Instancing::PerExecution,
        });
    };
    /// The tag of the game events that it matches, and with `descendants` those below it.
    "trigger(tag: string, reach?: 'descendants')" => |reader, draft, tag: Symbol, takes_descendants: bool| {
        draft.ability.trigger = Some(Trigger { tag: parse(reader, tag, str::parse)?, takes_descendants });
    };
    /// Activating it takes this much from an attribute, which must have it.
    "cost(attribute: Attribute, amount: number)" => |_, draft, attribute: Symbol, amount: Amount| {
        if draft.details.costs.iter().any(|&(other, _)| other == attribute) {
            return fail("this attribute has a cost already");
        }
        draft.details.costs.push((attribute, amount.0));
    };
    /// A mark of a type, this many seconds into the run, which `on notify` hears.
    "notify(type: string, seconds: number)" => |reader, draft, name: Symbol, time: Seconds| {
        draft.ability.notifies.push((time.0, parse(reader, name, str::parse)?));
    };
    /// Between these seconds of the run, attacks on its fighter are stopped.
    "window(defence: 'guard' | 'parry' | 'invulnerable', from: number, to: number)" =>
    |reader, draft, name: Symbol, from: Seconds, to: Seconds| {
        let defences = [Defence::Guard, Defence::Parry, Defence::Invulnerable].into_iter();
        let windows = defences.filter(|defence| defence.name() == reader.text(name));
        let windows = windows.map(|each| Window { from: from.0, to: to.0, kind: WindowKind::Defence(each) });
        draft.ability.defences.extend(windows);
    };
    /// Only between these seconds may another ability cancel the run: one of those listed, or any.
    "cancelWindow(from: number, to: number, ...abilities: AbilityId[])" =>
    |reader, draft, from: Seconds, to: Seconds, ids: Value| {
        draft.ability.cancels.push((from.0, to.0, reader.items(ids)?));
    };
    /// How near an enemy must be for simulated fighters to use it.
    "range(distance: number)" => |_, draft, range: Amount| draft.details.range = range.0;
};
