//! The text of exports, and their refusals. The conformance test runs them in the engines.

use coverset::table::{Filter, Obstacle, Sql};

fn filter(text: &str) -> Filter {
    text.parse().unwrap()
}

#[test]
fn sql_reads_as_a_person_would_write_it() {
    let faults =
        filter("status >= 500 or day = 2024-01-31, except path is {/a,/it's} or path is 100%*");
    assert_eq!(
        faults.to_sql(Sql::Postgres).unwrap(),
        r#"("status" >= 500 OR CAST("day" AS DATE) = DATE '2024-01-31') AND ("path" IN ('/a', '/it''s') OR "path" LIKE '100!%%' ESCAPE '!') IS NOT TRUE"#
    );
    assert_eq!(
        filter(r"a.b is it's\\").to_sql(Sql::Spark).unwrap(),
        r"`a`.`b` = 'it\'s\\'"
    );
    assert_eq!(filter("nothing").to_sql(Sql::DuckDb).unwrap(), "FALSE");
}

#[test]
fn what_an_engine_cannot_say_is_refused_with_the_condition() {
    for (text, engine, obstacle) in [
        ("a.b = 1", Sql::Postgres, Obstacle::Nested),
        ("a >= v1.2.0", Sql::DuckDb, Obstacle::Version),
        ("a is <digit+>", Sql::Sqlite, Obstacle::Pattern),
        ("a = 18446744073709551615", Sql::Sqlite, Obstacle::Precision),
        (
            "a > 2024-01-01T00:00:00.000000001",
            Sql::Spark,
            Obstacle::Precision,
        ),
        (r"a is \xFF", Sql::Postgres, Obstacle::NotText),
        (r#""$\{x}" = 1"#, Sql::Spark, Obstacle::Name),
    ] {
        let error = filter(&format!("b = 1 and {text}"))
            .to_sql(engine)
            .unwrap_err();
        assert_eq!(
            (error.obstacle(), &*error.condition().unwrap().to_string()),
            (&obstacle, text)
        );
    }
    let error = filter("id = 9007199254740993").to_jq().unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot export `id = 9007199254740993`: the target would round it"
    );
}
