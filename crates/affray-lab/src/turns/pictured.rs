//! What showing a game needs from its ruleset.

use std::sync::Arc;

use affray::any::Engine;
use affray::bots::TurnBased;
use affray::save::Seated;
use affray::{Answer, Battle, Question, Seat};
use affray_rpc::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::forecast::Figures;

/// A ruleset that the lab can show.
pub trait Pictured: Seated<Payment: DeserializeOwned + Send, View: Serialize> + TurnBased {
    type Pending: Serialize;

    fn rules_in(engine: &Engine) -> &Arc<Self>;
    fn seats(battle: &Battle<Self>) -> u8;
    fn pending(battle: &Battle<Self>) -> Option<Self::Pending>;
    /// Whether `viewer` may know that the game rests at this question, and would want to see it.
    fn is_moment(question: &Question<Self>, viewer: Option<Seat>) -> bool;
    /// What everybody sees being done, where the trace does not say.
    fn deed(_: &Battle<Self>, _: &Answer<Self>) -> Option<Deed> {
        None
    }
    /// The option picked, if answers take several picks that can be taken back.
    fn offer(_: &Battle<Self>, _: &Answer<Self>) -> Option<Value> {
        None
    }
    /// The names and texts of what a view and its question hold, and of nothing else.
    fn words(battle: &Battle<Self>, view: &Self::View, pending: Option<&Self::Pending>) -> Value;
    /// What `seat` may see after an answer, each with how many samples came out so.
    fn forecasts(battle: &Battle<Self>, seat: Seat, answer: &Answer<Self>) -> Result<Vec<(u16, Self::View)>, Error>;
    /// The numbers of a view that a preview compares.
    fn figures(&self, view: &Self::View) -> Figures;
}

#[derive(Serialize)]
pub struct Deed {
    pub seat: Seat,
    #[serde(rename = "type")]
    pub action: &'static str,
    pub name: String,
}
