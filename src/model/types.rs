//! Types, past every typedef. References and `const` are left out, since no rule needs them here.

use std::rc::Rc;

use super::{Number, toolkit};
use crate::syntax::Node;

/// Typedefs can double a type's size with each line, so a larger one counts as unknown.
const LARGEST: usize = 48;

/// What each parameter of a template stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings<'a>(Option<Rc<[(Node<'a>, Type<'a>)]>>);

impl<'a> FromIterator<(Node<'a>, Type<'a>)> for Bindings<'a> {
    /// Most symbols have none, which then costs no allocation.
    fn from_iter<I: IntoIterator<Item = (Node<'a>, Type<'a>)>>(pairs: I) -> Self {
        let mut pairs = pairs.into_iter().peekable();
        Self(pairs.peek().is_some().then(|| pairs.collect()))
    }
}

impl<'a> std::ops::Deref for Bindings<'a> {
    type Target = [(Node<'a>, Type<'a>)];

    fn deref(&self) -> &Self::Target {
        self.0.as_deref().unwrap_or_default()
    }
}

/// A name by which any code of the project can write a type. Two types are equal without it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling<'a>(pub Option<&'a [u8]>);

impl PartialEq for Spelling<'_> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type<'a> {
    #[default]
    Unknown,
    Void,
    Number(Number, Spelling<'a>),
    Pointer(Rc<Self>),
    /// With its length, if that is known.
    Array(Rc<Self>, Option<i64>),
    /// By what it returns.
    Function(Rc<Self>),
    /// The `Class` or `Lambda`, in any file, with its template arguments.
    Class(Node<'a>, Bindings<'a>),
    Enum(Node<'a>),
    /// A name that no file in sight declares, as most of the toolkit's are.
    External(&'a [u8]),
    /// A template's parameter, by its declaration.
    Parameter(Node<'a>),
    /// Made from a template's parameter, as `T::type` is.
    Dependent,
    /// A template argument that is a number.
    Value(i64),
    /// It is one of these, as `#if` branches, overloads or specializations decide.
    OneOf(Rc<[Self]>, Spelling<'a>),
}

impl<'a> Type<'a> {
    pub(super) fn of_number(number: Number) -> Self {
        Self::Number(number, Spelling::default())
    }

    pub(super) fn pointer_to(pointee: Self) -> Self {
        Self::Pointer(pointee.into()).bounded()
    }

    pub(super) fn one_of(types: impl IntoIterator<Item = Self>) -> Self {
        let mut types = types.into_iter().peekable();
        let first = types.next().unwrap_or_default();
        while types.next_if_eq(&first).is_some() {}
        if types.peek().is_none() {
            return first;
        }
        let mut all = first.alternatives().to_vec();
        for found in types {
            for alternative in found.alternatives() {
                if !all.contains(alternative) {
                    all.push(alternative.clone());
                }
            }
        }
        match all.len() {
            0 | 1 => all.pop().unwrap_or_default(),
            _ => Self::OneOf(all.into(), Spelling::default()).bounded(),
        }
    }

    pub(super) fn bounded(self) -> Self {
        if self.size() > LARGEST { Self::Unknown } else { self }
    }

    fn size(&self) -> usize {
        1 + match self {
            Self::Pointer(inner) | Self::Array(inner, _) | Self::Function(inner) => inner.size(),
            Self::Class(_, bindings) => bindings.iter().map(|(_, bound)| bound.size()).sum(),
            Self::OneOf(types, _) => types.iter().map(Self::size).sum(),
            _ => 0,
        }
    }

    pub fn alternatives(&self) -> &[Self] {
        match self {
            Self::OneOf(types, _) => types,
            _ => std::slice::from_ref(self),
        }
    }

    pub(super) fn map(&self, change: impl FnMut(&Self) -> Self) -> Self {
        Self::one_of(self.alternatives().iter().map(change))
    }

    pub(super) fn spelled(self, name: &'a [u8]) -> Self {
        match self {
            Self::Number(number, _) => Self::Number(number, Spelling(Some(name))),
            Self::OneOf(types, _) => Self::OneOf(types, Spelling(Some(name))),
            other => other,
        }
    }

    /// How to write the type, if the model knows a way that does not depend on the place.
    pub fn spelling(&self) -> Option<&'a [u8]> {
        match *self {
            Self::Number(number, Spelling(name)) => name.or(Some(number.keywords().as_bytes())),
            Self::OneOf(_, Spelling(name)) => name,
            _ => self.toolkit_name(),
        }
    }

    /// The name of a type that the project does not declare.
    pub fn toolkit_name(&self) -> Option<&'a [u8]> {
        match *self {
            Self::External(name) => Some(name),
            Self::Class(class, _) if toolkit::is_toolkit(class) => Some(class.name()),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<Number> {
        match *self {
            Self::Number(number, _) => Some(number),
            _ => None,
        }
    }

    /// It is a number or an enumerator, whichever alternative holds.
    pub fn is_arithmetic(&self) -> bool {
        self.alternatives().iter().all(|it| matches!(it, Self::Number(..) | Self::Enum(_)))
    }

    /// What a pointer points to, or an array holds.
    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::Pointer(element) | Self::Array(element, _) => Some(element),
            _ => None,
        }
    }

    /// The type past all its array bounds.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.innermost(),
            _ => self,
        }
    }

    pub fn is_dependent(&self) -> bool {
        match self {
            Self::Parameter(_) | Self::Dependent => true,
            Self::Pointer(inner) | Self::Array(inner, _) | Self::Function(inner) => {
                inner.is_dependent()
            }
            Self::Class(_, bindings) => bindings.iter().any(|(_, bound)| bound.is_dependent()),
            Self::OneOf(types, _) => types.iter().any(Self::is_dependent),
            _ => false,
        }
    }

    /// The type with each of these parameters replaced.
    pub(super) fn substituted(&self, bindings: &[(Node<'a>, Self)]) -> Self {
        let inner = |inner: &Rc<Self>| Rc::new(inner.substituted(bindings));
        let changed = match self {
            _ if bindings.is_empty() || !self.is_dependent() => return self.clone(),
            Self::Parameter(parameter) => {
                let bound = bindings.iter().find(|(other, _)| other == parameter);
                bound.map_or(self, |(_, bound)| bound).clone()
            }
            Self::Pointer(pointee) => Self::Pointer(inner(pointee)),
            Self::Array(element, length) => Self::Array(inner(element), *length),
            Self::Function(result) => Self::Function(inner(result)),
            Self::Class(class, own) => Self::Class(
                *class,
                own.iter().map(|(it, bound)| (*it, bound.substituted(bindings))).collect(),
            ),
            Self::OneOf(..) => self.map(|alternative| alternative.substituted(bindings)),
            _ => self.clone(),
        };
        changed.bounded()
    }

    /// Adds what this type's parameters must stand for, if it is to be the other type.
    pub(super) fn deduce(&self, actual: &Self, bindings: &mut Vec<(Node<'a>, Self)>) {
        match (self, actual) {
            (_, Self::Unknown) => {}
            (Self::Parameter(parameter), _)
                if bindings.iter().all(|(other, _)| other != parameter) =>
            {
                let decayed = actual.element().map(|element| Self::pointer_to(element.clone()));
                bindings.push((*parameter, decayed.unwrap_or_else(|| actual.clone())));
            }
            (Self::Class(class, own), Self::Class(other, actual)) if class == other => {
                own.iter()
                    .zip(actual.iter())
                    .for_each(|((_, own), (_, actual))| own.deduce(actual, bindings));
            }
            _ => {
                if let Some((own, actual)) = self.element().zip(actual.element()) {
                    own.deduce(actual, bindings);
                }
            }
        }
    }
}
