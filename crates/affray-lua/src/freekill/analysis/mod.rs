//! What a package's text tells without running it: whom its conditions concern, and which names it uses.

mod guards;
mod idle;
mod lower;
mod names;
mod parse;
mod read_only;
#[cfg(test)]
mod tests;
mod tree;
mod unknown;

use guards::Guards;
pub(crate) use guards::{Proof, SkillRef};
use names::{DefinedNames, MemberUse, Names};
pub(super) use unknown::unknown_members;

/// The findings about one file.
#[derive(Debug, Default)]
pub(crate) struct Analysis {
    guards: Guards,
    names: Names,
    reassigned_upvalues: Vec<(String, usize)>,
}

impl Analysis {
    /// Text that cannot be parsed has no findings: Lua reports it when it is loaded.
    pub(crate) fn of(text: &str) -> Self {
        parse::with_tree(text, |tree| {
            let names = Names::of(tree);
            let guards = Guards::of(tree, &names.defined);
            Self { guards, names, reassigned_upvalues: tree.reassigned_upvalues() }
        })
        .unwrap_or_default()
    }

    /// What must hold for the function on these lines to have an effect, or to return anything but nil or false.
    ///
    /// Lines are those of `debug.getinfo`. Parameters count from 1, an implicit `self` included. An error that the
    /// function would raise on its way to the guard, as by reading a field of nil, is not counted as an effect.
    pub(crate) fn guard(&self, first_line: usize, last_line: usize, player: usize, target: Option<usize>) -> Proof {
        self.guards.proof((first_line, last_line), player, target, false)
    }

    /// Like [`Self::guard`], for a modifier whose answers are added up, so that 0 is as good as nothing.
    pub(crate) fn addend_guard(&self, first_line: usize, last_line: usize, player: usize) -> Proof {
        self.guards.proof((first_line, last_line), player, None, true)
    }

    /// The file's own locals that a function assigns, each with the first line that does.
    pub(crate) fn reassigned_upvalues(&self) -> &[(String, usize)] {
        &self.reassigned_upvalues
    }

    /// The methods, globals and members of globals that the file uses outside its AI hooks.
    fn member_uses(&self) -> &[MemberUse] {
        &self.names.uses
    }

    /// The globals, fields and methods that the file defines.
    fn defined_names(&self) -> &DefinedNames {
        &self.names.defined
    }
}
