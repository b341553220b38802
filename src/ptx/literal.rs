//! PTX's constants as C++ expressions with the same bits.

/// `real` is the instruction's floating-point type, if it has that type and no other.
pub fn to_cpp(text: &str, real: Option<&str>) -> Option<String> {
    if let Some(digits) = text.strip_prefix("0f").or(text.strip_prefix("0F")) {
        return float_bits(digits, 8, "u").filter(|_| real != Some("f64"));
    }
    if let Some(digits) = text.strip_prefix("0d").or(text.strip_prefix("0D")) {
        return float_bits(digits, 16, "ull").filter(|_| real != Some("f32"));
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    match magnitude(unsigned.trim_end_matches('U')) {
        Some(0) => Some("0".into()),
        Some(_) if real.is_some() => None,
        // PTX computes constants in 64 bits; C++ would negate 0x80000000 in 32.
        Some(value) => {
            let is_wide = value > i32::MAX as u64 && (unsigned != text || value > u32::MAX.into());
            Some(format!("{}{}", text.trim_end_matches('U'), if is_wide { "ull" } else { "" }))
        }
        None => {
            let value: f64 = text.parse().ok().filter(|value: &f64| value.is_finite())?;
            match real? {
                "f32" => Some(value as f32)
                    .filter(|value| value.is_finite())
                    .map(|value| format!("{value:?}f")),
                _ => Some(format!("{value:?}")),
            }
        }
    }
}

fn float_bits(digits: &str, length: usize, suffix: &str) -> Option<String> {
    let is_valid = digits.len() == length && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_valid.then(|| format!("0x{digits}{suffix}"))
}

fn magnitude(text: &str) -> Option<u64> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', _, ..] => (text, 8),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, radix).ok()
}
