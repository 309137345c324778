//! "Select more like this" in a file manager: an event loop that owns the learner, with undo.
//!
//! `cargo run --example select_more` plays a script of clicks, as a GUI would deliver them.

use std::path::{Path, PathBuf};

use coverset::{Answer, Error, Escaped, Learner};

#[derive(Debug)]
enum Event {
    /// The user clicked a file, to move it into or out of the selection.
    Toggle(PathBuf),
    /// The user answered the question in the status bar.
    Reply(Answer),
    Undo,
}

/// The learner is the pane's whole state.
struct Pane(Learner<PathBuf>);

impl Pane {
    fn handle(&mut self, event: Event) -> Result<(), Error> {
        println!("{event:?}");
        match event {
            // A click may overrule an earlier answer, which `teach` would refuse.
            Event::Toggle(path) => self
                .0
                .change_answer(&path, (!self.is_selected(&path)).into())?,
            Event::Reply(answer) => {
                if let Some(question) = self.0.next_question() {
                    self.0.answer(question.index(), answer)?;
                }
            }
            Event::Undo => _ = self.0.undo(),
        }
        self.draw_status_bar();
        Ok(())
    }

    fn is_selected(&self, path: &Path) -> bool {
        self.0.concept().matches(path)
    }

    /// A settled learner still has questions, but they are not worth the user's time.
    fn question(&self) -> Option<&Path> {
        let question = self.0.next_question().filter(|_| !self.0.is_settled())?;
        Some(&self.0.items()[question.index()])
    }

    fn draw_status_bar(&self) {
        let (selected, rule) = (self.0.counts().selected, self.0.concept());
        let prompt = match self.question() {
            Some(path) => format!("{} too?", Escaped(path)),
            None => self.0.status().to_string(),
        };
        println!("    {selected} selected by {rule} | {prompt}");
    }
}

fn main() -> Result<(), Error> {
    let folders = ["2025/alps", "2025/coast", "2026/city", "2026/garden"].map(Path::new);
    let files = [
        "01.jpg",
        "01.raw",
        "02.jpg",
        "02.raw",
        "03.jpg",
        "notes.txt",
    ];
    let paths = folders
        .iter()
        .flat_map(|folder| files.map(|file| folder.join(file)));
    let mut pane = Pane(Learner::new(paths)?);
    let is_wanted = |path: &Path| path.extension().is_some_and(|extension| extension == "jpg");

    pane.handle(Event::Toggle("2025/alps/02.jpg".into()))?;
    // A slip of the finger, taken back.
    if let Some(path) = pane.question() {
        pane.handle(Event::Reply((!is_wanted(path)).into()))?;
        pane.handle(Event::Undo)?;
    }
    while let Some(path) = pane.question() {
        pane.handle(Event::Reply(is_wanted(path).into()))?;
    }

    println!();
    for (_, path) in pane.0.selected() {
        println!("{}: {}", Escaped(path), pane.0.verdict(path));
    }
    Ok(())
}
