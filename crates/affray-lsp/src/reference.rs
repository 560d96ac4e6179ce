//! The reference pages under `docs/reference`.

use affray::duel::Duel;
use affray::gts::Dialect;
use affray::table::Catalog;
use affray::{RulesetName, arena};

pub(crate) fn dialect(ruleset: RulesetName) -> Dialect {
    match ruleset {
        RulesetName::Duel => Duel::dialect(),
        RulesetName::Arena => arena::Rules::dialect(),
        RulesetName::Table => Catalog::dialect(),
    }
}

/// Every attribute, event, member and type of a ruleset's content, in Markdown.
pub fn reference_page(ruleset: RulesetName) -> String {
    format!(
        "# Reference: `{ruleset}`

<!-- Generated from the vocabulary. To renew it: UPDATE_REFERENCE=1 cargo test -p affray-lsp -->

Every word of `{ruleset}` content. The [manual](../{ruleset}.md) has the rules, and [GamingTS](../language.md) the syntax.

[Definitions](#definitions) · [Attributes](#attributes) · [Events](#events) · [Shortcuts](#shortcuts) ·
[Free names](#free-names) · [Enumerations](#enumerations) · [Types](#types) · [Members](#members) · [Library](#library)

A value with `?` may be left out, and `...` takes any number. `[](key)` reads any other property, and `[]=` writes it.
`E` is the handler's event, and `T` an item of the array at hand.

{}",
        dialect(ruleset).reference()
    )
}
