//! The saved forms of filters and columns.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::cell::{DateOrder, DecimalMark, Notation};
use super::columns::{Column, Columns, Kind};
use super::name::Name;
use super::rule::{Clause, Filter};
use crate::pattern::{ParseErrorKind, WordGroup};
use crate::saved::{Saved, Text};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFilter {
    layers: Vec<Vec<Clause>>,
}

impl Saved for StoredFilter {
    const FORMAT: &'static str = "coverset.filter";
}

impl Filter {
    fn check_size(&self) -> Result<(), ParseErrorKind> {
        let limit = Self::MAX_CONDITIONS;
        match self.conditions().count() {
            count if count > limit => Err(ParseErrorKind::TooManyPatterns { limit }),
            _ => Ok(()),
        }
    }
}

impl Serialize for Filter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.check_size().map_err(ser::Error::custom)?;
        let layers = self.layers().to_vec();
        StoredFilter { layers }.save(serializer)
    }
}

impl<'de> Deserialize<'de> for Filter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let filter = Self::from_layers(StoredFilter::load(deserializer)?.layers);
        filter.check_size().map_err(de::Error::custom)?;
        Ok(filter)
    }
}

/// A clause is stored as its printed form, inside the saved value that holds it.
impl Serialize for Clause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Clause {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredColumn {
    name: String,
    kind: Kind,
    // Naming a deserialiser makes a missing field an error rather than `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    decimal: Option<DecimalMark>,
    #[serde(deserialize_with = "Option::deserialize")]
    dates: Option<DateOrder>,
    classes: Vec<Vec<Text>>,
}

/// Columns are stored as a list, inside the saved value that holds them.
impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|column| {
            let values = |class: &WordGroup| class.words().map(Text::from).collect();
            StoredColumn {
                name: column.name.to_string(),
                kind: column.kind,
                decimal: column.notation.decimal,
                dates: column.notation.dates,
                classes: column.classes.iter().map(values).collect(),
            }
        }))
    }
}

impl<'de> Deserialize<'de> for Columns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Vec::<StoredColumn>::deserialize(deserializer)?;
        if stored.len() > Self::MAX {
            let limit = Self::MAX;
            return Err(de::Error::custom(format_args!(
                "there are more than {limit} columns"
            )));
        }
        let mut seen = hashbrown::HashSet::new();
        let column = |stored: StoredColumn| {
            let name: Name = stored.name.parse().map_err(de::Error::custom)?;
            if !seen.insert(name.clone()) {
                return Err(de::Error::custom(format_args!(
                    "two columns are called `{name}`"
                )));
            }
            let (decimal, dates) = (stored.decimal, stored.dates);
            let mut column = Column::new(name, stored.kind, Notation { decimal, dates });
            let class = |values: Vec<Text>| WordGroup::new(values.into_iter().map(Vec::from));
            column.classes = stored.classes.into_iter().filter_map(class).collect();
            Ok(column)
        };
        stored
            .into_iter()
            .map(column)
            .collect::<Result<Vec<_>, _>>()
            .map(Self::new)
    }
}
