use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::constant::{self, Value};
use super::{Kind, Syntax, lexer};

fn code_of(source: &str) -> Vec<String> {
    let syntax = Syntax::parse(source.as_bytes()).unwrap();
    syntax.code().map(|at| String::from_utf8_lossy(syntax.text(at)).into()).collect()
}

#[test]
fn literals_and_comments_are_single_tokens() {
    let source = "a /* b */ R\"x(c)\" d)x\" 1'000'0 '\\'' u8\"e\\\"\" // f \\\n g\n 1e+5";
    let tokens = ["a", "R\"x(c)\" d)x\"", "1'000'0", "'\\''", "u8\"e\\\"\"", "1e+5"];
    assert_eq!(code_of(source), tokens);
}

#[test]
fn a_name_that_begins_like_a_keyword_is_none() {
    let is_name = |word: &str| {
        let syntax = Syntax::parse(word.as_bytes()).unwrap();
        syntax.kind(syntax.code().start) == Kind::Name
    };
    for keyword in ["if", "template", "namespace", "__restrict", "constexpr"] {
        let stem = &keyword[..keyword.len() - 1];
        assert!(!is_name(keyword), "{keyword}");
        for name in [stem.to_owned(), format!("{stem}z"), format!("{keyword}z")] {
            assert!(is_name(&name), "{name}");
        }
    }
}

#[test]
fn a_splice_does_not_split_a_name() {
    assert_eq!(code_of("cuda\\\r\nFree x"), ["cudaFree", "x"]);
}

#[test]
fn an_unclosed_literal_ends_with_its_line() {
    assert_eq!(code_of("#error don't\n\"open\nname"), ["\"open", "name"]);
}

#[test]
fn branches_may_open_one_body_twice() {
    let source = b"#if A\nvoid f(int) {\n#else\nvoid f() {\n#endif\nx; }\nint y;";
    let syntax = Syntax::parse(source).unwrap();
    let function_of = |name: &[u8]| {
        syntax.node_at(syntax.code().find(|&at| syntax.text(at) == name).unwrap()).function()
    };
    let function = function_of(b"x").unwrap();
    let count = |function: super::Node| function.parameter_list().count();
    assert_eq!((count(function), function.alternative_head().map(count)), (0, Some(1)));
    assert_eq!(function_of(b"y"), None);
}

#[test]
fn a_condition_is_unknown_only_where_an_unknown_macro_decides() {
    let truth = |condition: &str| {
        let source = format!("#if {condition}");
        let syntax = Syntax::parse(source.as_bytes()).unwrap();
        let mut state = |name: super::Node| match name.text() {
            b"SEVEN" => Value::Number(7),
            b"OFF" => Value::Undefined,
            _ => Value::Unknown,
        };
        constant::evaluate(syntax.directive_node(0).unwrap(), &mut state).is_true()
    };
    assert_eq!(truth("1 + SEVEN * 2 == 15 && !defined(OFF)"), Some(true));
    assert_eq!(truth("X && OFF"), Some(false));
    assert_eq!(truth("X || SEVEN"), Some(true));
    assert_eq!(truth("X && SEVEN"), None);
    assert_eq!(truth("1 / 0"), None);
    assert_eq!(truth("(1"), None);
}

fn troublesome_text() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&[u8]] = &[
        b"/*", b"*/", b"//", b"\\", b"\n", b"\r", b" ", b"\"", b"'", b"R\"(", b")\"", b"#", b"if",
        b"else", b"endif", b"include", b"define", b"<", b">", b"(", b")", b"{", b"}", b"[", b"]",
        b"x", b"1e", b"+", b"::", b";", b"\xff", b"\0",
    ];
    prop::collection::vec(prop::sample::select(PIECES), 0..60).prop_map(|pieces| pieces.concat())
}

fn mostly_plain_text() -> impl Strategy<Value = Vec<u8>> {
    let plain =
        "-|+|.|:|::|;|<|>|(|/| | |\t|\r|\n|a|_b|$|é|7|1e|0x1p|int|__restrict|__|thread_local";
    let rare = "\"|'|#|\\|\0|\x01|\x0b|\\\n|u8\"|R\"|*|a_name_that_is_half_as_long_as_a_window";
    let pieces = |list: &'static str| prop::sample::select(Vec::from_iter(list.split('|')));
    let piece = prop_oneof![15 => pieces(plain), 1 => pieces(rare)];
    prop::collection::vec(piece, 0..200).prop_map(|pieces| pieces.concat().into())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn each_byte_is_in_one_token_or_comment_or_is_spacing(source in troublesome_text()) {
        let syntax = Syntax::parse(&source).unwrap();
        let mut owners = vec![0; source.len()];
        let spans = syntax.all().map(|at| syntax.span(at)).chain(syntax.comments.iter().cloned());
        let hashes = syntax.directives.iter().map(|directive| directive.span.start);
        for offset in spans.flatten().chain(hashes) {
            owners[offset] += 1;
        }
        for (byte, owners) in source.iter().zip(owners) {
            prop_assert!(owners == 1 || (owners == 0 && b" \r\n\\".contains(byte)));
        }
    }

    #[test]
    fn the_short_cut_gives_the_same_tokens(source in mostly_plain_text()) {
        let (fast, slow) = (lexer::lex(&source), lexer::lex_with(&source, |_, at, _| at));
        prop_assert_eq!(fast.tokens, slow.tokens);
        prop_assert_eq!(fast.comments, slow.comments);
    }

    #[test]
    fn a_closing_bracket_has_a_partner_of_its_own_kind(source in troublesome_text()) {
        let syntax = Syntax::parse(&source).unwrap();
        for close in syntax.all().filter(|&at| syntax.is_any(at, b")]}")) {
            if let Some(open) = syntax.partner(close) {
                let (Kind::Punct(a), Kind::Punct(b)) = (syntax.kind(open), syntax.kind(close)) else {
                    panic!("a partner that is no bracket");
                };
                let is_pair = matches!(&[a, b], b"()" | b"[]" | b"{}");
                prop_assert!(open < close && is_pair);
            }
        }
    }
}
