"""usage: engines.py ENGINE < JOB

JOB is JSON, with `rows` as JSON lines and a list of `exports`. Prints the rows that each selects.
"""
import json
import os
import subprocess
import sys
import tempfile

TEXT = 'it\'s "a" `b`'
job = json.load(sys.stdin.buffer)
rows = [json.loads(line) for line in job["rows"].split("\n") if line]
exports = job["exports"]
flat = [[row[key] for key in ("row", TEXT, "amount", "id", "at", "on")] for row in rows]
quoted_text = '"' + TEXT.replace('"', '""') + '"'
columns = f'n BIGINT, {quoted_text} TEXT, amount FLOAT8, id BIGINT, "at" TIMESTAMP, "on" BOOLEAN'


def select(database):
    queries = (f"SELECT n FROM t WHERE {export}" for export in exports)
    return [[n for n, in database.execute(query).fetchall()] for query in queries]


def duckdb():
    import duckdb

    database = duckdb.connect()
    database.execute(f'CREATE TABLE t ({columns}, "in" STRUCT(side TEXT))')
    values = [cells + [row["in"]] for cells, row in zip(flat, rows)]
    database.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?)", values)
    return select(database)


def sqlite(columns=columns, values=flat):
    import sqlite3

    database = sqlite3.connect(":memory:")
    database.execute(f"CREATE TABLE t ({columns})")
    database.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?)", values)
    return select(database)


def sqlite_text():
    """The table as `.import` leaves a CSV file: all text, with `NA` or nothing for a missing value."""
    texts = f'n INTEGER, {quoted_text} TEXT, amount TEXT, id TEXT, "at" TEXT, "on" TEXT'
    spell = lambda n, cell: ["", "NA"][n % 2] if cell is None else str(cell)
    return sqlite(texts, [[n, text or ""] + [spell(n, c) for c in rest] for n, text, *rest in flat])


def postgres():
    literal = lambda cell: "NULL" if cell is None else "'" + str(cell).replace("'", "''") + "'"
    values = ", ".join("(" + ", ".join(map(literal, cells)) + ")" for cells in flat)
    script = [f"CREATE TABLE t ({columns})", f"INSERT INTO t VALUES {values}"]
    script += [f"SELECT to_json(ARRAY(SELECT n FROM t WHERE {export}))" for export in exports]
    # A cluster that lasts as long as the one command.
    cluster = ["pg_virtualenv", "-t", "-i", "--encoding=UTF8 --locale=C.UTF-8"]
    output = run(cluster + ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1"], ";\n".join(script))
    return [json.loads(line) for line in output.splitlines() if line.startswith("[")]


def spark():
    from datetime import datetime, timezone

    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    # The JVM chatters on standard error, which the test takes for a failure.
    errors = os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    session = builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
    os.dup2(errors, 2)
    time = lambda text: text and datetime.fromisoformat(text).replace(tzinfo=timezone.utc)
    values = [
        (n, text, None if amount is None else float(amount), id, time(at), on, row["in"])
        for (n, text, amount, id, at, on), row in zip(flat, rows)
    ]
    name = TEXT.replace("`", "``")
    types = f"n LONG, `{name}` STRING, amount DOUBLE, id LONG, at TIMESTAMP, on BOOLEAN, in STRUCT<side: STRING>"
    session.createDataFrame(values, types).cache().createOrReplaceTempView("t")
    return [[row.n for row in session.sql(f"SELECT n FROM t WHERE {export}").collect()] for export in exports]


def jq():
    # It is slow to start, so one run takes several programs.
    found = []
    for start in range(0, len(exports), 25):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as program:
            program.write(", ".join(f"[.[] | ({export}) | .row]" for export in exports[start : start + 25]))
            program.flush()
            found += map(json.loads, run(["jq", "-cs", "-f", program.name], job["rows"]).splitlines())
    return found


def run(command, text):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


json.dump(globals()[sys.argv[1].replace("-", "_")](), sys.stdout)
