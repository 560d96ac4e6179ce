//! Which file an import means, and the order in which files define things. Random picks make that order observable.

use super::module::Module;

/// A path without its `.` and `..` steps.
pub(super) fn normalise(path: &str) -> String {
    let mut steps: Vec<&str> = Vec::new();
    for step in path.split('/') {
        match step {
            "." => {}
            "" if !steps.is_empty() => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// The paths that a relative import from `importer` may mean, likeliest first.
pub(super) fn candidates(importer: &str, specifier: &str) -> [String; 5] {
    let path = normalise(&format!("{importer}/../{specifier}"));
    let stem = path.strip_suffix(".js").unwrap_or(&path);
    [path.clone(), format!("{stem}.gts"), format!("{stem}.ts"), format!("{stem}/index.gts"), format!("{stem}/index.ts")]
}

/// Whether a file only registers a pack with upstream's engine. Its imports and re-exports count; its code does not.
pub(super) fn is_host_code(path: &str) -> bool {
    matches!(path.rsplit('/').next(), Some("index.ts" | "begin.ts" | "end.ts"))
}

/// The files to compile. In a pack with an `index.ts` they come as ES modules are evaluated, dependencies first.
/// Other `.gts` files follow by path, and last the `.ts` files that those import.
pub(super) fn load_order(modules: &[Module<'_>]) -> Vec<usize> {
    let mut is_seen = vec![false; modules.len()];
    let mut order = Vec::new();
    let files: Vec<usize> = (0..modules.len()).collect();
    for pack in files.chunk_by(|&left, &right| modules[left].pack == modules[right].pack) {
        let is_content = |file: &usize| !modules[*file].path.ends_with(".ts");
        let depth = |file: &usize| modules[*file].path.matches('/').count();
        let top = pack.iter().map(depth).min();
        let is_index = |file: &&usize| modules[**file].path.rsplit('/').next() == Some("index.ts");
        if let Some(&index) = pack.iter().filter(is_index).find(|file| Some(depth(file)) == top) {
            visit(modules, index, &mut is_seen, &mut order);
        }
        let unlisted: Vec<usize> = pack.iter().copied().filter(|file| is_content(file) && !is_seen[*file]).collect();
        for &file in &unlisted {
            is_seen[file] = true;
            order.push(file);
        }
        for &import in unlisted.iter().flat_map(|&file| &modules[file].imports) {
            if modules[import].pack == modules[pack[0]].pack {
                visit(modules, import, &mut is_seen, &mut order);
            }
        }
    }
    order
}

fn visit(modules: &[Module<'_>], root: usize, is_seen: &mut [bool], order: &mut Vec<usize>) {
    let mut path = Vec::new();
    if !std::mem::replace(&mut is_seen[root], true) {
        path.push((root, modules[root].imports.iter()));
    }
    while let Some((file, imports)) = path.last_mut() {
        match imports.find(|&&import| !is_seen[import] && modules[import].pack == modules[root].pack) {
            Some(&import) => {
                is_seen[import] = true;
                path.push((import, modules[import].imports.iter()));
            }
            None => {
                order.push(*file);
                path.pop();
            }
        }
    }
}
