//! The outline, answers for groups, and steering the rule.

use coverset::learner::Group;

use coverset::{Answer, Concept, Error, Learner};

use crate::checks::outline_is_sound;
use crate::{names, pattern, shown};

fn started<T: coverset::Item>(items: impl IntoIterator<Item = T>, rule: &str) -> Learner<T> {
    let mut learner = Learner::new(items).unwrap();
    learner.start_from(&rule.parse().unwrap()).unwrap();
    learner
}

/// 40,000 paths, of which 20 are `.xpm` icons.
fn share() -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let path = |number: usize| {
        let (top, extension) = match number % 2000 {
            77 => ("icons", "xpm"),
            _ => [
                ("icons", "png"),
                ("icons", "svg"),
                ("doc", "html"),
                ("doc", "txt"),
                ("man", "gz"),
            ][rng.usize(..5)],
        };
        format!("{top}/part{}/file{number}.{extension}", rng.u8(..40))
    };
    (0..40_000).map(path).collect()
}

#[test]
fn a_small_group_in_a_large_pool_gets_a_line_with_its_whole_count() {
    let paths = share();
    let mut learner = started(&paths, "*.png or *.svg");
    let outline = learner.outline(40);
    outline_is_sound(&learner, &outline, 40);
    let icons = outline
        .iter()
        .find(|group| group.to_string() == "*.xpm")
        .unwrap();
    assert_eq!((icons.is_selected(), icons.items().len()), (false, 20));

    learner.answer_group(icons, Answer::Yes).unwrap();
    assert_eq!(learner.concept().to_string(), "*.png or *.svg or *.xpm");
    assert!(
        icons
            .items()
            .all(|index| learner.verdict(&paths[index]).is_answered())
    );
    assert_eq!(learner.undo(), Some((b"*.xpm".to_vec(), Answer::Yes)));
    assert_eq!(learner.concept().to_string(), "*.png or *.svg");
}

#[test]
fn every_item_of_a_large_group_keeps_its_answer() {
    let paths = share();
    let mut learner = shown(&paths, &paths[0]);
    for (term, answer) in [
        ("*", Answer::No),
        ("doc/*7.*", Answer::Yes),
        ("*123*", Answer::Yes),
    ] {
        learner = shown(&paths, &paths[0]);
        let group = learner.group(&pattern(term), false).unwrap();
        learner.answer_group(&group, answer).unwrap();
        learner
            .teach(&paths[group.example()], (answer == Answer::No).into())
            .unwrap();
        let rule = learner.concept();
        for index in group.items() {
            assert_eq!(
                rule.matches(&paths[index]),
                (answer == Answer::Yes) != (index == group.example()),
                "{rule}"
            );
        }
        assert!(rule.to_string().len() < 200, "{rule}");
    }
    outline_is_sound(&learner, &learner.outline(10), 10);
}

#[test]
fn opening_groups_leads_to_any_item() {
    for items in [share(), names().into_iter().map(String::from).collect()] {
        let learner = shown(&items, &items[0]);
        let wanted = items.len() * 2 / 3;
        let holder = |groups: Vec<Group>| {
            groups
                .into_iter()
                .filter(|group| group.items().any(|index| index == wanted))
                .min_by_key(|group| group.items().len())
        };
        let mut group = holder(learner.outline(2)).unwrap();
        while group.items().len() > 1 {
            let finer = learner.open_group(&group);
            assert!(
                finer.len() < 250
                    && finer
                        .iter()
                        .all(|own| own.items().len() < group.items().len())
            );
            let mut held: Vec<_> = finer.iter().flat_map(Group::items).collect();
            held.sort_unstable();
            held.dedup();
            assert!(group.items().eq(held));
            group = holder(finer).unwrap();
        }
        assert_eq!(learner.open_group(&group), []);
    }
}

#[test]
fn what_else_moved_comes_in_groups() {
    let mut learner = started(names(), "*.ss");
    let before = learner.concept().clone();
    learner.start_from(&"*.c".parse().unwrap()).unwrap();
    let changes = learner.changes_since(&before);
    let lines: Vec<_> = changes
        .iter()
        .map(|group| (group.to_string(), group.is_selected()))
        .collect();
    assert_eq!(lines, [("*.ss".into(), false), ("*.c".into(), true)]);
    assert_eq!(changes[0].items().len(), 52);
    assert_eq!(learner.changes_since(learner.concept()), []);
}

#[test]
fn a_glance_moves_the_outline_on_and_freezes_nothing() {
    let names = names();
    let mut learner = started(&names, "*.ss");
    let first = learner.outline(10);
    learner.looks_right(&first).unwrap();
    assert!(
        names
            .iter()
            .all(|name| !learner.verdict(name).is_answered())
    );
    let second = learner.outline(10);
    assert!(
        second
            .iter()
            .all(|new| first.iter().all(|old| old.example() != new.example()))
    );

    let everything = learner.group(&pattern("*"), false).unwrap();
    learner.answer_group(&everything, Answer::Yes).unwrap();
    assert_eq!(learner.counts().rejected, 0);
}

#[test]
fn answers_amend_a_starting_rule_and_keep_its_other_terms() {
    let mut learner = started(names(), "*.ss or *.rs, except tmp/*");
    learner.teach("rm.ss", Answer::No).unwrap();
    let rule = learner.concept();
    assert!(
        !rule.matches("rm.ss") && rule.matches("adjust.ss") && rule.matches("new.rs"),
        "{rule}"
    );
    assert!(rule.exclude().contains(&pattern("tmp/*")));
    assert_eq!(
        learner.conflicts(&"*.ss".parse().unwrap()),
        [(&b"rm.ss"[..], Answer::No)]
    );

    let of_part: Concept = "base name: *.c".parse().unwrap();
    assert!(matches!(
        learner.start_from(&of_part),
        Err(Error::UnfitRule { .. })
    ));
}

#[test]
fn terms_can_be_counted_kept_banned_and_respelt() {
    let items = [
        "src/a.c",
        "src/b.c",
        "src/c.c",
        "docs/a.md",
        "docs/b.md",
        "notes.txt",
    ]
    .map(String::from);
    let mut learner = shown(&items, "src/a.c");
    learner.teach("docs/a.md", Answer::No).unwrap();
    let term = learner.concept().include()[0].clone();
    let mut all = learner.spellings(&term);
    all.push(term.clone());
    assert!(
        all.contains(&pattern("src/*")) && all.contains(&pattern("*.c")),
        "{all:?}"
    );

    let counts = learner.term_counts(&"*.c or src/* or *.md, except *a.*".parse().unwrap());
    let counts: Vec<_> = counts
        .iter()
        .map(|count| (count.takes_in, count.items))
        .collect();
    assert_eq!(counts, [(true, 2), (true, 0), (true, 1), (false, 2)]);

    learner.ban(&term).unwrap();
    assert!(
        all.iter()
            .all(|banned| !learner.concept().include().contains(banned))
    );
    learner.undo();

    learner.keep(&term).unwrap();
    learner.teach("src/b.c", Answer::No).unwrap();
    learner.teach("src/c.c", Answer::No).unwrap();
    assert!(learner.term_counts(learner.concept())[0].is_kept);
    assert!(learner.concept().matches("src/d.c") && !learner.concept().matches("src/b.c"));
    assert_eq!(
        learner.keep(&pattern("*.zip")),
        Err(Error::NoSuchTerm {
            term: "*.zip".into()
        })
    );
}

#[test]
fn answers_that_agree_with_a_starting_rule_leave_it_whole() {
    let start = ".vscode/* or *.o, except .vscode/settings.json";
    let mut learner = started([".vscode/settings.json", "a.o", "a.c"], start);
    learner.teach(".vscode/settings.json", Answer::No).unwrap();
    assert_eq!(learner.concept().to_string(), start);
    learner.teach("a.o", Answer::No).unwrap();
    assert!(learner.concept().matches(".vscode/tasks.json") && learner.concept().matches("b.o"));
}

#[test]
fn a_starting_term_that_only_does_harm_is_dropped() {
    let mut learner = started(names(), "*.ss or *~");
    let backups = learner.group(&pattern("*~"), true).unwrap();
    learner.answer_group(&backups, Answer::No).unwrap();
    assert_eq!(learner.concept().to_string(), "*.ss");
}

#[test]
fn a_side_that_the_sample_lacks_still_has_a_line() {
    let paths = share();
    let learner = started(&paths, "*/file12345.* or */file23456.*");
    let outline = learner.outline(40);
    outline_is_sound(&learner, &outline, 40);
    assert!(outline.iter().any(|group| group.is_selected()));
}
