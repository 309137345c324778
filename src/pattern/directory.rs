//! Conjuncts that look at the directories above a path, as git does.

use memchr::memchr_iter;

use super::Token;

/// A conjunct with a [`Token::Inside`] or a [`Token::Outside`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct DirectoryTest<'p>(&'p [Token]);

impl Token {
    pub(crate) fn is_directory_mark(&self) -> bool {
        matches!(self, Self::Inside | Self::Outside)
    }
}

impl<'p> DirectoryTest<'p> {
    /// `None` unless `tokens` are one conjunct, and hold a mark.
    pub(crate) fn of(tokens: &'p [Token]) -> Option<Self> {
        let is_test = tokens.iter().any(Token::is_directory_mark) && !tokens.contains(&Token::And);
        is_test.then_some(Self(tokens))
    }

    /// The tokens after each mark, and whether that is [`Token::Inside`], as is implied at the start.
    pub(crate) fn runs(self) -> impl DoubleEndedIterator<Item = (bool, &'p [Token])> + Clone {
        let runs = self.0.chunk_by(|_, next| !next.is_directory_mark());
        runs.map(|run| match run {
            [Token::Outside, rest @ ..] => (false, rest),
            [Token::Inside, rest @ ..] | rest => (true, rest),
        })
    }

    /// The directories above the path `text`, from the top.
    pub(crate) fn directories(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        memchr_iter(b'/', text).map(|slash| &text[..slash])
    }
}
