//! A caller's own values as rows.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::marker::PhantomData;
use std::time::SystemTime;

use jiff::Timestamp;

use super::cell::{LIST_SEPARATOR, Notation};
use super::columns::{Column, Columns, Kind};
use super::name::{Name, UnknownColumn};
use super::row;
use super::rule::Filter;
use crate::Item;
use crate::pattern::WordGroup;
use crate::taxonomy::Taxonomy;

type Getter<T> = Box<dyn Fn(&T) -> Cow<'_, [u8]> + Send + Sync>;

/// The fields of your own type, as columns.
///
/// A text is missing if it is empty, and any other field if it is `None`. A field with the name of
/// an earlier one replaces it.
///
/// ```
/// use coverset::table::{Filter, Schema};
///
/// struct Mail {
///     sender: String,
///     size: u64,
/// }
///
/// let schema = Schema::<Mail>::new()
///     .text("sender", |mail| &mail.sender)
///     .number("size", |mail| mail.size);
///
/// let bulky: Filter = "sender is *@example.org and size > 1000000".parse()?;
/// let is_bulky = schema.predicate(&bulky)?;
/// assert!(is_bulky(&Mail { sender: "news@example.org".into(), size: 4_000_000 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Schema<T> {
    fields: Vec<(Column, Getter<T>)>,
}

/// A value of `T` as an [`Item`]. It holds a `V`, which is the value or a pointer to it, and an
/// oracle is handed the value.
#[derive(Clone, Debug)]
pub struct Row<T, V = T> {
    text: Box<[u8]>,
    value: V,
    target: PhantomData<fn(&T)>,
}

/// What a [number field](Schema::number) can hold: a primitive number, or an `Option` of one.
pub trait Number {
    /// Its decimal digits, or `None` if it is missing.
    fn digits(&self) -> Option<String>;
}

macro_rules! numbers {
    ($($number:ty)*; $($float:ty)*) => {
        $(impl Number for $number {
            fn digits(&self) -> Option<String> {
                Some(self.to_string())
            }
        })*
        $(impl Number for $float {
            fn digits(&self) -> Option<String> {
                self.is_finite().then(|| self.to_string())
            }
        })*
    };
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize; f32 f64);

impl<N: Number> Number for Option<N> {
    fn digits(&self) -> Option<String> {
        self.as_ref()?.digits()
    }
}

impl<T> Schema<T> {
    /// A schema with no fields.
    pub fn new() -> Self {
        Self { fields: Vec::new() }
    }

    /// Adds a field of text, such as a `String` or a `Path`.
    #[must_use]
    pub fn text<I: Item + ?Sized + 'static>(
        self,
        name: &str,
        get: impl Fn(&T) -> &I + Send + Sync + 'static,
    ) -> Self {
        self.borrowed(column(name, Kind::Text), get)
    }

    /// Adds a field of versions, such as `1.10.0-rc.2`.
    #[must_use]
    pub fn version(self, name: &str, get: impl Fn(&T) -> &str + Send + Sync + 'static) -> Self {
        self.borrowed(column(name, Kind::Version), get)
    }

    /// Adds a field whose values are the leaves of `taxonomy`. Each of its classes and groups is then
    /// as easy to learn as one value. A filter spells the values out, so it needs no taxonomy.
    #[must_use]
    pub fn class(
        self,
        name: &str,
        taxonomy: &Taxonomy,
        get: impl Fn(&T) -> &str + Send + Sync + 'static,
    ) -> Self {
        let inner = taxonomy.nodes().filter(|&node| node != taxonomy.root());
        let groups = taxonomy
            .groups()
            .iter()
            .map(|group| group.members().to_vec());
        let classes = inner
            .map(|node| vec![node])
            .chain(groups)
            .filter_map(|nodes| {
                let leaves = nodes.iter().flat_map(|&node| taxonomy.leaves(node));
                WordGroup::new(leaves.map(|&leaf| taxonomy.value(leaf)))
            });
        let mut column = column(name, Kind::Text);
        column.classes = classes.filter(|class| class.words().len() > 1).collect();
        self.borrowed(column, get)
    }

    /// Adds a field of lists, such as a mail's labels.
    #[must_use]
    pub fn list<I: Item + 'static>(
        self,
        name: &str,
        get: impl Fn(&T) -> &[I] + Send + Sync + 'static,
    ) -> Self {
        self.field(column(name, Kind::List), move |value| {
            let items: Vec<_> = get(value).iter().map(Item::text).collect();
            items.join(LIST_SEPARATOR.as_bytes()).into()
        })
    }

    /// Adds a field of numbers. A float counts as the decimal that it prints as.
    #[must_use]
    pub fn number<N: Number>(
        self,
        name: &str,
        get: impl Fn(&T) -> N + Send + Sync + 'static,
    ) -> Self {
        self.printed(column(name, Kind::Number), move |value| get(value).digits())
    }

    /// Adds a field of times. A filter has them in UTC.
    #[must_use]
    pub fn time<S: Into<Option<SystemTime>>>(
        self,
        name: &str,
        get: impl Fn(&T) -> S + Send + Sync + 'static,
    ) -> Self {
        self.printed(column(name, Kind::Time), move |value| {
            Timestamp::try_from(get(value).into()?).ok()
        })
    }

    /// Adds a field of truth values.
    #[must_use]
    pub fn truth<B: Into<Option<bool>>>(
        self,
        name: &str,
        get: impl Fn(&T) -> B + Send + Sync + 'static,
    ) -> Self {
        self.printed(column(name, Kind::Truth), move |value| get(value).into())
    }

    /// The fields, as a learner needs them.
    pub fn columns(&self) -> Columns {
        Columns::new(self.fields.iter().map(|(column, _)| column.clone()))
    }

    /// A value, or a pointer to one, as an item for a learner.
    pub fn row<V: Borrow<T>>(&self, value: V) -> Row<T, V> {
        let mut text = Vec::new();
        row::write(
            &mut text,
            self.fields.iter().map(|(_, get)| get(value.borrow())),
        );
        Row {
            text: text.into(),
            value,
            target: PhantomData,
        }
    }

    /// `filter` as a test of values. It gets only the fields that it needs.
    ///
    /// # Errors
    ///
    /// If the filter names a column that is not a field.
    pub fn predicate(
        &self,
        filter: &Filter,
    ) -> Result<impl Fn(&T) -> bool + use<'_, T>, UnknownColumn> {
        let matcher = filter.compile(&self.columns())?;
        Ok(move |value: &T| matcher.selects(|column| self.fields[column].1(value), |_, _, _| {}))
    }

    fn borrowed<I: Item + ?Sized + 'static>(
        self,
        column: Column,
        get: impl Fn(&T) -> &I + Send + Sync + 'static,
    ) -> Self {
        self.field(column, move |value| get(value).text().into())
    }

    fn printed<D: ToString>(
        self,
        column: Column,
        get: impl Fn(&T) -> Option<D> + Send + Sync + 'static,
    ) -> Self {
        self.field(column, move |value| {
            get(value).map_or_else(Cow::default, |cell| cell.to_string().into_bytes().into())
        })
    }

    fn field(
        mut self,
        column: Column,
        get: impl Fn(&T) -> Cow<'_, [u8]> + Send + Sync + 'static,
    ) -> Self {
        self.fields.retain(|(other, _)| other.name != column.name);
        self.fields.push((column, Box::new(get)));
        self
    }
}

fn column(name: &str, kind: Kind) -> Column {
    Column::new(Name::new(name), kind, Notation::PLAIN)
}

impl<T> Default for Schema<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for Schema<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Schema").field(&self.columns()).finish()
    }
}

impl<T, V: Borrow<T>> Row<T, V> {
    /// The value.
    pub fn value(&self) -> &T {
        self.value.borrow()
    }

    /// What the row was made from.
    pub fn into_inner(self) -> V {
        self.value
    }
}

impl<T, V: Borrow<T>> Item for Row<T, V> {
    type Target = T;

    fn text(&self) -> &[u8] {
        &self.text
    }

    fn target(&self) -> &T {
        self.value()
    }
}
