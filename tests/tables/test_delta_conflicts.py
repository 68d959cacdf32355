"""Commits that lose a race. A function within the statement makes the rival's commit."""

import json
import shutil

import pytest

from tests.tables.delta_folder import DeltaFolder, fails, field, metadata, protocol, remove

APPEND = "INSERT INTO @t SELECT rival(id), 0 FROM range(7, 8)"
UPDATE = "UPDATE @t SET id = rival(id) + 7 WHERE p = 0 AND id < 5"
SELF_APPEND = "INSERT INTO @t SELECT rival(id), p FROM @t"


class Race(DeltaFolder):
    """It has the row (0, 0) and the row (1, 1), each in its partition."""

    def __init__(self, spark, path):
        super().__init__(spark, path)
        self.definition = metadata(field("id", "long"), field("p", "integer"), partitions="p")
        self.rows = [self.row(0, 0), self.row(1, 1)]
        self.commit(0, protocol(), self.definition, *self.rows)

    def row(self, number, partition, **members):
        bounds = {"id": number}
        stats = json.dumps({"numRecords": 1, "minValues": bounds, "maxValues": bounds})
        return self.add([number], partitionValues={"p": str(partition)}, stats=stats, **members)

    def meanwhile(self, *commits):
        """Defines `rival`, which gives its argument back."""
        texts = {
            self.entry(version): "\n".join(map(json.dumps, actions))
            for version, actions in enumerate(commits, 1)
        }

        def rival(value):
            for path, text in texts.items():
                if not path.exists():
                    path.write_text(text)
            return value

        self.spark.udf.register("rival", rival, "long")

    def loses(self, statement, condition):
        before = self.files()
        with fails(condition):
            self.sql(statement)
        assert (self.version(), self.files()) == (1, before)


@pytest.fixture
def race(spark, tmp_path):
    return Race(spark, tmp_path / "t")


def test_a_blind_append_follows_any_change_of_rows(race):
    race.meanwhile([race.row(2, 0)], [remove(race.rows[0])], [protocol(1, 3)])
    race.sql(APPEND)
    assert (race.ids(), race.version(), race.info()["readVersion"]) == ([1, 2, 7], 4, 0)


def test_an_update_follows_changes_to_rows_that_it_would_not_read(race):
    moved = race.row(1, 1, dataChange=False)
    race.meanwhile([race.row(2, 1)], [race.row(5, 0)], [remove(race.rows[1]), moved])
    race.sql(UPDATE)
    assert race.ids() == [1, 2, 5, 7]


@pytest.mark.parametrize("statement", [UPDATE, SELF_APPEND, APPEND.replace("INTO", "OVERWRITE")])
def test_rows_that_would_have_been_read(race, statement):
    race.meanwhile([race.row(2, 0)])
    race.loses(statement, "DELTA_CONCURRENT_APPEND")


@pytest.mark.parametrize("statement", [UPDATE, SELF_APPEND])
def test_a_file_that_was_read_and_is_gone(race, statement):
    race.meanwhile([remove(race.rows[0])])
    race.loses(statement, "DELTA_CONCURRENT_DELETE_READ")


def test_a_dynamic_overwrite_reads_only_its_partitions(spark, race):
    spark.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
    race.meanwhile([race.row(2, 1)])
    race.sql(APPEND.replace("INTO", "OVERWRITE"))
    assert race.ids() == [1, 2, 7]


def test_a_change_of_metadata_stops_even_an_append(race):
    race.meanwhile([race.definition])
    race.loses(APPEND, "DELTA_METADATA_CHANGED")


def test_a_new_protocol_that_cannot_be_kept_up(race):
    race.meanwhile([protocol(writers=["appendOnly", "invariants", "rowTracking"])])
    race.loses(APPEND, "DELTA_UNSUPPORTED_FEATURES_FOR_WRITE")


def test_two_writes_of_one_application(spark, race):
    spark.conf.set("spark.databricks.delta.write.txnAppId", "app")
    spark.conf.set("spark.databricks.delta.write.txnVersion", "1")
    race.meanwhile([{"txn": {"appId": "app", "version": 1}}])
    race.loses(APPEND, "DELTA_CONCURRENT_TRANSACTION")


def test_two_that_create_one_table(spark, tmp_path):
    table = DeltaFolder(spark, tmp_path / "t")
    entry, text = table.entry(0), f"{json.dumps(protocol())}\n{json.dumps(metadata())}"
    table.log.mkdir(parents=True)
    spark.udf.register("rival", lambda value: entry.write_text(text), "long")
    with fails("DELTA_PROTOCOL_CHANGED"):
        table.sql("CREATE TABLE @t USING delta AS SELECT rival(id) AS id FROM range(1)")
    assert (table.version(), table.files()) == (0, set())


def test_a_table_that_was_dropped_meanwhile_gets_no_commit(spark, race):
    log = race.log
    spark.udf.register("rival", lambda value: shutil.rmtree(log, ignore_errors=True), "long")
    with fails("DELTA_METADATA_CHANGED"):
        race.sql(APPEND)
    assert not log.exists()


def test_files_stay_if_the_outcome_cannot_be_told(race):
    race.entry(1).mkdir()
    before = race.files()
    with fails("DELTA_COMMIT_STATE_UNKNOWN", race.entry(1)):
        race.sql("INSERT INTO @t VALUES (7, 0)")
    assert race.files() > before
