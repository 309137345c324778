//! Filtering a stream of records in constant memory.

use std::io::{self, ErrorKind, Read, Write};

use memchr::{memchr, memrchr};
use regex_automata::util::prefilter::Prefilter;

use super::Matcher;
use super::needles::{self, Needles};
use crate::concept::{Framing, Part, Record};
use crate::pattern::{Pattern, Token, WordGroup};

/// Large enough to make a read cheap, and small enough to stay in cache.
const BUFFER_LEN: usize = 128 << 10;
/// The most needles that vector code looks for at once.
const MAX_NEEDLES: usize = 64;
/// A shorter needle is too common, so it takes the record's end with it where it can.
const SHORT_NEEDLE: usize = 4;
/// The bytes of records that a search gets to show that it passes over enough.
const TRIAL_LEN: usize = 2 << 10;

/// Which records [`Matcher::filter_stream`] passes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Keep {
    /// Those that the concept selects.
    #[default]
    Selected,
    /// The others, as `grep -v` does.
    Rejected,
}

/// Why a stream was not filtered to its end. The records before the fault were passed on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The input failed.
    #[error("cannot read the input")]
    Read(#[source] io::Error),
    /// The output failed.
    #[error("cannot write the output")]
    Write(#[source] io::Error),
    /// A record is over [`Framing::MAX_RECORD_LEN`].
    #[error("a record is over the limit of {} bytes", Framing::MAX_RECORD_LEN)]
    RecordTooLong,
}

impl Matcher {
    /// Copies the records to `keep` from `input` to `output`, in their own bytes, and counts them.
    ///
    /// Neither side needs a buffer. Output is flushed after each read, so a live log flows on at
    /// once. Memory grows only with the longest record. To count alone, write to [`io::sink`].
    ///
    /// ```
    /// use coverset::Concept;
    /// use coverset::concept::{Framing, Keep};
    ///
    /// let matcher = "*.log".parse::<Concept>()?.compile();
    /// let (input, mut output) = (&b"a.log\r\nb.txt\r\nc.log"[..], Vec::new());
    /// let count = matcher.filter_stream(input, &mut output, Framing::Lines, Keep::Selected)?;
    /// assert_eq!((count, &output[..]), (2, &b"a.log\r\nc.log\n"[..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either side fails, or a record is over [`Framing::MAX_RECORD_LEN`].
    pub fn filter_stream(
        &self,
        input: impl Read,
        mut output: impl Write,
        framing: Framing,
        keep: Keep,
    ) -> Result<u64, StreamError> {
        let needles = self.needles(framing);
        let mut sieve = Sieve {
            matcher: self,
            needles,
            framing,
            keep,
            kept: Vec::new(),
            count: 0,
        };
        for_each_batch(input, framing, |batch| {
            sieve.sift(batch)?;
            output.write_all(&sieve.kept)?;
            sieve.kept.clear();
            output.flush()
        })?;
        Ok(sieve.count)
    }

    /// A searcher that finds something in each selected record, terminator included.
    fn needles(&self, framing: Framing) -> Option<Prefilter> {
        let end = [Token::Words(WordGroup::new(framing.ends().chunks(1))?)];
        let needles = |pattern: &Pattern| match Needles::best(pattern.tokens())? {
            short if short.shortest() < SHORT_NEEDLE && self.concept.part() == Part::Whole => {
                Needles::best(&[pattern.tokens(), &end].concat())
            }
            long => Some(long),
        };
        let mut texts = Vec::new();
        for pattern in self.concept.takers() {
            texts.extend(needles(pattern)?.texts);
            if texts.len() > MAX_NEEDLES {
                return None;
            }
        }
        needles::searcher(&texts)
    }
}

/// Hands `take` runs of whole records, each with its terminator.
fn for_each_batch(
    mut input: impl Read,
    framing: Framing,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> Result<(), StreamError> {
    let mut is_first = true;
    let mut take = |batch: &[u8]| {
        let first = std::mem::take(&mut is_first);
        take(if first {
            framing.skip_mark(batch)
        } else {
            batch
        })
        .map_err(StreamError::Write)
    };
    let (mut buffer, mut filled) = (vec![0; BUFFER_LEN], 0);
    loop {
        if filled > Framing::MAX_RECORD_LEN {
            return Err(StreamError::RecordTooLong);
        } else if filled == buffer.len() {
            buffer.resize((2 * filled).min(Framing::MAX_RECORD_LEN + 1), 0);
        }
        let fresh = match input.read(&mut buffer[filled..]) {
            Ok(0) => {
                buffer[filled] = framing.terminator();
                return take(&buffer[..=filled]);
            }
            Ok(len) => filled..filled + len,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(StreamError::Read(error)),
        };
        filled = fresh.end;
        if let Some(last) = memrchr(framing.terminator(), &buffer[fresh.clone()]) {
            let end = fresh.start + last + 1;
            take(&buffer[..end])?;
            buffer.copy_within(end..filled, 0);
            filled -= end;
        }
    }
}

struct Sieve<'m> {
    matcher: &'m Matcher,
    needles: Option<Prefilter>,
    framing: Framing,
    keep: Keep,
    kept: Vec<u8>,
    count: u64,
}

impl Sieve<'_> {
    fn sift(&mut self, batch: &[u8]) -> io::Result<()> {
        let rest = self.search(batch)?;
        self.framing
            .records(rest)
            .try_for_each(|record| self.test(record))
    }

    /// Tests only the records that hold a needle, until so many do that the search costs more
    /// than it saves. Returns what is left of `batch`.
    fn search<'b>(&mut self, batch: &'b [u8]) -> io::Result<&'b [u8]> {
        let terminator = self.framing.terminator();
        let (mut rest, mut tested) = (batch, 0);
        while let Some(needles) = &self.needles
            && (tested < TRIAL_LEN || 3 * tested < batch.len() - rest.len())
        {
            let Some(hit) = needles::find(needles, rest) else {
                self.reject(rest)?;
                return Ok(&[]);
            };
            let start = memrchr(terminator, &rest[..hit]).map_or(0, |at| at + 1);
            let end = hit + memchr(terminator, &rest[hit..]).expect("a batch ends in a terminator");
            self.reject(&rest[..start])?;
            if let Some(record) = self.framing.record(&rest[start..end]) {
                self.test(record)?;
            }
            tested += end - start;
            rest = &rest[end + 1..];
        }
        Ok(rest)
    }

    #[inline]
    fn test(&mut self, record: Record<'_>) -> io::Result<()> {
        if self.matcher.matches(record) == (self.keep == Keep::Selected) {
            self.pass(record)?;
        }
        Ok(())
    }

    /// Deals with records that are known not to be selected.
    #[inline]
    fn reject(&mut self, records: &[u8]) -> io::Result<()> {
        match self.keep {
            Keep::Selected => Ok(()),
            Keep::Rejected => self
                .framing
                .records(records)
                .try_for_each(|record| self.pass(record)),
        }
    }

    #[inline]
    fn pass(&mut self, record: Record<'_>) -> io::Result<()> {
        self.count += 1;
        record.write_to(&mut self.kept)
    }
}
