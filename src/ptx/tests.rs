use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::parse::Operands;
use super::*;
use crate::table::Helper;

fn cpp(template: &str) -> String {
    let steps = translate(template, 4).unwrap().steps;
    steps.iter().map(|step| step.cpp.replace(OPERANDS, "o")).collect::<Vec<_>>().join(" ")
}

fn refused(template: &str) -> (String, &'static str) {
    match translate(template, 4).unwrap_err() {
        Refusal::Instruction { name, help, .. } => (name, help.unwrap_or_default()),
        other => panic!("{other:?}"),
    }
}

fn shared(template: &str) -> Shared {
    match translate(template, 4).unwrap_err() {
        Refusal::Shares(_, shared) => shared,
        other => panic!("{other:?}"),
    }
}

#[test]
fn rows_use_what_they_declare() {
    for row in table::ROWS.iter() {
        let used: Vec<String> =
            row.pieces().filter_map(|(name, _)| name.map(str::to_owned)).collect();
        let operands: Vec<&str> = row
            .operands()
            .atoms
            .iter()
            .map(|atom| atom.text)
            .filter(|name| table::is_placeholder(name))
            .collect();
        for name in &used {
            let is_known = operands.contains(&name.as_str())
                || row.slots.iter().any(|slot| slot.name == name)
                || ["carry_in", "carry_out", "borrow_in", "borrow_out"].contains(&name.as_str());
            assert!(is_known, "${name} in {}", row.cpp);
        }
        for name in operands {
            assert!(row.slots.iter().all(|slot| slot.name != name), "${name} in {}", row.cpp);
            assert_eq!(
                used.iter().filter(|used| *used == name).count(),
                1,
                "${name} in {}",
                row.cpp
            );
        }
        for slot in &row.slots {
            assert!(
                !slot.choices[0].bytes().all(|byte| !byte.is_ascii_lowercase())
                    || slot.choices.len() > 1,
                "no set {}",
                slot.name
            );
        }
        let helpers = &row.family.helpers;
        assert!(helpers.iter().all(|helper| Helper::named(helper).is_some()), "{helpers:?}");
        assert!(row.family.report.iter().all(|rule| Rule::named(rule).is_some()), "{}", row.cpp);
        assert!(!row.cpp.contains("::") || !helpers.is_empty(), "{}", row.cpp);
    }
}

#[test]
fn each_row_is_chosen_for_its_own_key() {
    for row in table::ROWS.iter() {
        let required = row.slots.iter().filter(|slot| slot.default.is_none());
        let opcode =
            required.map(|slot| slot.choices[slot.choices.len() - 1]).collect::<Vec<_>>().join(".");
        let (chosen, _) =
            table::find(&opcode, row.operands(), &|it| it == table::PREDICATE).unwrap();
        assert_eq!(chosen.cpp, row.cpp, "{opcode}");
    }
}

#[test]
fn modifiers_come_in_any_order_and_types_do_not() {
    assert_eq!(
        cpp("ld.global.acquire.gpu.b32 %0, [%1];"),
        cpp("ld.acquire.gpu.global.u32 %0,[ %1 ];")
    );
    assert_eq!(
        cpp("cvt.u16.s8 %0, %1;"),
        "o[0] = ptx::reg(ptx::as<unsigned short>(ptx::as<signed char>(o[1])));"
    );
    assert_eq!(refused("cvt.rn.f32.f16 %0, %1;").0, "cvt.rn.f32.f16");
}

#[test]
fn registers_guards_and_comments() {
    assert_eq!(
        cpp("{ .reg.pred %%p; // a; b\n .reg .b32 t<2>; /* } */ @!%p mov.b64 {t0, _}, %1; }"),
        "ptx::reg ptxr_p; ptx::reg ptx_t0, ptx_t1; if (!ptxr_p) ptx::unpack<unsigned>(ptx_t0, ptx::reg(), o[1]);"
    );
    assert_eq!(cpp("{trap;}{trap;}"), "{ hipify::trap(); } { hipify::trap(); }");
    assert_eq!(
        cpp("st.shared.u8 [%0+-4], 1;"),
        "ptx::store<unsigned char>(ptx::from_shared(ptx::displaced(o[0], -4)), 1);"
    );
}

#[test]
fn operands_are_split_into_a_shape_and_atoms() {
    for (text, shape, atoms) in [
        ("{%0, %1}, [ %2 + -8 ]", "{_,_},[_]", &["%0", "%1", "%2+-8"][..]),
        ("{%0}, %%tid.x", "_,_", &["%0", "%tid.x"]),
        ("p|q, !r, 1.5e-3", "_|_,_,_", &["p", "q", "!r", "1.5e-3"]),
        ("0x1e+2", "_+_", &["0x1e", "2"]),
        ("[%0 + ]", "[_+]", &["%0"]),
    ] {
        let operands = Operands::parse(text);
        let found = operands.atoms.iter().map(|atom| match atom.displacement {
            Some(displacement) => format!("{}+{displacement}", atom.text),
            None => atom.text.to_owned(),
        });
        assert_eq!(Vec::from_iter(found), atoms, "{text}");
        assert_eq!(operands.shape, shape, "{text}");
    }
}

#[test]
fn constants_keep_their_bits() {
    for (ptx, real, expected) in [
        ("0x1fU", None, Some("0x1f")),
        ("-1", None, Some("-1")),
        ("0xffffffff", None, Some("0xffffffff")),
        ("-0x80000000", None, Some("-0x80000000ull")),
        ("18446744073709551615", None, Some("18446744073709551615ull")),
        ("0f3F800000", Some("f32"), Some("0x3F800000u")),
        ("0f3F800000", Some("f64"), None),
        ("0d3FF0000000000000", Some("f32"), None),
        ("-1.5", Some("f32"), Some("-1.5f")),
        ("1e-3", Some("f64"), Some("0.001")),
        ("1.5", None, None),
        ("1", Some("f32"), None),
        ("inf", Some("f32"), None),
    ] {
        assert_eq!(literal::to_cpp(ptx, real).as_deref(), expected, "{ptx}");
    }
}

#[test]
fn refusals_name_the_instruction_and_advise() {
    for (template, name, advice) in [
        ("wgmma.fence.sync.aligned;", "wgmma.fence.sync.aligned", "sm_89"),
        ("cp.async.bulk.wait_group 0;", "cp.async.bulk.wait_group", "tensor memory"),
        ("bar.sync 1,\n\t%0;", "bar.sync 1, %0", "only barrier 0"),
        ("bar.arrive 1, 64;", "bar.arrive", "named barriers"),
        ("add.u32 %0, %%clock, 1;", "add.u32 %clock", "`mov` first"),
        ("cvt.ftz.f64.f32 %0, %1;", "cvt.ftz.f64.f32", "subnormal"),
        ("bra elsewhere;", "bra", "same statement"),
        ("{ a: bra a; } { a: }", "bra", "same statement"),
        ("bra end; .reg .b32 t; end:", "bra", "same statement"),
        ("sub.cc.u32 %0, %1, %2; addc.u32 %0, %1, %2;", "addc.u32", "borrows"),
        ("add.u32 %0, %1, %4;", "add.u32 %4", ""),
        ("add.u32 %0, %1, 1+2;", "add.u32 %0, %1, 1+2", ""),
        (".reg .v2 .u32 v;", ".reg", ""),
    ] {
        let (given, help) = refused(template);
        assert_eq!(given, name);
        assert!(help.contains(advice), "{help}");
    }
}

#[test]
fn state_must_stay_within_the_statement() {
    assert_eq!(shared("{ .reg .b32 t; } mov.b32 %0, t;"), Shared::Register("t".into()));
    assert_eq!(shared("{ .reg .b32 t;"), Shared::Block);
    assert_eq!(shared("}"), Shared::Block);

    let leaves = |template| translate(template, 4).unwrap().leaves;
    assert_eq!(leaves(".reg .b32 t; add.u32 t, %1, %2;"), [Shared::Register("t".into())]);
    assert_eq!(leaves("{ .reg .b32 t; add.u32 t, %1, %2; }"), []);
}

#[test]
fn only_an_open_chain_keeps_its_carry() {
    assert!(!cpp("add.cc.u32 %0, %1, %2; addc.u32 %0, 0, 0;").contains("kept"));
    let open = cpp("subc.cc.u32 %0, %1, %2;");
    assert!(open.starts_with("bool carry_flag = !ptx::kept_carry();"), "{open}");
    assert!(open.ends_with("ptx::kept_carry() = !carry_flag;"), "{open}");
}

#[test]
fn a_copy_tells_a_predicate_from_a_size_and_drops_its_policy() {
    let copy = |kind| {
        cpp(&format!(
            ".reg .{kind} p; cp.async.ca.shared.global.L2::cache_hint [%0], [%1], 4, p, %2;"
        ))
    };
    assert!(copy("pred").ends_with("copy_async_unless(ptx::from_shared(o[0]), o[1], 4, ptx_p);"));
    assert!(copy("b32").ends_with("copy_async(ptx::from_shared(o[0]), o[1], 4, ptx_p);"));
}

#[test]
fn a_loop_that_reads_memory_is_reported() {
    let reports = |body| {
        let template = format!(".reg .pred p; L%=: {body}; setp.eq.u32 p, %0, 0; @p bra L%=;");
        Vec::from_iter(translate(&template, 2).unwrap().reports.into_iter().map(|it| it.0))
    };
    assert_eq!(reports("ld.acquire.gpu.u32 %0, [%1]"), [Rule::LaneWait]);
    assert_eq!(reports("mbarrier.test_wait.b64 p, [%1], %0"), [Rule::BarrierWait]);
    assert_eq!(reports("shr.u32 %0, %0, 1"), []);
}

#[test]
fn other_assembly_is_told_from_ptx() {
    for other in [
        "rdtsc",
        "pause;",
        "lock; xaddl %0, %1;",
        "mov %%eax, %0;",
        "ret;",
        "dmb ish;",
        "vadd.f32 q0, q1, q2;",
        "vcvt.f32.s32 q0, q1;",
        "add.w r0, r1, #1;",
        "fence.i;",
        "fence.tso;",
        "fence rw, rw;",
        "ld.d $a0, $a1, 0;",
        "cvt.w.d $f0, $f2;",
        "trap",
        "ld [%o1], %fsr;",
        "1: call foo; jmp 1b;",
    ] {
        assert_eq!(assembly_of(other, Site::Anywhere), Assembly::Other, "{other}");
    }
    for amd in
        ["s_waitcnt vmcnt(0);", "v_add_f32 %0, %1, %2", "v_mov_b32 %0, %1; s_nop 0;", "; a remark"]
    {
        assert_eq!(assembly_of(amd, Site::Device), Assembly::Other, "{amd}");
    }
    for ptx in [
        "trap;",
        "membar.gl;",
        "bar.sync 1, 64;",
        "cp.async.commit_group;",
        "{ .reg .pred p;",
        "min.ftz.f32 %0, %1, %2;",
    ] {
        assert_eq!(assembly_of(ptx, Site::Anywhere), Assembly::Ptx, "{ptx}");
    }
    assert_eq!(assembly_of("exit;", Site::Device), Assembly::Ptx);
    assert_eq!(assembly_of("newer.sync %0;", Site::Device), Assembly::Ptx);
    assert_eq!(assembly_of(" // nothing\n", Site::Device), Assembly::Empty);
}

#[test]
fn time_is_linear() {
    let started = Instant::now();
    for piece in ["{", "a:", "/*", "/", "[ ", "1", ".", "{.reg .b32 t;", "add.u32 %0, %1, 1;"] {
        let text = piece.repeat(200_000 / piece.len());
        assembly_of(&text, Site::Anywhere);
        _ = translate(&text, 2);
        Operands::parse(&text);
    }
    assert!(started.elapsed() < Duration::from_secs(60));
}

proptest! {
    #[test]
    fn any_text_is_translated_or_refused_at_a_place_within_it(
        template in r"(add\.cc\.u32 |addc\.u32 |ld\.f32 |mov\.b64 |\.reg \.b32 |%[0-9%]|[t0-9]|0[fx]|[-{}\[\],;@!|<>:/*+. \né]){0,24}"
    ) {
        assembly_of(&template, Site::Device);
        match translate(&template, 3) {
            Ok(translation) => prop_assert!(translation.steps.iter().all(|step| step.at < template.len())),
            Err(Refusal::Instruction { span, .. } | Refusal::Shares(span, _)) => prop_assert!(span.end <= template.len()),
        }
    }
}
