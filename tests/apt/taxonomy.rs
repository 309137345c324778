//! Building, querying and editing taxonomies.

use coverset::taxonomy::{Error, Node, Taxonomy};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::config;

fn pairs(text: &str) -> Result<Taxonomy, Error> {
    Taxonomy::from_pairs(text.split_whitespace().filter_map(|p| p.split_once('<')))
}

fn names(taxonomy: &Taxonomy, nodes: impl IntoIterator<Item = Node>) -> Vec<&str> {
    nodes.into_iter().map(|node| taxonomy.name(node)).collect()
}

#[test]
fn a_faulty_entry_is_named() {
    for (text, message) in [
        ("", "a taxonomy needs at least one node"),
        ("a<a", "`a` would be under itself"),
        ("z<root leaf<a a<b b<a", "`a` would be under itself"),
        (
            "a<b a<c",
            "`a` has two parents, `b` and `c`; keep one, and make the other a group",
        ),
        (
            "a<root b<rot",
            "`root` and `rot` both have no parent, but a taxonomy has one root",
        ),
    ] {
        assert_eq!(pairs(text).unwrap_err().to_string(), message);
    }
    let grouped = Taxonomy::builder().value("a").group("g", ["b"]).build();
    assert_eq!(grouped, Err(Error::UnknownName { name: "b".into() }));
}

#[test]
fn rows_may_be_padded_repeated_or_blank() {
    let rows = ["a x *", "a x *", "other other *", "", "b *"].map(str::split_whitespace);
    let taxonomy = Taxonomy::from_rows(rows).unwrap();
    assert_eq!(
        names(&taxonomy, taxonomy.children(taxonomy.root())),
        ["x", "other", "b"]
    );
    assert_eq!(taxonomy.leaves(taxonomy.root()).len(), 3);
}

#[test]
fn a_class_that_is_also_a_value_gets_its_own_leaf() {
    let taxonomy = Taxonomy::from_rows([vec!["xml", "*"], vec!["svg", "xml", "*"]]).unwrap();
    let own = taxonomy.leaf("xml").unwrap();
    assert_eq!(
        (taxonomy.name(own), taxonomy.value(own)),
        ("xml (itself)", "xml")
    );
    assert_eq!(taxonomy.parent(own), taxonomy.node("xml"));
    assert_eq!(taxonomy.leaf("*"), None);
}

#[test]
fn a_class_left_empty_does_not_become_a_value() {
    let mut taxonomy = pairs("a<x x<* b<*").unwrap();
    taxonomy.move_under("*", ["a"]).unwrap();
    assert_eq!(taxonomy.leaf("x"), None);
    assert_eq!(
        names(&taxonomy, taxonomy.leaves(taxonomy.root()).to_vec()),
        ["a", "b"]
    );
    taxonomy.move_under("x", ["b"]).unwrap();
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut taxonomy = pairs("a<x x<* b<*").unwrap();
    taxonomy.add_group("g", ["a", "b"]).unwrap();
    let before = taxonomy.clone();
    for (result, message) in [
        (
            taxonomy.add_class("g", ["a"]).map(drop),
            "the name `g` is taken",
        ),
        (
            taxonomy.add_class("c", ["a", "b"]).map(drop),
            "the members of `c` are not children of one class",
        ),
        (taxonomy.add_group("h", None::<&str>), "`h` has no members"),
        (
            taxonomy.move_under("x", ["b", "*"]),
            "`*` would be under itself",
        ),
        (
            taxonomy.move_under("b", ["a"]),
            "`b` is a value, so nothing can go under it",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert_eq!(taxonomy, before);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn queries_agree_with_walking_up_the_parents(
        picks in prop::collection::vec(any::<Index>(), 1..40),
        reach in 1..40_usize,
        members in prop::collection::vec(any::<Index>(), 1..6),
    ) {
        // Node n + 1 hangs under one of the last `reach` nodes, so a small reach makes a deep tree.
        let parent = |n: &usize| n.checked_sub(1).map(|n| n - picks[n].index(reach.min(n + 1)));
        let path = |n: usize| std::iter::successors(Some(n), parent).collect::<Vec<_>>();
        let all = 0..=picks.len();
        let pairs = all.clone().filter_map(|n| Some((n.to_string(), parent(&n)?.to_string())));
        let mut taxonomy = Taxonomy::from_pairs(pairs)?;
        let members: Vec<_> = members.iter().map(|m| m.index(picks.len() + 1)).collect();
        taxonomy.add_group("g", members.iter().map(usize::to_string))?;
        let node = |n: usize| taxonomy.node(&n.to_string()).unwrap();
        let is_leaf = |n: usize| all.clone().all(|other| parent(&other) != Some(n));

        for a in all.clone() {
            prop_assert_eq!(taxonomy.depth(node(a)), path(a).len() - 1);
            let in_group = path(a).iter().any(|above| members.contains(above));
            prop_assert_eq!(taxonomy.in_group(&taxonomy.groups()[0], node(a)), in_group);
            for b in all.clone() {
                let is_under = path(b).contains(&a);
                let fork = path(a).into_iter().find(|n| path(b).contains(n)).unwrap();
                prop_assert_eq!(taxonomy.common_ancestor(node(a), node(b)), node(fork));
                prop_assert_eq!(taxonomy.contains(node(a), node(b)), is_under);
                let listed = taxonomy.leaves(node(a)).contains(&node(b));
                prop_assert_eq!(listed, is_under && is_leaf(b));
                let is_child = taxonomy.children(node(a)).any(|child| child == node(b));
                prop_assert_eq!(is_child, parent(&b) == Some(a));
            }
        }
    }
}
