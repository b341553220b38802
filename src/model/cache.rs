//! Remembers an answer for each node that was asked about.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::syntax::Node;

/// Rules ask about neighbouring nodes in turn, so this many share one entry of the hash table.
const PAGE: usize = 16;

#[derive(Default)]
pub struct Cache<T> {
    /// For each node, one more than the place of its answer, or zero.
    pages: RefCell<FxHashMap<usize, [u32; PAGE]>>,
    answers: RefCell<Vec<T>>,
}

impl<T: Clone + Default> Cache<T> {
    /// A question that leads back to itself, as in `typedef A A;`, gets the default.
    pub fn get(&self, node: Node, answer: impl FnOnce() -> T) -> T {
        let place = {
            let (mut pages, mut answers) = (self.pages.borrow_mut(), self.answers.borrow_mut());
            let slot = &mut pages.entry(node.number() / PAGE).or_default()[node.number() % PAGE];
            if *slot != 0 {
                return answers[*slot as usize - 1].clone();
            }
            answers.push(T::default());
            *slot = answers.len() as u32;
            answers.len() - 1
        };
        let answer = answer();
        self.answers.borrow_mut()[place] = answer.clone();
        answer
    }
}
