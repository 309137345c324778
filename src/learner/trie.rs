//! Finding thousands of short strings in a text at once.
//!
//! An Aho-Corasick automaton would scan faster, but it scans each sample only once, and building
//! it takes many times as long as this whole search.

use hashbrown::HashMap;

pub(super) struct Trie {
    /// From a node and a byte to the next node. The root is node 0.
    edges: HashMap<u64, u32>,
    /// For each node, the string that ends there.
    ends: Vec<Option<u32>>,
}

impl Trie {
    /// The strings must be distinct, and are known by their places.
    pub(super) fn new<'s>(strings: impl Iterator<Item = &'s [u8]>) -> Self {
        let mut trie = Self {
            edges: HashMap::new(),
            ends: vec![None],
        };
        for (place, string) in (0..).zip(strings) {
            let end = string.iter().fold(0, |node, &byte| {
                *trie.edges.entry(edge(node, byte)).or_insert_with(|| {
                    trie.ends.push(None);
                    trie.ends.len() as u32 - 1
                })
            });
            trie.ends[end as usize] = Some(place);
        }
        trie
    }

    /// Calls `found` for each occurrence of each string in `text`.
    pub(super) fn find_all(&self, text: &[u8], mut found: impl FnMut(usize)) {
        for start in 0..text.len() {
            let mut node = 0;
            for &byte in &text[start..] {
                let Some(&next) = self.edges.get(&edge(node, byte)) else {
                    break;
                };
                node = next;
                if let Some(place) = self.ends[node as usize] {
                    found(place as usize);
                }
            }
        }
    }
}

fn edge(node: u32, byte: u8) -> u64 {
    u64::from(node) << 8 | u64::from(byte)
}
