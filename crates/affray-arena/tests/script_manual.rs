//! The manual's tables of methods are those of the call surface.

use affray_arena::script::CLASSES;

#[test]
fn the_manual_has_every_method_as_it_is_declared() {
    let manual = include_str!("../../../docs/arena-scripts.md");
    for method in CLASSES.iter().flat_map(|class| class.methods()) {
        let names =
            method.parameters.iter().map(|each| format!("{}{}", each.name, if each.is_optional { "?" } else { "" }));
        let row = format!("| `{}({})` | {} |", method.name, names.collect::<Vec<_>>().join(", "), method.documentation);
        assert!(manual.contains(&row), "docs/arena-scripts.md lacks the row\n{row}");
    }
}
