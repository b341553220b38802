//! Which types a file passes to the project's templates. No template is instantiated: this only
//! tells a rule that some parameter will stand for a type that it cares about.

use rustc_hash::FxHashSet;

use super::exports::Export;
use super::{Context, Type, toolkit};
use crate::syntax::{Keyword, Kind, Node, NodeKind, ScopeKind};

#[derive(Clone)]
pub struct Instance<'a> {
    /// The first name in the file that leads to it, directly or through other templates.
    pub site: Node<'a>,
    pub parameter: Node<'a>,
    pub argument: Type<'a>,
}

impl<'a> Instance<'a> {
    /// The `Template` that has the parameter.
    pub fn template(&self) -> Node<'a> {
        self.parameter.scope().unwrap_or(self.parameter)
    }
}

impl<'a> Context<'a> {
    /// One instance for each parameter that stands for a wanted type.
    pub fn instances(&self, is_wanted: impl Fn(&Type<'a>) -> bool) -> Vec<Instance<'a>> {
        self.instances_from(self.direct_instances().iter().filter(|it| is_wanted(&it.argument)))
    }

    /// These instances and those that they lead to, one for each parameter.
    pub fn instances_from<'i>(
        &self,
        first: impl IntoIterator<Item = &'i Instance<'a>>,
    ) -> Vec<Instance<'a>>
    where
        'a: 'i,
    {
        const MOST: usize = 256;
        let mut seen = FxHashSet::default();
        let mut found =
            Vec::from_iter(first.into_iter().filter(|it| seen.insert(it.parameter)).cloned());
        let mut next = 0;
        while let Some(outer) = found.get(next).filter(|_| next < MOST).cloned() {
            let paths = outer
                .template()
                .descendants()
                .filter(|it| it.is(NodeKind::Path) && self.is_template(it.name()));
            for (parameter, passed) in paths.flat_map(|path| self.bindings_at(path)) {
                if passed == Type::Parameter(outer.parameter) && seen.insert(parameter) {
                    found.push(Instance { parameter, ..outer.clone() });
                }
            }
            for parameter in self.parameters_of_members(outer.parameter) {
                found.extend(
                    seen.insert(parameter).then(|| Instance { parameter, ..outer.clone() }),
                );
            }
            next += 1;
        }
        found
    }

    /// The names in the file that give a parameter a wanted type. Through other templates, only the first counts.
    pub fn sites_of(
        &self,
        parameter: Node<'a>,
        is_wanted: impl Fn(&Type<'a>) -> bool,
    ) -> Vec<Node<'a>> {
        let direct = self.direct_instances().iter().filter(|it| is_wanted(&it.argument));
        let all = direct.cloned().chain(self.instances(&is_wanted));
        all.filter(|it| it.parameter == parameter).map(|it| it.site).collect()
    }

    /// The operand of each cast in a template under this node, if the cast may be to an integer.
    pub fn generic_casts(&self, within: Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let syntax = within.syntax;
        let tokens = if within.is(NodeKind::File) { syntax.code() } else { within.tokens() };
        let is_integer = move |at: usize| match syntax.text(at) {
            b"int" | b"char" | b"short" | b"long" | b"unsigned" => true,
            name => {
                let mut known = toolkit::declarations().declarations_of(name, ScopeKind::Namespace);
                known.next().and_then(|it| it.parent()).is_some_and(|it| {
                    it.has_keyword(Keyword::Typedef) && it.child(NodeKind::Builtin).is_some()
                })
            }
        };
        let types = syntax.of_kinds(tokens, [Kind::Name, Kind::Word(Keyword::Type)]);
        let in_templates = types.filter(move |&at| {
            (syntax.is_any(at + 1, b"()") || syntax.is(at + 1, b'>') && syntax.is(at + 2, b'('))
                && syntax.text(at - 2) != b"sizeof"
                && is_integer(at)
                && syntax.outer_node_at(at).ancestors().any(|it| it.is(NodeKind::Template))
        });
        in_templates.filter_map(move |at| {
            let mut around = syntax.node_at(at).ancestors().take(2);
            around.find_map(Node::cast_operand).filter(|it| it.first_token() > at)
        })
    }

    /// Each type that the file's own code passes to a template.
    pub fn direct_instances(&self) -> &[Instance<'a>] {
        self.caches.instances.get_or_init(|| self.find_direct_instances())
    }

    fn find_direct_instances(&self) -> Vec<Instance<'a>> {
        let syntax = self.syntax;
        let openers = syntax.of_kinds(syntax.code(), [Kind::Punct(b'('), Kind::Punct(b'<')]);
        let names = openers.map(|at| at - 1).filter(|&at| {
            syntax.is_name(at)
                && self.is_in_focus(&(at..at + 1))
                && (self.is_template(syntax.text(at))
                    || self.worth_expanding(syntax.text(at)).instantiates)
                && self.can_build(at)
        });
        let instances = names.filter_map(|at| syntax.path_at(at)).flat_map(|site| {
            let bindings = self.bindings_at(site).into_iter().chain(self.bindings_in_macro(site));
            bindings.map(move |(parameter, argument)| Instance { site, parameter, argument })
        });
        instances.collect()
    }

    /// The types that a macro, or one that it uses, writes as the arguments of templates.
    fn bindings_in_macro(&self, name: Node<'a>) -> Vec<(Node<'a>, Type<'a>)> {
        let arguments = Vec::from_iter(name.call().into_iter().flat_map(Node::arguments));
        let (mut bindings, mut budget) = (Vec::new(), 64);
        self.bind_in_macro(name, &arguments, &mut budget, &mut bindings);
        bindings
    }

    fn bind_in_macro(
        &self,
        name: Node<'a>,
        arguments: &[Node<'a>],
        budget: &mut usize,
        bindings: &mut Vec<(Node<'a>, Type<'a>)>,
    ) {
        if *budget == 0 || !self.worth_expanding(name.name()).instantiates {
            return;
        }
        *budget -= 1;
        for definition in self.macros_at(name) {
            let substituted = |written: Node<'a>| {
                let mut parameters = definition.children_of(NodeKind::MacroParameter);
                let nth = parameters.position(|it| it.name() == written.text());
                nth.and_then(|nth| arguments.get(nth).copied()).unwrap_or(written)
            };
            for path in definition.subtree().filter(|it| it.is(NodeKind::Path)) {
                if path.child(NodeKind::TemplateArguments).is_some() {
                    let templates = self.resolve(path);
                    for template in templates.iter().filter(|it| !toolkit::is_toolkit(it.node)) {
                        let pairs =
                            template.node.template_parameters().zip(path.template_arguments());
                        let types = pairs.filter(|(it, _)| it.is(NodeKind::TypeParameter));
                        bindings.extend(
                            types.map(|(it, given)| (it, self.named_type(substituted(given)))),
                        );
                    }
                } else if let Some(call) = path.call() {
                    let passed = Vec::from_iter(call.arguments().map(substituted));
                    self.bind_in_macro(path, &passed, budget, bindings);
                }
            }
        }
    }

    /// A member that is defined outside its class template has its own name for each parameter.
    fn parameters_of_members(&self, parameter: Node<'a>) -> Vec<Node<'a>> {
        let class = parameter.scope().and_then(Node::last_child).and_then(Node::type_specifier);
        let Some((class, nth)) =
            class.filter(|it| it.is(NodeKind::Class)).zip(parameter.position())
        else {
            return Vec::new();
        };
        let roots = [class.syntax.root()]
            .into_iter()
            .chain((!class.is_in(self.syntax)).then(|| self.syntax.root()));
        let declarators = roots.flat_map(Node::subtree).filter(|it| it.is(NodeKind::Declarator));
        let owners = declarators
            .filter_map(|it| it.declared_path()?.qualifier())
            .filter(|it| it.name() == class.name());
        let arguments = owners.filter_map(|owner| owner.template_arguments().nth(nth));
        arguments
            .filter_map(|argument| match self.named_type(argument) {
                Type::Parameter(own) => Some(own),
                _ => None,
            })
            .collect()
    }

    fn is_template(&self, name: &'a [u8]) -> bool {
        let own = |kind| {
            self.syntax.declarations_of(name, kind).take(16).any(|it| it.template().is_some())
        };
        *self.caches.is_template.borrow_mut().entry(name).or_insert_with(|| {
            own(ScopeKind::Namespace)
                || own(ScopeKind::Class)
                || self.is_exported(name, Export::Template)
        })
    }

    fn bindings_at(&self, path: Node<'a>) -> Vec<(Node<'a>, Type<'a>)> {
        let callee = path.parent().filter(|it| it.is(NodeKind::Member)).unwrap_or(path);
        let symbols = callee.call().map(|call| self.callees(call)).unwrap_or_default();
        let mut bindings: Vec<_> =
            symbols.iter().flat_map(|symbol| symbol.bindings.to_vec()).collect();
        if path.child(NodeKind::TemplateArguments).is_some() {
            bindings.extend(
                self.resolve(path).iter().flat_map(|symbol| self.bind(symbol, path).to_vec()),
            );
        }
        // An explicit instantiation may leave its arguments to be deduced, as a call does.
        if let Some(instance) =
            path.parent().filter(|it| it.parameters().is_some() && it.is_template_instance())
        {
            for template in self.resolve(path) {
                let pairs = template.node.parameter_list().zip(instance.parameter_list()).take(32);
                for (formal, actual) in pairs {
                    self.named_type(formal).deduce(&self.named_type(actual), &mut bindings);
                }
            }
        }
        bindings.retain(|&(parameter, _)| !toolkit::is_toolkit(parameter));
        bindings
    }
}
