//! A file together with what its headers say: all that a rule may look at.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::{Deref, Range};
use std::rc::Rc;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cache::Cache;
use super::conversions::Layout;
use super::expansion::Expansion;
use super::exports::{Export, Exports};
use super::facts::UsingDirective;
use super::macros::Worth;
use super::name_set::NameFilter;
use super::symbols::Symbol;
use super::{Facts, Hit, Instance, Language, Qualifiers, Shelf, Space, Switch, Type, Unit, Use};
use crate::options::Options;
use crate::syntax::{Node, Syntax, lines};
use crate::table::{Helper, Role, torch};

/// Few files reach more of the project's headers.
const USUAL_REACH: usize = 64;

/// How deep one question may lead to others. It bounds the stack.
const DEEPEST_QUESTION: usize = 128;

/// A file, and the way to the project's headers that it includes.
pub trait Included {
    fn facts(&self) -> &Facts;

    /// The project's header that the nth of `facts().includes` names, if it names one.
    fn header(&self, nth: usize) -> Option<&dyn Included>;

    /// A header's tokens and trees. They may have to be read again, so ask only for a name that it has.
    fn unit<'s>(&'s self, shelf: &'s Shelf) -> Option<&'s Unit<'s>>;

    /// `--rename` leaves it as it is called.
    fn keeps_name(&self) -> bool {
        false
    }

    /// It is compiled with code that no HIP layer covers.
    fn serves_cuda(&self) -> bool {
        false
    }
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

    fn unit<'s>(&'s self, _: &'s Shelf) -> Option<&'s Unit<'s>> {
        None
    }
}

type NameInScope<'a> = (&'a [u8], Option<Node<'a>>);
type Declarations<'a> = FxHashMap<(&'a [u8], Export), Rc<[Node<'a>]>>;
type Fields<'a> = Option<Rc<[(&'a [u8], Type<'a>)]>>;

/// The answers so far. Each question is answered once, which keeps time linear.
#[derive(Default)]
pub(super) struct Caches<'a> {
    pub declared: RefCell<FxHashMap<u64, bool>>,
    pub declarations: RefCell<Declarations<'a>>,
    /// An empty list, to share.
    pub no_nodes: Rc<[Node<'a>]>,
    pub named_types: Cache<Type<'a>>,
    pub types: Cache<Type<'a>>,
    pub callees: Cache<Rc<[Symbol<'a>]>>,
    pub expected_types: Cache<Type<'a>>,
    pub fields: Cache<Fields<'a>>,
    pub layouts: Cache<Rc<Layout<'a>>>,
    pub known_names: Cache<bool>,
    pub spaces: Cache<Space>,
    pub qualifiers: Cache<Qualifiers>,
    pub has_inner_function: Cache<bool>,
    pub worth_expanding: Cache<Worth>,
    pub items_near: RefCell<FxHashMap<Role, Rc<[Node<'a>]>>>,
    pub in_namespaces: RefCell<FxHashMap<NameInScope<'a>, Vec<Symbol<'a>>>>,
    pub is_template: RefCell<FxHashMap<&'a [u8], bool>>,
    pub instances: OnceCell<Vec<Instance<'a>>>,
    pub expansion: OnceCell<Expansion<'a>>,
    /// The units of the headers that were opened, by the address of the header.
    units: RefCell<FxHashMap<usize, Option<&'a Unit<'a>>>>,
    /// The same with their headers, by the address of their syntax.
    opened: RefCell<FxHashMap<usize, (&'a Unit<'a>, &'a dyn Included)>>,
    pub focus: OnceCell<Vec<Range<usize>>>,
    newline: OnceCell<&'static str>,
    depth: Cell<usize>,
}

pub struct Context<'a> {
    unit: &'a Unit<'a>,
    pub syntax: &'a Syntax<'a>,
    pub options: &'a Options,
    shelf: &'a Shelf,
    pub file: &'a dyn Included,
    pub language: Language,
    /// That of the project's own HIP layer, if the file includes one.
    pub switch: Option<&'a Switch>,
    /// It includes something in quotes that was not found.
    lacks_own_header: bool,
    takes_language_from_headers: bool,
    /// The toolkit's names in ported code, in order.
    pub uses: Vec<Use<'a>>,
    /// The file's facts, and those of all that it includes.
    pub(super) visible: Vec<&'a Facts>,
    headers: Vec<&'a dyn Included>,
    /// The facts of the headers that declare names of the table's.
    pub(super) declaring: Vec<&'a Facts>,
    /// What these include from outside the project.
    foreign_headers: Vec<&'a [u8]>,
    included_libraries: Vec<&'a str>,
    pub(super) using_directives: Vec<&'a UsingDirective>,
    pub(super) macro_names: NameFilter,
    void_pointers: NameFilter,
    /// The roles of the names in the file and its headers.
    roles: u128,
    pub(super) caches: Caches<'a>,
}

impl<'a> Deref for Context<'a> {
    type Target = Unit<'a>;

    fn deref(&self) -> &Unit<'a> {
        self.unit
    }
}

impl<'a> Context<'a> {
    pub fn new(
        unit: &'a Unit<'a>,
        file: &'a dyn Included,
        options: &'a Options,
        shelf: &'a Shelf,
    ) -> Self {
        let mut context = Self {
            unit,
            syntax: &unit.syntax,
            options,
            shelf,
            file,
            language: unit.language,
            switch: None,
            lacks_own_header: false,
            takes_language_from_headers: match unit.language {
                // Plain C++ does not become CUDA by what it includes, unless it uses some of that.
                Language::Plain => {
                    unit.hits_with(Role::Trigger).any(|it| it.entry.roles() != Role::Trigger.bit())
                }
                language => language == Language::Gpu,
            },
            uses: Vec::new(),
            visible: Vec::with_capacity(USUAL_REACH),
            headers: Vec::with_capacity(USUAL_REACH),
            declaring: Vec::new(),
            foreign_headers: Vec::with_capacity(2 * USUAL_REACH),
            included_libraries: Vec::new(),
            using_directives: Vec::new(),
            macro_names: NameFilter::default(),
            void_pointers: NameFilter::default(),
            roles: unit.roles,
            caches: Caches::default(),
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
        if context.switch.is_some_and(|it| it.may_be_patch) {
            context.switch =
                super::layer_of(file).filter(|it| !it.may_be_patch || !file.serves_cuda());
        }
        context.uses = context.find_uses();
        context
    }

    /// The context of a header, or of another text of this file's.
    pub fn for_other<'o>(&self, unit: &'o Unit<'o>, file: &'o dyn Included) -> Context<'o>
    where
        'a: 'o,
    {
        Context::new(unit, file, self.options, self.shelf)
    }

    fn take_in(&mut self, file: &'a dyn Included, pending: &mut Vec<&'a dyn Included>) {
        let facts = file.facts();
        if !self.visible.is_empty() {
            self.headers.push(file);
            self.declaring.extend((!facts.declared.is_empty()).then_some(facts));
        }
        self.visible.push(facts);
        self.roles |= facts.roles;
        self.macro_names.add_all(&facts.macro_names);
        self.void_pointers.add_all(&facts.void_pointers);
        if self.takes_language_from_headers {
            self.language = self.language.with_header(facts.language);
        }
        self.switch = self.switch.or_else(|| super::switch_in(file));

        for directive in &facts.using_directives {
            if self.using_directives.len() < 256 && !self.using_directives.contains(&directive) {
                self.using_directives.push(directive);
            }
        }
        for (nth, include) in
            facts.includes.iter().enumerate().filter(|(_, include)| include.can_build)
        {
            if let Some(header) = file.header(nth) {
                let is_optional = include.holds_until != usize::MAX;
                let is_read = !(is_optional && header.facts().layering.is_for_other_vendor);
                pending.extend(is_read.then_some(header));
            } else {
                if !include.may_be_added || self.visible.len() == 1 {
                    self.foreign_headers.push(&include.path);
                }
                self.lacks_own_header |= include.is_quoted
                    && include.holds_until == usize::MAX
                    && include.library.is_none()
                    && !include.path.starts_with(b"hip/")
                    && Helper::included_by(&include.path).is_none();
                let library = include.library.as_deref();
                self.included_libraries
                    .extend(library.filter(|library| !self.includes_library(library)));
            }
        }
    }

    pub fn unit(&self) -> &'a Unit<'a> {
        self.unit
    }

    /// The file or the header that a node is in. One of the toolkit's has none.
    pub fn unit_of(&self, node: Node<'a>) -> Option<&'a Unit<'a>> {
        if node.is_in(self.syntax) { Some(self.unit) } else { Some(self.header_of(node)?.0) }
    }

    pub fn header_of(&self, node: Node<'a>) -> Option<(&'a Unit<'a>, &'a dyn Included)> {
        self.caches.opened.borrow().get(&std::ptr::from_ref(node.syntax).addr()).copied()
    }

    fn headers_with(
        &self,
        name: &[u8],
        export: Export,
    ) -> impl Iterator<Item = &'a dyn Included> + use<'a, '_> {
        let key = export.key(name);
        let pairs = self.headers.iter().zip(&self.visible[1..]);
        let exporting = pairs.filter(move |&(&header, facts)| {
            facts
                .exports
                .get_or_init(|| self.open(header).map(Exports::of).unwrap_or_default())
                .has(key)
        });
        exporting.map(|(&header, _)| header)
    }

    pub(super) fn is_exported(&self, name: &[u8], export: Export) -> bool {
        self.headers_with(name, export).next().is_some()
    }

    /// Opens the headers that declare a name.
    pub(super) fn exporters(
        &self,
        name: &[u8],
        export: Export,
    ) -> impl Iterator<Item = &'a Unit<'a>> + use<'a, '_> {
        self.headers_with(name, export).filter_map(|header| self.open(header))
    }

    pub fn headers_with_role(
        &self,
        role: Role,
    ) -> impl Iterator<Item = &'a Unit<'a>> + use<'a, '_> {
        let headers =
            self.headers.iter().filter(move |header| header.facts().roles & role.bit() != 0);
        headers.filter_map(|&header| self.open(header))
    }

    fn open(&self, header: &'a dyn Included) -> Option<&'a Unit<'a>> {
        let mut units = self.caches.units.borrow_mut();
        *units.entry(std::ptr::from_ref(header).addr()).or_insert_with(|| {
            let unit = header.unit(self.shelf)?;
            let address = std::ptr::from_ref(&unit.syntax).addr();
            self.caches.opened.borrow_mut().insert(address, (unit, header));
            Some(unit)
        })
    }

    /// `None` if too many questions are open already.
    pub fn guarded<T>(&self, answer: impl FnOnce() -> T) -> Option<T> {
        let depth = Some(self.caches.depth.get()).filter(|&depth| depth < DEEPEST_QUESTION)?;
        self.caches.depth.set(depth + 1);
        let answer = answer();
        self.caches.depth.set(depth);
        Some(answer)
    }

    pub(super) fn cached<T: Clone + Default>(
        &self,
        cache: &Cache<T>,
        node: Node<'a>,
        answer: impl FnOnce() -> T,
    ) -> T {
        cache.get(node, || self.guarded(answer).unwrap_or_default())
    }

    pub fn newline(&self) -> &'static str {
        self.caches.newline.get_or_init(|| lines::newline_of(self.syntax.source))
    }

    /// The token is ported, and was written for CUDA: not for HIP, and not in a file of plain C++.
    pub fn is_cuda(&self, at: usize) -> bool {
        self.language.is_cuda() && self.is_ported(at) && !self.branch(at).amd_only
    }

    /// The file or one of its headers has a name with this role.
    pub fn sees(&self, role: Role) -> bool {
        self.roles & role.bit() != 0
    }

    pub fn sees_vectors(&self) -> bool {
        self.sees(Role::VectorType) || self.sees(Role::MakesVector)
    }

    /// The tokens of the toolkit's names with this role, in ported code.
    pub fn names_with(&self, role: Role) -> impl Iterator<Item = usize> {
        self.hits_with(role).map(|&Hit { at, .. }| at).filter(|&at| {
            self.is_ported(at) && !self.syntax.is_member_access(at) && !self.is_declared_at(at)
        })
    }

    /// Those in CUDA code, as nodes: a `Path`, or an `Attribute` such as `__shared__`.
    pub fn nodes_with(&self, role: Role) -> impl Iterator<Item = Node<'a>> {
        let nodes = self
            .names_with(role)
            .filter(|&at| self.is_cuda(at))
            .map(|at| (at, self.syntax.node_at(at)));
        nodes.filter(|&(at, node)| node.token() == at).map(|(_, node)| node)
    }

    /// The calls of the toolkit's functions with this role, in CUDA code.
    pub fn calls_with(&self, role: Role) -> impl Iterator<Item = Node<'a>> {
        self.names_with(role)
            .filter(|&at| self.is_cuda(at))
            .filter_map(|at| self.syntax.call_of(at))
    }

    /// The toolkit's name that ends at this token.
    pub fn use_at(&self, at: usize) -> Option<&Use<'a>> {
        self.uses.binary_search_by_key(&at, |found| found.name).ok().map(|index| &self.uses[index])
    }

    /// Names and macros may then come from where the model cannot see.
    pub fn lacks_own_header(&self) -> bool {
        self.lacks_own_header
    }

    pub fn includes_library(&self, library: &str) -> bool {
        self.included_libraries.contains(&library)
    }

    pub fn uses_library(&self, library: &str) -> bool {
        // An extension's header may leave it to its includer to include PyTorch.
        let may_get_torch = self.table.target.torch.is_some() && self.kind.is_header();
        self.includes_library(library)
            || library == torch::LIBRARY
                && (self.includes_any(torch::is_in_own_folder) || may_get_torch)
            || self.visible.iter().any(|facts| facts.libraries.iter().any(|used| used == library))
    }

    /// Nothing in it shows that only a GPU's compiler can build it.
    pub fn may_be_for_host_compiler(&self) -> bool {
        let is_built = |at: usize| at < self.syntax.code().end && self.branch(at).is_unconditional;
        !self.kind.is_cuda() && !self.names_with(Role::DeviceMarker).any(is_built)
    }

    pub fn includes_any(&self, is_wanted: impl Fn(&[u8]) -> bool) -> bool {
        // Past this many, a header may be included once more than it need be.
        const MOST_HEADERS: usize = 4096;
        self.foreign_headers.iter().take(MOST_HEADERS).any(|path| is_wanted(path))
    }

    /// Some header passes a test, which is made once and in that header's own context. `answer` gives
    /// the place that keeps the result, or `None` for a header that cannot pass.
    pub fn any_header(
        &self,
        answer: impl Fn(&Facts) -> Option<&OnceLock<bool>>,
        passes: impl Fn(&Context) -> bool,
    ) -> bool {
        self.headers.iter().any(|&header| {
            let test =
                || self.open(header).is_some_and(|unit| passes(&self.for_other(unit, header)));
            answer(header.facts()).is_some_and(|it| *it.get_or_init(test))
        })
    }

    pub fn may_be_void_pointer(&self, name: usize) -> bool {
        self.void_pointers.may_hold(self.syntax.fingerprint(name))
    }

    pub fn sees_arch_as_value(&self) -> bool {
        self.visible.iter().any(|facts| facts.has_arch_as_value)
    }

    pub fn has_wide_math(&self) -> bool {
        self.visible.iter().any(|facts| facts.has_wide_math)
    }

    /// `using namespace` names a namespace whose last name this is.
    pub fn opens_namespace(&self, name: &[u8]) -> bool {
        let mut opened =
            self.using_directives.iter().filter(|directive| directive.alias.is_empty());
        opened.any(|directive| directive.path.rsplit(|&byte| byte == b':').next() == Some(name))
    }

    pub(super) fn namespace_alias(&self, name: &[u8]) -> Option<&'a [u8]> {
        self.using_directives
            .iter()
            .find(|directive| *directive.alias == *name)
            .map(|directive| &*directive.path)
    }
}
