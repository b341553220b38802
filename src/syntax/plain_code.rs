//! The lexer's short cut through names, numbers and punctuation.
//!
//! Where a token ends is hard for a processor to predict. So the bounds of all the tokens in a
//! window are found at once, as bits, and each token then takes the same instructions.

use super::token::{Kind, TokenWriter};
use super::{is_name_byte, runs};

/// What a byte says as the first of a token, and as the one after it.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Byte {
    /// That of a token of one byte, and of a longer one.
    codes: [u8; 2],
    /// A token may be more than it seems if these share a bit with the next byte's `continues`.
    begins: u8,
    continues: u8,
}

static BYTES: [Byte; 256] = {
    /// First bytes, and the bytes after the token that call for the full lexer.
    const DOUBTS: [(&[u8], &[u8]); 5] = [
        (b"0123456789", b".'+-"),
        (b".", b"0123456789"),
        (b"-", b">"),
        (b"/", b"/*\\"),
        (b":", b":"),
    ];
    const NAME: u8 = 1 << DOUBTS.len();
    const ALWAYS: u8 = NAME << 1;

    const fn holds(set: &[u8], byte: u8) -> bool {
        matches!(set, [first, rest @ ..] if *first == byte || holds(rest, byte))
    }

    let (mut table, mut index) = ([Byte { codes: [0; 2], begins: 0, continues: 0 }; _], 0);
    while index < table.len() {
        let byte = index as u8;
        let (kind, mut begins) = match byte {
            b'0'..=b'9' => (Kind::Number, 0),
            b'"' | b'\'' | b'#' | b'\\' | 0 => (Kind::Punct(byte), ALWAYS),
            _ if is_name_byte(byte) => (Kind::Name, NAME),
            _ => (Kind::Punct(byte), 0),
        };
        let mut continues = ALWAYS | if holds(b"\"'\\", byte) { NAME } else { 0 };
        let mut doubt = 0;
        while doubt < DOUBTS.len() {
            begins |= (holds(DOUBTS[doubt].0, byte) as u8) << doubt;
            continues |= (holds(DOUBTS[doubt].1, byte) as u8) << doubt;
            doubt += 1;
        }
        let longer = if byte == b':' { Kind::Scope } else { kind };
        table[index] = Byte { codes: [kind.code(), longer.code()], begins, continues };
        index += 1;
    }
    table
};

/// Takes tokens from `at` on, outside a directive. Returns the end of the last, or else `at`.
#[inline(never)]
pub fn take(source: &[u8], mut at: usize, tokens: &mut TokenWriter) -> usize {
    while let Some(bytes) = source[at..].first_chunk::<{ runs::WINDOW + 1 }>() {
        let [names, blanks, colons] = runs::names_blanks_and_colons(bytes);
        let joined = (names & names << 1) | (colons & colons << 1 & !(colons << 2));
        let mut firsts = !blanks & !joined;
        // A token that reaches the window's end may go on, and is left to the next window.
        let mut lasts = !blanks & !(joined >> 1) & (u64::MAX >> 1);
        if lasts == 0 {
            break;
        }
        let (window, (codes, spans)) = (at as u32, tokens.room::<{ runs::WINDOW }>());
        let mut count = 0;
        while lasts != 0 {
            let [first, last] =
                [firsts, lasts].map(|bits| bits.trailing_zeros() as usize % runs::WINDOW);
            let [byte, next] = [first, last + 1].map(|at| &BYTES[usize::from(bytes[at])]);
            if byte.begins & next.continues != 0 {
                break;
            }
            codes[count % runs::WINDOW] = byte.codes[usize::from(last != first)];
            spans[count % runs::WINDOW] = window + first as u32..window + last as u32 + 1;
            count += 1;
            (firsts, lasts) = (firsts & firsts.wrapping_sub(1), lasts & (lasts - 1));
        }
        at = spans[..count].last().map_or(at, |span| span.end as usize);
        tokens.keep(count);
        if lasts != 0 {
            break;
        }
    }
    at
}
