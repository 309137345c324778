//! Floors on the shipped corpus of tables, a little under what the benchmark measures.

#[expect(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../benches/questions/reader.rs"]
mod reader;
#[path = "../../benches/questions/records.rs"]
mod records;

use std::path::Path;

#[test]
fn most_selections_are_exact_after_a_few_questions_and_the_outline() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/corpus/tables");
    let pools = records::load(&corpus).unwrap();
    let (mut tasks, mut after_questions, mut after_outline) = (0, 0, 0);
    for (mut learner, truth) in pools.iter().flat_map(records::Pool::starts) {
        reader::answer_until(&mut learner, truth, reader::QUESTIONS);
        after_outline += usize::from(reader::weak(learner.clone(), truth).wrong == 0);
        reader::answer_until(&mut learner, truth, 15);
        after_questions += usize::from(reader::wrong(&learner, truth) == 0);
        tasks += 1;
    }
    assert_eq!(tasks, 50);
    assert!(
        after_questions >= 38 && after_outline >= 45,
        "{after_questions}, {after_outline}"
    );
}
