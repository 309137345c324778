//! Filtering a stream of records in constant memory.

use std::io::{self, Read, Write};

use memchr::{memchr, memrchr};
use regex_automata::util::prefilter::Prefilter;

use super::needles::{self, Needles};
use super::{Matcher, threads};
use crate::concept::part::Part;
use crate::concept::records::{Framing, Record, StreamError};
use crate::pattern::{Pattern, Token, WordGroup};

/// The most needles that vector code looks for at once.
const MAX_NEEDLES: usize = 64;
/// A shorter needle is too common, so it takes the record's end with it where it can.
const SHORT_NEEDLE: usize = 4;
/// The bytes of records that a search gets to show that it passes over enough.
const TRIAL_LEN: usize = 2 << 10;

/// How many bytes of a batch a thread takes at a time.
const SHARE_LEN: usize = 64 << 10;

/// Which records [`Matcher::filter_stream`] passes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Keep {
    /// Those that the concept selects.
    #[default]
    Selected,
    /// The others, as `grep -v` does.
    Rejected,
}

impl Matcher {
    /// Copies the records to `keep` from `input` to `output`, in their own bytes, and counts them.
    ///
    /// Neither side needs a buffer. Output is flushed after each read, so a live log flows on at
    /// once. Memory grows only with the longest record. To count alone, write to [`io::sink`].
    /// With the feature `rayon`, the records of a long read are shared among threads.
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
        let mut sieve = self.sieve(framing, keep);
        framing.read(input, |batch| {
            let written = sieve.sift(batch, &mut output);
            written.map_err(StreamError::Write)
        })?;
        Ok(sieve.count())
    }

    /// The two halves of [`filter_stream`](Self::filter_stream) are this and [`Framing::read`], for
    /// a caller that has its own use for the input too.
    pub fn sieve(&self, framing: Framing, keep: Keep) -> Sieve<'_> {
        Sieve::any(std::slice::from_ref(self), framing, keep)
    }

    /// A few texts, one of which is in each selected record, terminator included.
    fn needles(&self, framing: Framing) -> Option<Vec<Vec<u8>>> {
        let end = [Token::Words(WordGroup::new(framing.ends().chunks(1))?)];
        let ends_the_record = matches!(self.concept.part(), Part::Whole | Part::Path);
        let needles = |pattern: &Pattern| match Needles::best(pattern.tokens())? {
            short if short.shortest() < SHORT_NEEDLE && ends_the_record => {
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
        Some(texts)
    }
}

/// Filters a stream that comes in batches of whole records. [`Matcher::sieve`] makes one.
#[derive(Debug)]
pub struct Sieve<'m> {
    mesh: Mesh<'m>,
    /// One for each share of a batch.
    buffers: Vec<Vec<u8>>,
    /// Whether the last batch had enough to keep for threads to be worth waking.
    is_busy: bool,
    count: u64,
}

#[derive(Debug)]
struct Mesh<'m> {
    matchers: &'m [Matcher],
    /// Whether a record must be selected by all of them, or else by any.
    needs_all: bool,
    needles: Option<Prefilter>,
    framing: Framing,
    keep: Keep,
}

/// The records that were kept of one share of a batch.
struct Share<'s> {
    mesh: &'s Mesh<'s>,
    kept: Vec<u8>,
    count: u64,
}

impl<'m> Sieve<'m> {
    /// One that takes a record as selected if any of `matchers` selects it. They may look at
    /// different parts.
    pub fn any(matchers: &'m [Matcher], framing: Framing, keep: Keep) -> Self {
        Self::new(matchers, false, framing, keep)
    }

    /// One that takes a record as selected if all of `matchers` select it.
    pub fn all(matchers: &'m [Matcher], framing: Framing, keep: Keep) -> Self {
        Self::new(matchers, true, framing, keep)
    }

    fn new(matchers: &'m [Matcher], needs_all: bool, framing: Framing, keep: Keep) -> Self {
        let needles = matchers.iter().map(|matcher| matcher.needles(framing));
        let needles = match needs_all {
            true => needles.flatten().next(),
            false => needles
                .collect::<Option<Vec<_>>>()
                .map(|each| each.concat()),
        };
        let needles = needles.filter(|texts| texts.len() <= MAX_NEEDLES);
        Self {
            mesh: Mesh {
                matchers,
                needs_all,
                needles: needles.as_deref().and_then(needles::searcher),
                framing,
                keep,
            },
            buffers: Vec::new(),
            is_busy: false,
            count: 0,
        }
    }

    /// Writes the records of `batch` that are to be kept to `output`, and flushes it.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn sift(&mut self, mut batch: &[u8], mut output: impl Write) -> io::Result<()> {
        let (mut shares, read) = (Vec::new(), batch.len());
        while !batch.is_empty() {
            let least = SHARE_LEN.min(batch.len());
            let end = memchr(self.mesh.framing.terminator(), &batch[least..]);
            let records;
            (records, batch) = batch.split_at(end.map_or(batch.len(), |end| least + end + 1));
            shares.push((records, self.buffers.pop().unwrap_or_default(), 0));
        }
        let sift = |(records, kept, count): &mut (&[u8], Vec<u8>, u64)| {
            // In place, neighbouring shares would write to one cache line.
            let mut share = Share {
                mesh: &self.mesh,
                kept: std::mem::take(kept),
                count: 0,
            };
            share.keep_from(records);
            (*kept, *count) = (share.kept, share.count);
        };
        // A search for a rare needle ends before another thread could start on it.
        match self.is_busy || self.mesh.needles.is_none() {
            true => threads::each(&mut shares, sift),
            false => shares.iter_mut().for_each(sift),
        }
        self.is_busy = shares.iter().map(|(_, kept, _)| kept.len()).sum::<usize>() > read / 32;
        for (_, mut kept, count) in shares {
            output.write_all(&kept)?;
            self.count += count;
            kept.clear();
            self.buffers.push(kept);
        }
        output.flush()
    }

    /// How many records have been kept.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl Share<'_> {
    fn keep_from(&mut self, batch: &[u8]) {
        // A needle may hold the terminator, which the last record of an input can lack.
        let ended = memrchr(self.mesh.framing.terminator(), batch).map_or(0, |last| last + 1);
        let rest = self.search(&batch[..ended]);
        self.mesh
            .framing
            .records(&batch[ended - rest.len()..])
            .for_each(|record| self.test(record))
    }

    /// Tests only the records that hold a needle, until so many do that the search costs more
    /// than it saves. Returns what is left of `batch`.
    fn search<'b>(&mut self, batch: &'b [u8]) -> &'b [u8] {
        let terminator = self.mesh.framing.terminator();
        let (mut rest, mut tested) = (batch, 0);
        while let Some(needles) = &self.mesh.needles
            && (tested < TRIAL_LEN || 3 * tested < batch.len() - rest.len())
        {
            let Some(hit) = needles::find(needles, rest) else {
                self.reject(rest);
                return &[];
            };
            let start = memrchr(terminator, &rest[..hit]).map_or(0, |at| at + 1);
            let end = hit + memchr(terminator, &rest[hit..]).expect("a batch ends in a terminator");
            self.reject(&rest[..start]);
            if let Some(record) = self.mesh.framing.record(&rest[start..end]) {
                self.test(record);
            }
            tested += end - start;
            rest = &rest[end + 1..];
        }
        rest
    }

    #[inline]
    fn test(&mut self, record: Record<'_>) {
        let Mesh {
            matchers,
            needs_all,
            ..
        } = *self.mesh;
        let is_settled = matchers
            .iter()
            .any(|matcher| matcher.matches(record) != needs_all);
        if (is_settled != needs_all) == (self.mesh.keep == Keep::Selected) {
            self.pass(record);
        }
    }

    /// Deals with records that are known not to be selected.
    #[inline]
    fn reject(&mut self, records: &[u8]) {
        match self.mesh.keep {
            Keep::Selected => {}
            Keep::Rejected => self
                .mesh
                .framing
                .records(records)
                .for_each(|record| self.pass(record)),
        }
    }

    #[inline]
    fn pass(&mut self, record: Record<'_>) {
        self.count += 1;
        record
            .write_to(&mut self.kept)
            .expect("a vector takes any bytes");
    }
}
