//! The shape of a taxonomy, laid out for quick queries.

use std::ops::Range;

use super::Node;

/// What a tree is built from: one of these for each node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) parent: Option<Node>,
    /// Set once the node has had a child, so that a class left empty does not become a value.
    pub(super) is_class: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    depth: u32,
    /// An ancestor at a skew-binary distance, which makes any climb logarithmic.
    jump: Node,
    /// The subtree's part of `Tree::preorder`.
    nodes: Range<u32>,
    /// The subtree's part of `Tree::leaves`.
    leaves: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tree {
    entries: Vec<Entry>,
    places: Vec<Place>,
    preorder: Vec<Node>,
    leaves: Vec<Node>,
}

impl Tree {
    /// Lays out `entries`, which must form one tree.
    pub(super) fn new(entries: Vec<Entry>) -> Self {
        let preorder = preorder(&entries);
        let top = Place {
            depth: 0,
            jump: preorder[0],
            nodes: 0..0,
            leaves: 0..0,
        };
        let mut places = vec![top; entries.len()];
        let mut leaves = Vec::new();
        for (position, &node) in (0..).zip(&preorder) {
            let Entry { parent, is_class } = entries[node.index()];
            let (depth, jump) = parent.map_or((0, node), |parent| {
                let above = &places[parent.index()];
                let once = &places[above.jump.index()];
                let twice = &places[once.jump.index()];
                let merges = above.depth - once.depth == once.depth - twice.depth;
                (above.depth + 1, if merges { once.jump } else { parent })
            });
            let first_leaf = leaves.len() as u32;
            leaves.extend((!is_class).then_some(node));
            places[node.index()] = Place {
                depth,
                jump,
                nodes: position..position + 1,
                leaves: first_leaf..leaves.len() as u32,
            };
        }
        for node in preorder.iter().rev() {
            if let Some(parent) = entries[node.index()].parent {
                let below = places[node.index()].clone();
                let above = &mut places[parent.index()];
                above.nodes.end = above.nodes.end.max(below.nodes.end);
                above.leaves.end = above.leaves.end.max(below.leaves.end);
            }
        }
        Self {
            entries,
            places,
            preorder,
            leaves,
        }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn root(&self) -> Node {
        self.preorder[0]
    }

    pub(super) fn parent(&self, node: Node) -> Option<Node> {
        self.entries[node.index()].parent
    }

    pub(super) fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        let Range { start, end } = self.places[node.index()].nodes;
        let at = move |position| (position < end).then(|| self.preorder[position as usize]);
        std::iter::successors(at(start + 1), move |child| {
            at(self.places[child.index()].nodes.end)
        })
    }

    pub(super) fn leaves(&self) -> &[Node] {
        &self.leaves
    }

    pub(super) fn leaf_span(&self, node: Node) -> Range<usize> {
        let Range { start, end } = self.places[node.index()].leaves;
        start as usize..end as usize
    }

    pub(super) fn depth(&self, node: Node) -> usize {
        self.places[node.index()].depth as usize
    }

    pub(super) fn contains(&self, class: Node, node: Node) -> bool {
        let position = self.places[node.index()].nodes.start;
        self.places[class.index()].nodes.contains(&position)
    }

    /// The lowest node at or above `node` that is `high_enough`, as all above it must then be.
    pub(super) fn climb(&self, mut node: Node, high_enough: impl Fn(Node) -> bool) -> Node {
        while let Some(parent) = self.parent(node).filter(|_| !high_enough(node)) {
            let jump = self.places[node.index()].jump;
            node = if high_enough(jump) { parent } else { jump };
        }
        node
    }
}

/// The nodes that can be reached from the root, parents first and siblings by index.
pub(super) fn preorder(entries: &[Entry]) -> Vec<Node> {
    let mut first_child = vec![None; entries.len()];
    let mut next_sibling = vec![None; entries.len()];
    let mut stack = Vec::new();
    for (index, entry) in entries.iter().enumerate().rev() {
        let node = Node(index as u32);
        match entry.parent {
            Some(parent) => next_sibling[index] = first_child[parent.index()].replace(node),
            None => stack.push(node),
        }
    }
    let mut order = Vec::with_capacity(entries.len());
    while let Some(node) = stack.pop() {
        order.push(node);
        stack.extend(next_sibling[node.index()]);
        stack.extend(first_child[node.index()]);
    }
    order
}
