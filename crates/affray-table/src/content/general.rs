//! The attributes of generals.

use affray_core::{Symbol, fail};
use affray_gts::{Value, attributes};

use super::{Attributes, Draft, term};
use crate::{Gender, General};

const USUAL_HEALTH: i32 = 4;

pub(super) struct GeneralDraft {
    pub general: General,
    pub skills: Vec<Symbol>,
}

impl Default for GeneralDraft {
    fn default() -> Self {
        let general = General { gender: Gender::MALE, hp: USUAL_HEALTH, max_hp: USUAL_HEALTH, ..General::default() };
        Self { general, skills: Vec::new() }
    }
}

pub(super) const GENERAL: Attributes<Draft> = attributes! {
    /// The package that it is counted in.
    "pack(name: string)" => |_, draft, name: Symbol| draft.general.general.package = name;
    /// Its kingdom, or several for its player to choose from.
    "kingdom(...kingdoms: string[])" => |reader, draft, kingdoms: Value| {
        draft.general.general.kingdoms.extend(reader.items::<Symbol>(kingdoms)?);
    };
    /// Its gender, which is male unless given.
    "gender(gender: GenderWord)" => |reader, draft, word: Symbol| {
        draft.general.general.gender = term(reader, word, Gender::ALL);
    };
    /// Its hit points, which are 4 unless given, and their maximum if that is more.
    "health(initial: number, most?: number)" => |_, draft, initial: u16, most: Option<u16>| {
        let most = most.unwrap_or(initial);
        if initial == 0 || initial > most {
            return fail("health must be at least 1, and no more than its maximum");
        }
        (draft.general.general.hp, draft.general.general.max_hp) = (initial.into(), most.into());
    };
    /// Its skills.
    "skills(...skills: SkillName[])" => |reader, draft, skills: Value| {
        draft.general.skills.extend(reader.items::<Symbol>(skills)?);
    };
    /// It is only played when a setup names it.
    "hidden()" => |_, draft| draft.general.general.is_hidden = true;
};
