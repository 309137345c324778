//! `pick` gives the terminal back whenever it is stopped or ended, as a pager does.

use std::io::Read;
use std::time::{Duration, Instant};

use rexpect::process::PtyProcess;

use crate::pty::{FRAME_END, Pty, TIMEOUT};
use crate::sandbox::{NAMES, Sandbox};

/// It leaves its process's number in `pid`, and has a question to ask.
const PICK: &str = "sh -c 'echo $$ >pid; exec coverset pick adjust.ss --caution high' <items";

#[test]
fn a_signal_restores_the_terminal_and_is_the_cause_of_death() {
    for (signal, code) in [("HUP", 129), ("INT", 130), ("QUIT", 131), ("TERM", 143)] {
        let sandbox = Sandbox::with_items(NAMES);
        // Whoever runs the tests may have had a signal ignored.
        let mut pty = Pty::open(
            &sandbox,
            &format!("ulimit -c 0; env --default-signal {PICK} >out"),
        );
        sandbox.output(&format!("kill -{signal} $(cat pid)"));
        assert_eq!((pty.finish(""), sandbox.read("out")), (code, "".into()));
    }
}

#[test]
fn after_any_stop_the_screen_comes_back_and_takes_keys() {
    for signal in [None, Some("TSTP"), Some("STOP")] {
        let sandbox = Sandbox::with_items(NAMES);
        // Ctrl-Z must stop a whole pipeline, or the shell would go on waiting.
        let rest = if signal.is_none() { "| cat" } else { "" };
        let script = format!(
            "set -m; env --default-signal {PICK} {rest} >out; [ \"$(stty -g)\" = \"$before\" ] && echo cooked; \
             stty $before; echo waiting; read go; fg >/dev/null"
        );
        let mut pty = Pty::open(&sandbox, &script);
        let before = pty.lines.clone();
        match signal {
            None => pty.send("\x1a"),
            Some(signal) => drop(sandbox.output(&format!("kill -{signal} $(cat pid)"))),
        }
        pty.wait_for(&["waiting"]);
        // Nothing can be done before a STOP.
        if signal != Some("STOP") {
            pty.expect("cooked");
            pty.check_is_given_back();
        }
        pty.press("\n");
        assert_eq!(pty.lines, before);
        pty.press("nd");
        pty.expect("after 1 question");
        assert_eq!(pty.finish("a"), 0);
        assert!(!sandbox.read("out").is_empty());
    }
}

#[test]
fn with_no_shell_to_resume_it_ctrl_z_does_not_stop_it() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(&sandbox, PICK);
    pty.press("\x1a");
    assert_eq!(pty.finish("q"), 130);
}

#[test]
fn it_ends_when_the_terminal_closes_though_hang_ups_are_ignored() {
    let sandbox = Sandbox::with_items(NAMES);
    let script = format!("trap '' HUP; ({PICK} >out 2>notes; echo $? >new; mv new code) & wait");
    let process = PtyProcess::new(sandbox.shell(&script)).unwrap();
    let (mut terminal, mut seen) = (process.get_file_handle().unwrap(), Vec::new());
    while !seen.ends_with(FRAME_END.as_bytes()) {
        let mut byte = [0];
        terminal.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    drop((terminal, process));

    let start = Instant::now();
    while !sandbox.path("code").exists() {
        if start.elapsed() > TIMEOUT {
            sandbox.output("kill -KILL $(cat pid)");
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(
        (sandbox.read("code"), sandbox.read("out")),
        ("2\n".into(), "".into())
    );
}

#[test]
fn ctrl_c_during_an_oracle_ends_the_loop_of_a_calling_shell() {
    let sandbox = Sandbox::with_items(NAMES);
    let pick = "coverset pick adjust.ss --oracle 'echo asking; sleep 60' <items";
    sandbox.write(
        "loop",
        format!("for n in 1 2; do {pick}; touch went-on; done"),
    );
    let mut pty = Pty::start(&sandbox, "trap : INT; env --default-signal bash loop");
    pty.wait_for(&["asking"]);
    assert_eq!(pty.finish("\x03"), 130);
    assert!(!sandbox.path("went-on").exists());
}

#[test]
fn the_screen_hears_keys_while_the_learner_is_held_up() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(
        &sandbox,
        "coverset pick adjust.ss --caution high -s saved <items",
    );
    // A save first reads the file, and reading a pipe waits for its writer.
    sandbox.output("mv saved earlier; mkfifo saved");
    pty.send("n?");
    while !pty.shows("Undo") {
        pty.wait_for(&[FRAME_END]);
    }
    assert!(pty.is_thinking());
    sandbox.output("exec 3>saved; rm saved; cat earlier >&3");
    pty.settle();
    pty.press("x");
    pty.expect("after 1 question");
    assert_eq!(pty.finish("q"), 130);
}
