//! Makes lists in braces mean to clang what they mean to nvcc.
//!
//! nvcc lets them narrow. And CUDA's vectors are plain structures, where HIP's have constructors:
//! `float4{1}` sets one component in CUDA, and all four in HIP.

use std::ops::Range;

use crate::file_kind::FileKind;
use crate::model::{Context, Number, Type};
use crate::rules::Proposals;
use crate::syntax::{Declared, Keyword, Kind, ScopeKind, Syntax};
use crate::table::Role;

const COMPONENTS: [&[u8]; 4] = [b"x", b"y", b"z", b"w"];
const DEEPEST: usize = 8;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    let mut lists = Lists { context, proposals, done_until: 0 };
    for scope in &syntax.scopes {
        if matches!(scope.kind, ScopeKind::Initializer | ScopeKind::Block)
            && scope.open >= lists.done_until
            && let Some(initialized) = initialized_by(context, scope.open)
        {
            lists.visit(scope.open, initialized, 0);
        }
    }
}

/// The type that these braces initialize. Its indirection counts array bounds, and no pointers.
fn initialized_by(context: &Context, open: usize) -> Option<Type> {
    let syntax = &context.syntax;
    let assigns = syntax.is(open - 1, b'=');
    let mut name = open - 1 - usize::from(assigns);
    if syntax.is(name, b')') && is_builtin(context, name - 1) && syntax.is(name - 2, b'(') {
        return (!syntax.is_name(name - 3) && !assigns)
            .then_some(Type { name: name - 1, indirection: 0 });
    }
    for _ in 0..DEEPEST {
        if syntax.is(name, b']') {
            name = syntax.partner(name)? - 1;
        }
    }
    if !syntax.is_name(name) || syntax.is(open + 1, b'}') {
        return None;
    }
    match syntax.declaration_at(name) {
        Some(declaration) if declaration.what == Declared::Value => {
            variable_type(context, name, declaration.type_name, declaration.indirection)
        }
        None if assigns && name == open - 2 => {
            context.type_of_operand(name).filter(|found| found.indirection == 0)
        }
        None if is_builtin(context, name) && syntax.kind(name - 1) != Kind::Arrow => {
            Some(Type { name, indirection: 0 })
        }
        _ => None,
    }
}

fn variable_type(context: &Context, at: usize, name: usize, indirection: usize) -> Option<Type> {
    let syntax = &context.syntax;
    let bounds = syntax.top_level(at + 1..usize::MAX).take_while(|&at| syntax.is(at, b'['));
    (name != 0 && bounds.count() == indirection).then_some(Type { name, indirection })
}

fn is_builtin(context: &Context, name: usize) -> bool {
    context.syntax.text(name) == b"dim3" || context.has_role(name, Role::VectorType)
}

struct Lists<'c, 'a> {
    context: &'c Context<'a>,
    proposals: &'c mut Proposals,
    done_until: usize,
}

impl Lists<'_, '_> {
    fn visit(&mut self, open: usize, initialized: Type, depth: usize) {
        let (context, syntax) = (self.context, &self.context.syntax);
        let Some(close) = syntax.partner(open) else { return };
        if depth > DEEPEST || syntax.has_directive_within(open, close) || !context.is_cuda(open) {
            return;
        }
        self.done_until = self.done_until.max(close);
        // A table of numbers is common, large, and in need of nothing.
        let is_number = syntax.is_word(initialized.name, Keyword::Type);
        if is_number && (open..close).all(|at| !syntax.is_name(at)) {
            return;
        }
        let mut items = syntax.split_at_commas(open + 1..close);
        items.pop_if(|last| last.start == last.end);
        let element = context.past_typedefs(Type { name: initialized.name, indirection: 0 });
        if element.indirection > 0 || items.is_empty() || items.iter().any(Range::is_empty) {
            return;
        }

        let width = self.vector_width(element.name);
        if initialized.indirection > 0 {
            if width.is_some() && self.zeroes_all(&items) {
                return;
            }
            self.group_components(&items, width);
            let inner = Type { indirection: initialized.indirection - 1, ..initialized };
            items.iter().for_each(|item| self.visit_item(item, inner, depth));
        } else if let Some(width) = width {
            self.complete_vector(&items, width);
        } else if syntax.text(element.name) == b"dim3" {
            // One item of an unknown type may be another `dim3`.
            let may_narrow = |item: &&Range<usize>| match context.number_of((*item).clone()) {
                Some(number) => number != Number::Unsigned,
                None => items.len() > 1,
            };
            items.iter().filter(may_narrow).for_each(|item| self.cast(item, "unsigned"));
        } else if let Some(fields) = self.fields_of(element.name) {
            self.visit_fields(&items, &fields, depth);
        }
    }

    fn visit_item(&mut self, item: &Range<usize>, initialized: Type, depth: usize) {
        let (context, syntax) = (self.context, &self.context.syntax);
        if syntax.is(item.start, b'{') {
            self.visit(item.start, initialized, depth + 1);
        } else if !is_constant(context, item)
            && let Some(to) = context.number_type(initialized.name)
            && let Some(from) = context.number_of(item.clone())
        {
            let words = context.type_words(initialized.name);
            let words = words.filter(|&at| !syntax.is_word(at, Keyword::Const));
            let spelling = Vec::from_iter(words.map(|at| syntax.text(at))).join(&b' ');
            let is_signed = !spelling.starts_with(b"u") && spelling != b"size_t";
            let widens = matches!(
                (from, to, is_signed),
                (Number::Float, Number::Double, _)
                    | (Number::Unsigned, Number::Wide, _)
                    | (Number::Int, Number::Wide, true)
            );
            if from != to && !widens {
                self.cast(item, &String::from_utf8_lossy(&spelling));
            }
        }
    }

    fn visit_fields(&mut self, items: &[Range<usize>], fields: &[Option<Type>], depth: usize) {
        let (context, syntax) = (self.context, &self.context.syntax);
        for (item, field) in items.iter().zip(fields) {
            let Some(field) = *field else { continue };
            let name = context.past_typedefs(Type { indirection: 0, ..field }).name;
            let is_number = field.indirection == 0 && context.number_type(name).is_some();
            // Past a left-out pair of braces, or a designator, the fields cannot be counted.
            if syntax.is(item.start, b'.') || !(is_number || syntax.is(item.start, b'{')) {
                if self.vector_width(name).is_some() {
                    self.zeroes_all(items);
                }
                return;
            }
            self.visit_item(item, field, depth);
        }
    }

    fn cast(&mut self, item: &Range<usize>, to: &str) {
        let (context, syntax) = (self.context, &self.context.syntax);
        let is_cast = syntax.text(item.start) == b"static_cast";
        let is_pack = syntax.is(item.end - 1, b'.') || syntax.is(item.start, b'.');
        if !is_constant(context, item) && !is_cast && !is_pack {
            self.proposals.surround(syntax.span_of(item), &format!("static_cast<{to}>("), ")");
        }
    }

    fn vector_width(&self, name: usize) -> Option<usize> {
        let (context, syntax) = (self.context, &self.context.syntax);
        let is_vector = context.has_role(name, Role::VectorType)
            && syntax.path_start(name) == name
            && !context.is_own(name, |_| true);
        match syntax.text(name).last().filter(|_| is_vector)? {
            digit @ b'1'..=b'4' => Some(usize::from(digit - b'0')),
            _complex => Some(2),
        }
    }

    /// Turns `{0}` into `{}`.
    fn zeroes_all(&mut self, items: &[Range<usize>]) -> bool {
        let syntax = &self.context.syntax;
        let [only] = items else { return false };
        let is_zero = only.len() == 1 && syntax.is(only.end, b'}') && syntax.is_zero(only.start);
        if is_zero {
            self.proposals.replace(syntax.span_of(only), "");
        }
        is_zero
    }

    /// Gives each vector of `{1, 2, 3, 4}` its own braces.
    fn group_components(&mut self, items: &[Range<usize>], width: Option<usize>) {
        let (context, syntax) = (self.context, &self.context.syntax);
        let Some(width) = width.filter(|&width| width > 1) else { return };
        if items.iter().all(|item| context.number_of(item.clone()).is_some()) {
            for vector in items.chunks(width) {
                let span = syntax.span_of(&(vector[0].start..vector[vector.len() - 1].end));
                self.proposals.surround(span, "{", &(", 0".repeat(width - vector.len()) + "}"));
            }
        }
    }

    /// Writes out each component, in place of designators and of those left out.
    fn complete_vector(&mut self, items: &[Range<usize>], width: usize) {
        let syntax = &self.context.syntax;
        let is_copy = matches!(items, [only]
            if !syntax.is(only.start, b'.') && self.context.number_of(only.clone()).is_none());
        let last = items[items.len() - 1].end - 1;
        // A macro or a pack may stand for several.
        let may_expand = |item: &Range<usize>| {
            syntax.is(item.end - 1, b'.')
                || (item.len() == 1 && is_shouted(syntax, item.start))
                    && self.context.number_of(item.clone()).is_none()
        };
        let mut next = 0;
        let mut designators = Vec::new();
        for item in items {
            if syntax.is(item.start, b'.') && syntax.is(item.start + 2, b'=') && item.len() > 3 {
                let named = COMPONENTS.iter().position(|&name| name == syntax.text(item.start + 1));
                let Some(skipped) = named.and_then(|named| named.checked_sub(next)) else { return };
                designators.push((syntax.start(item.start)..syntax.start(item.start + 3), skipped));
                next += skipped;
            }
            next += 1;
        }
        if is_copy || next > width || items.iter().any(may_expand) {
            return;
        }
        for (span, skipped) in designators {
            self.proposals.replace(span, "0, ".repeat(skipped));
        }
        self.proposals.insert(syntax.end(last), ", 0".repeat(width - next));
    }

    /// The fields of a structure in this file that has no constructor; `None` for a pointer.
    fn fields_of(&self, name: usize) -> Option<Vec<Option<Type>>> {
        const MOST_TOKENS: usize = 512;
        let (context, syntax) = (self.context, &self.context.syntax);
        let &(site, ref declaration) = context.declaration_of(name)?;
        let open = match syntax.is(declaration.type_name, b'}') {
            true => syntax.partner(declaration.type_name)?,
            false => site + 1,
        };
        let close = syntax.partner(open).filter(|&close| close < open + MOST_TOKENS)?;
        let scope = syntax.scope_opened_by(open);
        let is_plain = syntax.is(open, b'{')
            && scope.kind == ScopeKind::Class
            && !syntax.has_directive_within(open, close)
            && !(scope.statement..open)
                .any(|at| syntax.is(at, b':') || syntax.text(at) == b"union")
            && syntax.top_level(open + 1..close).all(|at| {
                !syntax.is_any(at, b"({:")
                    && !matches!(syntax.kind(at), Kind::Word(Keyword::Specifier | Keyword::Using))
                    && !syntax.is_word(at, Keyword::Typedef)
            });
        let fields = syntax.top_level(open + 1..close).filter(|&at| syntax.is_name(at));
        let fields = fields.filter_map(|at| Some((at, syntax.declaration_at(at)?)));
        let types = fields.map(|(at, it)| variable_type(context, at, it.type_name, it.indirection));
        is_plain.then(|| types.collect())
    }
}

/// A constant that fits does not narrow.
fn is_constant(context: &Context, item: &Range<usize>) -> bool {
    let syntax = &context.syntax;
    item.clone().all(|at| {
        !syntax.is_name(at)
            || match context.declaration_of(at) {
                Some((_, it)) if it.what != Declared::Macro && it.type_name != 0 => {
                    context.is_read_only(it.type_name) && context.constant(at..at + 1).is_some()
                }
                _ => is_shouted(syntax, at),
            }
    })
}

fn is_shouted(syntax: &Syntax, at: usize) -> bool {
    syntax.is_name(at) && !syntax.text(at).iter().any(u8::is_ascii_lowercase)
}
