"""Tables and views in a warehouse, from one process to the next."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import dedent

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.cli.tables import WAREHOUSE, contents, error, rows, run

pytestmark = pytest.mark.usefixtures("scratch_folder")


def stage(text: str, name: str) -> str:
    """One plan of EXPLAIN EXTENDED, without its ids and the scratch folder."""
    stages = "\n".join(rows(f"EXPLAIN EXTENDED {text}")).replace(str(Path.cwd()), "")
    plan = next(each for each in stages.split("== ") if each.startswith(name))
    return re.sub(r"#\d+L?", "", plan).partition("\n")[2].strip()


def test_makes_no_warehouse_until_it_writes() -> None:
    rows("SHOW TABLES; CREATE TEMP VIEW v AS SELECT 1; DROP TABLE IF EXISTS t; USE default")
    rows("EXPLAIN CREATE TABLE t AS SELECT 1")
    assert list(Path.cwd().iterdir()) == []


def test_keeps_tables_and_views_in_a_warehouse_that_moves() -> None:
    rows("""CREATE DATABASE shop; USE shop;
        CREATE TABLE sales (n INT DEFAULT 7, day DATE) STORED AS PARQUET PARTITIONED BY (day);
        CREATE VIEW total AS SELECT sum(n) AS n FROM sales;
        INSERT INTO sales VALUES (1, DATE '2024-03-01')""")
    assert len(list(WAREHOUSE.glob("shop.db/sales/day=2024-03-01/*.parquet"))) == 1

    moved = ("--conf", f"spark.sql.warehouse.dir={WAREHOUSE.rename('moved').absolute().as_uri()}")
    rows("INSERT INTO shop.sales (day) VALUES (NULL)", *moved)
    assert rows("TABLE shop.total", *moved) == ["8"]
    rows("DROP DATABASE shop CASCADE", *moved)
    assert [path.name for path in Path().rglob("*")] == ["moved", "_catalog.sqlite"]


@pytest.mark.parametrize("verb", ["INTO", "OVERWRITE"])
def test_a_failed_insert_leaves_the_table_as_it_was(verb: str) -> None:
    rows("CREATE TABLE t PARTITIONED BY (k) AS SELECT id, id % 2 AS k FROM range(4)")
    before = contents(WAREHOUSE)
    failure = error(f"INSERT {verb} t SELECT 1 DIV (id - 99999), id % 3 FROM range(100000)")
    assert "DIVIDE_BY_ZERO" in failure
    assert contents(WAREHOUSE) == before


@pytest.mark.parametrize("clause", ["", "LOCATION 'outside'"])
def test_a_failed_create_leaves_no_table(clause: str) -> None:
    assert "DIVIDE_BY_ZERO" in error(f"CREATE TABLE t {clause} AS SELECT 1 DIV id FROM range(2)")
    assert [path for path in WAREHOUSE.rglob("*") if path.is_file()] == []
    assert rows(f"CREATE TABLE t {clause} AS SELECT 5; TABLE t") == ["5"]


def test_processes_share_a_warehouse() -> None:
    def work(number: int) -> None:
        rows(f"""CREATE TABLE IF NOT EXISTS shared (n INT); INSERT INTO shared VALUES ({number});
            CREATE TABLE own_{number} AS SELECT 1; DROP TABLE own_{number}""")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert rows("SELECT count(*), sum(n) FROM shared; SHOW TABLES") == ["6\t15", "shared"]


def test_reads_and_leaves_the_files_of_others(tmp_path: Path) -> None:
    pq.write_to_dataset(pa.table({"code": ["a", "bc"], "k": [1, 2]}), "parts", partition_cols=["k"])
    pq.write_table(pa.table({"code": ["a"]}), "one.parquet")
    before = contents(Path("parts"))
    rows(f"""CREATE TABLE parts USING parquet LOCATION '{tmp_path}/parts';
        CREATE TABLE one (code CHAR(3)) USING parquet LOCATION 'file:{tmp_path}/one.parquet'""")
    assert rows("SELECT * FROM parts WHERE k = 2; TABLE one") == ["bc\t2", "a  "]
    rows("DROP TABLE parts")
    assert contents(Path("parts")) == before


def test_a_view_of_a_folder_takes_rows_and_sees_them() -> None:
    pq.write_to_dataset(pa.table({"n": [1]}), "files")
    view = "CREATE TEMP VIEW {} USING parquet OPTIONS (path 'files');"
    assert rows(
        view.format("v")
        + view.format("other")
        + """INSERT INTO v VALUES (2); SELECT sum(n) FROM v; SELECT sum(n) FROM other;
        REFRESH TABLE other; SELECT sum(n) FROM other"""
    ) == ["3", "1", "3"]


def test_describes_a_table_as_spark_sql_does() -> None:
    rows("CREATE TABLE t (k INT COMMENT 'key', v CHAR(2)) PARTITIONED BY (k)")
    assert rows("DESC t") == [
        "v                   \tchar(2)             \t                    ",
        "k                   \tint                 \tkey                 ",
        "# Partition Information\t                    \t                    ",
        "# col_name          \tdata_type           \tcomment             ",
        "k                   \tint                 \tkey                 ",
    ]
    assert rows("DESC t k") == ["col_name\tk", "data_type\tint", "comment\tkey"]


def test_shows_only_the_names_of_tables_and_views() -> None:
    rows("CREATE TABLE t (a INT); CREATE VIEW v AS SELECT 1 AS a")
    assert rows("SHOW TABLES; SHOW VIEWS") == ["t", "v", "v"]


def test_a_script_chooses_its_warehouse() -> None:
    assert rows(
        """CREATE TABLE t AS SELECT 1; SET spark.sql.warehouse.dir=other;
        CREATE TABLE t AS SELECT 2; TABLE t; RESET spark.sql.warehouse.dir; TABLE t"""
    ) == ["spark.sql.warehouse.dir\tother", "2", "1"]
    assert Path("other/t").is_dir()


@pytest.mark.parametrize("warehouse", ["", "s3://bucket/tables"])
def test_reads_files_whatever_the_warehouse(warehouse: str) -> None:
    pq.write_table(pa.table({"n": [1]}), "numbers")
    options = ("--conf", f"spark.sql.warehouse.dir={warehouse}")
    assert rows("DROP VIEW IF EXISTS v; SELECT * FROM parquet.numbers", *options) == ["1"]
    assert run("CREATE TABLE t (a INT)", *options).returncode > 0


def test_a_folder_of_files_is_read_whatever_its_other_folders_hold() -> None:
    pq.write_to_dataset(pa.table({"n": [1]}), "files")
    pq.write_to_dataset(pa.table({"n": [2], "k": [3]}), "files/other", partition_cols=["k"])
    Path("files/other/loop").symlink_to("loop")
    Path("files/_cerium/notes").mkdir(parents=True)
    assert rows("SELECT * FROM parquet.files") == ["1"]
    assert Path("files/_cerium/notes").is_dir()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CREATE TABLE u (a INT) LOCATION 'gs://bucket/u'", "gs"),
        ("CREATE DATABASE `../up`", "INVALID_SCHEMA_OR_RELATION_NAME"),
        ("INSERT INTO\n  missing VALUES (1)", "line 2, position 3"),
        ("INSERT INTO t\nPARTITION (k = 'x') VALUES (1)", "line 2, position 1"),
        (
            "CREATE VIEW v AS SELECT 1 AS a; CREATE OR REPLACE VIEW v AS SELECT (TABLE v) AS a",
            "RECURSIVE_VIEW",
        ),
    ],
)
def test_names_what_it_refuses(text: str, expected: str) -> None:
    rows("CREATE TABLE t (a INT, k INT) PARTITIONED BY (k)")
    assert expected in error(text)


def test_explains_an_insert_without_running_it() -> None:
    rows("CREATE TABLE t (a BIGINT, b CHAR(2) DEFAULT 'x', k INT) PARTITIONED BY (k)")
    insert = "INSERT OVERWRITE t PARTITION (k = '3') BY NAME SELECT id AS a FROM range(2)"
    command = (
        "InsertIntoHadoopFsRelationCommand file:/spark-warehouse/t, [k=3], parquet, Overwrite, "
        "`spark_catalog`.`default`.`t`"
    )
    assert stage(insert, "Analyzed") == dedent(f"""\
        {command}
        +- Project [a AS a, char_type_write_side_check(x , 2) AS b, 3 AS k]
           +- Project [id AS a]
              +- Range (0, 2, step=1)""")
    assert stage(insert, "Physical") == dedent(f"""\
        Execute {command}
        +- Project [id AS a, x  AS b, 3 AS k]
           +- Range (0, 2, step=1)""")
    assert rows("SHOW PARTITIONS t") == []


def test_shows_a_view_until_the_optimizer_removes_it() -> None:
    rows("CREATE TABLE t (c CHAR(2)); CREATE VIEW v AS SELECT c FROM t WHERE c = 'x'")
    assert stage("TABLE v", "Analyzed") == dedent("""\
        c: string
        SubqueryAlias spark_catalog.default.v
        +- View (`spark_catalog`.`default`.`v`, [c])
           +- Project [c]
              +- Filter (c = x )
                 +- SubqueryAlias spark_catalog.default.t
                    +- Project [read_side_padding(c, 2) AS c]
                       +- Relation spark_catalog.default.t[c] parquet""")
    assert "View" not in stage("TABLE v", "Optimized")
    assert stage("DROP TABLE IF EXISTS gone", "Analyzed").startswith("NoopCommand")
