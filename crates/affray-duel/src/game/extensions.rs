//! The states of extensions. One is stored on the field as raw words, and only once it has changed.

use affray_core::{DefId, Flow, fail};
use affray_gts::{Host, Value, call};

use super::Game;
use crate::rules::Space;
use crate::state::EXTENSIONS;

impl Game<'_, '_> {
    fn extension(&self) -> Flow<DefId> {
        match self.source(self.frame.via).extension {
            Some(id) => self.lookup(Space::Extension, id),
            None => fail("this definition has no `associateExtension`"),
        }
    }

    /// A copy of the state of the running code's extension.
    pub fn extension_state(&mut self) -> Flow<Value> {
        let def = self.extension()?;
        self.wake_extensions(self.rules.definition(def).details.extensions)?;
        let (field, heap) = (&self.step.world.state().field, &mut self.step.scratch.heap);
        match field.find(EXTENSIONS, def) {
            Some(node) => heap.unflatten(field.words(node)),
            None => heap.unflatten(self.rules.definition(def).details.first_state.iter().copied()),
        }
    }

    /// Calls `change` with that state and `more`, and keeps what it has made of the state. Most calls look at an
    /// event and leave, so the state is only unpacked if they read it.
    #[inline]
    pub fn change_extension(&mut self, change: Value, [second, third]: [Value; 2]) -> Flow {
        let outer = self.frame.draft.take();
        call(self, change, &[Value::DEFERRED, second, third])?;
        std::mem::replace(&mut self.frame.draft, outer).map_or(Ok(()), |draft| self.store_extension(draft))
    }

    pub(super) fn extension_draft(&mut self) -> Flow<Value> {
        if self.frame.draft.is_none() {
            self.frame.draft = Some(self.extension_state()?);
        }
        Ok(self.frame.draft.into())
    }

    fn store_extension(&mut self, state: Value) -> Flow {
        let (def, hears) = (self.extension()?, &self.rules.hears);
        let mut words = std::mem::take(&mut self.step.scratch.words);
        words.clear();
        self.memory().flatten(state, &mut words)?;
        self.heap().spend(words.len())?;
        let node = self.field().find(EXTENSIONS, def).unwrap_or_else(|| {
            let node = self.world().create(def, hears);
            self.world().insert(node, EXTENSIONS, 0, hears);
            node
        });
        self.world().set_words(node, &words);
        self.step.scratch.words = words;
        Ok(())
    }
}
