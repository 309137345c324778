//! The two string learners and the kernel, each in a few lines.

use coverset::{Answer, Learner, Oracle, Svs, mcs};

struct Sources;

impl Oracle<str> for Sources {
    type Error = std::convert::Infallible;

    fn classify(&mut self, name: &str) -> Result<Answer, Self::Error> {
        Ok((name.ends_with(".c") || name.ends_with(".h")).into()) // Answer is Yes, No or Skip
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let names = [
        "main.c",
        "main.o",
        "util.c",
        "util.h",
        "util.o",
        "notes.txt",
    ];

    // Let the learner drive.
    let mut learner = Learner::new(names)?;
    learner.teach("main.c", Answer::Yes)?;
    learner.run(&mut Sources)?;
    println!(
        "{}: {}",
        learner.concept(),
        learner.concept().matches("parse.c")
    );

    // Or own the loop, as a GUI or async caller must.
    let mut learner = Learner::new(names)?;
    learner.teach("main.c", Answer::Yes)?;
    while !learner.is_settled() {
        let Some(question) = learner.next_question() else {
            break;
        }; // None only when nothing is left to ask
        let index = question.index();
        learner.answer(index, Sources.classify(names[index])?)?;
    }

    // Baltes's streaming learner. A closure is an oracle too.
    let mut svs = Svs::new("main.c")?;
    for name in names {
        let decision = svs.decide(name, &mut |name: &str| name.ends_with(".c"))?;
        println!("{name}: {}", decision.is_positive());
    }

    assert_eq!(
        mcs::length(b"test1.ss".as_slice(), b"test2.c".as_slice()),
        5
    );
    let _runs = mcs::align(b"test1.ss".as_slice(), b"test2.c".as_slice());
    Ok(())
}
