"""Running statements, for their rows or for their errors."""

from pyspark.errors import PySparkException


def run(session, *statements):
    for statement in statements:
        session.sql(statement).collect()


def rows_of(frame):
    return sorted((tuple(row) for row in frame.collect()), key=repr)


def rows(session, query):
    return rows_of(session.sql(query))


def condition_of(session, statement):
    """None if it succeeds."""
    try:
        run(session, statement)
    except PySparkException as error:
        return error.getCondition()
    return None
