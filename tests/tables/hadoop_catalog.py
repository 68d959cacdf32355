"""An Iceberg Hadoop catalog named `local`, and a look at the files of its tables."""

import json
from dataclasses import dataclass
from pathlib import Path

MERGE_ON_READ = {f"write.{each}.mode": "merge-on-read" for each in ("delete", "update", "merge")}


def set_catalog(session, name, **options):
    session.conf.set(f"spark.sql.catalog.{name}", "org.apache.iceberg.spark.SparkCatalog")
    for key, value in options.items():
        session.conf.set(f"spark.sql.catalog.{name}.{key}", str(value))


def tblproperties(properties):
    pairs = ", ".join(f"'{key}' = '{value}'" for key, value in properties.items())
    return f"TBLPROPERTIES ({pairs})" if pairs else ""


@dataclass
class Table:
    """`local.db.t`, which is `t` in statements."""

    session: object
    folder: Path

    @classmethod
    def within(cls, session, warehouse):
        set_catalog(session, "local", type="hadoop", warehouse=warehouse)
        (warehouse / "db").mkdir(parents=True, exist_ok=True)
        session.sql("USE local.db")
        return cls(session, warehouse / "db/t")

    def run(self, *statements):
        for statement in statements:
            self.session.sql(statement).collect()

    def create(self, columns="id INT, p STRING", partitioning="", properties=None):
        clause = f"PARTITIONED BY ({partitioning})" if partitioning else ""
        self.run(
            f"CREATE TABLE t ({columns}) USING iceberg {clause} {tblproperties(properties or {})}"
        )

    def set(self, properties):
        self.run(f"ALTER TABLE t SET {tblproperties(properties)}")

    def rows(self, query="SELECT * FROM t"):
        return sorted((tuple(row) for row in self.session.sql(query).collect()), key=repr)

    def ids(self):
        return sorted(id_ for (id_,) in self.rows("SELECT id FROM t"))

    def files(self, pattern="*"):
        return sorted(path for path in self.folder.rglob(pattern) if path.is_file())

    def metadata_file(self):
        return max(
            self.files("v*.metadata.json"), key=lambda path: int(path.name.split(".")[0][1:])
        )

    def metadata(self):
        return json.loads(self.metadata_file().read_text())

    def edit_metadata(self, **members):
        """Commits them as another engine would."""
        number = int(self.metadata_file().name.split(".")[0][1:]) + 1
        text = json.dumps(
            self.metadata() | {key.replace("_", "-"): each for key, each in members.items()}
        )
        (self.folder / f"metadata/v{number}.metadata.json").write_text(text)

    def summary(self):
        return self.metadata()["snapshots"][-1]["summary"]

    def schema(self):
        metadata = self.metadata()
        current = metadata["current-schema-id"]
        return next(each for each in metadata["schemas"] if each["schema-id"] == current)

    def spec(self):
        metadata = self.metadata()
        current = metadata["default-spec-id"]
        spec = next(each for each in metadata["partition-specs"] if each["spec-id"] == current)
        return [(each["field-id"], each["name"], each["transform"]) for each in spec["fields"]]
