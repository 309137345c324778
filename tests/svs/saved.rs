//! Saving and loading.

use coverset::Answer::{No, Skip, Yes};
use coverset::Svs;
use coverset::svs::{Settings, Strings};

use crate::{checks, names};

const VERSION_1: &str = include_str!("data/version-1.json");

pub(crate) fn round_trip(svs: &Svs) -> Svs {
    let loaded: Svs = serde_json::from_str(&serde_json::to_string(svs).unwrap()).unwrap();
    checks::same_state(&loaded, svs);
    loaded
}

#[test]
fn a_loaded_learner_goes_on_as_the_saved_one_would() {
    for settings in [Settings::default(), Settings::as_published()] {
        let mut kept = Svs::with_settings("adjust.ss", settings).unwrap();
        let mut reloaded = kept.clone();
        let mut truth = |name: &str| name.ends_with(".ss");
        for name in names().chain(names().take(20)) {
            reloaded = round_trip(&reloaded);
            assert_eq!(
                reloaded.decide(name, &mut truth),
                kept.decide(name, &mut truth)
            );
        }
    }
}

#[test]
fn the_version_1_sample_opens() {
    let space = Strings::new()
        .max_terms(2)
        .vocabulary("source = {c,h}".parse().unwrap());
    let mut svs = Svs::over(space, "main.c", Settings::default()).unwrap();
    let lessons: [(&[u8], _); 6] = [
        (b"test1.h", Yes),
        (b"test2.ss", Yes),
        (b"f\xFF.o", No),
        (b"f\xFE.o", No),
        (b"test3.c", Yes),
        (b"notes", Skip),
    ];
    for (name, answer) in lessons {
        svs.teach(name, answer).unwrap();
    }
    checks::same_state(&serde_json::from_str(VERSION_1).unwrap(), &svs);
    let sample: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(serde_json::to_value(&svs).unwrap(), sample);
}

#[test]
fn a_damaged_file_is_a_clear_error() {
    for (sound, damaged, message) in [
        (
            r#""format_version": 1"#,
            r#""format_version": 2"#,
            "format version 2",
        ),
        ("coverset.svs", "coverset.concept", "expected the format"),
        (r#""terms": 2"#, r#""terms": 0"#, "at least one term"),
        (r#""terms": 2"#, r#""terms": 3"#, "do not follow"),
        (r#""terms": 2"#, r#""term": 2"#, "unknown field"),
        (r#""test1.h", "yes""#, r#""test1.h", "no""#, "do not follow"),
        (
            r#""notes", "skip""#,
            r#""main.c", "no""#,
            "already answered yes",
        ),
        ("test<digit>", "test<digit", "expected `>`"),
        ("source = ", "source ", "line 1"),
    ] {
        let error = serde_json::from_str::<Svs>(&VERSION_1.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    let mut emptied: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    emptied["value"]["answers"] = serde_json::json!([]);
    assert!(
        serde_json::from_value::<Svs>(emptied)
            .unwrap_err()
            .to_string()
            .contains("prototype")
    );
    for len in 0..VERSION_1.trim_end().len() {
        assert!(serde_json::from_str::<Svs>(&VERSION_1[..len]).is_err());
    }
}
