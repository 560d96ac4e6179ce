//! The attributes of what a player uses: character skills, techniques and cards.

use affray_core::{Symbol, fail};
use affray_gts::entity::{TriggerDraft, limit_attributes};
use affray_gts::{ClassId, FunctionId, Value, attributes};

use super::{Draft, Reader, SHARED, Table, entity};
use crate::choice::MAX_TARGETS;
use crate::dice::CostKind;
use crate::rules::{Effect, Requirement, Skill, Targets};
use crate::symbol;
use crate::words::class;

#[derive(Default)]
pub(super) struct SkillDraft {
    pub skill: Skill,
    pub body: Option<FunctionId>,
    limits: TriggerDraft,
}

impl AsMut<SkillDraft> for SkillDraft {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl AsMut<SkillDraft> for Draft {
    fn as_mut(&mut self) -> &mut SkillDraft {
        &mut self.skill
    }
}

impl AsMut<TriggerDraft> for SkillDraft {
    fn as_mut(&mut self) -> &mut TriggerDraft {
        &mut self.limits
    }
}

fn draft<M: AsMut<SkillDraft>>(model: &mut M) -> &mut Skill {
    &mut model.as_mut().skill
}

pub(super) fn targets(reader: &Reader, candidates: Value) -> affray_core::Flow<Targets> {
    Ok(if candidates.is(ClassId::CLOSURE) {
        Targets::Code(reader.function(candidates)?)
    } else {
        Targets::Query(candidates)
    })
}

pub(super) fn usable<M: AsMut<SkillDraft> + 'static>() -> Table<M> {
    const {
        attributes! {
            /// One part of the cost, such as `cost DiceType.Pyro, 3`.
            "cost(type: number, count: number)" => |_, model, kind: CostKind, count: u8| {
                draft::<M>(model).cost.set(kind, count)
            };
            /// Adds a target for the player to choose among these. The action finds it in `:e.targets`.
            "addTarget(candidates: Query | Code)" => |reader, model, candidates: Value| {
                if draft::<M>(model).targets.len() == MAX_TARGETS {
                    return fail(format!("there can be at most {MAX_TARGETS} targets"));
                }
                draft::<M>(model).targets.push(targets(reader, candidates)?);
            };
            /// It can only be used while this holds.
            "filter(condition: Code)" => |reader, model, code: Value| {
                draft::<M>(model).requirements.push(Requirement::Code(reader.function(code)?));
            };
            /// Only `prepare` uses it: it is not offered, gives no energy and raises no skill events.
            "prepared()" => |_, model| {
                let skill = draft::<M>(model);
                (skill.is_prepared, skill.is_hidden, skill.gains_no_energy) = (true, true, true);
            };
            /// It is not offered; only `:useSkill` uses it.
            "hidden()" => |_, model| draft::<M>(model).is_hidden = true;
            /// Using it gives no energy.
            "noEnergy()" => |_, model| draft::<M>(model).gains_no_energy = true;
            /// It always counts as a plunging attack.
            "forcePlunging()" => |_, model| draft::<M>(model).is_always_plunging = true;
            /// What it does.
            "~action(body: Code)" => |reader, model, code: Value| M::as_mut(model).body = Some(reader.function(code)?);
        }
    }
}

pub(super) fn character_skill() -> [Table<Draft>; 2] {
    [CHARACTER_SKILL, usable()]
}

const CHARACTER_SKILL: Table<Draft> = attributes! {
    /// The kind of skill. A `passive` one has a block of variables and handlers, like a status.
    "skillType(type: 'normal' | 'elemental' | 'burst' | 'passive')" => |reader, draft, kind: Symbol| {
        draft.is_passive = kind == symbol::PASSIVE;
        draft.skill.skill.source.kind = Some(kind);
        draft.skill.skill.gains_no_energy |= kind == symbol::BURST;
        if draft.is_passive {
            reader.block(&entity::tables(&[SHARED, RESERVED]), draft);
        }
    };
};

const RESERVED: Table<Draft> = attributes! {
    /// The skill only holds its id and its name.
    "reserved()" => |_, draft| draft.is_reserved = true;
};

const TECHNIQUE_SKILL: Table<SkillDraft> = attributes! {
    /// The number that names the skill.
    "id(number: number)" => |reader, draft, id: u32| {
        reader.declare("skill", id);
        draft.skill.source.id = id.into();
    };
    /// The extension that `:getExtensionState` and `:setExtensionState` reach.
    "associateExtension(extension: ExtensionId)" => |_, draft, id: u32| draft.skill.source.extension = Some(id);
};

/// Reads the skill that a technique gives its character.
pub(super) fn read_technique_skill(reader: &mut Reader, draft: &mut Draft) {
    let mut technique = SkillDraft::default();
    reader.event(Some(class::TARGETS));
    reader.block(&[TECHNIQUE_SKILL, usable(), limit_attributes()], &mut technique);
    let SkillDraft { mut skill, body, limits } = technique;
    skill.usages = draft.entity.limits(reader, &limits);
    skill.source.per_round = skill.usages.first().filter(|_| limits.is_limited_per_round()).map(|usage| usage.variable);
    (skill.source.kind, skill.source.span) = (Some(symbol::TECHNIQUE), reader.span());
    skill.effects.extend(body.map(Effect::Code));
    if skill.source.id != 0.0 {
        let (id, text) = (skill.source.id as u32, reader.description());
        let name = reader.documented("@name").unwrap_or_else(|| id.to_string());
        draft.captions.push(affray_gts::Caption { kind: "skill", id: Some(id), key: String::new(), name, text });
    }
    draft.details.skills.push(skill);
}
