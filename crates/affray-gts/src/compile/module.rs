//! What each file declares, imports and exports. All of it is known before any code is read, so forward references
//! and import cycles need nothing special.

use affray_core::{Diagnostic, Source, Span};
use oxc_ast::ast::{self, Declaration, ImportDeclarationSpecifier, Statement, VariableDeclarationKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constant::{Constant, Initialiser};
use super::order::{candidates, is_host_code, normalise};
use super::survey::Site;
use super::{Compiler, Provider, Typed, Unit};
use crate::machine::Expr;
use crate::syntax::{Node, Outline};
use crate::vocabulary::Type;

/// How many files a name may pass through. Each of them follows it to the end, so the cost grows with the square.
const MAX_RE_EXPORTS: usize = 100;

#[derive(Default)]
pub(super) struct Module<'a> {
    pub pack: usize,
    pub path: &'a str,
    pub text: &'a str,
    /// The text with the colons of shortcuts blanked.
    pub code: &'a str,
    pub imports: Vec<usize>,
    pub definitions: &'a [Node],
    names: FxHashMap<&'a str, Name<'a>>,
    /// Where each of those is declared, if there is a survey.
    places: FxHashMap<&'a str, Span>,
    exports: FxHashMap<&'a str, Name<'a>>,
    /// The modules of its `export *`.
    stars: Vec<usize>,
    /// Its imports and re-exports, to be checked.
    links: Vec<(Name<'a>, Span)>,
    constants: std::ops::Range<usize>,
    /// Whether it may declare names that could not be read.
    is_broken: bool,
}

#[derive(Clone, Copy)]
enum Name<'a> {
    Number(f64),
    Constant(usize),
    Export(usize, &'a str),
    Local(usize, &'a str),
    Provided(&'a str),
    /// Something from a package, which is a problem only if code uses it as a value.
    Foreign(&'a str),
    Type,
    Broken,
    /// It lies beyond [`MAX_RE_EXPORTS`].
    TooFar,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    File(usize),
    Provider,
    Foreign(&'a str),
    Missing,
}

impl<'a> Origin<'a> {
    fn name(self, exported: &'a str) -> Name<'a> {
        match self {
            Self::File(file) => Name::Export(file, exported),
            Self::Provider => Name::Provided(exported),
            Self::Foreign(package) => Name::Foreign(package),
            Self::Missing => Name::Broken,
        }
    }
}

/// A name that content declares.
pub(super) struct Known<'a> {
    pub name: &'a str,
    /// Where it is declared, past any imports.
    pub span: Span,
    pub number: Option<f64>,
    /// Its type, if it is a constant and not a definition's binding.
    pub ty: Option<Type>,
}

struct Resolver {
    files: FxHashMap<String, usize>,
    provider_modules: &'static [&'static str],
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn declare_modules<P: Provider>(
        &mut self,
        files: &[(usize, &'a Source)],
        outlines: &'a [Option<Outline>],
    ) {
        let paths = files.iter().enumerate().map(|(file, (_, source))| (normalise(&source.path), file));
        let resolver = Resolver { files: paths.collect(), provider_modules: P::MODULES };
        for (file, (&(pack, source), outline)) in files.iter().zip(outlines).enumerate() {
            self.unit.file = file as u32;
            let module = Module { pack, path: &source.path, text: &source.text, is_broken: true, ..Module::default() };
            self.modules.push(module);
            let Some(outline) = outline else { continue };
            (self.module().code, self.module().definitions) = (&outline.code, &outline.definitions);
            let first = self.constants.len();
            if let Some(ast) = self.parse_statements(&outline.rest, 0) {
                self.module().is_broken = outline.is_broken;
                ast.body.iter().for_each(|statement| self.declare_statement(statement, &resolver));
            }
            outline.definitions.iter().for_each(|definition| self.declare_definition::<P>(definition));
            self.module().constants = first..self.constants.len();
        }
    }

    pub(super) fn compile_module<P: Provider<Native = N>>(&mut self, provider: &mut P, file: usize) {
        if is_host_code(self.modules[file].path) {
            return;
        }
        for (link, span) in std::mem::take(&mut self.modules[file].links) {
            let found = self.follow(link);
            if let Some(Name::TooFar) = found {
                self.error(span, format!("this name passes through more than {MAX_RE_EXPORTS} re-exports"));
            } else if let (Name::Export(module, name) | Name::Local(module, name), None) = (link, found) {
                let Module { path, exports, .. } = &self.modules[module];
                let problem = Diagnostic::error(span, format!("`{path}` exports no `{name}`"));
                let problem = match self.modules[module].names.contains_key(name) {
                    true => problem.help("it is private to that file"),
                    false => self.suggest(problem, name, exports.keys().copied()),
                };
                self.diagnostics.push(problem);
            }
        }
        for constant in self.modules[file].constants.clone() {
            self.constant(constant, Span::default());
        }
        for definition in self.modules[file].definitions {
            self.unit = Unit { file: file as u32, ..Unit::default() };
            self.define(provider, definition);
        }
    }

    fn module(&mut self) -> &mut Module<'a> {
        &mut self.modules[self.unit.file as usize]
    }

    fn declare_name(&mut self, name: &'a str, span: Span, meaning: Name<'a>, is_exported: bool) {
        let has_survey = self.survey.is_some();
        let module = self.module();
        let earlier = module.names.get(name).copied();
        // A type and a value may share a name.
        if matches!(meaning, Name::Type) && earlier.is_some() {
            return;
        }
        module.names.insert(name, meaning);
        module.places.extend(has_survey.then_some((name, span)));
        if is_exported {
            module.exports.insert(name, meaning);
        }
        if earlier.is_some_and(|earlier| !matches!(earlier, Name::Type)) {
            self.error(span, format!("`{name}` is declared twice in this file"));
        }
    }

    /// In a mod, `name "..." as Name` stands for the definition's id, and the compiler allots one if there is none.
    fn declare_definition<P: Provider>(&mut self, definition: &'a Node) {
        let attributes = || definition.block.iter().flat_map(|block| &block.attributes);
        let [name, id] = ["name", "id"].map(|word| attributes().find(|node| self.text(node.name) == word));
        let (Some(name), Some(first_id)) = (name, P::FIRST_ALLOTTED_ID) else {
            return self.declare_bindings::<P>(definition);
        };
        let allotted = first_id + self.allotted_ids.len() as u32;
        if id.is_none() {
            self.allotted_ids.insert((name.name.file, name.name.start), allotted);
        }
        let number = id.map_or(Some(allotted.into()), |id| self.written_number(id));
        match (name.binding, number) {
            (Some(binding), Some(number)) => {
                self.declare_name(self.text(binding.name), binding.name, Name::Number(number), binding.is_public);
                self.declare_binding::<P>(definition);
                attributes().filter(|node| node.name != name.name).for_each(|node| self.declare_bindings::<P>(node));
            }
            _ => self.declare_bindings::<P>(definition),
        }
    }

    fn written_number(&self, node: &Node) -> Option<f64> {
        self.text(node.positionals.first()?.span).replace('_', "").parse().ok()
    }

    fn declare_bindings<P: Provider>(&mut self, node: &'a Node) {
        self.declare_binding::<P>(node);
        for inner in node.block.iter().flat_map(|block| &block.attributes) {
            self.declare_bindings::<P>(inner);
        }
    }

    fn declare_binding<P: Provider>(&mut self, node: &'a Node) {
        if let Some(binding) = node.binding {
            let number = self.written_number(node);
            let value = number.and_then(|number| P::bound_value(self.text(node.name), number));
            if value.is_none() && number.is_none() {
                let problem = Diagnostic::error(binding.name, "only an id that is written in digits can be named");
                self.report(problem.help("write `id 123 as Name;` inside the block"));
            } else if value.is_none() {
                self.error(binding.name, format!("`{}` cannot be named", self.text(node.name)));
            }
            let meaning = value.map_or(Name::Broken, Name::Number);
            self.declare_name(self.text(binding.name), binding.name, meaning, binding.is_public);
        }
    }

    fn declare_statement(&mut self, statement: &'a Statement<'a>, resolver: &Resolver) {
        let file = self.unit.file as usize;
        match statement {
            Statement::ImportDeclaration(import) => self.declare_import(import, resolver),
            Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                let origin = self.origin(&export.source, resolver);
                self.declare_exports(&export.specifiers, |name| origin.name(name));
            }
            Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                self.declare_exports(&export.specifiers, |name| Name::Local(file, name));
            }
            Statement::ExportAllDeclaration(export) if export.exported.is_none() => {
                if let Origin::File(source) = self.origin(&export.source, resolver) {
                    self.module().stars.push(source);
                }
            }
            Statement::ExportFromDeclaration(export) => self.declare_exports(&export.specifiers, |_| Name::Type),
            Statement::ExportNamedDeclaration(export) => self.declare_exports(&export.specifiers, |_| Name::Type),
            _ if is_host_code(self.module().path) => {}
            Statement::EmptyStatement(_) => {}
            Statement::ExportDeclaration(export) => self.declare_item(&export.declaration, true),
            _ => match statement.as_declaration() {
                Some(declaration) => self.declare_item(declaration, false),
                None => {
                    let problem = Diagnostic::error(self.span(statement), "this cannot stand at the top of a file");
                    self.report(problem.help("a file holds imports, `define`, constants, functions and types"));
                }
            },
        }
    }

    fn origin(&mut self, source: &ast::StringLiteral<'a>, resolver: &Resolver) -> Origin<'a> {
        let (specifier, importer) = (source.value.as_str(), self.module().path);
        if !specifier.starts_with('.') {
            let is_provided = resolver.provider_modules.contains(&specifier);
            return if is_provided { Origin::Provider } else { Origin::Foreign(specifier) };
        }
        let paths = candidates(importer, specifier);
        if let Some(&file) = paths.iter().find_map(|path| resolver.files.get(path)) {
            self.module().imports.push(file);
            return Origin::File(file);
        }
        // An index may list files that were left out of the pack, such as generated ones.
        if !is_host_code(importer) {
            let problem = Diagnostic::error(self.span(source), format!("there is no file `{}`", paths[0]));
            self.report(self.suggest(problem, &paths[0], resolver.files.keys().map(String::as_str)));
        }
        Origin::Missing
    }

    fn declare_import(&mut self, import: &'a ast::ImportDeclaration<'a>, resolver: &Resolver) {
        let origin = import.import_kind.is_value().then(|| self.origin(&import.source, resolver));
        if let Some(Origin::File(file)) = origin {
            self.note_site(self.span(&import.source), |_| Site::Import(file));
        }
        for specifier in import.specifiers.iter().flatten() {
            if let (ImportDeclarationSpecifier::ImportSpecifier(named), Some(Origin::File(file))) = (specifier, origin)
            {
                self.note_site(self.span(&named.imported), |_| Site::Import(file));
            }
            let meaning = match (specifier, origin) {
                (ImportDeclarationSpecifier::ImportSpecifier(named), Some(origin)) if named.import_kind.is_value() => {
                    origin.name(named.imported.name().as_str())
                }
                (ImportDeclarationSpecifier::ImportSpecifier(_), _) | (_, None) => Name::Type,
                (_, Some(Origin::Foreign(package))) => Name::Foreign(package),
                _ if is_host_code(self.module().path) => Name::Broken,
                _ => {
                    self.unsupported(specifier, "an import without braces");
                    Name::Broken
                }
            };
            let span = self.span(specifier);
            self.module().links.push((meaning, span));
            self.declare_name(specifier.local().name.as_str(), span, meaning, false);
        }
    }

    fn declare_exports(&mut self, specifiers: &'a [ast::ExportSpecifier<'a>], meaning: impl Fn(&'a str) -> Name<'a>) {
        for specifier in specifiers {
            let is_value = specifier.export_kind.is_value();
            let meaning = if is_value { meaning(specifier.local.name().as_str()) } else { Name::Type };
            let span = self.span(specifier);
            self.module().links.push((meaning, span));
            // A type and a value may share a name.
            let export = self.module().exports.entry(specifier.exported.name().as_str()).or_insert(meaning);
            if matches!(export, Name::Type) {
                *export = meaning;
            }
        }
    }

    fn declare_item(&mut self, declaration: &'a Declaration<'a>, is_exported: bool) {
        let declare = |this: &mut Self, name: &ast::BindingIdentifier<'a>, meaning| {
            this.declare_name(name.name.as_str(), this.span(name), meaning, is_exported);
        };
        let constant = |this: &mut Self, initialiser| {
            this.constants.push(Constant::new(this.unit.file, initialiser));
            this.program.globals.push(Constant::UNFINISHED);
            Name::Constant(this.constants.len() - 1)
        };
        match declaration {
            Declaration::VariableDeclaration(variables) if !variables.declare => {
                for variable in &variables.declarations {
                    let meaning = match &variable.init {
                        Some(value) if variables.kind == VariableDeclarationKind::Const => {
                            if variable.id.is_binding_identifier() {
                                constant(self, Initialiser::Value(value))
                            } else {
                                let problem = Diagnostic::error(
                                    self.span(&variable.id),
                                    "a top-level name cannot be in a pattern",
                                );
                                self.report(problem.help("give each name a `const` or a `define` of its own"));
                                Name::Broken
                            }
                        }
                        _ => {
                            let problem = Diagnostic::error(self.span(variable), "a top-level name must be `const`");
                            self.report(problem.help("keep state in a variable or an extension, which a battle saves"));
                            Name::Broken
                        }
                    };
                    variable.id.get_binding_identifiers().into_iter().for_each(|name| declare(self, name, meaning));
                }
            }
            Declaration::FunctionDeclaration(function) if function.body.is_some() => {
                let meaning = constant(self, Initialiser::Function(function));
                function.id.iter().for_each(|name| declare(self, name, meaning));
            }
            Declaration::TSTypeAliasDeclaration(alias) => declare(self, &alias.id, Name::Type),
            Declaration::TSInterfaceDeclaration(interface) => declare(self, &interface.id, Name::Type),
            Declaration::FunctionDeclaration(_) => {}
            _ if declaration.declare() => {}
            _ => {
                self.unsupported(declaration, "a class, an enum or a namespace");
                declaration.id().into_iter().for_each(|name| declare(self, name, Name::Broken));
            }
        }
    }

    /// What an import or a re-export leads to in the end.
    fn follow(&self, name: Name<'a>) -> Option<Name<'a>> {
        self.trace(name).map(|(found, _)| found)
    }

    /// The same, with the file that declares it and its name there.
    fn trace(&self, name: Name<'a>) -> Option<(Name<'a>, Option<(usize, &'a str)>)> {
        let (mut pending, mut seen) = (vec![(name, 0)], FxHashSet::default());
        while let Some((name, passed)) = pending.pop() {
            let (file, word, is_export) = match name {
                Name::Export(..) if passed > MAX_RE_EXPORTS => return Some((Name::TooFar, None)),
                Name::Export(file, word) => (file, word, true),
                Name::Local(file, word) => (file, word, false),
                _ => return Some((name, None)),
            };
            let (module, passed) = (&self.modules[file], passed + usize::from(is_export));
            match if is_export { &module.exports } else { &module.names }.get(word) {
                Some(found @ (Name::Export(..) | Name::Local(..))) => {
                    pending.extend(seen.insert((file, word, is_export)).then_some((*found, passed)));
                }
                Some(found) => return Some((*found, Some((file, word)))),
                None if module.is_broken => return Some((Name::Broken, None)),
                None if is_export && !module.stars.is_empty() && seen.insert((file, word, true)) => {
                    pending.extend(module.stars.iter().rev().map(|&star| (Name::Export(star, word), passed)));
                }
                None => {}
            }
        }
        None
    }

    /// The values that a file declares or imports, in the order of their names.
    pub(super) fn names_of(&self, file: usize) -> Vec<Known<'a>> {
        self.known(self.modules[file].names.keys().map(|&name| (name, Name::Local(file, name))))
    }

    /// The values that a file exports, itself or through `export *`.
    pub(super) fn exports_of(&self, file: usize) -> Vec<Known<'a>> {
        let files = [&file].into_iter().chain(&self.modules[file].stars);
        let names = files.flat_map(|&source| self.modules[source].exports.keys());
        self.known(names.map(|&name| (name, Name::Export(file, name))))
    }

    fn known(&self, names: impl Iterator<Item = (&'a str, Name<'a>)>) -> Vec<Known<'a>> {
        let known = |(name, link)| {
            let (meaning, home) = self.trace(link)?;
            let span = home.and_then(|(file, word)| self.modules[file].places.get(word).copied())?;
            let (number, ty) = match meaning {
                Name::Number(number) => (Some(number), None),
                Name::Constant(index) => (
                    self.program.globals[index].as_number(),
                    Some(self.constants[index].ty().cloned().unwrap_or_default()),
                ),
                _ => return None,
            };
            Some(Known { name, span, number, ty })
        };
        let mut known: Vec<_> = names.filter_map(known).collect();
        known.sort_by_key(|known| known.name);
        known
    }

    /// The provider's or the library's name for a name that is not a local, unless the file gives it another meaning.
    pub(super) fn global_name(&self, name: &'a str) -> Option<&'a str> {
        match self.modules[self.unit.file as usize].names.get(name).map(|&meaning| self.follow(meaning)) {
            Some(Some(Name::Provided(provided))) => Some(provided),
            None | Some(Some(Name::Type)) => Some(name),
            _ => None,
        }
    }

    /// The value of a name that the file declares or imports.
    pub(super) fn module_name(&mut self, name: &'a str, span: Span) -> Typed<N> {
        match self.follow(Name::Local(self.unit.file as usize, name)) {
            Some(Name::Number(number)) => Typed::new(Expr::Const(number.into()), Type::Number),
            Some(Name::Constant(constant)) => self.constant(constant, span),
            Some(Name::Foreign(package)) => self.error(span, format!("content cannot use the package `{package}`")),
            _ => self.broken(),
        }
    }

    pub(super) fn unknown_name(&mut self, name: &'a str, span: Span) -> Typed<N> {
        let module = &self.modules[self.unit.file as usize];
        if module.is_broken {
            return self.broken();
        }
        let vocabulary = self.vocabulary;
        let locals = self.unit.functions.iter().flat_map(|function| function.names());
        let globals = vocabulary.member_names(vocabulary.global).map(|name| name as &'a str);
        let known = locals.chain(module.names.keys().copied()).chain(globals);
        let mut problem = self.unknown(span, format!("there is no name `{name}`"), name, known);
        if module.names.get(name).is_some_and(|&meaning| matches!(self.follow(meaning), Some(Name::Type))) {
            problem = Diagnostic::error(span, format!("`{name}` is a type, which has no value"));
        } else if let Some(other) = self.modules.iter().find(|other| other.exports.contains_key(name)) {
            problem = problem.help(format!("import it from `{}`", other.path));
        } else if self.unit.has_context
            && !module.names.contains_key(name)
            && vocabulary.member(vocabulary.context, name).is_some()
        {
            problem = problem.help(format!("did you mean `:{name}`?"));
        }
        self.report(problem)
    }
}
