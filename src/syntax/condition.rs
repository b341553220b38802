//! Evaluates the condition of an `#if`, where the value of any macro may be unknown.

use std::ops::Range;

use super::{Kind, MAX_NESTING, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Macro {
    Unknown,
    Undefined,
    /// Defined, as something other than 0.
    Set,
    Number(i64),
}

impl Macro {
    pub fn is_defined(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self != Self::Undefined)
    }
}

/// `None` if the answer depends on something unknown, or the condition is malformed.
pub fn evaluate(
    syntax: &Syntax,
    tokens: Range<usize>,
    macro_at: &mut dyn FnMut(usize) -> Macro,
) -> Option<bool> {
    let mut parser = Parser { syntax, at: tokens.start, depth: 0, malformed: false, macro_at };
    let value = parser.conditional();
    value.is_true().filter(|_| parser.at == tokens.end && !parser.malformed)
}

/// The value of a constant expression.
pub fn number(
    syntax: &Syntax,
    tokens: Range<usize>,
    macro_at: &mut dyn FnMut(usize) -> Macro,
) -> Option<i64> {
    let mut parser = Parser { syntax, at: tokens.start, depth: 0, malformed: false, macro_at };
    match parser.conditional() {
        Value::Number(number) if parser.at == tokens.end && !parser.malformed => Some(number),
        _ => None,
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

#[derive(Clone, Copy)]
enum Value {
    Unknown,
    NotZero,
    Number(i64),
}

impl Value {
    fn is_true(self) -> Option<bool> {
        match self {
            Self::Unknown => None,
            Self::NotZero => Some(true),
            Self::Number(number) => Some(number != 0),
        }
    }

    fn of(truth: Option<bool>) -> Self {
        truth.map_or(Self::Unknown, |truth| Self::Number(truth.into()))
    }
}

/// Longer spellings first, each with its precedence.
const OPERATORS: [(&[u8], u8); 18] = [
    (b"||", 1),
    (b"&&", 2),
    (b"==", 6),
    (b"!=", 6),
    (b"<=", 7),
    (b">=", 7),
    (b"<<", 8),
    (b">>", 8),
    (b"|", 3),
    (b"^", 4),
    (b"&", 5),
    (b"<", 7),
    (b">", 7),
    (b"+", 9),
    (b"-", 9),
    (b"*", 10),
    (b"/", 10),
    (b"%", 10),
];

struct Parser<'a> {
    syntax: &'a Syntax<'a>,
    at: usize,
    depth: usize,
    malformed: bool,
    macro_at: &'a mut dyn FnMut(usize) -> Macro,
}

impl Parser<'_> {
    fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.syntax.is(self.at, punctuation);
        self.at += usize::from(found);
        found
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Value) -> Value {
        self.malformed |= self.depth > MAX_NESTING / 4;
        if self.malformed {
            return Value::Unknown;
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self) -> Value {
        let condition = self.binary(1);
        if !self.eat(b'?') {
            return condition;
        }
        let if_true = self.nested(Self::conditional);
        self.malformed |= !self.eat(b':');
        let if_false = self.nested(Self::conditional);
        match condition.is_true() {
            Some(true) => if_true,
            Some(false) => if_false,
            None => Value::Unknown,
        }
    }

    /// The next binary operator, its precedence and its length in tokens.
    fn operator(&self) -> Option<(&'static [u8], u8, usize)> {
        match self.syntax.text(self.at) {
            b"or" => Some((b"||", 1, 1)),
            b"and" => Some((b"&&", 2, 1)),
            _ if !matches!(self.syntax.kind(self.at), Kind::Punct(_)) => None,
            _ => (OPERATORS.iter())
                .find(|(text, _)| text.iter().zip(self.at..).all(|(&b, at)| self.syntax.is(at, b)))
                .map(|&(text, precedence)| (text, precedence, text.len())),
        }
    }

    fn binary(&mut self, lowest: u8) -> Value {
        let mut left = self.unary();
        while let Some((operator, precedence, length)) = self.operator()
            && precedence >= lowest
        {
            self.at += length;
            left = apply(operator, left, self.binary(precedence + 1));
        }
        left
    }

    fn unary(&mut self) -> Value {
        let (at, text) = (self.at, self.syntax.text(self.at));
        if self.syntax.kind(at) == Kind::End {
            self.malformed = true;
            return Value::Unknown;
        }
        self.at += 1;
        match text {
            b"!" | b"not" => Value::of(self.nested(Self::unary).is_true().map(|truth| !truth)),
            b"-" | b"+" => apply(text, Value::Number(0), self.nested(Self::unary)),
            b"~" => apply(b"^", Value::Number(-1), self.nested(Self::unary)),
            b"(" => {
                let value = self.nested(Self::conditional);
                self.malformed |= !self.eat(b')');
                value
            }
            b"defined" => {
                let in_parentheses = self.eat(b'(');
                if !self.syntax.is_name(self.at) {
                    self.malformed = true;
                    return Value::Unknown;
                }
                let state = (self.macro_at)(self.at);
                self.at += 1;
                self.malformed |= in_parentheses && !self.eat(b')');
                Value::of(state.is_defined())
            }
            b"true" | b"false" => Value::of(Some(text == b"true")),
            _ if !self.syntax.is_name(at) => integer(text).map_or(Value::Unknown, Value::Number),
            _ if self.syntax.is(self.at, b'(') => {
                self.at = self.syntax.skip(self.at);
                Value::Unknown
            }
            _ => match (self.macro_at)(at) {
                Macro::Unknown => Value::Unknown,
                Macro::Undefined => Value::Number(0),
                Macro::Set => Value::NotZero,
                Macro::Number(number) => Value::Number(number),
            },
        }
    }
}

fn apply(operator: &[u8], left: Value, right: Value) -> Value {
    if let b"&&" | b"||" = operator {
        let decisive = operator == b"||";
        return Value::of(match (left.is_true(), right.is_true()) {
            (a, b) if a == Some(decisive) || b == Some(decisive) => Some(decisive),
            (Some(_), Some(_)) => Some(!decisive),
            _ => None,
        });
    }
    let (Value::Number(a), Value::Number(b)) = (left, right) else {
        return Value::Unknown;
    };
    let shift = u32::try_from(b).ok();
    let number = match operator {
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
        _ => a.checked_rem(b),
    };
    number.map_or(Value::Unknown, Value::Number)
}
