//! The rule is exact, is one that a person would keep, and comes with honest doubt.

use coverset::concept::PathFormat;
use coverset::learner::Status;
use coverset::{Answer, Concept, Learner};

use crate::{assert_selects, shown};

/// Runs to the learner's own stop from the first item that belongs, and gives the rule.
#[track_caller]
fn learn(items: &[String], mut belongs: impl Fn(&str) -> bool) -> Concept {
    let mut learner = shown(items, items.iter().find(|item| belongs(item)).unwrap());
    learner.run(&mut belongs).unwrap();
    assert_selects(&learner, belongs);
    let questions = learner.transcript().questions();
    assert!(questions < 60, "{questions} for {}", learner.concept());
    learner.concept().clone()
}

/// The rule once every item is answered.
fn explain(items: &[String], belongs: impl Fn(&str) -> bool) -> Concept {
    let mut learner = Learner::new(items).unwrap();
    for item in items {
        learner.teach(item, belongs(item).into()).unwrap();
    }
    learner.concept().clone()
}

fn word(rng: &mut fastrand::Rng) -> String {
    (0..rng.usize(4..9)).map(|_| rng.lowercase()).collect()
}

/// `each` made-up files in each directory, for each extension.
fn tree(directories: &[&str], extensions: &[&str], each: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let pairs = directories.iter().flat_map(|directory| {
        extensions
            .iter()
            .map(move |extension| (directory, extension))
    });
    let files = pairs.flat_map(|pair| std::iter::repeat_n(pair, each));
    files
        .map(|(directory, extension)| format!("{directory}{}{extension}", word(&mut rng)))
        .collect()
}

#[test]
fn a_group_that_only_a_number_marks_is_found_in_a_large_pool() {
    let mut rng = fastrand::Rng::with_seed(2);
    let line = |number: usize| {
        let status = if number % 3250 == 1700 {
            503
        } else {
            [200, 201, 204, 301, 404][rng.usize(..5)]
        };
        let (minute, second) = (number / 1700, number / 28 % 60);
        format!(
            "09:{minute:02}:{second:02} GET /item/{} status={status} bytes={}",
            rng.u16(..),
            rng.u16(..900)
        )
    };
    let lines: Vec<_> = (0..100_000).map(line).collect();
    learn(&lines, |line| line.contains("status=503"));
}

#[test]
fn a_selection_and_its_complement_have_the_same_terms() {
    let items = tree(
        &["src/", "tests/", "docs/", "tools/", "data/"],
        &[".json", ".py", ".md", ".txt", ".c", ".h", ".sh", ".png"],
        8,
    );
    for (selection, complement) in [
        ("tests/*.json", "*, except tests/*.json"),
        ("docs/*", "*, except docs/*"),
        ("*.md or *.txt", "*, except *.md or *.txt"),
        ("*.py or data/*.json", "*, except *.py or data/*.json"),
    ] {
        for wanted in [selection, complement] {
            let wanted: Concept = wanted.parse().unwrap();
            let found = explain(&items, |item| wanted.matches(item));
            let sorted = |rule: &Concept| {
                let mut layers = rule.layers().to_vec();
                layers.iter_mut().for_each(|layer| layer.sort());
                layers
            };
            assert_eq!(sorted(&found), sorted(&wanted), "{found}");
        }
    }
}

#[test]
fn a_vocabulary_group_can_be_an_exception() {
    let items = tree(
        &["src/", "lib/"],
        &[".c", ".h", ".md", ".o", ".d", ".tmp", ".py", ".sh"],
        6,
    );
    let mut learner = Learner::new(&items).unwrap();
    learner.set_vocabulary("litter = {o,d,tmp}".parse().unwrap());
    for item in &items {
        let is_litter = [".o", ".d", ".tmp"]
            .iter()
            .any(|ending| item.ends_with(ending));
        learner.teach(item, (!is_litter).into()).unwrap();
    }
    assert_eq!(learner.concept().to_string(), "*, except *.{d,o,tmp}");
}

#[test]
fn an_exception_can_have_an_exception() {
    let mut directories = vec!["src/", "lib/", "app/", "bin/", "etc/"];
    directories.extend([
        "docs/api/",
        "docs/code/",
        "docs/guide/",
        "docs/howto/",
        "docs/news/",
        "docs/tour/",
    ]);
    let items = tree(&directories, &[".c", ".md"], 5);
    let rule = explain(&items, |item| {
        !item.starts_with("docs/") || item.starts_with("docs/code/")
    });
    assert_eq!(rule.to_string(), "*, except docs/*, plus docs/code/*");
}

#[test]
fn no_large_group_of_the_selection_goes_untried() {
    let mut rng = fastrand::Rng::with_seed(3);
    let packages: Vec<_> = (0..300).map(|_| word(&mut rng)).collect();
    let path = |_| {
        let inner = match rng.usize(..100) {
            0..3 => "test",
            3..12 => "tests",
            _ => &packages[rng.usize(..300)],
        };
        let extension = ["py", "pyc", "h", "gz", "so"][rng.usize(..5)];
        format!(
            "/usr/lib/{}/{inner}/{}.{extension}",
            packages[rng.usize(..300)],
            word(&mut rng)
        )
    };
    let paths: Vec<_> = (0..30_000).map(path).collect();
    learn(&paths, |path| {
        path.ends_with(".py") && !path.contains("/test/") && !path.contains("/tests/")
    });
}

#[test]
fn two_plain_terms_are_shown_sooner_than_one_clever_one() {
    let mut items = tree(&["app/", "app/views/", "migrations/"], &[".py", ".sql"], 4);
    items.extend(tree(
        &["app/__pycache__/", "app/views/__pycache__/"],
        &[".cpython-311.pyc"],
        4,
    ));
    items.push("dist/app-3.2.tar.gz".into());
    let rule = explain(&items, |item| {
        item.ends_with(".pyc") || item.starts_with("dist/")
    });
    assert!(!rule.matches("migrations/step-2.sql"), "{rule}");

    let items = tree(
        &["a/", "b/", "c/"],
        &[".yml", ".toml", ".xml", ".html", ".py", ".c"],
        3,
    );
    let rule = explain(&items, |item| {
        item.ends_with("ml") && !item.ends_with(".html")
    });
    assert_eq!(
        (rule.include().len(), rule.exclude().len()),
        (3, 0),
        "{rule}"
    );
}

#[test]
fn a_word_that_all_share_is_spelt_whole() {
    let mut rng = fastrand::Rng::with_seed(4);
    let line = |number: usize| {
        let address = match number % 9 {
            0 => "198.51.230.3".into(),
            _ => format!("198.51.{}.{}", rng.u8(..200), rng.u8(..)),
        };
        let (event, user) = (
            ["Failed password", "Accepted key", "Closed session"][rng.usize(..3)],
            word(&mut rng),
        );
        format!(
            "sshd[{}]: {event} for {user} from {address} port {}",
            rng.u16(..),
            rng.u16(..)
        )
    };
    let lines: Vec<_> = (0..400).map(line).collect();
    let rule = learn(&lines, |line| line.contains("198.51.230.3"));
    assert_eq!(rule.to_string(), "\"* 198.51.230.3 *\"");
}

#[test]
fn an_address_is_whole_whatever_stands_around_it() {
    let line = |number: usize| {
        let address = format!(
            "10.{}.{}",
            number % 5 * 7,
            ["100.163", "100.7", "3.163", "8.8", "9.1"][number % 5]
        );
        match number % 3 {
            0 => format!("Failed password from {address} port {number}"),
            1 => format!("Lookup {number} of host [{address}] failed"),
            _ => format!("Connection {number} closed by {address}"),
        }
    };
    let lines: Vec<_> = (0..150).map(line).collect();
    let rule = explain(&lines, |line| line.contains("10.0.100.163"));
    assert_eq!(rule.to_string(), "*10.0.100.163*");
}

#[test]
fn a_directory_at_any_depth_is_a_whole_component() {
    let directories = [
        "build/",
        "src/",
        "src/build/",
        "tools/",
        "tools/x/build/",
        "docs/",
    ];
    let items = tree(&directories, &[".c", ".py"], 4);
    let rule = explain(&items, |item| item.contains("build/"));
    assert_eq!(rule.to_string(), "**/build/*");
}

#[test]
fn a_selection_of_names_alone_has_no_pattern() {
    let mut rng = fastrand::Rng::with_seed(5);
    let files = tree(&["/usr/lib/", "/usr/share/"], &[".py", ".so", ".txt"], 111);
    let lines: Vec<_> = files
        .iter()
        .map(|file| format!("{} {file}", rng.u32(..200_000)))
        .collect();
    let mut learner = shown(&lines, &lines[7]);
    assert!(learner.has_pattern());
    assert_eq!(
        learner.run(&mut |line: &str| line == lines[7]),
        Ok(Status::Settled)
    );
    assert!(!learner.has_pattern(), "{}", learner.concept());
    assert!(learner.chance_exact() < 0.9);
}

#[test]
fn a_tiny_list_is_asked_about_to_its_end() {
    let names = "src/a.c src/b.c src/b.h src/c.c lib/d.c vendor/z.c vendor/z.h vendor/y.c README.md Makefile src/a.o src/b.o docs/x.md";
    let names: Vec<_> = names.split(' ').map(String::from).collect();
    let mut belongs =
        |name: &str| (name.ends_with(".c") || name.ends_with(".h")) && !name.starts_with("vendor/");
    let mut learner = shown(&names, "src/a.c");
    assert_eq!(learner.run(&mut belongs), Ok(Status::OutOfQuestions));
    assert_selects(&learner, belongs);
    assert_eq!(learner.chance_exact(), 1.0);
}

#[test]
fn numbers_in_lines_give_thresholds() {
    let mut rng = fastrand::Rng::with_seed(6);
    let files = tree(
        &["/usr/lib/", "/usr/include/", "/usr/share/"],
        &[".h", ".mo", ".so"],
        400,
    );
    let sizes: Vec<_> = files
        .iter()
        .map(|file| format!("{}\t{file}", 10f64.powf(1.0 + 4.5 * rng.f64()) as u32))
        .collect();
    let is_large = |line: &str| line.split('\t').next().unwrap().parse::<u32>().unwrap() >= 10_000;
    assert_eq!(learn(&sizes, is_large).to_string(), r"<10000..>\t*");

    let line = |_| {
        let status = [200, 200, 200, 204, 301, 304, 400, 403, 404, 500, 503][rng.usize(..11)];
        format!(
            "GET /{} status={status} latency={:.3} ok",
            word(&mut rng),
            rng.f64() * rng.f64()
        )
    };
    let requests: Vec<_> = (0..1500).map(line).collect();
    let field = |line: &str, name: &str| {
        line.split(name)
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    let slow = learn(&requests, |line| field(line, "latency=") > 0.4);
    assert!(
        slow.matches("GET /x status=200 latency=12.5 ok")
            && !slow.matches("GET /x status=200 latency=0.0412 ok"),
        "{slow}"
    );
    let failed = learn(&requests, |line| field(line, "status=") >= 400.0);
    assert!(
        failed.matches("GET /x status=418 latency=0.1 ok"),
        "{failed}"
    );
}

#[test]
fn one_correction_moves_little_and_several_move_more() {
    let items = tree(
        &["src/", "src/net/", "src/ui/", "lib/", "docs/"],
        &[".c", ".md", ".txt"],
        12,
    );
    let mut learner = shown(&items, &items[0]);
    learner.run(&mut |item: &str| item.ends_with(".c")).unwrap();
    let open = |learner: &Learner<&String>| {
        let mut wrong = learner
            .selected()
            .map(|(_, item)| *item)
            .filter(|item| item.starts_with("lib/"));
        wrong
            .find(|item| !learner.verdict(item).is_answered())
            .cloned()
    };
    let before = learner.concept().clone();
    learner.teach(open(&learner).unwrap(), Answer::No).unwrap();
    for group in learner.changes_since(&before) {
        assert!(
            group.items().all(|index| items[index].starts_with("lib/")),
            "{group} moved"
        );
    }

    let answered: Vec<_> = items
        .iter()
        .filter(|item| item.starts_with("lib/") && learner.verdict(item).is_answered())
        .collect();
    answered
        .into_iter()
        .for_each(|item| learner.change_answer(item, Answer::No).unwrap());
    for _ in 0..2 {
        open(&learner)
            .into_iter()
            .for_each(|item| learner.teach(item, Answer::No).unwrap());
    }
    assert_selects(&learner, |item| {
        item.ends_with(".c") && !item.starts_with("lib/")
    });
}

#[test]
fn a_goal_limits_the_terms_to_those_that_it_can_say() {
    let mut items = tree(
        &["src/", "docs/", "build/", "lib/", "etc/", "man/"],
        &[".c", ".md"],
        4,
    );
    items.extend((0..12).map(|number| format!("src/v{}.c", number * 37)));
    items.extend((0..12).map(|number| {
        format!(
            "src/v{}{}{number}.c",
            number * 41,
            ["x", "-", "_"][number % 3]
        )
    }));
    let numbered: Concept = "src/v<digit+>.c".parse().unwrap();
    let is_numbered = |item: &str| numbered.matches(item);
    for (format, belongs) in [
        (PathFormat::Gitignore, &is_numbered as &dyn Fn(&str) -> bool),
        (PathFormat::Tar, &|item| !item.starts_with("build/")),
    ] {
        assert!(explain(&items, belongs).to_path_rules(format).is_err());
        let mut learner = Learner::new(&items).unwrap();
        learner.set_format(Some(format));
        items
            .iter()
            .for_each(|item| learner.teach(item, belongs(item).into()).unwrap());
        assert_selects(&learner, belongs);
        learner.concept().to_path_rules(format).unwrap();
    }
}
