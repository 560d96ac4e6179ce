//! The damage that a timeline's event describes in JSON.

use crate::document::{Place, parse_object};
use crate::{Result, Tag};

/// A hit, as the payload of a timeline's event gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct DamagePayload {
    /// What sort of damage it is.
    pub damage_type: Tag,
    /// The damage to health.
    pub amount: f64,
    /// The damage to poise.
    pub poise_amount: f64,
    /// The push, as x, y and z.
    pub knockback: [f64; 3],
}

impl DamagePayload {
    /// Reads `{damageType, amount, poiseAmount?, targetIndex?, knockback?}`. Other keys are ignored.
    ///
    /// # Errors
    /// A parse error if the text is not JSON, and otherwise an invalid argument at the first bad field.
    pub fn from_json(text: &str) -> Result<Self> {
        let document = parse_object(text, "payload")?;
        let payload = Place::root(&document);
        let damage_type = payload.key("damageType").name()?;
        let amount = payload.key("amount").amount()?;
        let poise_amount = payload.key("poiseAmount").optional().map_or(Ok(0.0), |amount| amount.amount())?;
        if let Some(index) = payload.key("targetIndex").optional() {
            index.read("an integer from 0 to 4294967295", |index| u32::try_from(index.as_u64()?).ok())?;
        }
        let mut knockback = [0.0; 3];
        if let Some(list) = payload.key("knockback").optional() {
            let parts = list.items()?;
            list.require(parts.len() == knockback.len(), "knockback is three numbers")?;
            for (slot, part) in knockback.iter_mut().zip(parts) {
                *slot = part.number()?;
            }
        }
        Ok(Self { damage_type, amount, poise_amount, knockback })
    }
}
