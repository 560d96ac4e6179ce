//! `eve.Combat()`, which makes every other object.

use std::rc::Rc;
use std::sync::Arc;

use super::argument::natural;
use super::method::methods;
use super::reply::{ok, plain};
use super::value::record;
use super::{AttributeSet, List, Meter, Method, Object, Pathfinder, Provider, Reply, Runtime};
use crate::navigation::{Grid, Layout};
use crate::{Arena, Listing, Rules, Vec2};

/// The script's entry point. The default one has no content.
pub struct Module {
    rules: Arc<Rules>,
    meter: Meter,
}

impl Default for Module {
    fn default() -> Self {
        Self::new(Arena::new().rules().clone())
    }
}

impl Module {
    /// A module whose runtimes have this content.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { rules, meter: Meter::default() }
    }

    /// The memory that its objects hold.
    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    pub(super) fn new_runtime(&self, seed: u64) -> Object {
        Object::Runtime(Rc::new(Runtime::new(Arena::with_rules(&self.rules, seed), &self.meter)))
    }
}

pub(super) const METHODS: &[Method] = methods! { Module(module), _ =>
    /// Gives `"Combat"`.
    #[plain]
    fn getName() {
        plain("Combat")
    }

    /// Makes a runtime, with the standard abilities and direct navigation. Content's chances follow the seed, or 0.
    fn newRuntime(seed: Option<i64>) {
        Ok(Reply::Created(module.new_runtime(natural(seed.unwrap_or(0), "seed")?)))
    }

    /// Makes an empty set of attributes.
    fn newAttributes() {
        Ok(Reply::Created(Object::Attributes(Rc::new(AttributeSet::new(&module.meter)))))
    }

    /// Makes a four-way grid whose cells all cost 1.
    fn newPathfinder(width: i64, height: i64) {
        let grid = Grid::new(natural(width, "width")?, natural(height, "height")?)?;
        Ok(Reply::Created(Object::Pathfinder(Rc::new(Pathfinder::new(grid, &module.meter)))))
    }

    /// Makes a provider that heads straight for the goal.
    fn newDirectNavigation() {
        Ok(Reply::Created(Object::Provider(Provider::DIRECT)))
    }

    /// Makes a provider that follows the cheapest routes of a grid, which it keeps alive.
    fn newPathfinderNavigation(grid: &Rc<Pathfinder>, originX: f64, originZ: f64, cellSize: f64) {
        let layout = Layout::new(Vec2::new(originX, originZ), cellSize)?;
        Ok(Reply::Created(Object::Provider(Provider::over(grid.clone(), layout))))
    }

    /// Lists `{id, name, binding}` for each status that content defines.
    fn statusDefinitions() {
        ok(listings(module.rules.statuses()))
    }

    /// Lists `{id, name, binding}` for each kind of fighter that content defines.
    fn fighterKinds() {
        ok(listings(module.rules.fighter_kinds()))
    }
};

fn listings<'a>(listings: impl Iterator<Item = Listing<'a>>) -> List {
    let copies = listings.map(|listing| (listing.id, listing.name.to_owned(), listing.binding.to_owned()));
    copies.map(|(id, name, binding)| record! { id: id, name: name, binding: binding }).collect()
}
