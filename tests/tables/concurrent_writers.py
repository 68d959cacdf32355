"""Four servers change one table at once, and no committed row may be lost."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from pyspark.errors import PySparkException
from pyspark.sql.connect.session import SparkSession

from scripts.server import serve
from tests.tables.hadoop_catalog import MERGE_ON_READ, tblproperties

NUM_WRITERS = 4
NUM_ROUNDS = 4
COUNTER = -1

# A format and its table's properties, for each way to remove rows.
FLAVOURS = {
    "iceberg copy-on-write": ("iceberg", {}),
    "iceberg merge-on-read": ("iceberg", MERGE_ON_READ),
    "iceberg with deletion vectors": ("iceberg", MERGE_ON_READ | {"format-version": 3}),
    "delta": ("delta", {}),
    "delta with deletion vectors": ("delta", {"delta.enableDeletionVectors": "true"}),
}


@contextmanager
def serve_writers(program):
    """The URLs of as many processes."""
    with ExitStack() as servers:
        yield [
            servers.enter_context(serve("--threads", "1", program=program)).url
            for _ in range(NUM_WRITERS)
        ]


def commit(session, statement):
    """Runs it again after a conflict, which must have left the table as it was."""
    for _ in range(200):
        try:
            session.sql(statement).collect()
        except PySparkException as error:
            condition = error.getCondition() or ""
            if condition != "ICEBERG_COMMIT_CONFLICT" and "CONCURRENT" not in condition:
                raise
        else:
            return
    raise AssertionError(f"It never got its turn: {statement}")


def write(session, table, writer):
    """Returns the rows that are this writer's at the end."""
    rows = {}
    for round_ in range(NUM_ROUNDS):
        first = writer * 1000 + round_ * 10
        # An append has no conflicts, so it gets no second chance.
        session.sql(f"INSERT INTO {table} SELECT id, 0 FROM range({first}, {first + 3}, 1, 1)")
        commit(session, f"DELETE FROM {table} WHERE id = {first}")
        commit(session, f"UPDATE {table} SET n = n + 1 WHERE id IN ({first + 1}, {COUNTER})")
        commit(
            session,
            f"""MERGE INTO {table} t USING (SELECT id FROM range({first + 2}, {first + 4})) s
                ON t.id = s.id
                WHEN MATCHED THEN UPDATE SET n = n + 2
                WHEN NOT MATCHED THEN INSERT (id, n) VALUES (s.id, 3)""",
        )
        rows |= {first + n: n for n in (1, 2, 3)}
    return rows


def check_concurrent_writers(urls, settings, table, flavour):
    """Returns the rows that it has found in the table."""
    provider, properties = FLAVOURS[flavour]
    with ExitStack() as stack:
        sessions = [SparkSession.builder.remote(url).create() for url in urls]
        for session in sessions:
            stack.callback(session.stop)
            for key, value in settings.items():
                session.conf.set(key, value)
        first = sessions[0]
        first.sql(
            f"CREATE TABLE {table} (id BIGINT, n INT) USING {provider} {tblproperties(properties)}"
        )
        first.sql(f"INSERT INTO {table} VALUES ({COUNTER}, 0)")

        with ThreadPoolExecutor(NUM_WRITERS) as pool:
            owned = pool.map(write, sessions, [table] * NUM_WRITERS, range(NUM_WRITERS))
            expected = [row for rows in owned for row in rows.items()]
        expected = sorted([(COUNTER, NUM_WRITERS * NUM_ROUNDS), *expected])
        assert sorted(map(tuple, first.table(table).collect())) == expected
        return expected
