//! Remembers an answer for each node that was asked about.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::syntax::Node;

/// Rules ask about neighbouring nodes in turn, so this many share one entry of the hash table.
const PAGE: usize = 16;

#[derive(Default)]
pub struct Cache<T>(RefCell<Store<T>>);

/// The pages stand outside the hash table, so that it stays in the processor's cache for a large file.
#[derive(Default)]
struct Store<T> {
    /// The place of each page.
    places: FxHashMap<usize, usize>,
    /// For each node, one more than the place of its answer, or zero.
    pages: Vec<[u32; PAGE]>,
    answers: Vec<T>,
}

impl<T: Clone + Default> Cache<T> {
    /// A question that leads back to itself, as in `typedef A A;`, gets the default.
    pub fn get(&self, node: Node, answer: impl FnOnce() -> T) -> T {
        let place = {
            let Store { places, pages, answers } = &mut *self.0.borrow_mut();
            let page = *places.entry(node.number() / PAGE).or_insert_with(|| {
                pages.push([0; PAGE]);
                pages.len() - 1
            });
            let slot = &mut pages[page][node.number() % PAGE];
            if *slot != 0 {
                return answers[*slot as usize - 1].clone();
            }
            answers.push(T::default());
            *slot = answers.len() as u32;
            answers.len() - 1
        };
        let answer = answer();
        self.0.borrow_mut().answers[place] = answer.clone();
        answer
    }
}
