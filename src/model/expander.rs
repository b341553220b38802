//! The preprocessor's substitution, for one use of a macro.
//!
//! Macros that make no difference to a port stay as they are, so that a constant keeps its name.
//! One is expanded after all where `#`, `##` or an asm statement needs its text.

use std::borrow::Cow;
use std::rc::Rc;

use super::expansion::{Origin, Origins};
use super::macros::Operands;
use super::{Context, Reach};
use crate::syntax::{Fingerprint, Keyword, Kind, Node, NodeKind, Syntax};
use crate::table::{Mapping, Role};

const DEEPEST: usize = 64;

/// The use is too large, has a directive inside, or does not fit its macro.
pub struct Unexpandable;

/// The macros that a token came out of, which it cannot name again.
struct Hidden<'a> {
    name: &'a [u8],
    outer: Option<Rc<Self>>,
    depth: usize,
}

#[derive(Clone)]
pub struct Piece<'a> {
    pub text: Cow<'a, [u8]>,
    /// The blanks, splices and comments that stood before it.
    pub gap: &'a [u8],
    pub origins: Origins<'a>,
    kind: Kind,
    hidden: Option<Rc<Hidden<'a>>>,
    /// A real preprocessor would have expanded it by now.
    is_overdue: bool,
}

impl<'a> Piece<'a> {
    fn of(syntax: &'a Syntax<'a>, token: usize) -> Self {
        Self {
            text: syntax.text(token).into(),
            gap: syntax.source.get(syntax.end(token - 1)..syntax.start(token)).unwrap_or_default(),
            origins: Origins::One(Origin { syntax, token }),
            kind: syntax.kind(token),
            hidden: None,
            is_overdue: false,
        }
    }

    fn is(&self, punctuation: u8) -> bool {
        self.kind == Kind::Punct(punctuation)
    }

    fn is_hidden(&self) -> bool {
        std::iter::successors(self.hidden.as_deref(), |it| it.outer.as_deref())
            .any(|it| *it.name == *self.text)
    }
}

/// The tokens that are yet to be read.
struct Input<'a> {
    /// The next one is last.
    pending: Vec<Piece<'a>>,
    /// The token of the file that follows them, if a macro may take its arguments from there.
    source: Option<usize>,
}

pub struct Expander<'c, 'a> {
    context: &'c Context<'a>,
    budget: usize,
    depth: usize,
    /// Where the use stands, which decides the definitions that hold.
    offset: usize,
    operands: Operands,
    is_certain: bool,
    has_expanded: bool,
}

type Pieces<'a> = Vec<Piece<'a>>;

impl<'c, 'a> Expander<'c, 'a> {
    pub fn new(context: &'c Context<'a>, budget: usize) -> Self {
        Self {
            context,
            budget,
            depth: 0,
            offset: 0,
            operands: Operands::default(),
            is_certain: true,
            has_expanded: false,
        }
    }

    /// The token after the use, what the use becomes, and whether that is certain.
    pub fn invocation(
        &mut self,
        name: usize,
        expands_all: bool,
        operands: Operands,
    ) -> Result<Option<(usize, Pieces<'a>, bool)>, Unexpandable> {
        let syntax = self.context.syntax;
        (self.offset, self.depth, self.is_certain, self.has_expanded) =
            (syntax.start(name), 0, true, false);
        let mut input = Input { pending: vec![Piece::of(syntax, name)], source: Some(name + 1) };
        self.operands = operands;
        let pieces = self.rescan(&mut input, expands_all)?;
        let end = input.source.unwrap_or(name + 1);
        if syntax.has_directive_within(name, end - 1) {
            return Err(Unexpandable);
        }
        Ok(self.has_expanded.then_some((end, pieces, self.is_certain)))
    }

    fn expand(
        &mut self,
        mut pieces: Pieces<'a>,
        expands_all: bool,
    ) -> Result<Pieces<'a>, Unexpandable> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Unexpandable);
        }
        if !pieces.iter().any(|it| self.may_be_macro(it)) {
            self.budget = self.budget.checked_sub(pieces.len()).ok_or(Unexpandable)?;
            self.depth -= 1;
            return Ok(pieces);
        }
        pieces.reverse();
        let expanded = self.rescan(&mut Input { pending: pieces, source: None }, expands_all);
        self.depth -= 1;
        expanded
    }

    fn rescan(
        &mut self,
        input: &mut Input<'a>,
        expands_all: bool,
    ) -> Result<Pieces<'a>, Unexpandable> {
        let mut output = Pieces::with_capacity(input.pending.len());
        // How many parentheses are open since an `asm`. Directly inside the first, all is text.
        let mut asm_depth = None;
        while let Some(piece) = input.pending.pop() {
            self.budget = self.budget.checked_sub(1).ok_or(Unexpandable)?;
            asm_depth = match piece.kind {
                Kind::Word(Keyword::Asm) => Some(0),
                Kind::Punct(b'(') => asm_depth.map(|depth| depth + 1),
                Kind::Punct(b')') => asm_depth.filter(|&depth| depth > 1).map(|depth| depth - 1),
                _ => asm_depth,
            };
            match self.definition(&piece, input, expands_all || asm_depth == Some(1)) {
                Some(definition) => {
                    let mut body = self.substitute(definition, &piece, input)?;
                    body.first_mut().into_iter().for_each(|first| first.gap = piece.gap);
                    input.pending.extend(body.into_iter().rev());
                }
                None => output.push(piece),
            }
        }
        Ok(output)
    }

    fn may_be_macro(&self, piece: &Piece) -> bool {
        piece.kind == Kind::Name && self.context.macro_names.may_hold(Fingerprint::of(&piece.text))
    }

    fn definition(
        &mut self,
        piece: &Piece<'a>,
        input: &Input<'a>,
        expands_all: bool,
    ) -> Option<Node<'a>> {
        let context = self.context;
        if !self.may_be_macro(piece) || piece.is_hidden() {
            return None;
        }
        let name = match piece.text {
            Cow::Borrowed(name) => name,
            Cow::Owned(ref pasted) => context.macro_named(pasted)?,
        };
        // A macro with a name of the toolkit's is a fallback or a wrapper, which renaming looks after.
        if !(expands_all || context.worth_expanding(name).holds(self.operands))
            || context.table.has_role(name, Role::HasRows)
        {
            return None;
        }
        let mut candidates = context.definitions_at(name, context.unit(), self.offset);
        self.drop_switched_off(&mut candidates);
        let is_chosen = |it: &&Node<'a>| expands_all || context.worth_of(**it).holds(self.operands);
        let definition = *candidates.iter().find(is_chosen)?;
        let has_arguments = match input.pending.last() {
            Some(next) => next.is(b'('),
            None => input.source.is_some_and(|at| context.syntax.is(at, b'(')),
        };
        let is_ported = context.unit_of(definition)?.is_ported(definition.token());
        if !is_ported || (definition.is_function_macro() && !has_arguments) {
            return None;
        }
        self.is_certain &= candidates.len() == 1 && !context.sets_default(definition);
        self.has_expanded = true;
        Some(definition)
    }

    /// Drops the definitions that the file's own switches rule out. A user may change those later,
    /// which matters neither to a port for one compile, nor where every definition is PTX.
    fn drop_switched_off(&self, candidates: &mut Vec<Node<'a>>) -> Option<()> {
        let context = self.context;
        let has_asm = |it: &Node| it.tokens().any(|at| it.syntax.is_word(at, Keyword::Asm));
        (candidates.len() > 1).then_some(())?;
        (context.options.is_for_one_compile || candidates.iter().all(has_asm)).then_some(())?;
        let (on, unit) = candidates.iter().find_map(|&it| {
            Some((
                it,
                context.unit_of(it).filter(|unit| unit.branch(it.token()).reach == Reach::On)?,
            ))
        })?;
        candidates.retain(|other| {
            !other.is_in(on.syntax)
                || unit.branch(other.token()).reach == Reach::On
                || !unit.branches.exclude_each_other(on.span().start, other.span().start)
        });
        Some(())
    }

    /// Takes the arguments of a use. Past `count` of them, the commas belong to the last.
    fn arguments(
        &mut self,
        input: &mut Input<'a>,
        count: usize,
    ) -> Result<Vec<Pieces<'a>>, Unexpandable> {
        let syntax = self.context.syntax;
        let (mut arguments, mut current, mut depth) = (Vec::new(), Pieces::new(), 0);
        loop {
            self.budget = self.budget.checked_sub(1).ok_or(Unexpandable)?;
            let piece = match (input.pending.pop(), &mut input.source) {
                (Some(piece), _) => piece,
                (None, Some(at)) if *at < syntax.code().end => {
                    Piece::of(syntax, std::mem::replace(at, *at + 1))
                }
                _ => return Err(Unexpandable),
            };
            depth += i32::from(piece.is(b'(')) - i32::from(piece.is(b')'));
            match depth {
                0 => {
                    arguments.push(current);
                    return Ok(arguments);
                }
                1 if piece.is(b'(') => {}
                1 if piece.is(b',') && arguments.len() + 1 < count => {
                    arguments.push(std::mem::take(&mut current))
                }
                _ => current.push(piece),
            }
        }
    }

    fn substitute(
        &mut self,
        definition: Node<'a>,
        name: &Piece<'a>,
        input: &mut Input<'a>,
    ) -> Result<Pieces<'a>, Unexpandable> {
        let syntax = definition.syntax;
        let body = syntax.macro_body(syntax.directive_of(definition.token()).ok_or(Unexpandable)?);
        let mut parameters: Vec<_> =
            definition.children_of(NodeKind::MacroParameter).map(Node::name).take(256).collect();
        if definition.is_function_macro()
            && syntax.is(body.start - 2, b'.')
            && !syntax.is_name(body.start - 5)
        {
            parameters.push(b"__VA_ARGS__");
        }
        let arguments = if definition.is_function_macro() {
            self.arguments(input, parameters.len())?
        } else {
            Vec::new()
        };
        let argument = |at: usize| {
            matches!(syntax.kind(at), Kind::Name | Kind::Word(_)).then_some(())?;
            let nth = parameters.iter().position(|&parameter| parameter == syntax.text(at))?;
            Some(arguments.get(nth).cloned().unwrap_or_default())
        };
        let depth = name.hidden.as_ref().map_or(1, |outer| outer.depth + 1);
        let hidden = Rc::new(Hidden { name: definition.name(), outer: name.hidden.clone(), depth });
        let (mut output, mut tokens) = (Pieces::with_capacity(body.len()), body.clone());
        // Where in the output the left operand of a `##` begins, since that may be empty.
        let mut operand = 0;
        while let Some(at) = tokens.next() {
            let own = Piece { hidden: Some(hidden.clone()), ..Piece::of(syntax, at) };
            let is_pasted = syntax.kind(at - 1) == Kind::Paste && at > body.start + 1;
            let mut pieces = match (own.kind, argument(at)) {
                _ if depth > DEEPEST || *own.text == *b"__VA_OPT__" => return Err(Unexpandable),
                (Kind::Paste, _) => continue,
                (Kind::Punct(b'#'), _) => {
                    let text =
                        self.operand(tokens.next().and_then(argument).ok_or(Unexpandable)?)?;
                    vec![Piece { text: stringified(&text).into(), kind: Kind::Text, ..own.clone() }]
                }
                (_, Some(given)) if is_pasted || syntax.kind(at + 1) == Kind::Paste => {
                    self.operand(given)?
                }
                (_, Some(given)) => self
                    .expand(given, false)?
                    .into_iter()
                    .map(|it| Piece { is_overdue: true, ..it })
                    .collect(),
                (_, None) if is_pasted => vec![own.clone()],
                (_, None) => {
                    self.budget = self.budget.checked_sub(1).ok_or(Unexpandable)?;
                    operand = output.len();
                    output.push(own);
                    continue;
                }
            };
            self.budget = self.budget.checked_sub(pieces.len()).ok_or(Unexpandable)?;
            pieces.first_mut().into_iter().for_each(|first| first.gap = own.gap);
            match output.get_mut(operand..).and_then(<[_]>::last_mut).filter(|_| is_pasted) {
                // `, ## __VA_ARGS__` joins nothing, and drops the comma if no argument follows.
                Some(comma) if comma.is(b',') => _ = output.pop_if(|_| pieces.is_empty()),
                Some(left) if !pieces.is_empty() => paste(left, pieces.remove(0), &hidden),
                _ if !is_pasted => operand = output.len(),
                _ => {}
            }
            output.append(&mut pieces);
        }
        if !definition.is_in(self.context.syntax) && self.context.language.is_cuda() {
            output.iter_mut().for_each(|piece| self.restore(piece));
        }
        Ok(output)
    }

    /// Gives a name from a header that is ported already the spelling that it had, if the port of a
    /// use depends on that.
    fn restore(&self, piece: &mut Piece<'a>) {
        let (context, table) = (self.context, self.context.unit().table);
        let first = piece.origins[0];
        if piece.kind != Kind::Name || first.definition().is_none_or(|it| it.is_in(context.syntax))
        {
            return;
        }
        if piece.origins.len() == 1 {
            let original = table.original(&piece.text).map(|(name, _)| name);
            let reads_call = |name: &&[u8]| {
                table.name(name).is_some_and(|entry| table.rows(entry).any(Mapping::reads_call))
            };
            if let Some(name) = original.filter(reads_call) {
                piece.text = name.into();
            }
        } else if let Some(prefix) = table.original_prefix(first.text()) {
            let name = [&prefix[..], &piece.text[first.text().len()..]].concat();
            if table.has_role(&name, Role::HasRows)
                || context.is_declared_anywhere(&name) && !context.is_declared_anywhere(&piece.text)
            {
                piece.text = name.into();
            }
        }
    }

    /// An argument as `#` or `##` gets it: as it was written, unless an outer macro passed it on.
    fn operand(&mut self, argument: Pieces<'a>) -> Result<Pieces<'a>, Unexpandable> {
        if argument.iter().any(|piece| piece.is_overdue) {
            self.expand(argument, true)
        } else {
            Ok(argument)
        }
    }
}

fn paste<'a>(left: &mut Piece<'a>, right: Piece<'a>, hidden: &Rc<Hidden<'a>>) {
    left.text.to_mut().extend(&*right.text);
    left.origins = Origins::Pasted([&left.origins[..], &right.origins[..]].concat());
    (left.hidden, left.is_overdue) = (Some(hidden.clone()), false);
    if matches!(left.kind, Kind::Word(_)) {
        left.kind = Kind::Name;
    }
}

fn stringified(pieces: &[Piece]) -> Vec<u8> {
    let mut text = vec![b'"'];
    for (index, piece) in pieces.iter().enumerate() {
        text.extend((index > 0 && !piece.gap.is_empty()).then_some(b' '));
        for &byte in piece.text.iter() {
            text.extend(b"\"\\".contains(&byte).then_some(b'\\').into_iter().chain([byte]));
        }
    }
    text.push(b'"');
    text
}
