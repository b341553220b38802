//! Works on many threads, and hands the results over in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;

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

    let shared = Mutex::new(Shared { started: 0, taken: 0, waiting: BTreeMap::new(), take });
    // Whoever finishes the next result in order takes it, so no thread only waits.
    let worker = || {
        let mut finished = None;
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
            let index = state.started;
            let Some(item) = items.get(index) else { return };
            state.started += 1;
            drop(guard);
            finished = Some((index, work(item)));
        }
    };
    let threads = threads.or_else(|| (items.len() > 1).then(thread::available_parallelism)?.ok());
    thread::scope(|scope| {
        for _ in 1..threads.map_or(1, NonZero::get).min(items.len()) {
            // As much stack as the main thread has. Where no more threads are allowed, fewer do.
            if thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
}
