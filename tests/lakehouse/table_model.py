"""Draws statements for one table, and works out in plain Python what each does to its rows."""

import copy
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal

# These end up in the names of folders.
GROUPS = ["north", "south", "a b/c=d", "é%", None]
WORDS = ["", "ash", "birch", "a word that is longer than the statistics of a file keep it", "ø"]
START = datetime(2024, 1, 20, tzinfo=UTC)
COLUMNS = {
    "id": "BIGINT",
    "grp": "STRING",
    "ts": "TIMESTAMP",
    "qty": "INT",
    "price": "DECIMAL(9, 2)",
    "info": "STRUCT<size: INT, note: STRING>",
    "tags": "ARRAY<STRING>",
}
# They are few, so that a name comes back after its column was dropped or renamed.
SPARE_NAMES = ["x", "y", "z", "w"]


@dataclass
class Step:
    sql: str
    # How many rows a DELETE, an UPDATE or a MERGE changes.
    num_affected_rows: int | None = None


@dataclass
class Term:
    """An expression in SQL, and its value for a row."""

    sql: str
    of: Callable


def text_of(value):
    match value:
        case None:
            return "NULL"
        case str():
            return f"'{value}'"
        case datetime():
            return f"TIMESTAMP '{value.isoformat()}'"
        case list():
            return f"array({', '.join(map(text_of, value))})"
        case dict():
            fields = (f"'{name}', {text_of(field)}" for name, field in value.items())
            return f"named_struct({', '.join(fields)})"
    return str(value)


def strict(column, function):
    """A function of one column, which gives NULL for NULL."""
    return lambda row: None if row[column] is None else function(row[column])


class TableModel:
    """`rows` has the table's rows by their ids. Each public method draws one statement."""

    def __init__(self, name, seed, *, renames_columns, widens_columns, other_changes=()):
        self.name = name
        self.columns = dict(COLUMNS)
        self.rows = {}
        self._random = random.Random(seed)
        self._renames_columns = renames_columns
        self._widens_columns = widens_columns
        self._other_changes = list(other_changes)
        self._next_id = 0

    def snapshot(self):
        rows = [copy.deepcopy(self.rows[key]) for key in sorted(self.rows)]
        return list(self.columns), rows

    def any_step(self):
        if len(self.rows) < 10:
            return self.insert()
        weights = {self.insert: 3, self.overwrite: 1, self.delete: 4, self.update: 4}
        weights |= {self.merge: 5, self.change_schema: 3}
        return self._random.choices(list(weights), list(weights.values()))[0]()

    def insert(self):
        rows = self._new_rows(self._random.randint(10, 30))
        self._add(rows)
        return Step(f"INSERT INTO {self.name} {self._query(rows)}")

    def overwrite(self):
        rows = self._new_rows(self._random.randint(5, 20))
        if self._random.random() < 0.3:
            self.rows = {}
            statement = f"INSERT OVERWRITE {self.name}"
        else:
            group = self._random.choice(GROUPS[:-1])
            rows = [row | {"grp": group} for row in rows]
            self.rows = {key: row for key, row in self.rows.items() if row["grp"] != group}
            statement = f"INSERT INTO {self.name} REPLACE WHERE grp = {text_of(group)}"
        self._add(rows)
        return Step(f"{statement} {self._query(rows)}")

    def delete(self):
        condition = self._condition()
        gone = [key for key, row in self.rows.items() if condition.of(row)]
        for key in gone:
            del self.rows[key]
        return Step(f"DELETE FROM {self.name} t WHERE {condition.sql}", len(gone))

    def update(self):
        condition, change = self._condition(), self._assignments(sets_fields=True)
        changed = [change.of(row) for row in self.rows.values() if condition.of(row)]
        self._add(changed)
        return Step(f"UPDATE {self.name} t SET {change.sql} WHERE {condition.sql}", len(changed))

    def merge(self):
        evolves = self._free_names() and self._random.random() < 0.2
        if evolves:
            self._add_column()
        known = self._random.sample(sorted(self.rows), len(self.rows) // 3)
        source = [self._row(key) for key in known] + self._new_rows(self._random.randint(1, 8))
        matched, not_matched, by_source = self._clauses(upserts=evolves)

        by_id = {row["id"]: row for row in source}
        count = 0
        for key in self.rows.keys() | by_id.keys():
            old, new = self.rows.get(key), by_id.get(key)
            clauses = matched if old and new else not_matched if new else by_source
            action = next((then for _, when, then in clauses if when(old, new)), None)
            if action:
                count += 1
                self.rows[key] = action(old, new)
        self.rows = {key: row for key, row in self.rows.items() if row}

        verb = "MERGE WITH SCHEMA EVOLUTION" if evolves else "MERGE"
        whens = " ".join(sql for sql, _, _ in matched + not_matched + by_source)
        using = f"USING ({self._query(source)}) s ON t.id = s.id"
        return Step(f"{verb} INTO {self.name} t {using} {whens}", count)

    def change_schema(self):
        spare = [name for name in self.columns if name in SPARE_NAMES]
        choices = []
        if self._free_names():
            choices.append(lambda: f"ADD COLUMN {self._add_column()}")
        if spare and self._renames_columns:
            choices.append(lambda: self._drop_column(self._random.choice(spare)))
            if self._free_names():
                choices.append(lambda: self._rename_column(self._random.choice(spare)))
        if "weight" not in self.columns["info"]:
            choices.append(self._add_field)
        if self._widens_columns and self.columns["qty"] == "INT":
            choices.append(self._widen_column)
        if self._other_changes:
            choices.append(lambda: self._other_changes.pop(0))
        choices = choices or [lambda: f"ALTER COLUMN qty COMMENT '{self._next_id}'"]
        return Step(f"ALTER TABLE {self.name} {self._random.choice(choices)()}")

    def _free_names(self):
        return [name for name in SPARE_NAMES if name not in self.columns]

    def _add_column(self):
        name = self._random.choice(self._free_names())
        self.columns[name] = self._random.choice(["INT", "STRING", "DECIMAL(9, 2)"])
        for row in self.rows.values():
            row[name] = None
        return f"{name} {self.columns[name]}"

    def _add_field(self):
        self.columns["info"] = self.columns["info"].replace(">", ", weight: INT>")
        for row in self.rows.values():
            row["info"] = row["info"] and row["info"] | {"weight": None}
        return "ADD COLUMN info.weight INT"

    def _widen_column(self):
        self.columns["qty"] = "BIGINT"
        return "ALTER COLUMN qty TYPE BIGINT"

    def _drop_column(self, name):
        for each in [self.columns, *self.rows.values()]:
            del each[name]
        return f"DROP COLUMN {name}"

    def _rename_column(self, old):
        new = self._random.choice(self._free_names())

        def renamed(entries):
            return {new if name == old else name: value for name, value in entries.items()}

        self.columns = renamed(self.columns)
        self.rows = {key: renamed(row) for key, row in self.rows.items()}
        return f"RENAME COLUMN {old} TO {new}"

    def _add(self, rows):
        self.rows |= {row["id"]: row for row in rows}

    def _value(self, data_type):
        draw = self._random
        if draw.random() < 0.12:
            return None
        if data_type.startswith("STRUCT"):
            fields = (field.split(": ") for field in data_type[7:-1].split(", "))
            return {name: self._value(field_type) for name, field_type in fields}
        return {
            "INT": draw.randint(-50, 100),
            "STRING": draw.choice(WORDS),
            "TIMESTAMP": START
            + timedelta(days=draw.randint(0, 30), microseconds=draw.getrandbits(36)),
            "DECIMAL(9, 2)": Decimal(draw.randint(-999, 9999)).scaleb(-2),
            "ARRAY<STRING>": draw.sample([*WORDS, None], draw.randint(0, 3)),
        }[data_type.removeprefix("BIG")]

    def _row(self, key):
        values = {name: self._value(kind) for name, kind in self.columns.items() if name != "id"}
        return {"id": key, **values, "grp": self._random.choice(GROUPS)}

    def _new_rows(self, count):
        self._next_id += count
        return [self._row(key) for key in range(self._next_id - count, self._next_id)]

    def _query(self, rows):
        casts = (f"CAST({name} AS {kind}) AS {name}" for name, kind in self.columns.items())
        values = (f"({', '.join(text_of(row[name]) for name in self.columns)})" for row in rows)
        names = ", ".join(self.columns)
        return f"SELECT {', '.join(casts)} FROM VALUES {', '.join(values)} AS v({names})"

    def _simple_condition(self):
        draw = self._random
        number, group = draw.randint(0, 4), draw.choice(GROUPS)
        low = draw.choice(sorted(self.rows))
        moment = START + timedelta(days=draw.choice([3, 12]))
        # Iceberg's own DELETE takes a partition of NULLs to be less than any other.
        before = f"t.ts IS NOT NULL AND t.ts < {text_of(moment)}"
        column = draw.choice(list(self.columns))
        return draw.choice(
            [
                Term(f"t.id % 5 = {number}", lambda row: row["id"] % 5 == number),
                Term(f"t.id BETWEEN {low} AND {low + 9}", lambda row: 0 <= row["id"] - low <= 9),
                Term(f"t.grp <=> {text_of(group)}", lambda row: row["grp"] == group),
                Term(f"({before})", strict("ts", lambda ts: ts < moment)),
                Term("NOT (t.qty <= 70)", strict("qty", lambda qty: qty > 70)),
                Term("t.price < 10.5", strict("price", lambda price: price < 10.5)),
                Term("t.info.note = 'ash'", strict("info", lambda info: info["note"] == "ash")),
                Term(f"t.{column} IS NULL", lambda row: row[column] is None),
            ]
        )

    def _condition(self):
        """Nothing negates it, so NULL may stand for FALSE."""
        left, right = self._simple_condition(), self._simple_condition()
        either = Term(f"({left.sql} OR {right.sql})", lambda row: left.of(row) or right.of(row))
        both = Term(f"({left.sql} AND {right.sql})", lambda row: left.of(row) and right.of(row))
        return self._random.choice([left, left, either, both])

    def _assignments(self, *, sets_fields):
        """Its value for a row is the new row."""
        group, word = self._random.choice(GROUPS), self._random.choice(WORDS)
        no_info = dict.fromkeys(["size", "note", "weight"][: self.columns["info"].count(":")])
        values = {
            "qty": Term("t.qty + 7", strict("qty", lambda qty: qty + 7)),
            "price": Term("t.qty", strict("qty", Decimal)),
            "grp": Term(text_of(group), lambda row: group),
            "ts": Term("t.ts + INTERVAL 5 DAYS", strict("ts", lambda ts: ts + timedelta(days=5))),
            "info.note": Term(text_of(word), lambda row: (row["info"] or no_info) | {"note": word}),
            "tags": Term("array(t.grp)", lambda row: [row["grp"]]),
        }
        for name in self.columns:
            if name in SPARE_NAMES:
                value = self._value(self.columns[name])
                values[name] = Term(text_of(value), lambda row, value=value: value)
        if not sets_fields:
            del values["info.note"]
        keys = self._random.sample(list(values), self._random.randint(1, 3))
        return Term(
            ", ".join(f"{key} = {values[key].sql}" for key in keys),
            lambda row: row | {key.split(".")[0]: values[key].of(row) for key in keys},
        )

    def _clauses(self, upserts):
        """Three lists. A clause is its text, and a test and an action on the old and new rows."""
        rare, other = self._condition(), self._condition()
        # Delta's extension keeps Spark from setting a field in a MERGE into another format.
        change = self._assignments(sets_fields=self.name.startswith("delta."))
        matched = [
            (
                "WHEN MATCHED AND s.qty < 0 THEN DELETE",
                lambda old, new: new["qty"] is not None and new["qty"] < 0,
                lambda old, new: None,
            ),
            (
                f"WHEN MATCHED AND {other.sql} THEN UPDATE SET qty = s.qty, info = s.info",
                lambda old, new: other.of(old),
                lambda old, new: old | {"qty": new["qty"], "info": new["info"]},
            ),
            ("WHEN MATCHED THEN UPDATE SET *", lambda old, new: True, lambda old, new: new),
        ]
        not_matched = [
            (
                "WHEN NOT MATCHED AND s.id % 3 = 0 THEN INSERT (grp, id) VALUES (s.grp, s.id)",
                lambda old, new: new["id"] % 3 == 0,
                lambda old, new: dict.fromkeys(new) | {"id": new["id"], "grp": new["grp"]},
            ),
            ("WHEN NOT MATCHED THEN INSERT *", lambda old, new: True, lambda old, new: new),
        ]
        by_source = [
            (
                f"WHEN NOT MATCHED BY SOURCE AND t.id % 2 = 0 AND {rare.sql} THEN DELETE",
                lambda old, new: old["id"] % 2 == 0 and rare.of(old),
                lambda old, new: None,
            ),
            (
                f"WHEN NOT MATCHED BY SOURCE AND {other.sql} THEN UPDATE SET {change.sql}",
                lambda old, new: other.of(old),
                lambda old, new: change.of(old),
            ),
        ]
        if upserts:
            return matched[-1:], not_matched[-1:], []
        while True:
            chosen = [
                [clause for clause in clauses if self._random.random() < share]
                for clauses, share in [(matched, 0.5), (not_matched, 0.5), (by_source, 0.25)]
            ]
            if any(chosen):
                return chosen
