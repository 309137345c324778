"""Each input line is a regex and its items, in hex with commas. Prints a 0 or 1 for each item.

The argument names the engine: `re`, `duckdb` or `spark`.
"""

import os
import re
import sys
import warnings


def with_re(searches):
    warnings.simplefilter("error")
    for regex, *items in searches:
        yield map(re.compile(regex).search, items)


def with_duckdb(searches):
    import duckdb

    query = "SELECT regexp_matches(decode(unhex(unnest(string_split(?, ',')))), ?)"
    for regex, *items in searches:
        listed = ",".join(item.encode().hex() for item in items)
        yield [found for found, in duckdb.execute(query, [listed, regex]).fetchall()][: len(items)]


def with_spark(searches):
    from pyspark.sql import SparkSession

    # The JVM logs to standard error, where any word would fail the test.
    stderr = os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    spark = SparkSession.builder.master("local[1]").getOrCreate()
    os.dup2(stderr, 2)
    spark.sparkContext.setLogLevel("OFF")
    table = spark.createDataFrame([(regex, items) for regex, *items in searches], "regex string, items array<string>")
    for (found,) in table.selectExpr("transform(items, item -> item rlike regex)").collect():
        yield found


searches = [[bytes.fromhex(field).decode() for field in line.strip().split(",")] for line in sys.stdin]
for found in globals()["with_" + sys.argv[1]](searches):
    print("".join("1" if each else "0" for each in found))
