use super::harness::{Snippet, with_header};
use crate::model::{Constness, Context, Space, Type};
use crate::syntax::Node;

/// The argument of the snippet's `probe(...)`.
fn probed<'a>(context: &Context<'a>) -> Node<'a> {
    let syntax = context.syntax;
    let name = syntax.code().find(|&at| syntax.text(at) == b"probe").unwrap();
    syntax.call_of(name).unwrap().arguments().next().unwrap()
}

fn describe(described: &Type) -> String {
    let text = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
    let all = |types: &mut dyn Iterator<Item = &Type>, joint| {
        Vec::from_iter(types.map(describe)).join(joint)
    };
    match described {
        Type::Number(number, _) => number.keywords().to_owned(),
        Type::Pointer(pointee) => format!("{}*", describe(pointee)),
        Type::Array(element, length) => format!("{}[{}]", describe(element), length.unwrap_or(-1)),
        Type::Class(class, bindings) if bindings.is_empty() => text(class.name()),
        Type::Class(class, bindings) => {
            format!("{}<{}>", text(class.name()), all(&mut bindings.iter().map(|it| &it.1), ", "))
        }
        Type::Parameter(node) | Type::Enum(node) => text(node.name()),
        Type::External(name) => text(name),
        Type::Value(value) => value.to_string(),
        Type::OneOf(types, _) => all(&mut types.iter(), " or "),
        other => format!("{other:?}"),
    }
}

/// The types must be the same whether the declarations stand in the file or in a header.
#[track_caller]
fn types(declarations: &'static str, body: &str, cases: &[(&str, &str)]) {
    for (expression, wanted) in cases {
        let function = format!("void test() {{ {body} probe({expression}); }}");
        for (snippet, source) in [
            (Snippet::default(), format!("{declarations}\n{function}")),
            (with_header(declarations), function),
        ] {
            let found = snippet.ask(&source, |context| describe(&context.type_of(probed(context))));
            assert_eq!(found, *wanted, "{expression}");
        }
    }
}

#[test]
fn arithmetic_follows_the_usual_conversions() {
    types(
        "",
        "char c; unsigned u; long l; float f; size_t n; float* p;",
        &[
            ("c + c", "int"),
            ("u - 1", "unsigned"),
            ("u * l", "long"),
            ("l + n", "unsigned long"),
            ("f * 2", "float"),
            ("f * 2.0", "double"),
            ("c << l", "int"),
            ("u < f", "bool"),
            ("0xffffffff", "unsigned"),
            ("4294967295", "long"),
            ("c ? u : f", "float"),
            ("p + 1 - p", "long"),
            ("*p++", "float"),
            ("&p", "float**"),
            ("(short)f", "short"),
            ("threadIdx.x + 1", "unsigned"),
            ("min(u, l)", "long"),
            ("std::sqrt(f)", "float"),
            ("unseen + 1", "Unknown"),
        ],
    );
}

#[test]
fn a_field_belongs_to_its_struct() {
    let structs =
        "struct A { float* data; union { int i; }; }; struct B { CUdeviceptr data; A a[2]; };
        struct C : B { A* next() const; }; typedef struct { B b; } D, *E;";
    types(
        structs,
        "A a; B* b; C c; E e;",
        &[
            ("a.data + 4", "float*"),
            ("b->data + 4", "CUdeviceptr"),
            ("b->a[1].data", "float*"),
            ("a.i", "int"),
            ("c.data", "CUdeviceptr"),
            ("c.next()->data", "float*"),
            ("e->b.a", "A[2]"),
            ("a.missing", "Unknown"),
        ],
    );
}

#[test]
fn aliases_are_followed() {
    let aliases = "typedef float4 A; using B = A*; namespace n { typedef B C[3]; namespace m { using D = C; } }
        #define E A
        namespace o = n::m; using n::C; typedef void (*F)(int); typedef F G; A make(); typedef Loop Loop;";
    types(
        aliases,
        "o::D d; E e; C c; auto x = make(); decltype(x) y; for (auto v : c) Loop z;",
        &[("d", "float4*[3]"), ("e.x", "float"), ("*c[0]", "float4"), ("y", "float4")],
    );
}

#[test]
fn the_innermost_declaration_hides_the_others() {
    types(
        "float x; namespace n { long x; } int y;",
        "{ char x; } double y;",
        &[("x", "float"), ("n::x", "long"), ("y", "double"), ("::y", "int")],
    );
    let source = "struct S { void f(); short x; }; float x; void S::f() { probe(x); }";
    assert_eq!(
        Snippet::default().ask(source, |context| describe(&context.type_of(probed(context)))),
        "short"
    );
}

#[test]
fn template_arguments_reach_members_and_results() {
    let templates = "template <class T, int N = 2> struct Box { T item; struct Lid { T* p; } lid; T& operator[](int); };
        template <class T> using Pair = Box<T>; template <class T> T first(T* items);
        template <class T> struct Wide { typedef T type; }; template <> struct Wide<float> { typedef double type; };";
    types(
        templates,
        "Pair<int2> b; Wide<float>::type w; Wide<char>::type c; std::vector<Box<char, 3>> v; long l[2];",
        &[
            ("b", "Box<int2, 2>"),
            ("b.lid.p", "int2*"),
            ("b[0].x", "int"),
            ("w", "double"),
            ("c", "signed char"),
            ("v.back()", "Box<signed char, 3>"),
            ("first(l)", "long"),
            ("first<float>(0)", "float"),
        ],
    );
}

#[test]
fn overloads_and_branches_give_alternatives() {
    let choices = "int f(int); float f(float); char f(int, int);
        #ifdef WIDE\ntypedef double real;\n#else\ntypedef float real;\n#endif
        #if 0\nchar g();\n#else\nlong g();\n#endif";
    types(
        choices,
        "real r;",
        &[
            ("f(1)", "int"),
            ("f(1.f)", "float"),
            ("f(1, 2)", "signed char"),
            ("f(unseen)", "int or float"),
            ("r", "double or float"),
            ("g()", "long"),
        ],
    );
}

#[test]
fn types_that_double_with_each_line_are_cut_off() {
    let chain =
        String::from_iter((1..64).map(|n| format!("typedef std::pair<T{0}, T{0}> T{n};\n", n - 1)));
    let source = format!("typedef int T0;\n{chain}void test(T63 t) {{ probe(t); }}");
    assert!(
        Snippet::default()
            .ask(&source, |context| describe(&context.type_of(probed(context))))
            .len()
            < 1000
    );
}

#[test]
fn constants_have_values() {
    let header = with_header("#define N (M * 2)\n#define SUM 2 + 3\n#define V(a, b) ((a) * 1000 + (b))
        const int M = 8; enum { E = N + 1 }; int changing = 1; constexpr int twice(int);\n#define LOOP LOOP");
    let ask = |expression: &str| {
        let source = format!(
            "template <int P> void test(int n) {{ const int local = n; probe({expression}); }}"
        );
        header.ask(&source, |context| {
            (context.constant(probed(context)), context.constness(probed(context)))
        })
    };
    assert_eq!(ask("E + sizeof(float4)"), (Some(33), Constness::Constant));
    assert_eq!(ask("V(11, M)").0, Some(11008));
    assert_eq!(ask("SUM * 2"), (None, Constness::Constant));
    assert_eq!(ask("P * twice(2)"), (None, Constness::Constant));
    assert_eq!(ask("LOOP").0, None);
    assert_eq!(ask("unseen"), (None, Constness::Unknown));
    for variable in ["n", "local", "changing + 1"] {
        assert_eq!(ask(variable), (None, Constness::Variable), "{variable}");
    }
}

#[test]
fn a_function_runs_where_its_qualifiers_say() {
    let header = with_header(
        "#define DEV __device__\n#define BOTH DEV __host__\n#ifdef X\n#define MAYBE DEV\n#endif",
    );
    let space =
        |source: &str| header.ask(source, |context| context.space_at(probed(context).token()));
    assert_eq!(space("void f() { probe(1); }"), Space::Host);
    assert_eq!(space("struct S { DEV S() : x(probe(1)) {} };"), Space::Device);
    assert_eq!(space("void f() { run([=] DEV (int) { probe(1); }); }"), Space::Device);
    assert_eq!(space("BOTH void f() { probe(1); }"), Space::HostDevice);
    assert_eq!(space("MAYBE void f() { probe(1); }"), Space::HostDevice);
    assert_eq!(
        space("#if A\nvoid f() {\n#else\nDEV void f() {\n#endif\nprobe(1); }"),
        Space::HostDevice
    );
}

#[test]
fn imports_that_name_each_other_are_followed_once() {
    let imports = "namespace a { using b::f; using c::f; using ::f; }
        namespace b { using a::f; using c::f; } namespace c { using a::f; using b::f; }
        float f(float);";
    types(imports, "", &[("a::f(1)", "float")]);
}
