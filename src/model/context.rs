//! A file together with what its headers say: all that a rule may look at.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::facts::Opening;
use super::own::Own;
use super::space::QualifierMacro;
use super::types::TypeIndex;
use super::{Facts, Hit, Language, Signature, Space, Unit, Use};
use crate::options::Options;
use crate::syntax::{Declared, Kind, ScopeKind, lines};
use crate::table::Role;

/// Few files reach more of the project's headers.
const USUAL_REACH: usize = 64;

/// A file, and the way to the project's headers that it includes.
pub trait Included {
    fn facts(&self) -> &Facts;

    /// The project's header that the nth of `facts().includes` names, if it names one.
    fn header(&self, nth: usize) -> Option<&dyn Included>;
}

/// A file with no project around it.
pub struct NoHeaders<'a>(pub &'a Facts);

impl Included for NoHeaders<'_> {
    fn facts(&self) -> &Facts {
        self.0
    }

    fn header(&self, _: usize) -> Option<&dyn Included> {
        None
    }
}

pub struct Context<'a> {
    unit: &'a Unit<'a>,
    pub options: &'a Options,
    pub file: &'a dyn Included,
    pub language: Language,
    /// The toolkit's names in ported code, in order.
    pub uses: Vec<Use<'a>>,
    /// The file's facts, and those of all that it includes.
    pub(super) visible: Vec<&'a Facts>,
    /// What these include from outside the project.
    foreign_headers: Vec<&'a [u8]>,
    included_libraries: Vec<&'a str>,
    own: FxHashMap<&'a [u8], Vec<&'a Own>>,
    pub(super) openings: Vec<&'a Opening>,
    pub(super) spaces: RefCell<FxHashMap<usize, Space>>,
    pub(super) types: OnceCell<TypeIndex<'a>>,
    newline: OnceCell<&'static str>,
    macros: OnceCell<FxHashMap<&'a [u8], Vec<&'a QualifierMacro>>>,
}

impl<'a> Deref for Context<'a> {
    type Target = Unit<'a>;

    fn deref(&self) -> &Unit<'a> {
        self.unit
    }
}

impl<'a> Context<'a> {
    pub fn new(unit: &'a Unit<'a>, file: &'a dyn Included, options: &'a Options) -> Self {
        let mut context = Self {
            unit,
            options,
            file,
            language: unit.language,
            uses: Vec::new(),
            visible: Vec::with_capacity(USUAL_REACH),
            foreign_headers: Vec::with_capacity(2 * USUAL_REACH),
            included_libraries: Vec::new(),
            own: FxHashMap::default(),
            openings: Vec::new(),
            spaces: RefCell::default(),
            types: OnceCell::new(),
            newline: OnceCell::new(),
            macros: OnceCell::new(),
        };
        let mut visited =
            FxHashSet::<*const Facts>::with_capacity_and_hasher(USUAL_REACH, FxBuildHasher);
        let mut pending = Vec::with_capacity(USUAL_REACH);
        pending.push(file);
        while let Some(file) = pending.pop() {
            if visited.insert(file.facts()) {
                context.take_in(file, &mut pending);
            }
        }
        context.index_declarations();
        context.uses = context.find_uses();
        context
    }

    /// Leaves out the many names that the headers declare and this file cannot ask for.
    fn index_declarations(&mut self) {
        let builds_names = self.options.comments
            || self.options.strings
            || self.landmarks(Kind::Paste).next().is_some();
        let declared: usize = self.visible.iter().map(|facts| facts.own.len()).sum();
        let takes_all = builds_names || declared <= self.hits.len() / 4;
        let mut is_named = [takes_all; Own::MARKS];
        for hit in self.unit.hits.iter().take_while(|_| !takes_all) {
            is_named[usize::from(Own::mark_of(self.syntax.text(hit.at)))] = true;
        }
        let marked = self.visible.iter().flat_map(|facts| facts.marks.iter().zip(&facts.own));
        for (_, own) in marked.filter(|&(&mark, _)| is_named[usize::from(mark)]) {
            let alike = self.own.entry(&own.name).or_default();
            if alike.last() != Some(&own) {
                alike.push(own);
            }
        }
    }

    fn take_in(&mut self, file: &'a dyn Included, pending: &mut Vec<&'a dyn Included>) {
        let facts = file.facts();
        self.visible.push(facts);
        if let (Language::Plain | Language::Gpu, Language::Gpu | Language::Cuda) =
            (self.language, facts.language)
        {
            self.language = facts.language;
        }

        for opening in &facts.openings {
            if self.openings.len() < 256 && !self.openings.contains(&opening) {
                self.openings.push(opening);
            }
        }
        for (nth, include) in
            facts.includes.iter().enumerate().filter(|(_, include)| include.can_build)
        {
            if let Some(header) = file.header(nth) {
                pending.push(header);
            } else {
                self.foreign_headers.push(&include.path);
                let library = include.library.as_deref();
                self.included_libraries
                    .extend(library.filter(|library| !self.includes_library(library)));
            }
        }
    }

    pub(super) fn unit(&self) -> &'a Unit<'a> {
        self.unit
    }

    pub fn newline(&self) -> &'static str {
        self.newline.get_or_init(|| lines::newline_of(self.syntax.source))
    }

    /// The token is ported, and was written for CUDA: not for HIP, and not in a file of plain C++.
    pub fn is_cuda(&self, at: usize) -> bool {
        self.language.is_cuda() && self.is_ported(at) && !self.branch(at).amd_only
    }

    /// The toolkit's names with this role, in ported code.
    pub fn names_with(&self, role: Role) -> impl Iterator<Item = usize> {
        self.hits_with(role).map(|&Hit { at, .. }| at).filter(|&at| {
            self.is_ported(at) && !self.syntax.is_member_access(at) && !self.is_declared_at(at)
        })
    }

    pub fn is_declared_at(&self, at: usize) -> bool {
        self.declarations.sites.contains_key(&at)
    }

    /// The toolkit's name that ends at this token.
    pub fn use_at(&self, at: usize) -> Option<&Use<'a>> {
        self.uses.binary_search_by_key(&at, |found| found.name).ok().map(|index| &self.uses[index])
    }

    pub fn includes_library(&self, library: &str) -> bool {
        self.included_libraries.contains(&library)
    }

    pub fn uses_library(&self, library: &str) -> bool {
        self.includes_library(library)
            || self.visible.iter().any(|facts| facts.libraries.iter().any(|used| used == library))
    }

    pub fn includes_any(&self, is_wanted: impl Fn(&[u8]) -> bool) -> bool {
        // Past this many, a header may be included once more than it need be.
        const MOST_HEADERS: usize = 4096;
        self.foreign_headers.iter().take(MOST_HEADERS).any(|path| is_wanted(path))
    }

    pub fn signatures(&self) -> impl Iterator<Item = &'a Signature> {
        self.visible.iter().flat_map(|facts| &facts.signatures)
    }

    pub fn has_wide_math(&self) -> bool {
        self.visible.iter().any(|facts| facts.has_wide_math)
    }

    /// The project declares this name somewhere that the file can see.
    pub fn declares(&self, name: &[u8]) -> bool {
        self.own.contains_key(name)
    }

    /// The name at this token is the project's: a local, or a declaration that `counts`.
    pub fn is_own(&self, at: usize, counts: impl Fn(&Own) -> bool) -> bool {
        let (syntax, name) = (&self.syntax, self.syntax.text(at));
        let is_global = syntax.kind(at - 1) == Kind::Scope;
        if !is_global && self.declarations.is_local(name, at) {
            return true;
        }
        let Some(declarations) = self.own.get(name) else {
            return false;
        };
        let arguments =
            syntax.call_open(at).and_then(|open| syntax.arguments(open)).map(|list| list.len());
        declarations.iter().take(256).filter(|own| counts(own)).any(|own| match own.what {
            _ if !own.scope.is_empty() => !is_global && self.sees_scope(at, &own.scope),
            // A global overload joins the toolkit's; it does not hide it.
            Declared::Function => arguments.is_none_or(|count| own.arity.contains(&count)),
            _ => true,
        })
    }

    fn sees_scope(&self, at: usize, scope_name: &[u8]) -> bool {
        let syntax = &self.syntax;
        let is_named = |at| syntax.text(at) == scope_name;
        // A function's head, with its member initializers, lies before its scope.
        let next = syntax.scopes[syntax.first_scope_from(at)..].iter().take(32);
        let headed = next
            .take_while(|scope| scope.statement <= at)
            .filter(|scope| scope.kind == ScopeKind::Function);
        headed.chain(syntax.scopes_around(at)).any(|scope| match (scope.kind, scope.name) {
            (ScopeKind::Function, Some(name)) => (syntax.path_start(name)..name).any(is_named),
            (ScopeKind::Class, None) => scope_name == b"{}",
            // The bases of a class count too.
            (ScopeKind::Class, Some(name)) => (name..scope.open).take(64).any(is_named),
            (_, name) => name.is_some_and(|name| (syntax.path_start(name)..=name).any(is_named)),
        }) || (self.openings.iter()).any(|opening| {
            opening.name.is_empty()
                && opening.path.rsplit(|&byte| byte == b':').next() == Some(scope_name)
        })
    }

    pub(super) fn qualifier_macros(&self) -> &FxHashMap<&'a [u8], Vec<&'a QualifierMacro>> {
        self.macros.get_or_init(|| {
            let mut macros = FxHashMap::<_, Vec<_>>::default();
            for definition in self.visible.iter().flat_map(|facts| &facts.qualifier_macros) {
                macros.entry(&*definition.name).or_default().push(definition);
            }
            macros
        })
    }
}
