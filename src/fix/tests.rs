use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Action, Fix, Layer, resolve};
use crate::catalog::Rule;
use crate::edit::Edits;

fn fix(build: impl FnOnce(&mut Fix) -> &mut Fix) -> Fix {
    build(&mut Fix::default()).clone()
}

/// The text, and what each finding is about.
fn applied(source: &str, mut fixes: Vec<Fix>) -> (String, Vec<String>) {
    let edits = resolve(source.as_bytes(), &mut fixes);
    let text = Edits::new(source.as_bytes(), edits).unwrap().apply(source.as_bytes());
    let findings = fixes.iter().flat_map(|fix| &fix.diagnostics);
    assert!(findings.clone().all(|found| found.rule == Rule::FixConflict));
    let mut subjects: Vec<_> = findings.map(|found| found.subject.clone()).collect();
    subjects.sort();
    (String::from_utf8(text).unwrap(), subjects)
}

#[test]
fn wraps_nest_by_range_and_then_by_layer() {
    let fixes = vec![
        fix(|it| it.wrap(Layer::Value, 0..1, "v(", ")")),
        fix(|it| it.wrap(Layer::Outer, 0..1, "", ", 0")),
        fix(|it| it.replace(0..1, "A")),
        fix(|it| it.wrap(Layer::Value, 0..3, "[", "]")),
        fix(|it| it.wrap(Layer::Conversion, 0..1, "c(", ")")),
        fix(|it| it.wrap(Layer::Value, 1..3, "<", ">")),
    ];
    assert_eq!(applied("a+b", fixes), ("[c(v(A)), 0<+b>]".to_owned(), vec![]));
}

#[test]
fn a_conflict_drops_the_whole_of_one_fix_and_says_so() {
    let fixes = vec![
        fix(|it| it.replace(1..2, "B").replace(4..5, "E").need_helper("index")),
        fix(|it| it.replace(0..3, "X")),
    ];
    assert_eq!(applied("abcde", fixes), ("Xde".to_owned(), vec!["b".to_owned()]));
}

#[test]
fn what_is_overwritten_needs_no_other_fix() {
    let fixes = vec![fix(|it| it.replace(1..2, "B")), fix(|it| it.overwrite(0..3, "X"))];
    assert_eq!(applied("abcde", fixes), ("Xde".to_owned(), vec![]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn any_fixes_give_one_text_in_any_order(
        shapes in prop::collection::vec(prop::collection::vec((0..8usize, 0..4usize, 0..4u8), 1..3), 0..6),
    ) {
        let fixes = shapes.iter().zip(b'A'..).map(|(changes, letter)| {
            let mut fix = Fix::default();
            for &(start, length, kind) in changes {
                fix.change(start..start + length, match kind {
                    0 => Action::Replace(vec![letter]),
                    1 => Action::Overwrite(vec![letter]),
                    _ => Action::Wrap(Layer::Value, vec![letter, b'('], vec![b')']),
                });
            }
            fix
        });
        let source = "abcdefghijkl";
        prop_assert_eq!(applied(source, fixes.clone().collect()), applied(source, fixes.collect::<Vec<_>>().into_iter().rev().collect()));
    }
}
