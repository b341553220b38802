//! Whether a compile of a source sees any of its kernels.

use rustc_hash::FxHashSet;

use crate::model::{Context, Included, Shelf};
use crate::options::Options;
use crate::table::Role;

/// A source's own kernels decide. Only one that has none is judged by those of its headers.
pub fn are_switched_off(source: &dyn Included, options: &Options, asks_headers: bool) -> bool {
    let shelf = Shelf::new();
    let Some(unit) = source.unit(&shelf) else { return false };
    let context = Context::new(unit, source, options, &shelf);
    let address = |file: &dyn Included| std::ptr::from_ref(file).addr();
    let mut seen = FxHashSet::from_iter([(address(source), false), (address(source), true)]);
    let (mut pending, mut has_kernels) = (vec![(source, false)], false);
    while let Some((file, is_include_off)) = pending.pop() {
        let Some(unit) = file.unit(&shelf) else { continue };
        let is_off = |offset| is_include_off || context.is_built_in(unit, offset) == Some(false);
        for kernel in unit.hits_with(Role::Kernel).filter(|hit| hit.at < unit.syntax.code().end) {
            if !is_off(unit.syntax.start(kernel.at)) {
                return false;
            }
            has_kernels = true;
        }
        if address(file) == address(source) && (has_kernels || !asks_headers) {
            break;
        }
        let includes = file.facts().includes.iter().enumerate();
        let headers = includes.filter_map(|(nth, it)| Some((file.header(nth)?, is_off(it.offset))));
        pending.extend(headers.filter(|&(header, is_off)| seen.insert((address(header), is_off))));
    }
    has_kernels
}
