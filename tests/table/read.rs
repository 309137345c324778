//! Files as people save them.

use coverset::Item;
use coverset::concept::Keep;
use coverset::table::{DateOrder, DecimalMark, Filter, Format, Kind, Name, Note, Reader};

use crate::checks::Trickle;

const DEAR: &str = "price > 1000 and day >= 2024-02-01";

/// The first cell of each row that is selected, and the notes. A stream must agree.
fn select(reader: &Reader, filter: &str, file: &str) -> Result<(String, Vec<String>), String> {
    let (filter, mut output): (Filter, _) = (filter.parse().unwrap(), Vec::new());
    let filtered = reader.filter(&filter, file.as_bytes(), &mut output, Keep::Selected);
    let filtered = filtered.map_err(|error| error.to_string())?;

    let (table, mut expected) = (reader.read(file).unwrap(), Vec::new());
    let matcher = filter.compile(table.columns()).unwrap();
    let selected = table.records().filter(|record| matcher.matches(record));
    table.write(selected.clone(), &mut expected).unwrap();
    assert_eq!(String::from_utf8(output), String::from_utf8(expected));

    let first =
        |record| String::from_utf8(table.columns().cells(&record).next().unwrap().into()).unwrap();
    let notes = filtered.notes.iter().map(Note::to_string).collect();
    Ok((selected.map(first).collect(), notes))
}

fn csv() -> Reader {
    Reader::new(Format::Csv)
}

#[test]
fn each_way_of_saving_a_sheet_gives_the_same_rows() {
    for file in [
        "id,price,day\na,1200.5,2024-02-13\nb,3.5,2024-03-01\nc,2000,2024-01-02\nd,,\n",
        "\u{FEFF}id,price,day\r\na,1200.5,2024-02-13\r\n\r\nb,3.5,2024-03-01\r\n , ,\r\nc,2000,2024-01-02",
        "id,price,day\ra,1200.5,2024-02-13\rb,3.5,2024-03-01\r",
        "id;price;day\na;1.200,5;13.02.2024\nb;3,5;01.03.2024\nc;2.000;02.01.2024\nd;NA;NA\n",
        "id\tprice\tday\na\t1,200.50\t2/13/2024\nb\t3.50\t3/1/2024\nc\t2,000\t1/2/2024\n",
        "ID , Price, DAY,\na, \"$1,200.50\", 13/02/2024,\nb, 3.5, 01/03/2024,\nc, \"2,000\", 02/01/2024,\n",
        "id,note,price,day\na,\"x, \"\"y\"\"\n,z\",1.2005e3,13 Feb 2024\nb,5\" nail,3.5,1 Mar 2024\nc,\"Big\" Al,1\n",
        "sep=;\nid;price;day\na;1200;2024-02-13\nb;3;2024-03-01\n",
        "Prices,,\nExported,2024-05-01\n\nid,price,day\na,1200,2024-02-13\nb,3,2024-03-01\nc,1,2024-03-01\n",
        ",price,day\na,1200,2024-02-13\nb,3,2024-03-01\n",
    ] {
        assert_eq!(
            select(&csv(), DEAR, file).map(|(rows, _)| rows),
            Ok("a".into()),
            "{file}"
        );
    }
}

#[test]
fn what_has_two_readings_is_refused_until_it_is_settled() {
    let dates = "id,price,day\na,2000,01/02/2024\nb,2000,02/01/2024\n";
    let error = select(&csv(), DEAR, dates).unwrap_err();
    assert_eq!(
        error,
        "nothing in the column `day` tells the day from the month in `01/02/2024`"
    );
    assert_eq!(
        select(&csv().date_order(DateOrder::DayFirst), DEAR, dates)
            .unwrap()
            .0,
        "a"
    );
    assert_eq!(
        select(&csv().date_order(DateOrder::MonthFirst), DEAR, dates)
            .unwrap()
            .0,
        "b"
    );
    assert_eq!(select(&csv(), "price > 5", dates).unwrap().0, "ab");
    let table = csv().read(dates).unwrap();
    assert!(matches!(table.notes(), [Note::Ambiguous(it)] if it.kind() == Kind::Time));
    assert_eq!(table.columns()[2].kind(), Kind::Text);

    let numbers = "id;price\na;1.200\nb;7\n";
    assert!(
        select(&csv(), "price > 1000", numbers)
            .unwrap_err()
            .contains("`1.200`")
    );
    let with = |mark| {
        select(&csv().decimal_mark(mark), "price > 1000", numbers)
            .unwrap()
            .0
    };
    assert_eq!(
        [with(DecimalMark::Comma), with(DecimalMark::Point)],
        ["a", ""]
    );
    assert_eq!(
        select(&csv(), "price > 1000", "id;price;kg\na;1.200;0,5\n")
            .unwrap()
            .0,
        "a"
    );
}

#[test]
fn a_late_cell_settles_the_order_of_day_and_month() {
    let file = format!(
        "id,day\n{}b,13/01/2024\n{}",
        "a,01/02/2024\n".repeat(20_001),
        "c,01/01/2024\n".repeat(9)
    );
    assert_eq!(
        select(&csv(), "month(day) = 2", &file).unwrap().0.len(),
        20_001
    );
}

#[test]
fn doubts_are_told() {
    for (file, note) in [
        (
            "Report\n\nid,n\na,1\nb,2\n",
            "line 3 is taken for the header",
        ),
        (
            "n,1\n2,3\nTotal,9\n",
            "`Total` in the column `n` on line 3 is not a number",
        ),
        ("id,n\na,1\nTotal,1\n", "the last row looks like a total"),
        (
            "id,n\na,about 1\n\"b\nb\",1\nc,?\n",
            "on line 2 is not a number, and is compared as an empty cell (and 1 more like it)",
        ),
    ] {
        let (_, notes) = select(&csv(), "n > 0", file).unwrap();
        assert!(
            notes.iter().any(|told| told.contains(note)),
            "{file}: {notes:?}"
        );
    }
    assert_eq!(
        csv().read("a,1\nb,2\n").unwrap().notes(),
        [Note::HeaderLikeData]
    );
    assert_eq!(
        csv().read(&b"a,b\nM\xFCnchen,2\n"[..]).unwrap().notes(),
        [Note::NotUtf8]
    );
    assert_eq!(csv().read("a,b\nx,2\n").unwrap().notes(), []);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let deep = format!("{{\"n\":{}1{}}}", "[".repeat(5000), "]".repeat(5000));
    for (format, file, error) in [
        (Format::Csv, "", "the table is empty"),
        (
            Format::Csv,
            "id,m\na,1\n",
            "there is no column `n`; the columns are id, m",
        ),
        (
            Format::Csv,
            "id,n\na,1\nb,2\nc,d,3\n",
            "line 4 has 3 cells where the header has 2",
        ),
        (
            Format::Csv,
            "id,n\na,1\n\"b,2\nc,3\n",
            "line 3 opens a quote that is never closed",
        ),
        (
            Format::JsonLines,
            "{\"n\":1}\n\n{\"n\":1,}\n",
            "line 3 is not one JSON object: trailing comma at `}`",
        ),
        (Format::JsonLines, "[{\"n\":1}]", "it starts an array"),
        (
            Format::JsonLines,
            "{\"m\":{\"k\":1}}\n",
            "there is no column `n`; the columns are m, m.k",
        ),
        (Format::JsonLines, &deep, "line 1 nests more than 32"),
    ] {
        let told = select(&Reader::new(format), "n > 0", file).unwrap_err();
        assert!(told.contains(error), "{told}");
    }
}

#[test]
fn an_endless_row_is_refused() {
    let input = std::io::Read::chain(&b"a,b\n1,"[..], std::io::repeat(b'x'));
    let error = csv().filter(
        &"a > 0".parse().unwrap(),
        input,
        std::io::sink(),
        Keep::Selected,
    );
    assert!(
        error
            .unwrap_err()
            .to_string()
            .starts_with("line 2 starts a row that is over the limit")
    );
}

#[test]
fn a_title_is_passed_over_however_slowly_it_comes() {
    let (file, mut output) = ("Report\nBy,me\nid,n,m\na,1,1\nb,0,1\n", Vec::new());
    let filter = "n > 0".parse().unwrap();
    csv()
        .filter(
            &filter,
            Trickle(file.as_bytes(), 1),
            &mut output,
            Keep::Selected,
        )
        .unwrap();
    assert_eq!(output, b"id,n,m\na,1,1\n");
}

#[test]
fn json_is_read_through_objects_and_arrays() {
    let file = r#"{"id":"a","n":18446744073709551615,"user":{"name":"x\u00e9"},"tags":[{"t":"bug"},{"t":"ui"}]}
        {"id":"b","n":"18446744073709551614","user":null,"tags":[],"log.level":"warn"}
        {"id":"c","n":1,"n":2,"user":{},"tags":[{"t":"ui"}]}"#;
    for (filter, rows) in [
        ("n > 18446744073709551614", "a"),
        ("n = 2 or n = 18446744073709551614", "bc"),
        ("user.name is xé", "a"),
        ("user is empty", "bc"),
        ("tags.t has ui and tags.t has no bug", "c"),
        ("\"log.level\" is warn", "b"),
    ] {
        assert_eq!(
            select(&Reader::new(Format::JsonLines), filter, file),
            Ok((rows.into(), vec![])),
            "{filter}"
        );
    }
}

#[test]
fn kinds_are_inferred() {
    let file = "t,n,d,c,v,b,ip\nx,1.5,2024-01-01,09:30,1.10,TRUE,10.0.0.1\n1,NA,1 Feb 2024,10:00,1.9.2,false,10.0.0.2\n";
    let table = csv().read(file).unwrap();
    let kinds: Vec<_> = table.columns().iter().map(|column| column.kind()).collect();
    use Kind::*;
    assert_eq!(kinds, [Text, Number, Time, Clock, Version, Truth, Text]);
}

#[test]
fn a_row_keeps_its_text_in_another_file() {
    let first = csv()
        .read("id,price,day,other\n\"a\",1.5,01.02.2024,x\n")
        .unwrap();
    let texts = |table: &coverset::table::Table| {
        table
            .records()
            .map(|row| row.text().to_vec())
            .collect::<Vec<_>>()
    };
    let like = |format, file: &str| {
        Reader::new(format)
            .like(first.columns())
            .read(file)
            .unwrap()
    };
    let sheet = like(
        Format::Csv,
        "Other;Day;new;Price;ID\nx;01.02.2024;7;1,5;a\n",
    );
    let log = like(
        Format::JsonLines,
        r#"{"day":"01.02.2024","other":"x","id":"a","price":1.5}"#,
    );
    assert_eq!([texts(&sheet), texts(&log)], [texts(&first), texts(&first)]);

    let unsettled = csv()
        .like(first.columns())
        .read("id,price,day,other\na,1,01/02/2024,x\n");
    assert!(
        unsettled
            .unwrap_err()
            .to_string()
            .contains("the day from the month")
    );

    let some = csv()
        .only(["N", "n"].map(Name::new))
        .read("id,n\na,1\nb,1\n")
        .unwrap();
    assert_eq!(texts(&some), [b"1", b"1"]);
}

#[test]
fn a_format_is_told_from_a_name_or_a_plain_text() {
    assert_eq!(Format::of_path("a/b.NDJSON"), Some(Format::JsonLines));
    assert_eq!(Format::of_path("csv"), None);
    for (text, format) in [
        ("id;n\na;1\nb;2\n", Some(Format::Csv)),
        ("id\tn\na\t1\nb\t2\n", Some(Format::Tsv)),
        ("{\"a\": 1}\n", Some(Format::JsonLines)),
        ("4\t./a\n8\t./b\n12\t.\n", None),
        (
            "10:00:01,123 start\n10:00:02,456 stop\n10:00:03,789 start\n",
            None,
        ),
        ("Smith, Jo\nJones, Al\nLee, Sam\n", None),
        ("main.c\nmain.o\nutil.c\n", None),
    ] {
        assert_eq!(Format::of_text(text.as_bytes()), format, "{text}");
    }
}
