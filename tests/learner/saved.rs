//! Saving and loading a transcript.

use coverset::learner::{Caution, Transcript};
use coverset::{Answer, Learner};
use serde_json::Value;

use crate::checks::snapshot;
use crate::{names, shown};

const SAMPLE: &str = include_str!("data/transcript-v1.json");

#[test]
fn version_1_opens_whole() {
    let transcript: Transcript = serde_json::from_str(SAMPLE).unwrap();
    let (old, new): (Value, _) = (
        serde_json::from_str(SAMPLE).unwrap(),
        serde_json::to_value(&transcript).unwrap(),
    );
    let steps = new["value"]["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| &step["one"]);
    assert!(steps.eq(old["value"]["answers"].as_array().unwrap()));
    assert_eq!(
        (
            transcript.caution(),
            transcript.budget(),
            transcript.questions()
        ),
        (Caution::High, Some(30), 3)
    );
    assert_eq!(transcript.vocabulary().iter().count(), 2);

    let items: [&[u8]; 3] = [b"f\xFF.dat", b"f\xFE.dat", "f\u{FFFD}.dat".as_bytes()];
    let mut learner = Learner::resume(items, transcript).unwrap();
    assert_eq!(
        items.map(|item| learner.concept().matches(item)),
        [true, false, false]
    );
    assert_eq!(learner.undo(), Some((items[1].to_vec(), Answer::No)));
    assert!(learner.concept().matches(items[1]));
}

#[test]
fn version_2_opens_whole() {
    let sample = include_str!("data/transcript-v2.json");
    let transcript: Transcript = serde_json::from_str(sample).unwrap();
    assert_eq!(
        serde_json::to_value(&transcript).unwrap(),
        serde_json::from_str::<Value>(sample).unwrap()
    );

    let items = ["a.png", "c.gif", "d.gif", "e.gif", "new.gif", "notes.txt"];
    let mut learner = Learner::resume(items, transcript).unwrap();
    let verdicts = items.map(|item| learner.verdict(item));
    assert_eq!(
        verdicts.map(|own| own.is_positive()),
        [true, true, false, true, true, false]
    );
    assert_eq!(
        verdicts.map(|own| own.is_answered()),
        [false, true, true, true, false, false]
    );
    let undone =
        std::iter::from_fn(|| learner.undo()).map(|(text, _)| String::from_utf8(text).unwrap());
    assert!(undone.eq(["d*", "*.png", "d.gif", "*.gif", "", "*.png"]));

    let damaged = sample.replacen("\"hashes\": \"", "\"hashes\": \"f", 1);
    let error = serde_json::from_str::<Transcript>(&damaged).unwrap_err();
    assert!(error.to_string().contains("hashes of a group"), "{error}");
}

#[test]
fn a_loaded_transcript_gives_the_same_learner() {
    let mut learner = shown(names(), "adjust.ss");
    learner.set_budget(Some(5));
    learner
        .run(&mut |name: &str| name.contains("test"))
        .unwrap();
    let saved = serde_json::to_string(learner.transcript()).unwrap();
    let resumed = Learner::resume(names(), serde_json::from_str(&saved).unwrap()).unwrap();
    assert_eq!(snapshot(&resumed), snapshot(&learner));
}

#[test]
fn damage_is_an_error_that_names_the_cause() {
    for (from, to, cause) in [
        (
            "\"format_version\": 1",
            "\"format_version\": 3",
            "format version 3",
        ),
        (
            "coverset.transcript",
            "coverset.concept",
            "found `coverset.concept`",
        ),
        ("\"budget\": 30,", "", "missing field `budget`"),
        ("\"changed\"", "\"asked\"", "already answered yes"),
        ("[0-9a-f]", "[0-9a-f", "line 1"),
    ] {
        let error = serde_json::from_str::<Transcript>(&SAMPLE.replacen(from, to, 1)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for end in 0..SAMPLE.trim_end().len() {
        assert!(serde_json::from_str::<Transcript>(&SAMPLE[..end]).is_err());
    }
}
