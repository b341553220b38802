//! Evaluates integer expressions, in `#if` and in code, where any name's value may be unknown.

use super::{Node, NodeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Unknown,
    /// A macro that is not defined. It counts as 0.
    Undefined,
    /// Something other than 0.
    Set,
    Number(i64),
}

impl Value {
    pub fn is_defined(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self != Self::Undefined)
    }

    pub fn is_true(self) -> Option<bool> {
        if self == Self::Set { Some(true) } else { self.number().map(|number| number != 0) }
    }

    pub fn number(self) -> Option<i64> {
        match self {
            Self::Unknown | Self::Set => None,
            Self::Undefined => Some(0),
            Self::Number(number) => Some(number),
        }
    }

    pub fn of(number: Option<impl Into<i64>>) -> Self {
        number.map_or(Self::Unknown, |number| Self::Number(number.into()))
    }
}

/// `operand` gives the value of each node that is no literal and no operator, such as a name.
pub fn evaluate<'a>(node: Node<'a>, operand: &mut dyn FnMut(Node<'a>) -> Value) -> Value {
    let mut children = node.children();
    let (Some(first), second) = (children.next(), children.next()) else {
        return match node.name() {
            b"true" | b"false" => Value::of(Some(node.name() == b"true")),
            _ if node.is(NodeKind::Literal) => Value::of(integer(node.name())),
            _ => operand(node),
        };
    };
    match (node.kind(), node.operator(), second) {
        (NodeKind::Parenthesized, ..) if !node.is_closed() => Value::Unknown,
        (NodeKind::Parenthesized | NodeKind::Condition, ..) => evaluate(first, operand),
        (NodeKind::Unary, b"defined", _) => {
            Value::of(operand(first.unparenthesized()).is_defined())
        }
        (NodeKind::Unary, b"!" | b"not", _) => {
            Value::of(evaluate(first, operand).is_true().map(|it| !it))
        }
        (NodeKind::Unary, sign @ (b"-" | b"+"), _) => {
            apply(sign, Value::Number(0), evaluate(first, operand))
        }
        (NodeKind::Unary, b"~", _) => apply(b"^", Value::Number(-1), evaluate(first, operand)),
        (NodeKind::Binary, operator, Some(second)) => {
            apply(operator, evaluate(first, operand), evaluate(second, operand))
        }
        (NodeKind::Conditional, ..) => {
            let chosen = evaluate(first, operand).is_true();
            let chosen = chosen.and_then(|is_true| if is_true { second } else { children.next() });
            chosen.map_or(Value::Unknown, |chosen| evaluate(chosen, operand))
        }
        _ => operand(node),
    }
}

/// The value of an integer literal.
pub fn integer(text: &[u8]) -> Option<i64> {
    let digits =
        str::from_utf8(text).ok()?.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => (&digits[2..], 2),
        [b'0', ..] => (&digits[..], 8),
        _ => (&digits[..], 10),
    };
    i64::from_str_radix(digits, radix).ok()
}

fn apply(operator: &[u8], left: Value, right: Value) -> Value {
    if let b"&&" | b"and" | b"||" | b"or" = operator {
        let decisive = matches!(operator, b"||" | b"or");
        return Value::of(match (left.is_true(), right.is_true()) {
            (a, b) if a == Some(decisive) || b == Some(decisive) => Some(decisive),
            (Some(_), Some(_)) => Some(!decisive),
            _ => None,
        });
    }
    let (Some(a), Some(b)) = (left.number(), right.number()) else {
        return Value::Unknown;
    };
    let shift = u32::try_from(b).ok();
    Value::of(match operator {
        b"==" => Some((a == b).into()),
        b"!=" => Some((a != b).into()),
        b"<=" => Some((a <= b).into()),
        b">=" => Some((a >= b).into()),
        b"<" => Some((a < b).into()),
        b">" => Some((a > b).into()),
        b"<<" => shift.and_then(|by| a.checked_shl(by)),
        b">>" => shift.and_then(|by| a.checked_shr(by)),
        b"|" => Some(a | b),
        b"^" => Some(a ^ b),
        b"&" => Some(a & b),
        b"+" => a.checked_add(b),
        b"-" => a.checked_sub(b),
        b"*" => a.checked_mul(b),
        b"/" => a.checked_div(b),
        b"%" => a.checked_rem(b),
        _ => None,
    })
}
