//! The table's GamingTS provider.

use affray_core::{DefId, Flow, Report, Symbols, fail};
use affray_gts::{Pack, Value};

use crate::{Catalog, Game};

/// The compiled GamingTS that [`Code::Script`](crate::Code::Script) names.
#[derive(Clone, Default)]
pub(crate) struct Scripts;

/// What GamingTS keeps for a thread while it plays one [`Table`](crate::Table).
#[derive(Default)]
pub(crate) struct ScriptScratch;

impl Catalog {
    /// Compiles packs on top of the standard cards. A later one may redefine what an earlier one has.
    pub fn compile(_packs: &[Pack]) -> Result<Self, Report> {
        Ok(Self::new(Symbols::new(&[affray_gts::symbol::NAMES, crate::symbol::NAMES]), Scripts))
    }
}

impl Game<'_> {
    pub(crate) fn run_script(&mut self, _script: u32, _skill: DefId, _arguments: &[Value]) -> Flow<Value> {
        fail("there is no such script")
    }

    pub(crate) fn begin_scripts(&mut self) {}
}
