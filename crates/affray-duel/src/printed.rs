//! What a board draws beside a [view](crate::View): printed costs, elements and hints. No rule reads these.

use affray_core::{Asker, Battle, Question, Step, World};
use affray_gts::Value;
use serde::Serialize;

use crate::game::Game;
use crate::rules::{Skill, Space};
use crate::state::{Scope, Zone, walk};
use crate::{Cost, Die, Duel, Position};

/// What is printed on a character, a card or another entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Printed {
    /// What it is, in content's word: `character`, `summon`, `equipment` and so on.
    pub sort: String,
    /// A character's element.
    pub element: Option<Die>,
    /// A card's cost, before any discount.
    pub cost: Option<Cost>,
    /// The ids and costs of the skills that a player can choose with a character or a technique.
    pub skills: Vec<(u32, Cost)>,
}

impl Duel {
    /// What is printed on the definition that a view names by this id.
    pub fn printed(&self, id: u32) -> Option<Printed> {
        let def = [Space::Character, Space::Entity, Space::Attachment].into_iter().find_map(|each| self.find(each, id));
        let details = &self.definition(def?).details;
        let is_offered = |skill: &&Skill| !skill.is_hidden && !skill.is_prepared;
        Some(Printed {
            sort: self.program.constants().symbols.text(details.sort.symbol()).into(),
            element: details.element,
            cost: details.play.as_ref().map(|play| play.cost),
            skills: details.skills.iter().filter(is_offered).map(|each| (each.source.id as u32, each.cost)).collect(),
        })
    }

    /// The figure of each hint on the field, as it stands. One whose function fails is left out.
    pub fn hints(battle: &Battle<Self>) -> Vec<(Position, String)> {
        let (rules, state, mut hinted) = (&**battle.rules(), battle.state(), Vec::new());
        let figure_of = |entity| rules.definition(state.field.def(entity)).details.hint.map(|figure| (entity, figure));
        walk(state, Scope { seats: 0b11, zones: Zone::ON_STAGE }, |_| true, |each| hinted.extend(figure_of(each)));

        let mut step = Step { world: World::default(), scratch: Default::default(), trace: Default::default() };
        step.world.swap(&mut state.clone());
        let mut question = Question::default();
        let mut asker = Asker::unanswered(&mut question);
        let mut game = Game::new(rules, &mut step, &mut asker);
        let written = |game: &Game<'_, '_>, figure: Value| {
            let text = figure.as_text().map(|text| game.memory().symbols.text(text).to_owned());
            text.or(figure.as_number().map(|number| number.to_string()))
        };
        let hint = |(entity, figure)| {
            let computed = |game: &Game<'_, '_>, result| Ok(written(game, result));
            let text = written(&game, figure).or_else(|| game.computed(entity, figure, computed).ok()?)?;
            Some((Position::of(state, entity), text))
        };
        hinted.into_iter().filter_map(hint).collect()
    }
}
