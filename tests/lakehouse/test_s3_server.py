"""Files and tables on a real S3 server."""

from concurrent.futures import ThreadPoolExecutor

import boto3
import pytest
from botocore.exceptions import ClientError
from pyspark.errors import PySparkException

from tests.tables.s3_scenarios import Folder, S3Scenarios


@pytest.fixture(scope="module")
def client(s3):
    return boto3.client("s3", **s3.boto_options())


@pytest.fixture
def folder(spark, s3, client, unique_name):
    def put(key, content):
        client.put_object(Bucket=s3.bucket, Key=f"{unique_name}/{key}", Body=content)

    def keys():
        listing = client.list_objects_v2(Bucket=s3.bucket, Prefix=f"{unique_name}/")
        return sorted(each["Key"].partition("/")[2] for each in listing.get("Contents", []))

    for key, value in s3.spark_settings().items():
        spark.conf.set(key, value)
    return Folder(f"s3a://{s3.bucket}/{unique_name}", unique_name, put, keys)


class TestOnServer(S3Scenarios):
    pass


def test_names_a_wrong_key(spark, folder):
    with pytest.raises(PySparkException, match=f"ACCESS_DENIED.*{folder.url}"):
        spark.read.option("fs.s3a.secret.key", "wrong").text(folder.url).collect()


def test_the_server_lets_one_of_several_writers_make_an_object(s3, client, unique_name):
    """Every commit on S3 rests on this, and so do the tests of concurrent writers."""

    def wins(key, content):
        try:
            client.put_object(Bucket=s3.bucket, Key=key, Body=content, IfNoneMatch="*")
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] not in (409, 412):
                raise
            return False
        return True

    # SeaweedFS takes up to a second for each writer that has to wait.
    contents = [bytes([writer]) * 20_000 for writer in range(4)]
    with ThreadPoolExecutor(len(contents)) as writers:
        for key in (f"{unique_name}/{number}" for number in range(6)):
            outcomes = list(writers.map(wins, [key] * len(contents), contents))
            assert outcomes.count(True) == 1
            stored = client.get_object(Bucket=s3.bucket, Key=key)["Body"].read()
            assert stored == contents[outcomes.index(True)]
