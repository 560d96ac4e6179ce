//! The attributes of characters.

use affray_core::{Symbol, fail};
use affray_gts::{Value, attributes};

use super::{Draft, Table};
use crate::element::Reaction;

pub(super) const CHARACTER: Table<Draft> = attributes! {
    /// Its health, which is 10 unless given.
    "health(most: number)" => |_, draft, most: u16| {
        if most == 0 {
            return fail("a character needs at least 1 health");
        }
        draft.details.most.0 = most.into();
    };
    /// How much energy it can hold, which is 3 unless given.
    "energy(most: number)" => |_, draft, most: u16| draft.details.most.1 = most.into();
    /// Its skills, passive ones included.
    "skills(...skills: SkillId[])" => |reader, draft, ids: Value| draft.skill_ids.extend(reader.items::<u32>(ids)?);
    /// The status that `:gainNightsoul` gives it.
    "associateNightsoul(status: StatusId)" => |_, draft, id: u32| draft.details.nightsoul = Some(id);
    /// The lunar reactions that replace their plain forms against the opposing side.
    "enabledLunarReactions(...reactions: number[])" => |reader, draft, reactions: Value| {
        draft.details.lunar |= reader.items(reactions)?.into_iter().fold(0, |all, each: Reaction| all | each.bit());
    };
    /// It keeps this variable in place of energy, shown in this many slots.
    "specialEnergy(variable: Variable, slots: number)" => |_, draft, name: Symbol, _slots: u16| {
        draft.details.special_energy = Some(name);
    };
};
