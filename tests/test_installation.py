"""An installed copy needs nothing from where it was built."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from pyspark.sql.connect.session import SparkSession

from scripts.paths import ROOT
from scripts.server import serve

pytestmark = pytest.mark.installation


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Starts a copy that has moved since its installation, with the build and its tools hidden."""
    folder = tmp_path_factory.mktemp("installation")
    install = ["cmake", "--install", ROOT / "build/release", "--prefix", folder / "first"]
    subprocess.run(install, check=True)
    copy = (folder / "first").rename(folder / "second")

    hide = " && ".join(f"mount -t tmpfs none '{path}'" for path in (sys.prefix, ROOT / "build"))
    launcher = folder / "cerium"
    launcher.write_text(
        "#!/bin/sh\nexec env -i PATH=/usr/bin:/bin unshare --map-root-user --mount "
        f'sh -c "{hide} && exec \\"\\$@\\"" - {copy}/bin/cerium "$@"\n'
    )
    launcher.chmod(0o755)
    return launcher


def test_it_reads_parquet_in_a_named_time_zone(program):
    query = f"SELECT min(started_at) FROM parquet.`{ROOT}/examples/data/rides.parquet`"
    command = [program, "sql", "--conf", "spark.sql.session.timeZone=Asia/Tokyo", "-e", query]
    assert subprocess.check_output(command, text=True).startswith("2025-01-01 10:45:")


def test_it_serves_clients_with_its_own_libraries(program):
    with serve(program=program) as server:
        spark = SparkSession.builder.remote(server.url).create()
        assert spark.sql("SELECT 6 * 7").collect()[0][0] == 42
        spark.stop()
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
    foreign = set(re.findall(r"^(?!.*/second/lib/cerium/).*/lib([\w+]+)[-.\d]*\.so", loaded, re.M))
    assert "c" in foreign
    assert foreign <= {"c", "dl", "m", "pthread", "resolv", "rt", "util"}
