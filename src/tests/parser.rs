use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::syntax::{Declared, Node, NodeKind, Syntax};

fn items(source: &str, root: impl for<'a> Fn(&'a Syntax<'a>) -> Node<'a>) -> String {
    let syntax = Syntax::parse(source.as_bytes()).unwrap();
    Vec::from_iter(root(&syntax).children().map(|item| format!("{item:?}"))).join("; ")
}

fn file(source: &str) -> String {
    items(source, |syntax| syntax.root())
}

fn statements(source: &str) -> String {
    items(&format!("void f() {{ {source} }}"), |syntax| syntax.node_at(syntax.code().start + 4))
}

/// Each declared name, with the first letter of what it is.
fn declared(source: &str) -> String {
    let syntax = Syntax::parse(source.as_bytes()).unwrap();
    let mut nodes =
        Vec::from_iter(syntax.root().descendants().chain(syntax.macros().flat_map(Node::subtree)));
    nodes.retain(|node| node.declares().is_some());
    nodes.sort_by_key(|node| node.name_span().start);
    for node in nodes
        .iter()
        .filter(|node| syntax.is_name(node.token()) && node.declares() != Some(Declared::Import))
    {
        let is_qualified = node.declared_path().and_then(Node::qualifier).is_some();
        let is_special = syntax.is(node.token() - 1, b'~')
            || node.parent().is_some_and(|it| it.type_specifier().is_none());
        assert!(
            is_special || is_qualified || syntax.declaration_at(node.token()) == Some(*node),
            "the glance misses {node:?}"
        );
    }
    let describe = |node: &Node| {
        format!(
            "{}:{:.1}",
            str::from_utf8(node.name()).unwrap(),
            format!("{:?}", node.declares().unwrap())
        )
    };
    Vec::from_iter(nodes.iter().map(describe)).join(" ")
}

#[test]
fn operators_bind_as_in_the_language() {
    assert_eq!(
        statements("a = b + c * -d[1];"),
        "Assignment(a, Binary(b, Binary(c, Unary(Subscript(d, 1)))))"
    );
    assert_eq!(statements("x <<= a ? b : c;"), "Assignment(x, Conditional(a, b, c))");
    assert_eq!(statements("p->q.r(1)++;"), "Postfix(Call(Member(Member(p, q), r), Arguments(1)))");
    assert_eq!(statements("x = a & &b;"), "Assignment(x, Binary(a, Unary(b)))");
    assert_eq!(
        statements("n = sizeof(T) * 2;"),
        "Assignment(n, Binary(Unary(Parenthesized(T)), 2))"
    );
}

#[test]
fn angle_brackets_are_told_from_comparisons() {
    assert_eq!(statements("f(a < b, c > d);"), "Call(f, Arguments(Binary(a, b), Binary(c, d)))");
    assert_eq!(statements("x = i < n >> 1;"), "Assignment(x, Binary(i, Binary(n, 1)))");
    assert_eq!(
        statements("x = a < b && c > (d);"),
        "Assignment(x, Binary(Binary(a, b), Binary(c, Parenthesized(d))))"
    );
    assert_eq!(
        statements("f<8, A<B>>(x);"),
        "Call(Path(TemplateArguments(8, Path(TemplateArguments(B)))), Arguments(x))"
    );
    assert_eq!(declared("int n = f<8, half, float>();"), "n:V");
}

#[test]
fn casts_are_told_from_parentheses() {
    assert_eq!(statements("x = (T)y;"), "Assignment(x, Cast(TypeId(T, Declarator), y))");
    assert_eq!(
        statements("x = (T*)&y;"),
        "Assignment(x, Cast(TypeId(T, Declarator(Pointer`*`)), Unary(y)))"
    );
    assert_eq!(statements("x = (a) - y;"), "Assignment(x, Binary(Parenthesized(a), y))");
    assert_eq!(
        statements("x = (a * b) / y;"),
        "Assignment(x, Binary(Parenthesized(Binary(a, b)), y))"
    );
}

#[test]
fn a_launch_is_one_node() {
    assert_eq!(
        statements("k<T> << <g, {1, 2}>> >(x);"),
        "Launch(Path(TemplateArguments(T)), Configuration(g, List(1, 2)), Arguments(x))"
    );
}

#[test]
fn declarations_are_told_from_expressions() {
    assert_eq!(
        declared("void f(T* p, U) { T * a, b[2]; a * b + 1; c = d; T e(1); g(e); }"),
        "f:F p:V a:V b:V e:V"
    );
    assert_eq!(
        declared("void f() { if (a & b) {} for (auto& x : xs) {} while (T* p = q) {} }"),
        "f:F x:V p:V"
    );
    assert_eq!(
        declared("void f() { CHECK call(x); UNROLL\n for (;;) {} auto [a, b] = c; }"),
        "f:F a:V b:V"
    );
    assert_eq!(
        declared("int (*f)(int n), *g(), (h)(); typedef void (CALL *hook)(int);"),
        "f:V n:V g:F h:F hook:T"
    );
    assert_eq!(declared("dim3 block(16, 16); T make(U);"), "block:V make:F");
}

#[test]
fn macros_among_the_specifiers_are_passed_over() {
    assert_eq!(declared("API result CALL f(IN int a, float* RESTRICT b) NOTHROW;"), "f:F a:V b:V");
    assert_eq!(
        declared("__global__ void __launch_bounds__(256) k(int n UNUSED) {} void BOUNDS(1) l() {}"),
        "k:F n:V l:F"
    );
    assert_eq!(
        declared(
            "struct ALIGN(16) A final : B<C> { HD A(); HD ~A(); int x : 3; }; class EXPORT D {};"
        ),
        "A:T A:F A:F x:V D:T"
    );
    assert_eq!(
        declared("REGISTER(a, b)\ntemplate <class T, int N = 1> T g(); TEST(a, b) { int c; }"),
        "T:T N:V g:F TEST:F c:V"
    );
    assert_eq!(
        file("API result CALL f();"),
        "Declaration(Attribute`API`, result, Attribute`CALL`, Declarator(f, Parameters`()`))"
    );
}

#[test]
fn a_macro_has_a_tree() {
    let body = |source| items(source, |syntax| syntax.directive_node(0).unwrap());
    assert_eq!(body("#define F(a) a * b"), "MacroParameter`a`; Binary(a, b)");
    assert_eq!(body("#define F (a)"), "Parenthesized(a)");
    assert_eq!(
        body("#define F(x) my##x(1)"),
        "MacroParameter`x`; Call(Pasted`my##x`, Arguments(1))"
    );
    assert_eq!(
        declared("#define F(T) T twice(T x) { T y = x; return y + y; }"),
        "F:M T:V twice:F x:V y:V"
    );
}

#[test]
fn what_cannot_be_read_ends_at_its_bracket() {
    assert_eq!(declared("void f() { g(@ ? ; ) ; int a; } ) int b;"), "f:F a:V b:V");
    assert_eq!(
        declared("void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\nint c; } int d; } int e;"),
        "f:F c:V d:V e:V"
    );
}

#[test]
fn depth_and_length_are_bounded() {
    for piece in [
        "-",
        "a = ",
        "a + ",
        "a.",
        "if (a) ",
        "(T)",
        "a ? b : ",
        "template <> ",
        "A<",
        "a::",
        "new ",
        "auto f() -> ",
    ] {
        let source = format!("void f() {{ {} x; }}", piece.repeat(5_000));
        let syntax = Syntax::parse(source.as_bytes()).unwrap();
        let deepest =
            syntax.root().descendants().step_by(97).map(|node| node.ancestors().count()).max();
        assert!(deepest.unwrap() < 1000, "{piece}");
    }
}

fn soup() -> impl Strategy<Value = String> {
    let pieces = "( ) [ ] { } < > <<< >>> , ; : :: . -> ... = * & ? ~ ## a B CAPS 1 \"s\" int auto const struct enum \
        template typename operator using namespace typedef return if else for case asm new sizeof __device__ decltype \
        \n#if\ta\n \n#else\n \n#endif\n \n#define\tM(a)";
    prop::collection::vec(prop::sample::select(Vec::from_iter(pieces.split(' '))), 0..40)
        .prop_map(|all| all.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(4000)
    })]

    #[test]
    fn any_tokens_give_a_tree_whose_children_lie_in_order_inside_their_parent(source in soup()) {
        let syntax = Syntax::parse(source.as_bytes()).unwrap();
        for node in syntax.root().descendants().chain(syntax.macros().flat_map(Node::subtree)) {
            let mut end = node.first_token();
            for child in node.children() {
                prop_assert!(end <= child.first_token() && child.opened().parent() == Some(node));
                end = child.tokens().end;
            }
            prop_assert!(end <= node.tokens().end && (node.is(NodeKind::File) || node.tokens().end <= syntax.all().end));
        }
        for at in syntax.code() {
            prop_assert!(syntax.node_at(at).tokens().contains(&at));
        }
    }
}
