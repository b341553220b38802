use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::parse::Operands;
use super::translate::PLACEHOLDER;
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
            PLACEHOLDER.captures_iter(row.cpp).map(|found| found[1].to_owned()).collect();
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
        assert!(!row.cpp.contains("::") || !helpers.is_empty(), "{}", row.cpp);
    }
}

#[test]
fn each_row_is_chosen_for_its_own_key() {
    for row in table::ROWS.iter() {
        let required = row.slots.iter().filter(|slot| slot.default.is_none());
        let opcode =
            required.map(|slot| slot.choices[slot.choices.len() - 1]).collect::<Vec<_>>().join(".");
        let (chosen, _) = table::find(&opcode, row.operands()).unwrap();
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
        "ptx::store<unsigned char>(ptx::displaced(ptx::from_shared(o[0]), -4), 1);"
    );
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
        (
            "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0}, {%1};",
            "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32",
            "rocWMMA",
        ),
        ("cp.async.wait_group 0;", "cp.async.wait_group", "nothing to wait for"),
        ("bar.sync 1, %0;", "bar.sync", "named barriers"),
        ("ex2.approx.ftz.f32 %0, %1;", "ex2.approx.ftz.f32", "exp2f"),
        ("mov.u32 %0, %%clock;", "mov.u32 %clock", "clock64"),
        ("add.ftz.f32 %0, %1, %2;", "add.ftz.f32", "subnormal"),
        ("again: add.u32 %0, %0, 1; bra again;", "bra", "control flow"),
        ("add.u32 %0, %1, %4;", "add.u32 %4", ""),
        ("add.u32 %0, %1, 1+2;", "add.u32", ""),
        (".reg .v2 .u32 v;", ".reg", ""),
    ] {
        let (given, help) = refused(template);
        assert_eq!(given, name);
        assert!(help.contains(advice), "{help}");
    }
}

#[test]
fn state_must_stay_within_the_statement() {
    assert_eq!(shared("addc.u32 %0, %1, %2;"), Shared::Carry);
    assert_eq!(shared("sub.cc.u32 %0, %1, %2; addc.u32 %0, %1, %2;"), Shared::Carry);
    assert_eq!(
        shared(".reg .pred p; @p add.cc.u32 %0, %1, %2; addc.u32 %0, %1, %2;"),
        Shared::Carry
    );
    assert_eq!(shared("{ .reg .b32 t; } mov.b32 %0, t;"), Shared::Register("t".into()));
    assert_eq!(shared("{ .reg .b32 t;"), Shared::Block);
    assert_eq!(shared("}"), Shared::Block);

    let leaves = |template| translate(template, 4).unwrap().leaves().cloned().collect::<Vec<_>>();
    assert_eq!(
        leaves(".reg .b32 t; add.cc.u32 t, %1, %2;"),
        [Shared::Register("t".into()), Shared::Carry]
    );
    assert_eq!(leaves("{ .reg .b32 t; add.cc.u32 t, %1, %2; addc.u32 %0, 0, 0; }"), []);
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
