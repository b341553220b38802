//! Works on many threads, and hands the results over in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;

/// A thread takes several neighbours at once, since they share headers. Runs shrink near the end.
const LONGEST_RUN: usize = 32;

/// Calls `take` for each result in the order of the items, until it breaks. `None` is all cores.
pub fn in_order<Item: Sync, Output: Send>(
    items: &[Item],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&Item) -> Output + Sync,
    take: impl FnMut(&Item, Output) -> ControlFlow<()> + Send,
) {
    struct Shared<Output, Take> {
        started: usize,
        taken: usize,
        waiting: BTreeMap<usize, Output>,
        take: Take,
    }

    let threads = threads.or_else(|| (items.len() > 1).then(thread::available_parallelism)?.ok());
    let threads = threads.map_or(1, NonZero::get);
    let shared = Mutex::new(Shared { started: 0, taken: 0, waiting: BTreeMap::new(), take });
    // Whoever finishes the next result in order takes it, so no thread only waits.
    let worker = || {
        let (mut finished, mut own) = (None, 0..0);
        loop {
            let mut guard = shared.lock().expect("no holder panics");
            let state = &mut *guard;
            state.waiting.extend(finished.take());
            while let Some(output) = state.waiting.remove(&state.taken) {
                let stops = (state.take)(&items[state.taken], output).is_break();
                state.taken += 1;
                if stops {
                    (state.started, state.taken) = (items.len(), usize::MAX);
                }
            }
            if own.is_empty() {
                let length = ((items.len() - state.started) / (4 * threads)).clamp(1, LONGEST_RUN);
                own = state.started..items.len().min(state.started + length);
                state.started = own.end;
            }
            let Some(index) = own.next().filter(|_| state.taken != usize::MAX) else { return };
            drop(guard);
            finished = Some((index, work(&items[index])));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // As much stack as the main thread has. Where no more threads are allowed, fewer do.
            if thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
}
