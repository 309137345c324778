//! Every number of the model, by name. The values stand in `weights.tsv`, with a column for each
//! kind of item.
//!
//! A weight is added to a natural logarithm of odds, times the value of its feature. That value is
//! 1 unless the feature says otherwise.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

pub(crate) const TABLE: &str = include_str!("weights.tsv");

macro_rules! features {
    ($($(#[doc = $meaning:literal])+ $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Feature {
            $($(#[doc = $meaning])+ $name,)*
        }

        impl Feature {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }
        }
    };
}

features! {
    // Any term.

    /// The logarithm of the number of rows that it matches.
    Size,
    /// It matches one row.
    Lone,
    /// The logarithm of the share of the rows that it leaves.
    Remainder,

    // The kinds of text term. Each has one.

    /// `src/net/*`
    Directory,
    /// `src/<[^/]*>`
    Children,
    /// `src/<[^/]*>.c`
    ChildrenByExtension,
    /// `**/build/*`
    Component,
    /// `**/Makefile`
    FileName,
    /// `*.c`
    Extension,
    /// `test_*`
    Prefix,
    /// `*_test.go`
    Suffix,
    /// `*-linux-*`
    Infix,
    /// `*e*`
    Character,
    /// A whole name or path.
    Name,
    /// The first words of a sentence.
    Opening,
    /// The last words of a sentence.
    Ending,
    /// Words inside a sentence.
    Phrase,
    /// A whole sentence.
    Sentence,
    /// `src/*.py`, over the weights of its parts.
    DirectoryAndExtension,
    /// Any other two fragments in order, over the weights of both.
    Conjunction,
    /// `*=<400..> *`, over its share among such terms.
    Threshold,
    /// It has one of the caller's groups, over the weights of the terms that it joins.
    VocabularyGroup,

    // How a text term is spelt.

    /// The logarithm of the product of the numbers of entries in the directories above it.
    Crowd,
    /// The number of directories above it that branch.
    Depth,
    /// It is a directory or a file at the top of the tree.
    Top,
    /// It is a file at the top of the tree.
    TopFile,
    /// It names a file or a directory that starts with a dot.
    Hidden,
    /// It lies in a directory that starts with a dot.
    InHidden,
    /// It names a file in such a directory.
    FileInHidden,
    /// The logarithm of the number of entries beside it, for a file below the top.
    FileCrowd,
    /// The logarithm of the number of files of its name.
    Namesakes,
    /// The logarithm of the number of directories of its name.
    DirectoryNamesakes,
    /// The logarithm of the number of files with its extension, for a whole name.
    SameExtension,
    /// It is a directory that is alone in its parent.
    OnlyChild,
    /// It is a prefix, in a list of names with no directories.
    FlatPrefix,
    /// It is an infix or a suffix, in such a list.
    FlatInfix,
    /// The logarithm of the number of rows, for a prefix, an infix or a suffix.
    FragmentSize,
    /// It names a file in capitals.
    Capitals,
    /// The logarithm of the number of rows, for a directory.
    DirectorySize,
    /// The logarithm of the number of rows, for an extension.
    ExtensionSize,
    /// The logarithm of the number of rows, for words of a sentence.
    SentenceSize,
    /// The logarithm of the number of words, in a name.
    NameWords,
    /// The logarithm of the number of words, in a sentence.
    SentenceWords,
    /// It is an infix of under four bytes.
    Short,
    /// It spells out a number.
    Digits,
    /// It has `<digit+>`.
    AnyDigits,
    /// It ignores case.
    AnyCase,
    /// It has `<letter+>`.
    AnyLetters,
    /// The number of its ends at a slash, in an infix or a suffix.
    EndsAtSlash,
    /// The number of its ends at a sign that joins the words of a sentence, as in an address.
    EndsInCompound,
    /// The number of its ends at a whole word, without the sign beyond.
    EndsOpen,
    /// The number of its ends between a letter and a digit, or before a capital.
    EndsAtSeam,
    /// The number of its ends inside a word.
    EndsInWord,
    /// The logarithm of the share of its matches that are whole words.
    WholeShare,

    // The terms of tables. Each column has the same weight to share out.

    /// `country is NZ`, over the share of the column's rows that it has.
    Equal,
    /// Then, the logarithm of its rows over those of an average value.
    EqualSize,
    /// Then, the logarithm of the number of the column's values.
    EqualValues,
    /// It is `=`, with a number or a date.
    EqualOrdered,
    /// It is `=`, in a column that has fractions.
    EqualFraction,
    /// `size >= 400`, over its share among the column's cuts.
    Floor,
    /// `size < 400`, likewise.
    Ceiling,
    /// Then, the logarithm of that share over the average.
    CutRoundness,
    /// Then, the logarithm of the number of the column's values.
    CutValues,
    /// Then, the logarithm of the share of the rows on its smaller side.
    CutTail,
    /// `size >= 400 and size < 500`, over the product of the shares of its cuts.
    Between,
    /// It cuts dates or times.
    CutTime,
    /// It cuts a column in which no two rows agree, such as an id.
    CutUnique,
    /// It looks at the year or the month of a date.
    YearOrMonth,
    /// It looks at the day, the weekday or the hour.
    DayOrHour,
    /// `owner is empty`
    Empty,
    /// `owner is not empty`
    Filled,
    /// `path is /api/*`, over its share among the column's patterns by the weights for text.
    Pattern,
    /// Then, the logarithm of that share over the average.
    PatternWeight,
    /// Then, the logarithm of the column's different texts over its rows.
    PatternVariety,
    /// Then, the logarithm of the different texts that it matches.
    PatternSize,
    /// `name is F*`
    Initial,
    /// `name is *m`, or `*<anycase:m>*`
    Letter,
    /// It is one of the classes of a taxonomy, over their number.
    Class,
    /// It singles out one row by several cells, over the number of rows.
    RowName,
    /// It is the opposite of such a term.
    Negated,
    /// The logarithm of the share of the rows in which its column is not empty.
    ColumnFill,

    // A term's place in a rule.

    /// The rule starts with `*`.
    Everything,
    /// The logarithm of the share of the rows, for the term that explains the first example.
    FirstShare,
    /// It is a further alternative.
    Or,
    /// The logarithm of the number of alternatives before it.
    OrLength,
    /// The logarithm of the share of its rows that are new to the selection.
    OrFresh,
    /// The logarithm of the share of the unselected rows that it takes.
    OrShare,
    /// The logarithm of the share of the rows that were selected, for an alternative.
    OrRoom,
    /// The logarithm of how many times as large an alternative makes the selection.
    OrGrowth,
    /// It is an alternative for one row.
    OrLone,
    /// It is an alternative, and an extension.
    OrExtension,
    /// It is an alternative, and a directory at the top of the tree.
    OrTopDirectory,
    /// It is an alternative, and a file at the top of the tree.
    OrTopFile,
    /// It is an alternative, and a file in a hidden directory.
    OrFileInHidden,
    /// It is an alternative, and words of a sentence.
    OrSentence,
    /// It is an alternative, and a fragment in a list of names with no directories.
    OrFlat,
    /// It is an exception for one row.
    ExceptLone,
    /// It is an exception.
    Except,
    /// It is an exception to `*`.
    ExceptAll,
    /// It is the first exception to `*`.
    ExceptAllFirst,
    /// The logarithm of one more than the number of exceptions before it.
    ExceptLength,
    /// The logarithm of the share of its rows that were selected.
    ExceptFresh,
    /// The logarithm of the share of the selection that it takes out.
    ExceptShare,
    /// The logarithm of the share of the rows that were selected.
    ExceptRoom,
    /// The logarithm of the share of the selection that an exception leaves.
    ExceptRest,
    /// It is an exception to an exception.
    Plus,
    /// The logarithm of the share of its rows that had been excepted.
    PlusFresh,
    /// The logarithm of the share of the rows that it could take back.
    PlusRoom,
    /// It takes back one row.
    PlusLone,
    /// A term on its side is of its family.
    Family,
    /// Then, the logarithm of how rare the family is.
    FamilyRarity,
    /// Then, the logarithm of the share of the side's terms that are of the family.
    FamilyShare,
    /// Only terms on the other side are of its family.
    FamilyAcross,
    /// A term on its side has its place: its directory, or its column.
    Place,
    /// Then, the logarithm of how rare the place is.
    PlaceRarity,
    /// Then, the logarithm of the share of the side's terms that have the place.
    PlaceShare,
    /// Only terms on the other side have its place.
    PlaceAcross,
    /// Then, the logarithm of how rare the place is.
    PlaceAcrossRarity,
    /// A term on its side has one of its words.
    Word,
    /// Then, the logarithm of how rare the word is.
    WordRarity,
    /// Then, it is for one row.
    WordLone,
    /// The logarithm of how much its rows have in common with the selection, for an alternative.
    OrKinship,
    /// The same with the rows left out, for an exception.
    ExceptKinship,
    /// As those two, but through any term, however unlikely.
    Likeness,

    // From odds to stated doubt.

    /// The number of terms that a rule lacks, if it lacks any.
    Untested,
    /// The odds that it lacks any, over the sum of the odds of the further terms.
    Inexact,
    /// The power of the chance that it lacks none.
    InexactPower,

    // Preferences, which no rule in a corpus shows.

    /// For a rule to end: it selects every row.
    Bare,
    /// For a rule to end: it selects under three rows.
    Scant,
    /// For a rule to end: the logarithm of its number of terms.
    Length,
    /// The weight of the term of a group that was moved.
    Given,
    /// The number of terms of a starting rule that is given up.
    Abandon,
    /// In choosing a term's spelling: the number of its blemishes.
    Blemish,
    /// In choosing what to show: the number of blemishes in the spellings.
    RuleBlemish,
    /// In choosing what to show: the logarithm of the rows that a term moves on one answer alone.
    Leap,
    /// In choosing what to show: the rule is `*` alone.
    ShownBare,
    /// In choosing what to show: the rule starts from `*`, and few answers say yes.
    ShownEverything,
    /// In choosing a question: further terms, against rivals.
    Explore,
    /// The least chance of a surprise for which a question is asked, however few rows hang on it.
    Urgent,
    /// In the worth of any other question: the logarithm of the rows that hang on it.
    Stake,
    /// In the same: the logarithm of the rows selected.
    StakeSelected,
    /// In the same: the logarithm of all the rows.
    StakeRows,
    /// In choosing a group's label: the logarithm of its rows.
    Breadth,
    /// The least worth of a question that is asked at normal caution.
    Worthwhile,
    /// What low caution adds to that, and high caution takes away.
    Caution,
}

/// How an inherited weight moves with the other weights of its source, which the trainer must know.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "train"), expect(dead_code))]
pub(crate) enum Heritage {
    #[default]
    Fixed,
    /// It is a share of their total.
    Share,
    /// It is the product of the weights of two earlier spellings, over the total.
    Product([usize; 2]),
}

/// The named features of a term, with their values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Features {
    /// The logarithm of a weight that it inherits from other terms.
    pub(crate) inherited: f32,
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub(crate) heritage: Heritage,
    pub(crate) values: SmallVec<[(Feature, f32); 12]>,
    /// One more, which counts only where the term takes rows in after the first.
    pub(crate) alternative: Option<Feature>,
}

impl Features {
    /// The features that any term has, for `size` of the `rows`.
    pub(crate) fn of(kind: Feature, size: usize, rows: usize) -> Self {
        let mut features = Self::default();
        features.flag(kind, true);
        features.set(Feature::Size, ln(size));
        features.flag(Feature::Lone, size == 1);
        if 16 * size > rows {
            features.set(Feature::Remainder, ln(1 + rows - size) - ln(rows));
        }
        features
    }

    /// A term whose weight is `weight` times that of its `kind`.
    pub(crate) fn inheriting(kind: Feature, weight: f32) -> Self {
        Self {
            inherited: libm::logf(weight.max(f32::MIN_POSITIVE)),
            heritage: Heritage::Fixed,
            values: SmallVec::from_slice(&[(kind, 1.0)]),
            alternative: None,
        }
    }

    pub(crate) fn by(self, heritage: Heritage) -> Self {
        Self { heritage, ..self }
    }

    pub(crate) fn set(&mut self, feature: Feature, value: f32) {
        if value != 0.0 {
            self.values.push((feature, value));
        }
    }

    pub(crate) fn flag(&mut self, feature: Feature, holds: bool) {
        self.set(feature, holds.into());
    }
}

/// The logarithm of a count. `libm` gives the same bits on every machine.
pub(crate) fn ln(count: usize) -> f32 {
    static SMALL: std::sync::LazyLock<Vec<f32>> =
        std::sync::LazyLock::new(|| (0..4096).map(|n| libm::logf(n.max(1) as f32)).collect());
    SMALL
        .get(count)
        .copied()
        .unwrap_or_else(|| libm::logf(count as f32))
}

/// One column of the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    values: [f32; Feature::ALL.len()],
    /// Whether the trainer will want the features behind each weight.
    #[cfg(feature = "train")]
    pub(crate) is_on_trial: bool,
}

impl Weights {
    /// Reads `column` of a table. An empty cell is 0. A name that is missing or has no number is
    /// the error.
    pub(crate) fn parse(table: &str, column: &str) -> Result<Self, &'static str> {
        let mut lines = table
            .lines()
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let head = lines.next().unwrap_or_default();
        let column = head
            .iter()
            .position(|name| *name == column)
            .ok_or("the column")?;
        let lines: Vec<_> = lines.collect();
        let mut weights = Self {
            values: [0.0; Feature::ALL.len()],
            #[cfg(feature = "train")]
            is_on_trial: false,
        };
        for &feature in Feature::ALL {
            let line = lines.iter().find(|cells| cells[0] == feature.name());
            match line.ok_or(feature.name())?.get(column) {
                None | Some(&"") => {}
                Some(cell) => weights[feature] = cell.parse().map_err(|_| feature.name())?,
            }
        }
        Ok(weights)
    }

    pub(crate) fn odds(&self, feature: Feature) -> f32 {
        libm::expf(self[feature])
    }

    /// The weight of a term that has `features`, which is never quite 0.
    pub(crate) fn weigh(&self, features: &Features) -> f32 {
        let parts = features
            .values
            .iter()
            .map(|&(feature, value)| self[feature] * value);
        libm::expf((features.inherited + parts.sum::<f32>()).clamp(-50.0, 50.0))
    }
}

impl Index<Feature> for Weights {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.values[feature as usize]
    }
}

impl IndexMut<Feature> for Weights {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.values[feature as usize]
    }
}
