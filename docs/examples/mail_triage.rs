//! Mail triage over the caller's own type: learn from subjects, while the oracle sees the whole
//! message, and keep the rule for mail that comes later.
//!
//! Run it with `cargo run --example mail_triage`.

use std::convert::Infallible;

use coverset::concept::Dialect;
use coverset::{Answer, Escaped, Item, Learner, Oracle};

struct Message {
    sender: &'static str,
    subject: String,
}

impl Item for Message {
    type Target = Self;

    fn text(&self) -> &[u8] {
        self.subject.as_bytes()
    }

    fn target(&self) -> &Self {
        self
    }
}

/// Stands in for a reader who files what the build server sends, except its failures.
struct Reader;

impl Oracle<Message> for Reader {
    type Error = Infallible;

    fn classify(&mut self, message: &Message) -> Result<Answer, Infallible> {
        let routine = message.sender == "ci@example.org" && !message.subject.contains("failed");
        let answer = Answer::from(routine);
        println!("File \"{}\"? {answer}", Escaped(message));
        Ok(answer)
    }
}

fn inbox() -> Vec<Message> {
    let message = |sender, subject| Message { sender, subject };
    let day = |number: usize| {
        let outcome = ["passed", "passed", "failed", "cancelled"][number % 4];
        [
            message(
                "ci@example.org",
                format!("[CI] Build {} {outcome}", 400 + number),
            ),
            message(
                "shop@example.org",
                format!("Your order {} has shipped", 7300 + 17 * number),
            ),
            message("team@example.org", format!("Re: Notes from week {number}")),
        ]
    };
    (1..=20).flat_map(day).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let inbox = inbox();
    let mut learner = Learner::new(&inbox)?;
    learner.teach(&inbox[0], Answer::Yes)?;
    let status = learner.run(&mut Reader)?;

    let (rule, counts) = (learner.concept(), learner.counts());
    println!(
        "\n{status}: {rule}\n{} of {} messages to file",
        counts.selected,
        inbox.len()
    );
    println!("\nInferred verdicts can be wrong. These are the least sure:");
    for (index, verdict) in learner.review().take(3) {
        println!("  {}: {verdict}", Escaped(&inbox[index]));
    }

    println!(
        "\nFor a mail filter: {}",
        rule.to_regex(Dialect::Pcre)?.include
    );
    for subject in ["[CI] Build 999 passed", "[CI] Build 1000 failed"] {
        println!("  {subject}: {}", rule.explain(subject));
    }
    Ok(())
}
