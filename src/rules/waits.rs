//! Code in which one lane waits for another. The lanes of an AMD wave share one program counter,
//! and two warps share a wave, so the lane that is waited for may never run.

mod arrivals;
mod barriers;
mod effects;
mod guards;
mod locks;
mod loops;
mod places;
mod polls;

use crate::fix::Fixes;
use crate::model::Context;

pub fn check(context: &Context, fixes: &mut Fixes) {
    if context.language.is_cuda() {
        locks::check(context, fixes);
        polls::check(context, fixes);
        barriers::check(context, fixes);
        arrivals::check(context, fixes);
    }
}
