"""Each job in jobs/ must print on Cerium what it prints on classic Spark."""

from pathlib import Path

import pytest

from scripts import lakehouse
from tests.submit.commands import cerium_run, output, python

JOBS = sorted(Path(__file__).with_name("jobs").glob("*.py"))

# The jars are on the class path, so Spark need not fetch the packages that a job names.
ON_SPARK = """
import runpy, sys, delta
delta.configure_spark_with_delta_pip = lambda builder: builder
runpy.run_path(sys.argv[1], run_name="__main__")
"""


def on_spark(job):
    jars = ":".join(lakehouse.jars(lakehouse.PEERS / "spark.xml"))
    settings = "--conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=2"
    options = f"--master local[2] {settings} --driver-class-path {jars} pyspark-shell"
    return python("-c", ON_SPARK, job, PYSPARK_SUBMIT_ARGS=options, SPARK_LOCAL_IP="127.0.0.1")


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.stem)
def test_job_prints_what_it_does_on_spark(job, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("cerium"))
    result = cerium_run(job)
    ours = output(result)
    assert "no effect" not in result.stderr
    monkeypatch.chdir(tmp_path_factory.mktemp("spark"))
    # Delta's VACUUM prints a line of its own from the JVM.
    assert ours == [line for line in output(on_spark(job)) if not line.startswith("Deleted ")]
