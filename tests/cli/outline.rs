//! The outline of `pick` and its rule: each action, in a usual window and in a small one.

use crate::pty::{ESC, LEFT, Pty, RIGHT};
use crate::sandbox::{Sandbox, only};

/// Twelve files of each of five kinds, in three directories.
fn files() -> String {
    let mut list = String::new();
    for (directory, first) in [("art", 0), ("docs", 4), ("site", 8)] {
        for kind in ["png", "gif", "txt", "html", "css"] {
            let names = [
                "ant", "bee", "cod", "doe", "elk", "fox", "gnu", "hen", "ibis", "jay", "koi",
                "lynx",
            ];
            let names = names[first..first + 4].iter();
            list.extend(names.map(|name| format!("{directory}/{name}.{kind}\n")));
        }
    }
    list
}

/// Runs `test` at the outline for `*.png`, once in each window.
fn in_each_window(options: &str, test: impl Fn(&mut Pty, &Sandbox)) {
    for size in [(80, 24), (48, 11)] {
        let sandbox = Sandbox::with_items(files());
        let script = format!("coverset pick --rule '*.png' -m 0 {options} <items >out");
        let mut pty = Pty::open_in(size, &sandbox, &script);
        pty.expect("12 of 60 selected");
        test(&mut pty, &sandbox);
    }
}

#[track_caller]
fn accept(pty: &mut Pty, sandbox: &Sandbox, is_wanted: impl Fn(&str) -> bool) {
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(&files(), is_wanted));
}

fn is_image(name: &str) -> bool {
    name.ends_with(".png") || name.ends_with(".gif")
}

#[test]
fn a_line_moves_in_place_and_back_and_that_can_be_undone() {
    in_each_window("", |pty, sandbox| {
        assert!(pty.seek(|row| row.starts_with('-') && row.contains('*')));
        let (status, line) = (pty.lines[0].clone(), pty.current().to_owned());
        let count_and_label =
            |row: &str| row.split_whitespace().skip(1).take(2).collect::<String>();
        for sign in ['+', '-'] {
            pty.press(" ");
            assert!(pty.current().starts_with(sign), "{:#?}", pty.lines);
            assert_eq!(count_and_label(pty.current()), count_and_label(&line));
        }
        pty.press("uu");
        assert_eq!((&pty.lines[0], pty.current()), (&status, &*line));
        // After a correction, Enter brings a fresh outline before it accepts.
        pty.press(" \r");
        pty.expect("fresh look");
        let selected: usize = pty.lines[0].split(' ').next().unwrap().parse().unwrap();
        assert_eq!(pty.finish("\r"), 0);
        assert!(selected > 12 && sandbox.read("out").to_string().lines().count() == selected);
    });
}

#[test]
fn a_line_opens_down_to_items_and_one_item_can_move() {
    in_each_window("", |pty, sandbox| {
        pty.press("/*.gif\r");
        pty.press(RIGHT);
        pty.expect("› *.gif");
        let mut depth = 2;
        while !pty.current().starts_with("-  1  ") {
            pty.press("o");
            depth += 1;
        }
        let item = pty.current().rsplit(' ').next().unwrap().to_owned();
        pty.press("x");
        assert!(pty.current().starts_with('+'), "{:#?}", pty.lines);
        (0..depth).for_each(|_| pty.press(LEFT));
        pty.press("r");
        pty.expect(&format!("said yes  {item}"));
        pty.press(ESC);
        assert_eq!(pty.finish("a"), 0);
        assert!(sandbox.read("out").to_string().lines().any(|it| it == item));
    });
}

#[test]
fn what_a_search_finds_moves_as_a_group_and_is_saved() {
    for query in ["GIF docs", "docs/*.gif"] {
        in_each_window("-s saved", |pty, sandbox| {
            pty.press(&format!("/{query}\r"));
            pty.expect("Items (4)");
            pty.press(" ");
            pty.expect("Took in 4");
            // What is on show is not the selection, so it is not accepted from here.
            pty.press("a");
            pty.expect("whole selection");
            assert_eq!(pty.finish("a"), 0);
            let out = sandbox.read("out").to_string();
            assert_eq!(
                only(&out, |it| it.starts_with("docs/") && is_image(it))
                    .lines()
                    .count(),
                8
            );
            assert_eq!(sandbox.output("coverset pick --batch -r saved <items"), out);
        });
    }
}

#[test]
fn the_counts_follow_each_key_of_an_edit() {
    in_each_window("-p rule", |pty, sandbox| {
        pty.press("e or *.gi");
        pty.expect("This selects 12 of 60");
        pty.press("f");
        pty.expect("This selects 24 of 60");
        pty.expect("Would be taken in (12)");
        // A rule that is not whole is not taken.
        pty.press(", except\r");
        pty.expect("Rule: *.png or *.gif, except");
        pty.press(" art/*\r");
        pty.expect("16 of 60 selected");
        assert_eq!(pty.finish("a"), 0);
        assert_eq!(
            sandbox.read("out"),
            "relative path: *.png or *.gif, except art/*\n"
        );
    });
}

#[test]
fn the_usual_keys_edit_a_line_and_escape_drops_it() {
    in_each_window("", |pty, sandbox| {
        pty.press("e");
        for (keys, line) in [
            ("\x01a", "a*.png"),
            ("\x04\x05 or b", "a.png or b"),
            ("\x17\x7f", "a.png or"),
            ("\x1bb", "a.png or"),
            ("\x0b\x02\x02x", "a.pnxg"),
            ("\x15", ""),
            ("\x1b[200~*.css\n\x1b[201~", "*.css"),
        ] {
            pty.press(keys);
            assert_eq!(pty.lines[1], format!("Rule: {line}").trim_end());
        }
        pty.press(ESC);
        accept(pty, sandbox, |name| name.ends_with(".png"));
    });
}

#[test]
fn an_edit_that_contradicts_an_answer_says_which() {
    for (key, stays) in [("y", false), ("n", true)] {
        in_each_window("-y art/ant.png", |pty, sandbox| {
            pty.press("e, except art/*");
            pty.expect("Against your answers (1)");
            pty.press("\r");
            pty.expect("yes  art/ant.png");
            pty.press(key);
            assert_eq!(pty.finish("a"), 0);
            assert_eq!(sandbox.read("out").starts_with(b"art/ant.png"), stays);
        });
    }
}

#[test]
fn a_term_can_be_pinned_dropped_and_spelt_otherwise() {
    in_each_window("-p rule", |pty, sandbox| {
        pty.press("gp");
        pty.expect("*.png  pinned");
        pty.press("ug ");
        pty.expect("0 of 60 selected");
        pty.press("ugo");
        pty.expect("Other spellings");
        let spelling = pty.current().trim().to_owned();
        pty.press("\r");
        pty.expect("12 of 60 selected");
        assert_eq!(pty.finish("a"), 0);
        assert_ne!(spelling, "*.png");
        assert_eq!(sandbox.read("out"), format!("{spelling}\n"));
    });
}

#[test]
fn looking_right_answers_nothing_and_pinning_a_line_does() {
    in_each_window("", |pty, sandbox| {
        pty.press("/*.gif\rp");
        pty.expect("said no");
        pty.press(ESC);
        pty.press("u");
        pty.press(ESC);
        pty.press("cc/*.gif\r");
        pty.expect("inferred");
        assert!(!pty.shows("said no"));
        pty.press(" ");
        pty.press(ESC);
        accept(pty, sandbox, is_image);
    });
}

#[test]
fn a_slip_stands_above_the_outline() {
    let answers = files();
    let answers =
        answers.lines().map(
            |name| match name.ends_with(".png") && name != "docs/fox.png" {
                true => format!(" -y {name}"),
                false => format!(" -n {name}"),
            },
        );
    let sandbox = Sandbox::with_items(files());
    let script = format!("coverset pick {} <items >out", answers.collect::<String>());
    let mut pty = Pty::open(&sandbox, &script);
    pty.expect("perhaps slips");
    pty.go_to("said no  docs/fox.png");
    pty.press(" ");
    assert!(!pty.shows("perhaps slips"));
    accept(&mut pty, &sandbox, |name| name.ends_with(".png"));
}

#[test]
fn a_long_line_keeps_its_highlighted_match_and_can_be_read_whole() {
    let line = |word| {
        format!(
            "begin {} {word} {} end\n",
            "lorem ".repeat(60),
            "ipsum ".repeat(60)
        )
    };
    let sandbox = Sandbox::with_items(line("panic") + &line("fine"));
    for size in [(80, 24), (40, 10)] {
        let mut pty = Pty::open_in(size, &sandbox, "coverset pick --rule '*panic*' -m 0 <items");
        assert!(pty.seek(|row| row.starts_with('+')));
        let row = pty.lines.iter().position(|it| it.starts_with('>')).unwrap();
        let column = pty.lines[row]
            .split_once("panic")
            .unwrap()
            .0
            .chars()
            .count();
        let is_bold = |column: usize| {
            pty.terminal
                .screen()
                .cell(row as u16, column as u16)
                .unwrap()
                .bold()
        };
        assert!((column..column + 5).all(is_bold) && !is_bold(column - 1) && !is_bold(column + 5));
        pty.press("v");
        let mut text = pty.lines.concat();
        pty.press("\x1b[F");
        text += &pty.lines.concat();
        assert!(text.contains("begin") && text.contains("end") && !text.contains('…'));
        assert_eq!(pty.finish("\x03"), 130);
    }
}

#[test]
fn every_screen_can_be_drawn_in_a_tiny_window() {
    let long = |n: usize| {
        format!(
            "{}/{n}.{}\n",
            "日本語 directory ".repeat(8),
            ["c", "h"][n % 2]
        )
    };
    let sandbox = Sandbox::with_items((0..40).map(long).collect::<String>());
    for size in [(24, 8), (9, 3), (2, 2)] {
        let mut pty = Pty::open_in(size, &sandbox, "coverset pick <items >out");
        pty.press("7\rm?xv.dj?x o");
        pty.press("v.e*\ry/c\r uq");
        assert_eq!(pty.finish("\x03"), 130);
    }
}

#[test]
fn the_outline_fills_a_window_that_has_grown() {
    let sandbox = Sandbox::with_items(files());
    let script = "tty >tty; coverset pick --rule '*.png' -m 0 <items; stty rows 11";
    let mut pty = Pty::open_in((80, 11), &sandbox, script);
    let groups = |pty: &Pty| pty.lines.iter().filter(|it| it.contains("  - ")).count();
    let before = groups(&pty);
    pty.terminal
        .screen_mut()
        .set_size(30.try_into().unwrap(), 80.try_into().unwrap());
    sandbox.output("stty rows 30 <$(cat tty)");
    pty.settle();
    assert!(
        groups(&pty) > before && pty.lines[29].ends_with("? help"),
        "{:#?}",
        pty.lines
    );
    pty.finish("q");
}

#[test]
fn a_gitignore_is_mended_by_example() {
    let sandbox = Sandbox::with_items(files());
    sandbox.write(".gitignore", "# Built\n/site/\n*.png\n");
    let script = "coverset pick -r .gitignore -m 0 -p gitignore <items >out";
    let mut pty = Pty::open(&sandbox, script);
    pty.expect("28 of 60 selected");
    pty.press("/.gif\r ");
    pty.press(ESC);
    assert_eq!(pty.finish("a"), 0);
    let out = sandbox.read("out").to_string();
    let mut lines: Vec<_> = out.lines().collect();
    lines.sort_unstable();
    assert_eq!(lines, ["*.gif", "*.png", "/site/"]);
}

#[test]
fn the_rows_of_a_table_are_picked_in_aligned_columns() {
    let row = |n: usize| {
        format!(
            "{n},{},{}\n",
            ["Oslo", "New York", "Rome"][n % 3],
            n * 37 % 500
        )
    };
    let rows: String = (0..30).map(row).collect();
    let sandbox = Sandbox::with_items(format!("id,city,size\n{rows}"));
    let script = "coverset pick --format csv --rule 'city is Oslo' -m 0 -s saved <items >out";
    let mut pty = Pty::open(&sandbox, script);
    pty.expect("10 of 30 selected");
    pty.press("e or cty is Rome");
    pty.expect("cty");
    pty.press(ESC);
    pty.press("/new york\r");
    let column_of = |text| {
        pty.lines
            .iter()
            .find_map(|it| it.rfind(text).filter(|_| !it.starts_with('>')))
    };
    assert_eq!(
        column_of("city "),
        column_of("New York"),
        "{:#?}",
        pty.lines
    );
    pty.press(" ");
    pty.press(ESC);
    assert_eq!(pty.finish("a"), 0);
    let out = sandbox.read("out").to_string();
    assert!(out.starts_with("id,city,size\n") && out.matches("New York").count() == 10);
    assert_eq!(
        sandbox.output("coverset filter saved --format csv <items"),
        out
    );
}
