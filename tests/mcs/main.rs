//! The MCS kernel against the textbook table.

mod textbook;

use coverset::mcs;

#[test]
fn random_pairs_equal_the_table() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| (0..rng.u8(..)).map(|_| rng.u8(..4)).collect::<Vec<_>>());
        let expected = textbook::leftmost(&a, &b);
        let runs = mcs::align_leftmost(&a, &b).into_iter();
        let pairs = runs.flat_map(|run| (run.a..).zip(run.b..).take(run.len));
        assert_eq!(pairs.collect::<Vec<_>>(), expected);
        assert_eq!(mcs::Collection::new([&a]).lengths(&b), [expected.len()]);
    }
}
