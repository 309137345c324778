//! What callers may count on of the public types. Losing any of it would fail to compile.

use std::fmt::Debug;
use std::io;

use coverset::{Concept, Learner, RunError, Svs, apt, concept, learner, pattern, taxonomy};

fn is_shareable<T: Clone + Debug + Send + Sync + 'static>() {}

fn is_error<E: std::error::Error + Send + Sync + 'static>() {}

#[test]
fn learners_and_their_results_can_be_cloned_and_cross_threads() {
    is_shareable::<(Learner<String>, learner::Transcript)>();
    is_shareable::<(Concept, concept::Matcher, pattern::Vocabulary)>();
    is_shareable::<Svs>();
    is_shareable::<(apt::Apt, apt::Rule, apt::Edit, apt::Preview)>();
}

#[test]
fn every_error_can_be_boxed_and_cross_threads() {
    is_error::<coverset::Error>();
    is_error::<RunError<io::Error>>();
    is_error::<RunError<io::Error, apt::Error>>();
    is_error::<apt::Error>();
    is_error::<taxonomy::Error>();
    is_error::<pattern::ParseError>();
    is_error::<pattern::VocabularyError>();
    is_error::<concept::ExportError>();
    is_error::<concept::FieldsError>();
    is_error::<concept::StreamError>();
    is_error::<concept::UnknownDialect>();
}
