//! How a caller's value shows its text.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// A value that a learner can select, by its text.
///
/// Text is bytes, read as UTF-8 where valid, and is never normalised. It is also the item's
/// identity: equal texts are one question and get one verdict.
///
/// ```
/// use coverset::Item;
///
/// struct Message {
///     subject: String,
///     body: String,
/// }
///
/// impl Item for Message {
///     type Target = Message; // the oracle sees the body too
///
///     fn text(&self) -> &[u8] {
///         self.subject.as_bytes()
///     }
///
///     fn target(&self) -> &Message {
///         self
///     }
/// }
/// ```
pub trait Item {
    /// What an [`Oracle`](crate::Oracle) is handed: `str` for a `String`, `Path` for a `PathBuf`.
    type Target: ?Sized;

    /// The text to learn from. It must be the same on every call.
    fn text(&self) -> &[u8];

    /// The value to show to the oracle.
    fn target(&self) -> &Self::Target;
}

macro_rules! text_items {
    ($($borrowed:ty, $owned:ty => $bytes:expr;)*) => {$(
        text_items!($borrowed as $borrowed, $bytes);
        text_items!($owned as $borrowed, $bytes);
    )*};
    ($item:ty as $target:ty, $bytes:expr) => {
        impl Item for $item {
            type Target = $target;

            #[inline]
            fn text(&self) -> &[u8] {
                let bytes: fn(&$target) -> &[u8] = $bytes;
                bytes(self)
            }

            #[inline]
            fn target(&self) -> &$target {
                self
            }
        }
    };
}

text_items! {
    str, String => str::as_bytes;
    [u8], Vec<u8> => |bytes| bytes;
    OsStr, OsString => OsStr::as_encoded_bytes;
    Path, PathBuf => |path| path.as_os_str().as_encoded_bytes();
}

impl<const N: usize> Item for [u8; N] {
    type Target = [u8];

    #[inline]
    fn text(&self) -> &[u8] {
        self
    }

    fn target(&self) -> &[u8] {
        self
    }
}

macro_rules! pointer_items {
    ($($pointer:ty $(where T: $bound:path)?;)*) => {$(
        impl<T: Item + ?Sized $(+ $bound)?> Item for $pointer {
            type Target = T::Target;

            #[inline]
            fn text(&self) -> &[u8] {
                T::text(self)
            }

            fn target(&self) -> &T::Target {
                T::target(self)
            }
        }
    )*};
}

pointer_items! {
    &T;
    Box<T>;
    Rc<T>;
    Arc<T>;
    Cow<'_, T> where T: ToOwned;
}

/// Displays an item's text safely on a terminal.
///
/// Control characters, line separators, marks that reorder text and invalid bytes are escaped.
/// Everything else, in any script, is shown as it is.
///
/// ```
/// use coverset::Escaped;
///
/// assert_eq!(Escaped(b"two\nlines\x1b[0m\xFF").to_string(), r"two\nlines\x1B[0m\xFF");
/// assert_eq!(Escaped("résumé.pdf").to_string(), "résumé.pdf");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<I>(pub I);

impl<I: Item> fmt::Display for Escaped<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = String::new();
        write_escaped(&mut shown, self.0.text(), "")?;
        f.pad(&shown)
    }
}

/// Writes `text` as [`Escaped`] does, with a backslash before each character of `reserved`.
pub(crate) fn write_escaped(out: &mut impl Write, text: &[u8], reserved: &str) -> fmt::Result {
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\n' => out.write_str(r"\n"),
                '\r' => out.write_str(r"\r"),
                '\t' => out.write_str(r"\t"),
                '\0'..='\x1F' | '\x7F' => write!(out, r"\x{:02X}", u32::from(c)),
                '\u{80}'..='\u{9F}'
                | '\u{61C}'
                | '\u{200E}'..='\u{200F}'
                | '\u{2028}'..='\u{202E}'
                | '\u{2066}'..='\u{2069}'
                | '\u{FEFF}' => write!(out, "{}", c.escape_unicode()),
                _ if reserved.contains(c) => write!(out, r"\{c}"),
                _ => out.write_char(c),
            }?;
        }
        for byte in chunk.invalid() {
            write!(out, r"\x{byte:02X}")?;
        }
    }
    Ok(())
}
