//! Telling when a list is not laid out as it is being read. Taken for a few long items, it would be
//! selected or left wholesale.

use anyhow::{Result, bail, ensure};
use bstr::ByteSlice;
use coverset::concept::Framing;
use memchr::memchr_iter;

/// After this many more newlines than NULs, a list is taken to be in lines.
const CLEAR_LEAD: usize = 100;

/// What the start of a list has shown of its layout.
#[derive(Default)]
pub(super) struct Shape {
    newlines: usize,
    nuls: usize,
    /// The newlines with a NUL beside them, as each has in UTF-16.
    wide_newlines: usize,
    /// A crash leaves NULs in a run, and no other kind of list does.
    has_nul_run: bool,
}

impl Shape {
    /// Looks at the next batch from [`Framing::read`].
    pub(super) fn check(&mut self, batch: &[u8], framing: Framing) -> Result<()> {
        if self.newlines > self.nuls + CLEAR_LEAD || framing == Framing::Nul && self.nuls > 0 {
            return Ok(());
        }
        self.newlines += memchr_iter(b'\n', batch).count();
        self.nuls += memchr_iter(0, batch).count();
        if framing == Framing::Nul {
            let is_lines = self.nuls == 0 && self.newlines > 0;
            ensure!(
                !is_lines,
                "its items end in newlines, not in NUL; leave out -0"
            );
            return Ok(());
        }
        ensure!(
            self.newlines > 0 || !batch.trim_ascii_end().contains(&b'\r') || self.nuls > 0,
            r"its lines end in a lone CR; convert them with tr '\r' '\n'"
        );
        self.has_nul_run |= batch.contains_str("\0\0");
        self.wide_newlines += batch
            .find_iter("\0\n")
            .count()
            .max(batch.find_iter("\n\0").count());
        if self.has_nul_run || self.nuls == 0 {
            Ok(())
        } else if self.is_utf16(batch) {
            bail!("it looks like UTF-16 without a byte-order mark; convert it with iconv")
        } else if batch.ends_with(b"\0") && self.nuls >= self.newlines {
            bail!("its items end in NUL; add -0")
        } else {
            Ok(())
        }
    }

    fn is_utf16(&self, batch: &[u8]) -> bool {
        match self.newlines {
            0 => self.nuls > 3 && batch.split_str("\0").all(|piece| piece.len() < 2),
            newlines => 2 * self.wide_newlines > newlines && self.nuls > newlines,
        }
    }
}
