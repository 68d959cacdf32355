"""Iceberg's REST protocol, against a mock: what a real server does only if it is set up so."""

import json
import uuid
from urllib.parse import parse_qsl

import pytest
from pyspark.errors import PySparkException

from tests.tables.mock_s3 import MockS3
from tests.tables.mock_server import MockServer, Reply

TABLE = "/v1/lake/namespaces/db/tables/t"


def reply(body, status=200):
    return Reply(status, json.dumps(body).encode())


def failure(status, kind):
    return reply({"error": {"code": status, "type": kind, "message": f"As {kind} says"}}, status)


def empty_table(location):
    field = {"id": 1, "name": "n", "required": False, "type": "int"}
    return {
        "format-version": 2,
        "table-uuid": str(uuid.uuid4()),
        "location": location,
        "last-sequence-number": 0,
        "last-updated-ms": 0,
        "last-column-id": 1,
        "current-schema-id": 0,
        "schemas": [{"type": "struct", "schema-id": 0, "fields": [field]}],
        "default-spec-id": 0,
        "partition-specs": [{"spec-id": 0, "fields": []}],
        "last-partition-id": 999,
        "default-sort-order-id": 0,
        "sort-orders": [{"order-id": 0, "fields": []}],
        "properties": {"commit.retry.min-wait-ms": "1"},
    }


class MockCatalog(MockServer):
    """It has the empty table `db.t`, and takes any commit to it without applying it."""

    def __init__(self, location):
        super().__init__()
        self.config = {"defaults": {}, "overrides": {"prefix": "lake"}}
        self.table = {
            "metadata-location": f"{location}/metadata/1.metadata.json",
            "metadata": empty_table(location),
        }

    def answer(self, request):
        if request.path == "/v1/config":
            return reply(self.config)
        if request.path == "/v1/oauth/tokens":
            return reply({"access_token": f"token-{len(self.to(request.path))}", "expires_in": 600})
        if request.path == TABLE:
            return reply(self.table)
        if request.path == "/v1/lake/namespaces":
            return reply({"namespaces": [["db"]]})
        return failure(404, "NoSuchTableException")

    def to(self, path):
        return [each for each in self.requests if each.path == path]

    def commits(self):
        return list(filter(is_commit, self.requests))


def is_commit(request):
    return (request.method, request.path) == ("POST", TABLE)


def is_listing(request):
    return request.path == "/v1/lake/namespaces"


def configure(spark, **options):
    for key, value in options.items():
        spark.conf.set(f"spark.sql.catalog.rest.{key}", value)


def namespaces(spark):
    return [row[0] for row in spark.sql("SHOW NAMESPACES IN rest").collect()]


@pytest.fixture
def server(spark, tmp_path):
    with MockCatalog(str(tmp_path)).running() as mock:
        spark.conf.set("spark.sql.catalog.rest", "org.apache.iceberg.spark.SparkCatalog")
        # Cerium keeps a connection by its options, and a port may come again.
        configure(spark, type="rest", uri=mock.url, warehouse=f"a b&{uuid.uuid4()}")
        yield mock


def test_merges_the_configuration_of_the_server(spark, server):
    server.config["defaults"] = {"header.A": "default", "header.B": "default"}
    server.config["overrides"]["header.C"] = "override"
    configure(spark, **{"header.B": "user", "header.C": "user"})
    assert namespaces(spark) == namespaces(spark) == ["db"]
    [config] = server.to("/v1/config")
    assert config.query == {"warehouse": spark.conf.get("spark.sql.catalog.rest.warehouse")}
    assert [server.requests[-1].headers[name] for name in "ABC"] == ["default", "user", "override"]


def test_follows_pages(spark, server):
    pages = {
        "": {"namespaces": [["a"]], "next-page-token": "x&y"},
        "x&y": {"namespaces": [], "next-page-token": "z"},
        "z": {"namespaces": [["b"]], "next-page-token": None},
    }
    server.interfere(is_listing, lambda request: reply(pages[request.query["pageToken"]]), times=99)
    assert namespaces(spark) == ["a", "b"]
    pages["z"]["next-page-token"] = "x&y"
    with pytest.raises(PySparkException, match="MALFORMED_REPLY"):
        namespaces(spark)


def test_a_name_stays_one_segment_of_the_path(spark, server):
    with pytest.raises(PySparkException, match="TABLE_OR_VIEW_NOT_FOUND"):
        spark.sql("SELECT * FROM rest.`a/b`.`c d`.`é?+%`").collect()
    expected = "/v1/lake/namespaces/a%2Fb%1Fc%20d/tables/%C3%A9%3F%2B%25"
    assert expected in [each.target.partition("?")[0] for each in server.requests]
    with pytest.raises(PySparkException, match="INVALID_SCHEMA_OR_RELATION_NAME"):
        spark.sql("SELECT * FROM rest.db.`..`").collect()


def test_sends_its_token(spark, server):
    configure(spark, token="hidden")
    namespaces(spark)
    assert {each.headers["Authorization"] for each in server.requests} == {"Bearer hidden"}
    server.interfere(is_listing, lambda _: failure(401, "NotAuthorizedException"))
    with pytest.raises(PySparkException, match="NOT_AUTHORIZED") as raised:
        namespaces(spark)
    assert "hidden" not in str(raised.value)


def test_trades_a_credential_for_tokens(spark, server):
    configure(spark, credential="me:a&b:c")
    namespaces(spark)
    assert dict(parse_qsl(server.requests[0].body.decode())) == {
        "grant_type": "client_credentials",
        "client_id": "me",
        "client_secret": "a&b:c",
        "scope": "catalog",
    }
    assert server.requests[-1].headers["Authorization"] == "Bearer token-1"
    server.interfere(is_listing, lambda _: failure(401, "NotAuthorizedException"))
    namespaces(spark)
    assert server.requests[-1].headers["Authorization"] == "Bearer token-2"
    assert spark.sql("SET spark.sql.catalog.rest.credential").first().value == "*********(redacted)"


def test_renews_a_token_that_has_expired(spark, server):
    configure(spark, credential="secret")
    server.interfere(lambda _: True, lambda _: reply({"access_token": "brief", "expires_in": 0}))
    namespaces(spark)
    assert server.to("/v1/config")[0].headers["Authorization"] == "Bearer brief"
    assert server.requests[-1].headers["Authorization"] == "Bearer token-2"


def test_writes_with_the_credentials_that_come_with_a_table(spark, server):
    def keys(name):
        return {"s3.access-key-id": name, "s3.secret-access-key": "secret"}

    with MockS3().running() as store:
        configure(spark, **{"s3.endpoint": store.url, "s3.session-token": "old"}, **keys("own"))
        server.table["metadata"] = empty_table("s3://lake/t")
        server.table["config"] = {"token": "for-table"}
        server.table["storage-credentials"] = [
            {"prefix": "s3://lake/t/", "config": keys("narrow")},
            {"prefix": "s3://lake", "config": keys("wide")},
            {"prefix": "s3://lake/t/other", "config": keys("other")},
        ]
        spark.sql("INSERT INTO rest.db.t VALUES (1)")
    assert {each.headers["Authorization"].split("=")[1][:7] for each in store.requests} == {
        "narrow/"
    }
    assert "x-amz-security-token" not in store.requests[0].headers
    assert server.commits()[0].headers["Authorization"] == "Bearer for-table"


def test_retries_a_read(spark, server):
    server.interfere(is_listing, lambda _: failure(503, "ServiceUnavailableException"))
    server.interfere(is_listing, server.cut_short)
    assert namespaces(spark) == ["db"]


def test_commits_again_after_a_lost_race(spark, server):
    server.interfere(is_commit, lambda _: failure(409, "CommitFailedException"))
    spark.sql("INSERT INTO rest.db.t VALUES (1)")
    assert len(server.commits()) == 2


@pytest.mark.parametrize("answer", [None, Reply(502), failure(500, "CommitStateUnknownException")])
def test_keeps_the_files_of_a_commit_that_may_have_happened(spark, server, tmp_path, answer):
    server.interfere(is_commit, lambda _: answer)
    with pytest.raises(PySparkException, match="COMMIT_STATE_UNKNOWN"):
        spark.sql("INSERT INTO rest.db.t VALUES (1)")
    assert len(server.commits()) == 1
    assert len(list(tmp_path.rglob("*.parquet"))) == 1
    assert list(tmp_path.rglob("snap-*.avro"))


def test_removes_the_files_of_a_commit_that_was_refused(spark, server, tmp_path):
    server.interfere(is_commit, lambda _: failure(403, "ForbiddenException"))
    with pytest.raises(PySparkException, match=r"FORBIDDEN.*db\.t.*As ForbiddenException says"):
        spark.sql("INSERT INTO rest.db.t VALUES (1)")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(Reply(200, b"<html>"), "MALFORMED_REPLY"), (Reply(404, b"<html>"), "REQUEST_FAILED.*404")],
)
def test_takes_no_other_server_for_an_empty_catalog(spark, server, answer, expected):
    server.interfere(lambda request: request.path == TABLE, lambda _: answer, times=9)
    with pytest.raises(PySparkException, match=expected):
        spark.sql("SELECT * FROM rest.db.t").collect()


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("rest.sigv4-enabled", "true", "NOT_IMPLEMENTED.*sigv4"),
        ("rest.auth.type", "google", "NOT_IMPLEMENTED.*google"),
        ("header.A", "1\r\nB: 2", "INVALID_CONF_VALUE.*header.A"),
        ("uri", "localhost", "INVALID_CONF_VALUE.*uri"),
    ],
)
def test_refuses_an_option_by_name(spark, server, key, value, expected):
    configure(spark, **{key: value})
    with pytest.raises(PySparkException, match=expected):
        namespaces(spark)
    assert server.requests == []
