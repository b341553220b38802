//! A common function brings a helper only for an overload that HIP lacks. The CI step
//! `43-intrinsic-probes` compiles each overload.

use crate::support::Project;

const DECLARATIONS: &str = "typedef long long Bits;
struct Body { float4* force; float* mass; };
__device__ void f(float4* v, float2 w[2][2], float* x, Body b, Bits* bits, unsigned long long* u,
                  unsigned short int* s, const ushort4* q, int i) {\n";

fn helper_for(call: &str) -> Option<&'static str> {
    let project = Project::new(&[("a.cu", &format!("{DECLARATIONS}{call};\n}}\n"))]);
    project.run(&["--write"]).exits(0);
    let port = project.read("a.cu");
    ["atomic", "memory_ldg"].into_iter().find(|name| port.contains(&format!("/{name}.h\"")))
}

#[test]
fn a_pointer_to_a_type_that_hip_lacks_brings_the_helper() {
    for call in [
        "atomicAdd(v, *v)",
        "atomicAdd(v + i, *v)",
        "atomicAdd(&w[i - 1][0], w[0][0])",
        "atomicAdd_block(&b.force[i], *v)",
        "atomicAdd_system((float2*)&v->x, w[0][0])",
        "atomicAdd(reinterpret_cast<float4*>(x) + i, *v)",
        "atomicAdd(&((float4*)x)[i], *v)",
        "atomicOr(bits, 1)",
        "atomicXor((signed long long int *)u, 1)",
        "atomicCAS(s, 0, 1)",
    ] {
        assert_eq!(helper_for(call), Some("atomic"), "{call}");
    }
    assert_eq!(helper_for("__ldg(q + i)"), Some("memory_ldg"));
}

#[test]
fn an_overload_that_hip_has_brings_none() {
    for call in [
        "atomicAdd(&v[i].x, 1)",
        "atomicAdd(&((float4*)x)->y, 1)",
        "atomicAdd((float*)v, v->x)",
        "atomicAdd(b.mass + i, 1)",
        "atomicOr(u, 1)",
        "atomicOr((unsigned long long*)bits, 1)",
        "atomicCAS((unsigned*)s, 0, 1)",
        "__ldg(v)",
        "atomicAdd()",
    ] {
        assert_eq!(helper_for(call), None, "{call}");
    }
}
