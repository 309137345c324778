//! "Select more like this" in a file manager: an event loop that owns the learner, with undo.
//!
//! `cargo run --example select_more` plays a script of clicks, as a GUI would deliver them.

use std::path::{Path, PathBuf};

use coverset::{Answer, Error, Escaped, Learner};

enum Event {
    /// The user picked a file and chose "select more like this".
    Pick(&'static Path),
    /// The user answered the question in the status bar.
    Reply(Answer),
    Undo,
}

struct Pane {
    learner: Learner<PathBuf>,
}

impl Pane {
    fn handle(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Pick(path) => self.learner.change_answer(path, Answer::Yes)?,
            Event::Reply(answer) => {
                if let Some(question) = self.learner.next_question() {
                    self.learner.answer(question.index(), answer)?;
                }
            }
            Event::Undo => drop(self.learner.undo()),
        }
        self.draw();
        Ok(())
    }

    fn question(&self) -> Option<&Path> {
        let question = self
            .learner
            .next_question()
            .filter(|_| !self.learner.is_settled())?;
        Some(&self.learner.items()[question.index()])
    }

    fn draw(&self) {
        let (counts, rule) = (self.learner.counts(), self.learner.concept());
        let prompt = match self.question() {
            Some(path) => format!("{} too?", Escaped(path)),
            None => self.learner.status().to_string(),
        };
        println!(
            "{:2} selected, {:2} in doubt | {rule} | {prompt}",
            counts.selected, counts.doubtful
        );
    }
}

fn main() -> Result<(), Error> {
    let folders = ["2025/alps", "2025/coast", "2026/city", "2026/garden"];
    let files = [
        "001.jpg",
        "001.raw",
        "002.jpg",
        "002.raw",
        "003.jpg",
        "notes.txt",
    ];
    let paths = folders
        .iter()
        .flat_map(|folder| files.map(|file| Path::new(folder).join(file)));
    let mut pane = Pane {
        learner: Learner::new(paths)?,
    };
    let wanted = |path: &Path| path.extension().is_some_and(|extension| extension == "jpg");

    pane.handle(Event::Pick(Path::new("2025/alps/002.jpg")))?;
    // A slip of the finger, taken back.
    if let Some(path) = pane.question() {
        pane.handle(Event::Reply((!wanted(path)).into()))?;
        pane.handle(Event::Undo)?;
    }
    while let Some(path) = pane.question() {
        pane.handle(Event::Reply(wanted(path).into()))?;
    }

    for (_, path) in pane.learner.selected() {
        println!("{}: {}", Escaped(path), pane.learner.verdict(path));
    }
    Ok(())
}
