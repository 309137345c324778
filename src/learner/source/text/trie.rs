//! Finding thousands of short strings in a text at once.
//!
//! An Aho-Corasick automaton would scan faster, but it scans each sample only once, and building
//! it takes many times as long as this whole search.

use std::collections::VecDeque;
use std::ops::Range;

/// Nodes in breadth-first order, so that the children of each are side by side.
pub(super) struct Trie {
    /// For each node, the byte that leads to it. The root is node 0.
    labels: Vec<u8>,
    nodes: Vec<Node>,
    /// The root's child for each byte, or 0.
    first: [u32; 256],
}

struct Node {
    children: Range<u32>,
    /// The place of the string that ends here.
    end: Option<u32>,
}

impl Trie {
    /// The strings must be distinct and not empty, and are known by their places.
    pub(super) fn new<'s>(strings: impl Iterator<Item = &'s [u8]>) -> Self {
        let mut sorted: Vec<(&[u8], u32)> = strings.zip(0..).collect();
        sorted.sort_unstable();
        let (mut labels, mut nodes) = (vec![0], Vec::new());
        // For each node to come, its depth and the strings that pass through it.
        let mut queue = VecDeque::from([(0, sorted.as_slice())]);
        while let Some((depth, mut strings)) = queue.pop_front() {
            let ends = strings
                .first()
                .is_some_and(|(string, _)| string.len() == depth);
            let end = strings
                .split_off(..usize::from(ends))
                .and_then(<[_]>::first);
            let start = labels.len() as u32;
            for branch in strings.chunk_by(|a, b| a.0[depth] == b.0[depth]) {
                labels.push(branch[0].0[depth]);
                queue.push_back((depth + 1, branch));
            }
            nodes.push(Node {
                children: start..labels.len() as u32,
                end: end.map(|&(_, place)| place),
            });
        }
        let mut first = [0; 256];
        for child in nodes[0].children.clone() {
            first[usize::from(labels[child as usize])] = child;
        }
        Self {
            labels,
            nodes,
            first,
        }
    }

    /// Calls `found` for each occurrence of each string in `text`.
    pub(super) fn find_all(&self, text: &[u8], mut found: impl FnMut(usize)) {
        for (start, &byte) in text.iter().enumerate() {
            let mut rest = text[start + 1..].iter();
            let mut next = Some(self.first[usize::from(byte)]).filter(|&node| node != 0);
            while let Some(node) = next {
                let Node { children, end } = &self.nodes[node as usize];
                if let Some(place) = end {
                    found(*place as usize);
                }
                let leads = |byte: &u8| {
                    children
                        .clone()
                        .find(|&child| self.labels[child as usize] == *byte)
                };
                next = rest.next().and_then(leads);
            }
        }
    }
}
