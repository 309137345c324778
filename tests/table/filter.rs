//! What filters mean, and their syntax.

use coverset::table::{Filter, Name, Schema};

/// Whether `filter` selects the row whose column `x` is `cell`.
pub(crate) fn holds(filter: &str, cell: &str) -> bool {
    let filter: Filter = filter
        .parse()
        .unwrap_or_else(|error| panic!("{filter}: {error}"));
    let schema = Schema::<String>::new().text("x", |cell| cell);
    let direct = schema.predicate(&filter).unwrap()(&cell.into());
    let matcher = filter.compile(&schema.columns()).unwrap();
    assert_eq!(matcher.matches(schema.row(String::from(cell))), direct);
    direct
}

#[test]
fn each_condition_takes_and_leaves_the_right_cells() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        (
            "x >= 500",
            &[
                "500",
                "0500.0",
                "5e2",
                "+501",
                "1,000",
                "$1,200.50",
                "1 000",
                "600%",
            ],
            &["499.99", "-600", "", "NA", "5,00", "500 kB", "1e999"],
        ),
        (
            "x < 0",
            &["-1", "−0.5", "-.5", "-$3", "-1e-300"],
            &["-0", "-", "", "NaN"],
        ),
        (
            "x = 9007199254740993",
            &["9007199254740993.0"],
            &["9007199254740992"],
        ),
        ("x = 1234567", &["12,34,567", "1'234'567"], &["1,2345,67"]),
        ("x = {2002, 2007}", &["2002", "2007"], &["2003", ""]),
        ("x != 5", &["6", "", "five"], &["5", "5.0"]),
        (
            "x = 2024-01-31",
            &[
                "2024-01-31 23:59",
                "2024/1/31",
                "31/01/2024",
                "1/31/24",
                "31.01.2024",
                "31-Jan-24",
                "Jan 31, 2024",
                "2024-02-01T00:30+01:00",
            ],
            &["2024-02-01", "2024-01-32", ""],
        ),
        (
            "x <= 2024-01-31",
            &["2024-01-31T18:00:00Z"],
            &["2024-02-01", "01/02/2020"],
        ),
        (
            "x > 2024-01-31T12:00",
            &["2024-01-31 12:00:00.001", "Jan 31 2024 1:00 pm"],
            &["2024-01-31", "2024-01-31 12:30 AM"],
        ),
        (
            "weekday(x) >= 6",
            &["2024-03-02", "2024-03-03"],
            &["2024-03-04"],
        ),
        (
            "month(x) = 8 and hour(x) < 9",
            &["2013-08-29 08:59"],
            &["2013-08-29 09:00", "2013-09-01"],
        ),
        (
            "x >= v1.10",
            &["1.10", "v1.10.0", "1.10.1+build", "2.0.0-rc1"],
            &["1.9.9", "1.10.0-rc.1", "latest"],
        ),
        ("x > 1.0.0-rc9", &["1.0.0rc10", "1.0.0"], &["1.0.0-beta.20"]),
        ("x >= 09:30", &["09:30", "10:00:01"], &["09:29:59", "NA"]),
        ("x is true", &["true", "TRUE"], &["false", "1", ""]),
        ("x is \"true\"", &["true"], &["TRUE"]),
        (
            "x has bug",
            &["bug", "ui, bug", "a, bug, b"],
            &["bugs", "debug, ui", ""],
        ),
        (
            "x is empty",
            &["", "NA", "#N/A", "null"],
            &["0", "none", "na"],
        ),
        ("x is N*", &["N100"], &["NA", "NULL"]),
        ("x is {NA,US}", &["NA", "US"], &["", "N/A"]),
        ("x is not US", &["NA", "", "us"], &["US"]),
        ("x is a\\t\\\\t", &["a\t\\t"], &["a\\t\t"]),
        (
            "everything, except x > 5, plus x = 7",
            &["", "5", "7"],
            &["6"],
        ),
    ];
    for (filter, taken, left) in cases {
        taken
            .iter()
            .for_each(|cell| assert!(holds(filter, cell), "{filter} leaves `{cell}`"));
        left.iter()
            .for_each(|cell| assert!(!holds(filter, cell), "{filter} takes `{cell}`"));
    }
}

#[test]
fn a_typed_filter_prints_in_its_plain_form() {
    for (typed, printed) in [
        ("a>=1.50 and b==2", "a >= 1.5 and b = 2"),
        (
            "country = USA or country != \"New Zealand\"",
            "country is USA or country is not \"New Zealand\"",
        ),
        ("n = { 3, 1, 3 }", "n = {1,3}"),
        ("t < 2024-03-01T10:00:00+01:00", "t < 2024-03-01T09:00"),
        (
            "\"Unit price\" > 1e3 except \"or\".b has no x",
            "\"Unit price\" > 1000, except \"or\".b has no x",
        ),
        (
            "year > 5 and year( year ) = 5",
            "year > 5 and year(year) = 5",
        ),
        ("tag < 1.2.3", "tag < v1.2.3"),
        ("ip = 10.0.0.1", "ip is 10.0.0.1"),
        ("nothing", "nothing"),
    ] {
        assert_eq!(typed.parse::<Filter>().unwrap().to_string(), printed);
    }
}

#[test]
fn a_malformed_filter_is_refused_where_it_goes_wrong() {
    for (typed, offset, words) in [
        ("", 0, "name of a column"),
        ("Unit price > 5", 5, "double quotes"),
        ("size > 50kB", 7, "a number"),
        ("size > 1,5", 7, "a number"),
        ("day < 01/02/2024", 6, "2024-01-31"),
        ("day < 31.01.2024", 6, "2024-01-31"),
        ("name = 'x'", 7, "double quotes"),
        ("year(t) is 5", 8, "a sign"),
        ("a > 1 and", 9, "name of a column"),
        ("a > 1 AND b > 1", 6, "`and`"),
        ("a has b*", 6, "plain text"),
    ] {
        let error = typed.parse::<Filter>().unwrap_err();
        assert!(
            error.offset() == offset && error.to_string().contains(words),
            "{typed}: {error}"
        );
    }
}

#[test]
fn a_name_is_found_loosely_unless_two_fit() {
    let schema = Schema::<u8>::new()
        .number("Unit Price", |n| *n)
        .number("a b", |n| *n)
        .number("A-B", |n| *n);
    let position = |name: &str| schema.columns().position(&name.parse::<Name>().unwrap());
    assert_eq!(position("unit_price"), Ok(0));
    assert_eq!(position("A-B"), Ok(2));
    assert_eq!(
        position("ab").unwrap_err().to_string(),
        "there is no column `ab`; the columns are \"Unit Price\", \"a b\", A-B"
    );
}

#[test]
fn an_explanation_names_the_clause_and_its_columns() {
    let schema = Schema::<(u8, u8)>::new()
        .number("a", |row| row.0)
        .number("b", |row| row.1);
    let filter: Filter = "a > 1, except b = 0 and a = 3".parse().unwrap();
    let matcher = filter.compile(&schema.columns()).unwrap();
    let explain = |row| matcher.explain(schema.row(row));
    assert_eq!(explain((2, 0)).to_string(), "included by a > 1");
    assert_eq!(explain((0, 0)).to_string(), "no clause matches");
    let columns = explain((3, 0)).pattern().unwrap().columns();
    assert!(columns.map(Name::to_string).eq(["b", "a"]));
}
