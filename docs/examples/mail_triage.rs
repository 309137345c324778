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

impl Message {
    /// What the reader wants filed: all that the build server sends, except its failures.
    fn is_routine(&self) -> bool {
        self.sender == "ci@example.org" && !self.subject.ends_with("failed")
    }
}

/// Stands in for the person at the prompt.
struct Reader;

impl Oracle<Message> for Reader {
    type Error = Infallible;

    fn classify(&mut self, message: &Message) -> Result<Answer, Infallible> {
        let answer = Answer::from(message.is_routine());
        println!("File \"{}\"? {answer}", Escaped(message));
        Ok(answer)
    }
}

fn inbox() -> Vec<Message> {
    let day = |day: usize| {
        let outcome = ["passed", "passed", "failed", "cancelled"][day % 4];
        let mail = [
            (
                "ci@example.org",
                format!("[CI] Build {} {outcome}", 400 + day),
            ),
            (
                "shop@example.org",
                format!("Order {} has shipped", 7300 + 17 * day),
            ),
            ("team@example.org", format!("Re: Notes from day {day}")),
        ];
        mail.map(|(sender, subject)| Message { sender, subject })
    };
    (1..=20).flat_map(day).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let inbox = inbox();
    let mut learner = Learner::new(&inbox)?;
    learner.teach(&inbox[0], Answer::Yes)?;
    learner.run(&mut Reader)?;

    // An inferred verdict can be wrong, so the reader looks them over, the least sure first.
    loop {
        let is_wrong = |m: &&Message| learner.concept().matches(m) != m.is_routine();
        let mistake = learner
            .review()
            .map(|(index, _)| &inbox[index])
            .find(is_wrong);
        let Some(message) = mistake else { break };
        println!(
            "Wrong: \"{}\" was {}",
            Escaped(message),
            learner.verdict(message)
        );
        learner.teach(message, message.is_routine().into())?;
        learner.run(&mut Reader)?;
    }

    let (rule, selected) = (learner.concept(), learner.counts().selected);
    println!("\nFiling {selected} of {} messages: {rule}", inbox.len());
    println!(
        "For a mail filter: {}",
        rule.to_regex(Dialect::Pcre)?.include
    );
    for subject in ["[CI] Build 999 passed", "[CI] Build 1000 failed"] {
        println!("  {subject}: {}", rule.explain(subject));
    }
    Ok(())
}
