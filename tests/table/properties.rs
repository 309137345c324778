//! Properties of random filters and files, with the `csv` crate and `jiff` as references.

use coverset::concept::Keep;
use coverset::table::{DateOrder, Filter, Format, Reader};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::checks::{self, Trickle};
use crate::filter::holds;
use crate::generate;

proptest! {
    #![proptest_config(generate::seeded(200))]

    #[test]
    fn a_filter_prints_and_saves_as_itself(filter in generate::filter()) {
        checks::round_trips(&filter);
    }

    #[test]
    fn a_stream_agrees_with_the_table(filter in generate::filter(), rows in vec(generate::cells(), 1..12)) {
        let file = generate::json_lines(&rows);
        prop_assert!(checks::streams_agree(&filter, Format::JsonLines, file.as_bytes()));
        let (table, mut output) = (generate::table(&rows), Vec::new());
        let matcher = filter.compile(table.columns()).unwrap();
        let input = Trickle(file.as_bytes(), 7);
        let filtered = Reader::new(Format::JsonLines).filter(&filter, input, &mut output, Keep::Selected);
        let selected = table.records().filter(|record| matcher.matches(record));
        prop_assert_eq!(filtered.unwrap().count, selected.count() as u64);
    }

    #[test]
    fn what_the_csv_crate_writes_is_read_back(
        rows in vec(vec("[a1é,;\"\\\\\t\r\n ]{0,5}", 3), 1..8),
        delimiter in select(&b",;\t"[..]),
        style in select(&[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always][..]),
        terminator in select(&[csv::Terminator::CRLF, csv::Terminator::Any(b'\n')][..]),
        piece in 1..9_usize,
    ) {
        let mut writer = csv::WriterBuilder::new();
        let mut writer = writer.delimiter(delimiter).quote_style(style).terminator(terminator).from_writer(Vec::new());
        writer.write_record(["n", "a", "b", "c"]).unwrap();
        for (n, row) in rows.iter().enumerate() {
            writer.write_field(n.to_string()).and_then(|()| writer.write_record(row)).unwrap();
        }
        let file = writer.into_inner().unwrap();
        let table = Reader::new(Format::Csv).read(&*file).unwrap();
        prop_assert_eq!(table.records().len(), rows.len());
        for (record, row) in table.records().zip(&rows) {
            let cells = table.columns().cells(&record).skip(1);
            prop_assert!(cells.eq(row.iter().map(|cell| cell.as_bytes().trim_ascii())), "{record:?}");
        }

        let (all, mut output): (Filter, _) = ("n >= 0 or c is a".parse().unwrap(), Vec::new());
        Reader::new(Format::Csv).filter(&all, Trickle(&file, piece), &mut output, Keep::Selected).unwrap();
        prop_assert_eq!(output, file);
    }

    #[test]
    fn any_text_is_read_or_refused(file in "(a,b\n)?[ab1,;\"\r\n {}:]{0,40}", is_json: bool) {
        let format = if is_json { Format::JsonLines } else { Format::Csv };
        checks::streams_agree(&"a is *1 or b > 0".parse().unwrap(), format, file.as_bytes());
    }

    #[test]
    fn what_jiff_writes_is_read_back(
        second in 0..3_000_000_000_i64,
        quarters in -48..56,
        spelling in select(&[
            "%Y-%m-%dT%H:%M:%S%:z", "%F %T %z", "%Y/%m/%d %-H:%M:%S%z", "%d/%b/%Y:%T %z",
            "%a, %d %b %Y %T %z", "%B %-d, %Y %-I:%M:%S %p %:z", "%-d/%-m/%y %T%z", "%d.%m.%Y %T %z",
        ][..]),
    ) {
        let time = Timestamp::from_second(second).unwrap();
        let zone = TimeZone::fixed(Offset::from_seconds(quarters * 900).unwrap());
        let file = format!("x\n\"{}\"\n", time.to_zoned_datetime(zone).strftime(spelling));
        let table = Reader::new(Format::Csv).date_order(DateOrder::DayFirst).read(&*file).unwrap();
        let matcher = format!("x = {time}").parse::<Filter>().unwrap().compile(table.columns()).unwrap();
        prop_assert!(matcher.matches(table.records().next().unwrap()), "{file}");
    }

    #[test]
    fn numbers_order_as_integers_do(a: i64, b: i64, near in -1..2_i64, is_near: bool, scale in 0..25_u32) {
        let b = if is_near { a.saturating_add(near) } else { b };
        prop_assert_eq!(holds(&format!("x < {b}e-{scale}"), &format!("{a}0E-{}", scale + 1)), a < b);
    }
}
