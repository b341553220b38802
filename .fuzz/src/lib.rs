//! What must hold for any input: no panic, no overlapping edits, and no change in a second run.

use hipify_rs::{Launch, Math, Options, Warp, translate};

pub fn check(name: &str, source: &[u8]) {
    // The length picks the options, so that any file can serve as a seed.
    let mut options = Options::default();
    match source.len() % 8 {
        0 => options.launch = Launch::Macro,
        1 => options.math = Math::File,
        2 => options.warp = Warp::Native,
        _ => {}
    }
    let port = |text: &[u8]| match translate(name, text, &options) {
        Ok(port) => Some(port.text),
        Err(refusal) => {
            assert!(!refusal.to_string().contains("overlap"), "{refusal}");
            None
        }
    };
    let Some(first) = port(source) else { return };
    if let Some(second) = port(&first) {
        let same = first.iter().zip(&second).take_while(|(a, b)| a == b).count();
        let around = |text: &[u8]| {
            text[same.saturating_sub(100)..text.len().min(same + 100)].escape_ascii().to_string()
        };
        assert!(
            first == second,
            "a second run turns\n{}\ninto\n{}",
            around(&first),
            around(&second)
        );
    }
}
