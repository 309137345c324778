//! The Shell-Clerk example.

use std::path::Path;

use crate::pty::Pty;
use crate::sandbox::{Ran, Sandbox};

fn with_files(names: &[&str]) -> Sandbox {
    let clerk = Path::new(env!("CARGO_BIN_EXE_coverset")).with_file_name("examples/shell_clerk");
    assert!(
        clerk.exists(),
        "first run `cargo build --all-features --example shell_clerk`"
    );
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(&format!("work/{name}"), name);
    }
    sandbox.output("mkdir -p work/backup");
    sandbox
}

fn teach(sandbox: &Sandbox, task_and_example: &str, lines: &str) -> String {
    sandbox.write("lesson", format!("{lines}\n:done\n"));
    sandbox
        .output(&format!("shell_clerk teach {task_and_example} <lesson"))
        .to_string()
}

/// Gives a task these answers beforehand, so that it asks nothing.
fn answer(sandbox: &Sandbox, task: &str, answers: &[(&str, &str)]) {
    for (file, answer) in answers {
        sandbox.output(&format!("shell_clerk correct {task} -- '{file}' {answer}"));
    }
}

fn confirm(sandbox: &Sandbox, task: &str) -> Ran {
    sandbox.run(&format!("echo y | shell_clerk run {task} work"))
}

fn backups(sandbox: &Sandbox) -> String {
    sandbox.output("LC_ALL=C ls work/backup").to_string()
}

/// Runs `backup` on a terminal up to its confirmation, and returns what was asked.
fn converse(sandbox: &Sandbox) -> (Pty, Vec<String>) {
    let mut pty = Pty::start(sandbox, "shell_clerk run backup work");
    let mut asked = Vec::new();
    while pty.wait_for(&["Should I handle ", "Run them?"]) != "Run them?" {
        pty.wait_for(&[" like "]);
        let file = pty.lines[0].clone();
        pty.send(if file.ends_with(".ss") { "y\n" } else { "n\n" });
        asked.push(file);
    }
    (pty, asked)
}

#[test]
fn a_task_is_taught_confirmed_and_run_again_without_old_questions() {
    let sandbox = with_files(&["adjust.ss", "adjust.o", "clerk.ss", "clerk.o", "focus.ss"]);
    let mut pty = Pty::start(&sandbox, "shell_clerk teach backup adjust.ss");
    pty.send("cp adjust.ss backup/adjust.ss\n");
    pty.wait_for(&["I will remember: cp <file> backup/<file>"]);
    assert_eq!(pty.finish("gzip -f backup/adjust.ss\n:done\n"), 0);

    let (mut pty, _) = converse(&sandbox);
    assert!(
        pty.shows("answered  cp adjust.ss backup/adjust.ss"),
        "{:#?}",
        pty.lines
    );
    assert_eq!((pty.finish("\n"), backups(&sandbox)), (0, String::new()));

    for new in [&[][..], &["README", "undo.ss"]] {
        for name in new {
            sandbox.write(&format!("work/{name}"), name);
        }
        let (mut pty, asked) = converse(&sandbox);
        assert!(
            asked.iter().all(|file| new.contains(&file.as_str())),
            "{asked:?}"
        );
        let shown = pty
            .lines
            .iter()
            .filter_map(|line| line.split_once("gzip -f backup/"));
        let shown: String = shown.map(|(_, file)| format!("{file}.gz\n")).collect();
        assert_eq!((pty.finish("y\n"), backups(&sandbox)), (0, shown));
        assert_eq!(
            sandbox.output("gzip -dc work/backup/adjust.ss.gz; rm work/backup/*"),
            "adjust.ss"
        );
    }
}

#[test]
fn a_name_is_never_an_option_or_shell_code() {
    let sandbox = with_files(&["a.ss", "-v.ss", "$(touch ran);.ss"]);
    let refusals = teach(
        &sandbox,
        "copy a.ss",
        "sh -c 'cat a.ss'\ncat a.ss > b\ncp a.ss backup/a.old",
    );
    assert!(
        refusals.contains("would become shell code") && refusals.contains("`>`"),
        "{refusals}"
    );
    answer(
        &sandbox,
        "copy",
        &[("-v.ss", "yes"), ("$(touch ran);.ss", "yes")],
    );
    assert_eq!(confirm(&sandbox, "copy").code, Some(0));
    assert_eq!(backups(&sandbox), "$(touch ran);.old\n-v.old\na.old\n");
    assert!(!sandbox.path("work/ran").exists());
}

#[test]
fn what_only_a_shell_would_understand_is_refused_unless_it_is_quoted() {
    let sandbox = with_files(&[]);
    let refused = [
        "mv a.c ~",
        "mv a.c $HOME",
        r#"mv a.c "$HOME""#,
        "cc a.c 2>log",
        "rm a.c *.o",
    ];
    let taken = [
        "cp a.c a.c~",
        r"find a.c -exec true \;",
        r#"sh -c 'cat "$1" >b' sh a.c"#,
    ];
    let replies = teach(
        &sandbox,
        "t a.c",
        &[&refused[..], &taken].concat().join("\n"),
    );
    let replies = replies
        .lines()
        .filter(|line| line.starts_with("> ") && !line.contains("Learned"));
    let were_taken: Vec<_> = replies
        .map(|line| line.contains("I will remember"))
        .collect();
    assert_eq!(were_taken, [&[false; 5][..], &[true; 3]].concat());
}

#[test]
fn a_correction_meets_its_file_however_it_is_spelt() {
    let sandbox = with_files(&["a.c", "b.c", "c.c", "d.c"]);
    teach(&sandbox, "t a.c", "cp a.c backup");
    answer(&sandbox, "t", &[("./b.c", "no"), ("./c.c", "yes")]);
    answer(&sandbox, "t", &[("d.c", "yes"), ("work/d.c", "no")]);
    assert_eq!(confirm(&sandbox, "t").code, Some(0));
    assert_eq!(backups(&sandbox), "a.c\nc.c\n");
}

#[test]
fn questions_that_were_cut_short_come_again() {
    let sandbox = with_files(&["a.c", "a.o", "b.c", "b.o", "notes"]);
    teach(&sandbox, "t a.c", "cp a.c backup");
    let run = || sandbox.output("printf 'done\\nn\\n' | shell_clerk run t work");
    let first = run();
    assert!(first.starts_with(b"Should I handle"));
    assert_eq!(run(), first);
}

#[test]
fn the_example_is_found_only_as_a_whole_word() {
    let replies = teach(
        &with_files(&[]),
        "t a.c",
        "a.c a.c data.cfg a/a.c.gz --out=a.o",
    );
    assert!(
        replies.contains("remember: a.c <file> data.cfg a/<file>.gz '--out='<stem>.o"),
        "{replies}"
    );
}

#[test]
fn a_task_has_steps_for_the_others_and_calls_an_older_one() {
    let sandbox = with_files(&["a.c", "b.c", "a.o"]);
    teach(&sandbox, "pack a.c", "gzip a.c");
    answer(
        &sandbox,
        "pack",
        &[("backup/a.c", "yes"), ("backup/b.c", "no")],
    );
    teach(
        &sandbox,
        "tidy a.c",
        "cp a.c backup\n:task pack backup/a.c\n:others a.o\nrm a.o",
    );
    answer(&sandbox, "tidy", &[("b.c", "yes")]);
    assert_eq!(confirm(&sandbox, "tidy").code, Some(0));
    assert_eq!(backups(&sandbox), "a.c.gz\nb.c\n");
    assert!(!sandbox.path("work/a.o").exists());

    sandbox.output("cp .shell-clerk/tidy.json .shell-clerk/pack.json");
    assert!(confirm(&sandbox, "tidy").stderr.contains("in a circle"));
}

#[test]
fn a_failing_step_stops_the_run_and_says_what_was_done() {
    let sandbox = with_files(&["a.c", "b.c", "c.c"]);
    teach(&sandbox, "t a.c", "mkdir backup/a.c");
    answer(&sandbox, "t", &[("b.c", "yes"), ("c.c", "yes")]);
    sandbox.write("work/backup/b.c", "");
    let ran = confirm(&sandbox, "t");
    assert_eq!(
        (ran.code, backups(&sandbox)),
        (Some(1), "a.c\nb.c\n".into())
    );
    assert!(ran.stdout.ends_with(b"done  mkdir backup/a.c\n"));
    assert!(
        ran.stderr.contains("1 of 3 commands done")
            && ran.stderr.contains("`mkdir backup/b.c` failed")
    );
}

/// Teaches `step` on the first of `files`, and runs it on them all.
fn run_on(files: &[&str], step: &str) -> (Sandbox, Ran) {
    let sandbox = with_files(files);
    teach(&sandbox, &format!("t {}", files[0]), step);
    let answers: Vec<_> = files.iter().map(|&file| (file, "yes")).collect();
    answer(&sandbox, "t", &answers);
    let ran = confirm(&sandbox, "t");
    (sandbox, ran)
}

#[test]
fn the_stem_is_found_inside_a_name() {
    let steps = "cp -a a.log backup/old_a\nmv a.log backup/a-old.log";
    let (sandbox, _) = run_on(&["a.log", "b.log"], steps);
    assert_eq!(backups(&sandbox), "a-old.log\nb-old.log\nold_a\nold_b\n");
}

#[test]
fn a_plan_that_would_lose_a_file_is_refused() {
    for (step, reason) in [
        ("mv a.JPEG a.jpg", "would both write b.jpg"),
        ("cp -v a.JPEG ./backup/one", "would both write backup/one"),
        ("sort --output=a.txt a.JPEG", "would both write b.txt"),
        ("mv a.JPEG a.jpeg", "would replace b.jpeg"),
    ] {
        let (sandbox, ran) = run_on(&["a.JPEG", "b.JPEG", "b.jpeg"], step);
        assert!(
            ran.code == Some(1) && ran.stderr.contains(reason),
            "{ran:?}"
        );
        assert_eq!(sandbox.output("cd work; find . -type f | wc -l"), "3\n");
        assert_eq!(sandbox.read("work/b.jpeg"), "b.jpeg");
    }
    for steps in [
        "mkdir -p new/er\nmv a.c new/er",
        "mv -t backup a.c",
        "cp a.c backup/",
    ] {
        assert_eq!(run_on(&["a.c", "b.c"], steps).1.code, Some(0), "{steps}");
    }
}

#[test]
fn an_output_is_shared_only_by_consent() {
    let (sandbox, ran) = run_on(&["a.c", "b.c", "c.c"], "sort -o backup/out a.c");
    assert_eq!((ran.code, confirm(&sandbox, "t").code), (Some(1), Some(1)));
    assert_eq!(sandbox.read("work/backup/out"), "a.c\n");
    sandbox.output("printf 'y\\ny\\n' | shell_clerk run t work");
    assert_eq!(sandbox.read("work/backup/out"), "c.c\n");
}

#[test]
fn no_spelling_of_a_script_takes_a_name() {
    let scripts = [
        "bash -ce 'echo a.c'",
        "bash -c -e 'echo a.c'",
        "sh -c -- 'echo a.c'",
        "sh -c -- a.c",
        "bash -coO errexit extglob ./a.c",
        "env X=1 /bin/sh -ec a.c",
        "env -S 'sh -c a.c'",
        r#"perl -e 'open(F,"a.c")'"#,
        r#"awk 'BEGIN { system("cat a.c") }'"#,
    ];
    let lesson = scripts.join("\n") + "\nsh -ec 'cp \"$1\" backup' sh a.c";
    let files = ["a.c", "b;touch MARK;.c"];
    let replies = teach(&with_files(&[]), "t a.c", &lesson);
    assert_eq!(
        replies.matches("would become shell code").count(),
        scripts.len()
    );
    let (sandbox, _) = run_on(&files, &lesson);
    assert_eq!(backups(&sandbox), "a.c\nb;touch MARK;.c\n");

    // `flock -c` hands its argument to a shell, which nothing in the step shows.
    let (sandbox, ran) = run_on(&files, "flock lock -c ./a.c");
    assert!(ran.stderr.contains("could be run as code"), "{ran:?}");
    assert!(!sandbox.path("work/MARK").exists());
}

#[test]
fn a_run_goes_on_from_the_step_that_failed() {
    let steps = "mv a.c backup\nmkdir gate/a.c\ntouch backup/a.done";
    let (sandbox, ran) = run_on(&["a.c", "b.c", "c.c"], steps);
    assert_eq!((ran.code, backups(&sandbox)), (Some(1), "a.c\n".into()));
    sandbox.output("mkdir work/gate");
    answer(&sandbox, "t", &[("c.c", "no")]);
    assert_eq!(confirm(&sandbox, "t").code, Some(0));
    assert_eq!(backups(&sandbox), "a.c\na.done\nb.c\nb.done\n");
    assert!(
        !confirm(&sandbox, "t")
            .stdout
            .to_string()
            .contains("Going on")
    );
}

#[test]
fn a_run_starts_again_on_request() {
    let (sandbox, _) = run_on(&["a.c"], "echo a.c\nfalse");
    let shown = |options| sandbox.output(&format!("echo n | shell_clerk run t work {options}"));
    assert!(shown("--afresh").to_string().contains("Commands: 2."));
    assert!(shown("").to_string().contains("Commands: 1."));
}

#[test]
fn a_journal_of_version_1_is_taken_up() {
    let sandbox = with_files(&["a.c"]);
    teach(&sandbox, "t a.c", "mkdir backup/a.c\ntouch backup/a.done");
    let work = sandbox
        .path("work")
        .canonicalize()
        .unwrap()
        .into_os_string();
    let journal = include_str!("samples/clerk-run-v1.jsonl");
    let journal = journal.replace(r#"{"Unix":[47]}"#, &serde_json::to_string(&work).unwrap());
    sandbox.write(".shell-clerk/t.runs/run.jsonl", journal);
    assert_eq!(confirm(&sandbox, "t").code, Some(0));
    assert_eq!(backups(&sandbox), "a.done\n");
}

#[test]
fn the_list_passes_over_what_is_not_a_task() {
    let sandbox = with_files(&[]);
    teach(&sandbox, "t a.c", "rm a.c");
    sandbox.write(".shell-clerk/other.json", "{}");
    sandbox.output("mkdir .shell-clerk/directory.json");
    let tasks = sandbox.output("shell_clerk list");
    sandbox.output("head -c 60 .shell-clerk/t.json >.shell-clerk/cut.json");
    let ran = sandbox.run("shell_clerk list");
    assert!(tasks.starts_with(b"t: ") && ran.stdout == tasks && ran.stderr.contains("cut.json"));
}

#[test]
fn a_version_1_task_still_runs() {
    let sandbox = with_files(&["adjust.ss", "adjust.o"]);
    sandbox.write(
        ".shell-clerk/backup.json",
        include_str!("samples/clerk-task-v1.json"),
    );
    assert_eq!(
        sandbox.output("shell_clerk list"),
        "backup: for files like adjust.ss\n    cp <file> backup/<stem>.old\n  and for the others\n    rm <file>\n"
    );
    assert!(
        sandbox
            .run("shell_clerk teach backup other.ss")
            .stderr
            .contains("is taken")
    );
    assert_eq!(confirm(&sandbox, "backup").code, Some(0));
    assert_eq!(
        sandbox.output("cd work; ls . backup"),
        ".:\nadjust.ss\nbackup\n\nbackup:\nadjust.old\n"
    );
}
