//! No run loses answers, a rule or a file unasked.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use crate::pty::Pty;
use crate::sandbox::{NAMES, Sandbox};

const PICK: &str = "coverset pick --batch --from items";

#[test]
fn saving_over_earlier_answers_must_be_asked_for() {
    let sandbox = Sandbox::with_items("a.c\nx.log\n");
    sandbox.output(&format!("{PICK} a.c -n x.log -s saved; cp saved other"));
    let before = sandbox.read("saved");
    for options in ["", "--resume other"] {
        let script = format!("{PICK} x.log -s saved {options} --oracle 'touch asked'");
        sandbox.refuses(&script, "--resume saved, or replace them with --overwrite");
    }
    assert!(sandbox.read("saved") == before && !sandbox.path("asked").exists());

    sandbox.output(&format!("{PICK} --svs -r saved -s ./saved 2>trace"));
    assert_eq!(sandbox.output("coverset filter saved <items"), "a.c\n");
    sandbox.output(&format!("{PICK} x.log -n a.c -s saved --overwrite"));
    assert_eq!(sandbox.output("coverset filter saved <items"), "x.log\n");
}

#[test]
fn one_run_does_not_save_over_the_answers_of_another() {
    let sandbox = Sandbox::with_items(NAMES);
    let other = format!("{PICK} -r saved -s saved -n theirs >/dev/null 2>&1; exit 1");
    sandbox.refuses(
        &format!("{PICK} adjust.ss -s saved --oracle '{other}'"),
        "something else has changed",
    );
    assert!(
        sandbox
            .output("coverset explain saved")
            .ends_with(b"theirs\n")
    );
}

#[test]
fn whenever_a_run_is_killed_its_file_holds_a_rule() {
    let sandbox = Sandbox::with_items(NAMES);
    sandbox.output(&format!("{PICK} adjust.ss -s first"));
    // The oracle follows no pattern, so the run goes on, and it stops the run rather than let it end.
    let oracle =
        "echo >>asked; [ $(wc -l <asked) -lt 12 ] || kill -$SIGNAL $PPID; exit $((${#1} % 2))";
    let script = format!("exec {PICK} -r saved -s saved --caution high --oracle '{oracle}'");
    let signals = [("INT", 2), ("TERM", 15), ("HUP", 1), ("KILL", 9)];
    for (point, (name, number)) in (0..60).zip(signals.into_iter().cycle()) {
        sandbox.output("rm -f asked .saved*; cp first saved");
        let mut shell = sandbox.shell(&script);
        let mut run = shell
            .env("SIGNAL", name)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !sandbox.path("asked").exists() {
            std::thread::sleep(Duration::from_micros(200));
        }
        std::thread::sleep(Duration::from_micros(point * 300));
        sandbox.output(&format!("kill -{name} {}", run.id()));
        let status = run.wait().unwrap();
        // Whoever runs the tests may have had a signal ignored.
        assert!(
            status.signal() == Some(number) || status.success(),
            "{name}: {status}"
        );

        // Loading checks that the rule fits the answers.
        assert!(!sandbox.output("coverset filter saved <items").is_empty());
        if name != "KILL" {
            assert_eq!(sandbox.output("ls -A"), "asked\nfirst\nitems\nsaved\n");
        }
    }
}

#[test]
fn a_pick_file_is_private_and_keeps_its_owner() {
    let sandbox = Sandbox::with_items("INFO up\nDEBUG token=abc\n");
    let pick = format!("umask 022; {PICK} 'INFO up' -n 'DEBUG token=abc'");
    let mut pty = Pty::start(&sandbox, &format!("{pick} -s saved"));
    assert!(pty.finish("") == 0 && pty.shows("coverset export saved --to json"));
    sandbox.output(&format!("umask 022; touch empty; {pick} -s empty"));
    let metadata = |name| fs::metadata(sandbox.path(name)).unwrap();
    assert_eq!(
        ["saved", "empty"].map(|name| metadata(name).mode() & 0o777),
        [0o600; 2]
    );

    // Only root can give a file away.
    if chown(sandbox.path("saved"), Some(12), Some(34)).is_ok() {
        sandbox.output(&format!("{pick} -r saved -s saved"));
        assert_eq!((metadata("saved").uid(), metadata("saved").gid()), (12, 34));
    }
}

#[test]
fn filter_does_not_read_what_it_writes() {
    let sandbox = Sandbox::with_items("a.c\n");
    sandbox.output(&format!("{PICK} a.c -s rule; ln items link"));
    for redirection in [
        "--from items >>items",
        "<items >>items",
        "--from link >>items",
    ] {
        let script = format!("ulimit -f 8; coverset filter rule {redirection}");
        sandbox.refuses(&script, "it is also the output");
    }
    assert_eq!(sandbox.read("items"), "a.c\n");
}

#[test]
fn a_resumed_pick_counts_its_earlier_questions() {
    let sandbox = Sandbox::with_items(NAMES);
    sandbox.output(&format!("{PICK} adjust.ss -m 2 -s saved --oracle 'exit 1'"));
    let mut pty = Pty::open(&sandbox, "coverset pick -r saved -m 0 <items");
    assert!(pty.shows("after 2 questions"), "{:#?}", pty.lines);
    assert_eq!(pty.finish("\x03"), 130);
}
