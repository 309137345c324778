//! What must hold of any filter and any file. The fuzzer shares these.

use std::io::{self, Read};

use coverset::Item;
use coverset::concept::Keep;
use coverset::table::{DateOrder, DecimalMark, Fault, Filter, Format, Reader, Sql};

/// Input that comes a few bytes at a time.
pub(crate) struct Trickle<'b>(pub(crate) &'b [u8], pub(crate) usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// It prints and saves as itself, and no export panics.
pub(crate) fn round_trips(filter: &Filter) {
    assert_eq!(filter.to_string().parse().as_ref(), Ok(filter), "{filter}");
    let saved = serde_json::to_string(filter).unwrap();
    assert_eq!(&serde_json::from_str::<Filter>(&saved).unwrap(), filter);
    let exports = Sql::ALL.iter().map(|&engine| filter.to_sql(engine));
    for export in exports.chain([filter.to_jq()]).flatten() {
        assert!(!export.contains('\0'), "{filter}");
    }
}

/// A stream gives what the table read whole does. Says whether the file could be read.
pub(crate) fn streams_agree(filter: &Filter, format: Format, file: &[u8]) -> bool {
    let reader = Reader::new(format)
        .decimal_mark(DecimalMark::Point)
        .date_order(DateOrder::DayFirst);
    let names = filter.columns().into_iter().cloned();
    let Ok(table) = reader.clone().only(names).read(file) else {
        return false;
    };
    let Ok(matcher) = filter.compile(table.columns()) else {
        return false;
    };
    for record in table.records() {
        assert_eq!(
            matcher.explain(record).is_selected(),
            matcher.matches(record)
        );
        // Alone, a row with a stray quote has nothing to close it.
        let alone = table.text_of(record.as_bytes());
        assert!(alone == Ok(record.text().into()) || alone == Err(Fault::UnclosedQuote));
    }
    for keep in [Keep::Selected, Keep::Rejected] {
        let is_kept = |record: &_| matcher.matches(record) == (keep == Keep::Selected);
        let (mut expected, mut output) = (Vec::new(), Vec::new());
        table
            .write(table.records().filter(is_kept), &mut expected)
            .unwrap();
        let filtered = reader.filter(filter, file, &mut output, keep).unwrap();
        assert_eq!(
            output.escape_ascii().to_string(),
            expected.escape_ascii().to_string()
        );
        assert_eq!(
            filtered.count,
            table.records().filter(is_kept).count() as u64
        );
    }
    true
}
