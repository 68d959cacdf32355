"""Files on S3, against a mock: what a real store does too, and what it does only on a bad day."""

import base64
import io
import json
import random
import socket

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.errors import PySparkException

from scripts.build import PROGRAM
from tests.submit.commands import START, cerium_run, execute, output, write
from tests.tables.mock_s3 import MockS3, failure, xml
from tests.tables.mock_server import Reply
from tests.tables.s3_scenarios import Folder, S3Scenarios, rows

PROVIDER = "fs.s3a.aws.credentials.provider"


@pytest.fixture
def store(spark):
    with MockS3().running() as mock:
        for key, value in mock.settings().items():
            spark.conf.set(key, value)
        yield mock


class TestOnMock(S3Scenarios):
    @pytest.fixture
    def folder(self, store):
        return Folder(
            url="s3a://lake/top",
            name=f"t{random.getrandbits(48):x}",
            put=lambda key, content: store.objects.update({f"top/{key}": content}),
            listing=lambda: sorted(key.removeprefix("top/") for key in store.objects),
        )


def parquet_of(columns, **options):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file, compression="none", use_dictionary=False, **options)
    return file.getvalue()


def is_download(request):
    return request.method == "GET" and not request.query


def is_upload(request):
    return request.method == "PUT" and "part-" in request.path


def is_commit(request):
    return request.headers["If-None-Match"] == "*"


def sizes_of_ranges(store):
    ranges = [each.headers["Range"][6:].split("-") for each in store.requests if is_download(each)]
    return [int(last) - int(first) + 1 for first, last in ranges]


def read_line(spark, store, **options):
    store.objects["line.txt"] = b"line\n"
    assert rows(spark.read.options(**options).text("s3a://lake/line.txt")) == [("line",)]
    return store.requests[-1].headers


def test_reads_neighbouring_columns_in_one_request(spark, store):
    store.objects["t.parquet"] = parquet_of({name: range(100_000) for name in "abcdef"})
    table = spark.read.parquet("s3a://lake/t.parquet")
    table.selectExpr("sum(a + b + f)").collect()
    store.requests.clear()
    assert rows(table.selectExpr("sum(a + b + f)")) == [(3 * sum(range(100_000)),)]
    # The footer is known by now, and each column has 800 kB.
    assert sorted(round(size, -5) for size in sizes_of_ranges(store)) == [800_000, 1_600_000]


def test_reads_no_row_group_that_a_filter_rules_out(spark, store):
    store.objects["t.parquet"] = parquet_of({"n": range(400_000)}, row_group_size=100_000)
    query = spark.read.parquet("s3a://lake/t.parquet").where("n = 250000")
    query.collect()
    store.requests.clear()
    assert rows(query.select("n")) == [(250_000,)]
    assert [round(size, -5) for size in sizes_of_ranges(store)] == [800_000]


def test_reads_a_text_in_a_few_large_parts(spark, store):
    store.objects["t.txt"] = (b"x" * 999 + b"\n") * 20_000
    assert spark.read.text("s3a://lake/t.txt").count() == 20_000
    assert len(sizes_of_ranges(store)) <= 10


def test_sees_an_object_that_was_replaced_by_one_of_its_size(spark, store):
    for value in (1, 2):
        store.objects["t.parquet"] = parquet_of({"n": [value]})
        assert rows(spark.read.parquet("s3a://lake/t.parquet").where(f"n = {value}")) == [(value,)]


def test_never_mixes_two_versions_of_an_object(spark, store):
    def replace_first(request):
        store.objects["t.txt"] = bytes([store.objects["t.txt"][0] + 1]) * 1_000_000
        return store.answer(request)

    store.objects["t.txt"] = b"a" * 1_000_000
    store.interfere(is_download, replace_first, times=20)
    with pytest.raises(PySparkException, match=r"t\.txt: it changed while the query ran"):
        spark.read.text("s3a://lake/t.txt").collect()


@pytest.mark.parametrize("fault", ["error", "throttle", "dead", "cut"])
def test_retries_what_may_pass(spark, store, fault):
    answers = {
        "error": lambda _: failure(500, "InternalError"),
        "throttle": lambda _: failure(503, "SlowDown"),
        "dead": lambda _: None,
        "cut": store.cut_short,
    }
    for matches in (is_upload, is_download, lambda request: "list-type" in request.query):
        store.interfere(matches, answers[fault], times=3)
    spark.range(100_000).write.parquet("s3a://lake/t")
    assert rows(spark.read.parquet("s3a://lake/t").selectExpr("sum(id)")) == [(4_999_950_000,)]


@pytest.mark.parametrize(
    ("reply", "expected", "attempts"),
    [
        (failure(500, "InternalError"), "REQUEST_FAILED.*HTTP 500", 3),
        (failure(403, "AccessDenied"), "ACCESS_DENIED", 1),
        (Reply(307, headers={"Location": "/elsewhere"}), "REQUEST_FAILED.*HTTP 307", 1),
    ],
)
def test_gives_up_and_says_why(spark, store, reply, expected, attempts):
    spark.conf.set("fs.s3a.retry.limit", "2")
    store.interfere(lambda _: True, lambda _: reply, times=100)
    with pytest.raises(PySparkException, match=expected) as raised:
        spark.read.text("s3a://lake/t").collect()
    assert "s3a://lake/t" in str(raised.value)
    assert len(store.requests) == attempts


def test_names_an_endpoint_that_does_not_answer(spark, store):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        endpoint = f"http://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(PySparkException, match=f"UNREACHABLE.*s3a://lake/t.*{endpoint}"):
            spark.read.option("fs.s3a.endpoint", endpoint).text("s3a://lake/t").collect()


def test_a_denied_file_does_not_count_as_corrupt(spark, store):
    store.objects["t.txt"] = b"line\n"
    store.interfere(is_download, lambda _: failure(403, "AccessDenied"), times=100)
    with pytest.raises(PySparkException, match="ACCESS_DENIED"):
        spark.read.option("ignoreCorruptFiles", True).text("s3a://lake/t.txt").collect()


def test_an_overwrite_removes_only_once_it_has_uploaded(spark, store):
    frame = spark.range(4).selectExpr("id", "id AS k")
    frame.write.partitionBy("k").parquet("s3a://lake/t")
    store.requests.clear()
    frame.write.partitionBy("k").parquet("s3a://lake/t", mode="overwrite")
    changes = [each for each in store.requests if each.method in ("PUT", "DELETE")]
    assert [each.method for each in changes] == ["PUT"] * 4 + ["DELETE"] * 4 + ["PUT"]
    assert changes[-1].path == "/lake/t/_SUCCESS"


def test_a_failed_upload_takes_the_others_back(spark, store):
    writer = spark.range(4).selectExpr("id", "id AS k").write.partitionBy("k")
    writer.parquet("s3a://lake/t")
    before = dict(store.objects)
    store.interfere(
        lambda request: is_upload(request) and "k=2" in request.path,
        lambda _: failure(403, "AccessDenied"),
    )
    with pytest.raises(PySparkException, match=r"ACCESS_DENIED.*k=2"):
        writer.parquet("s3a://lake/t", mode="overwrite")
    assert store.objects == before


def test_an_upload_in_parts_ends_either_way(spark, store):
    spark.conf.set("fs.s3a.multipart.size", "5M")
    writer = spark.range(60).selectExpr("repeat('x', 100000)").write
    store.interfere(is_upload, lambda _: failure(403, "AccessDenied"))
    with pytest.raises(PySparkException, match="ACCESS_DENIED"):
        writer.text("s3a://lake/t")
    assert (store.objects, store.uploads) == ({}, {})
    store.interfere(
        lambda each: each.method == "POST" and "uploadId" in each.query, store.lose_reply
    )
    writer.text("s3a://lake/t")
    assert sorted(map(len, store.objects.values())) == [0, 60 * 100_001]


def test_never_overwrites_a_whole_bucket(spark, store):
    store.objects["t/part-0.csv"] = b"1\n"
    with pytest.raises(PySparkException, match="it is a whole bucket"):
        spark.range(1).write.csv("s3a://lake/", mode="overwrite")


def test_a_commit_knows_its_own_object_after_a_lost_reply(spark, store):
    spark.range(1).write.format("delta").save("s3a://lake/t")
    store.interfere(is_commit, store.lose_reply)
    spark.range(1, 2).write.format("delta").save("s3a://lake/t", mode="append")
    assert rows(spark.read.format("delta").load("s3a://lake/t")) == [(0,), (1,)]
    assert sum(key.endswith(".json") for key in store.objects) == 2


def test_a_commit_that_is_beaten_during_its_retry_takes_the_next_version(spark, store):
    def let_another_commit(request):
        store.objects[request.path.removeprefix("/lake/")] = b'{"commitInfo":{}}\n'
        return failure(500, "InternalError")

    spark.range(1).write.format("delta").save("s3a://lake/t")
    store.interfere(is_commit, let_another_commit)
    spark.range(1, 2).write.format("delta").save("s3a://lake/t", mode="append")
    assert rows(spark.read.format("delta").load("s3a://lake/t")) == [(0,), (1,)]
    assert sum(key.endswith(".json") for key in store.objects) == 3


def test_the_most_specific_setting_counts(spark, store):
    def signer(**options):
        return read_line(spark, store, **options)["Authorization"].split("=")[1].split("/")[0]

    assert signer() == "tester"
    spark.conf.set("fs.s3a.access.key", "session")
    assert signer() == "session"
    assert signer(**{"fs.s3a.access.key": "option"}) == "option"
    spark.conf.set("spark.hadoop.fs.s3a.bucket.other.access.key", "other")
    spark.conf.set("spark.hadoop.fs.s3a.bucket.lake.access.key", "bucket")
    assert signer(**{"fs.s3a.access.key": "option"}) == "bucket"


def test_signs_as_the_settings_say(spark, store):
    options = {"fs.s3a.session.token": "pass", "fs.s3a.endpoint.region": "eu-north-1"}
    headers = read_line(spark, store, **options)
    assert headers["x-amz-security-token"] == "pass"
    assert "/eu-north-1/s3/" in headers["Authorization"]
    anonymous = {PROVIDER: "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider"}
    assert "Authorization" not in read_line(spark, store, **anonymous)


def test_assumes_a_role(spark, store):
    keys = xml(
        "Credentials",
        AccessKeyId="role",
        SecretAccessKey="secret",
        SessionToken="pass",
        Expiration="2200-01-01T00:00:00Z",
    )
    granted = Reply(body=xml("AssumeRoleResponse", xml("AssumeRoleResult", keys)).encode())
    store.interfere(lambda request: b"RoleArn=arn%3Areader" in request.body, lambda _: granted)
    options = {
        PROVIDER: "org.apache.hadoop.fs.s3a.auth.AssumedRoleCredentialProvider",
        "fs.s3a.assumed.role.arn": "arn:reader",
    }
    assert "Credential=role/" in read_line(spark, store, **options)["Authorization"]
    assert "Credential=tester/" in store.requests[0].headers["Authorization"]


def test_goes_through_a_proxy(spark, store):
    with MockS3().running() as proxy:
        proxy.objects["line.txt"] = b"line\n"
        port = proxy.url.rpartition(":")[2]
        reader = spark.read.option("fs.s3a.proxy.host", "127.0.0.1").option(
            "fs.s3a.proxy.port", port
        )
        assert rows(reader.text("s3a://lake/line.txt")) == [("line",)]
    assert proxy.requests[0].target.startswith(store.url)
    assert store.requests == []


def test_asks_for_encryption(spark, store):
    header = "x-amz-server-side-encryption"
    spark.conf.set("fs.s3a.server-side-encryption-algorithm", "SSE-KMS")
    spark.conf.set("fs.s3a.encryption.key", "alias/lake")
    spark.range(1).write.csv("s3a://lake/t")
    puts = [each.headers for each in store.requests if each.method == "PUT"]
    assert {(each[header], each[f"{header}-aws-kms-key-id"]) for each in puts} == {
        ("aws:kms", "alias/lake")
    }
    key = base64.b64encode(bytes(32)).decode()
    own = {"fs.s3a.encryption.algorithm": "SSE-C", "fs.s3a.encryption.key": key}
    assert read_line(spark, store, **own)[f"{header}-customer-key"] == key
    assert spark.sql("SET fs.s3a.encryption.key").first().value == "*********(redacted)"


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("encryption.algorithm", "CSE-KMS", "NOT_IMPLEMENTED.*CSE-KMS"),
        ("encryption.key", "hidden", "INVALID_CONF_VALUE.*encryption.key"),
        ("accesspoint.arn", "arn:point", "NOT_IMPLEMENTED.*accesspoint.arn"),
        ("aws.credentials.provider", "com.example.Vault", "NOT_IMPLEMENTED.*com.example.Vault"),
        ("aws.credentials.provider", "TemporaryAWSCredentialsProvider", "NO_CREDENTIALS"),
        ("session.token", "hidden\r\nX-Other: 1", "INVALID_CONF_VALUE.*session.token"),
        ("connection.timeout", "soon", "INVALID_CONF_VALUE.*connection.timeout"),
    ],
)
def test_refuses_a_setting_by_name(spark, store, name, value, expected):
    with pytest.raises(PySparkException, match=expected) as raised:
        read_line(spark, store, **{f"fs.s3a.{name}": value})
    assert "hidden" not in str(raised.value)
    assert store.requests == []


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("gs://lake/t", "the file system `gs`"),
        ("hdfs://lake/t", "the file system `hdfs`"),
        ("s3a://me:hidden@lake/t", "neither credentials nor a port"),
        ("s3a://lake/../other/t", "leads out of its bucket"),
        ("s3a:///t", "name of a bucket"),
    ],
)
def test_refuses_a_path_by_name(spark, store, path, expected):
    with pytest.raises(PySparkException, match=expected) as raised:
        spark.read.text(path).collect()
    assert "hidden" not in str(raised.value)


def test_a_mapped_prefix_stays_local(spark, store, tmp_path):
    spark.conf.set("cerium.paths.map", f"s3a://lake/copy={tmp_path}")
    spark.range(1).write.parquet("s3a://lake/copy/t")
    assert rows(spark.read.parquet(str(tmp_path / "t"))) == [(0,)]
    assert store.requests == []


@pytest.mark.usefixtures("scratch_folder")
def test_a_job_sets_it_up_through_hadoops_configuration(store):
    job = """
        import json, sys
        for key, value in json.loads(sys.argv[1]).items():
            spark._jsc.hadoopConfiguration().set(key.removeprefix("spark.hadoop."), value)
        spark.range(3).write.json("s3a://lake/t")
        print(spark.read.json("s3a://lake/t").count())
    """
    assert output(cerium_run(write("job.py", START, job), json.dumps(store.settings()))) == ["3"]


@pytest.mark.usefixtures("scratch_folder")
def test_the_program_ends_cleanly_while_it_reads_ahead(store):
    store.objects["t.txt"] = b"line\n" * 6_000_000
    settings = [f"--conf={key}={value}" for key, value in store.settings().items()]
    query = "SELECT * FROM text.`s3a://lake/t.txt` LIMIT 1"
    assert output(execute(PROGRAM, "sql", *settings, "-e", query)) == ["line"]


def test_drops_a_managed_delta_table_with_its_objects(spark, store):
    spark.sql("CREATE DATABASE remote LOCATION 's3a://lake/db'")
    spark.sql("CREATE TABLE remote.t USING delta AS SELECT 1 AS n")
    spark.sql("ALTER TABLE remote.t RENAME TO remote.u")
    assert rows(spark.table("remote.u")) == [(1,)]
    spark.sql("DROP DATABASE remote CASCADE")
    assert store.objects == {}


def test_no_plan_shows_a_secret_among_the_options(spark, store):
    store.objects["t/a.txt"] = b"line\n"
    options = "OPTIONS (path 's3a://lake/t', fs.s3a.secret.key 'hidden')"
    spark.sql(f"CREATE TEMP VIEW v USING text {options}")
    for statement in [
        "SELECT * FROM v",
        f"CREATE TABLE t USING text {options}",
        f"INSERT OVERWRITE DIRECTORY USING text {options} SELECT 'a'",
    ]:
        assert "hidden" not in spark.sql(f"EXPLAIN EXTENDED {statement}").first()[0]
