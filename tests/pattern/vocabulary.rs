//! The caller's own groups.

use coverset::pattern::{CharGroup, Vocabulary, VocabularyError, WordGroup};

use crate::pattern;

const GROUPS: &str = "
    # Comments and blank lines are passed over.

    hex = [0-9a-f]
    octal=[0-7]
    name = [^/]
    c = {c,h}
    source = {c,h,ss}
";

#[test]
fn a_merge_takes_the_smallest_class_or_group() {
    let vocabulary: Vocabulary = GROUPS.parse().unwrap();
    for (a, b, expected) in [
        ("x1", "x7", "x[0-7]"),
        ("x1", "x9", "x<digit>"),
        ("x1", "xab", "x<[0-9a-f]*>"),
        ("x<[0-7]*>", "xa", "x<[0-9a-f]*>"),
        ("x<[0-9a-f]*>", "xg", "x<alnum*>"),
        ("a", "-", "[^/]"),
        ("a", "/", "?"),
        ("c", "h", "{c,h}"),
        ("c", "c", "c"),
        ("{c,h}", "ss", "{c,h,ss}"),
        ("{c,h}", "o", "<lower*>"),
    ] {
        assert_eq!(
            pattern(a).generalize_with(&pattern(b), &vocabulary),
            pattern(expected),
            "{a} {b}"
        );
    }
}

#[test]
fn a_vocabulary_round_trips() {
    let mut vocabulary: Vocabulary = GROUPS.parse().unwrap();
    let odd = WordGroup::new([&b"a=b\n"[..], b"\xFF", b" ", b""]).unwrap();
    vocabulary.define("odd-words", odd).unwrap();
    assert_eq!(vocabulary.iter().count(), 6);
    assert_eq!(vocabulary.to_string().parse().as_ref(), Ok(&vocabulary));
    #[cfg(feature = "serde")]
    {
        let saved = serde_json::to_string(&vocabulary).unwrap();
        assert_eq!(
            serde_json::from_str::<Vocabulary>(&saved).unwrap(),
            vocabulary
        );
    }
}

#[test]
fn a_file_may_come_from_any_editor() {
    let usual: Vocabulary = GROUPS.parse().unwrap();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{FEFF}{}", GROUPS.trim().replace('\n', line_end));
        assert_eq!(text.parse().as_ref(), Ok(&usual));
        let faulty = format!("# comment{line_end}{line_end}[a]").parse::<Vocabulary>();
        assert_eq!(faulty, Err(VocabularyError::NotAGroup(3)));
    }
    assert!("re\u{301}sume\u{301} = {cv}".parse::<Vocabulary>().is_ok());
}

#[test]
fn an_error_names_the_entry() {
    let error = |text: &str| text.parse::<Vocabulary>().unwrap_err();
    assert_eq!(error("a b = [a]"), VocabularyError::BadName("a b".into()));
    assert_eq!(
        error("a = [a]\na = [b]"),
        VocabularyError::Duplicate("a".into())
    );
    assert_eq!(error("\n[a]"), VocabularyError::NotAGroup(2));
    assert_eq!(error("a = [a]*"), VocabularyError::NotAGroup(1));
    assert!(matches!(
        error("a = [a"),
        VocabularyError::Syntax { line: 1, .. }
    ));
}

#[test]
fn the_number_of_groups_is_limited() {
    let mut vocabulary = Vocabulary::new();
    let mut define = |n: usize| vocabulary.define(&n.to_string(), CharGroup::new(['a'..='f']));
    (0..Vocabulary::MAX_GROUPS)
        .try_for_each(&mut define)
        .unwrap();
    assert_eq!(
        define(Vocabulary::MAX_GROUPS),
        Err(VocabularyError::TooManyGroups)
    );
}
