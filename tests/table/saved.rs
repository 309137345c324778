//! Saved filters.

use coverset::table::Filter;

const SAMPLE: &str = include_str!("data/filter-v1.json");

#[test]
fn the_sample_of_version_1_opens() {
    let filter: Filter = serde_json::from_str(SAMPLE).unwrap();
    assert_eq!(
        filter.to_string(),
        "status >= 500 and request.path is /api/* or \"Time taken\" > 0.4, \
         except at < 2024-03-01 or labels has test, plus agent >= v1.2.0 and user is not empty"
    );
    assert_eq!(
        serde_json::to_string_pretty(&filter).unwrap() + "\n",
        SAMPLE
    );
}

#[test]
fn a_damaged_filter_is_refused() {
    for (old, new) in [
        ("coverset.filter", "coverset.concept"),
        ("layers", "layer"),
        (">= 500", ">="),
    ] {
        assert!(
            serde_json::from_str::<Filter>(&SAMPLE.replace(old, new)).is_err(),
            "{new}"
        );
    }
}
