"""The examples print what the documentation says."""

import re
import subprocess
import sys

from scripts.build import PROGRAM
from scripts.paths import ROOT


def lines_of(*command):
    return subprocess.check_output(command, cwd=ROOT, text=True).splitlines()


def test_the_sql_example():
    assert [
        line.split("\t") for line in lines_of(PROGRAM, "sql", "-f", "examples/revenue.sql")
    ] == [
        ["Old Town", "1811", "16.9", "3357.76"],
        ["Hillside", "1186", "15.7", "2117.74"],
        ["Riverside", "1181", "15.8", "2070.40"],
        ["University", "419", "15.8", "731.22"],
        ["Harbour", "403", "15.9", "695.84"],
    ]


def test_the_client_example(url):
    assert lines_of(sys.executable, "examples/client.py", url) == [
        "Old Town Library: 475 rides, the longest of 98 minutes",
        "Old Town Market: 469 rides, the longest of 96 minutes",
        "Old Town Park: 435 rides, the longest of 93 minutes",
    ]


def test_the_iceberg_example(tmp_path):
    command = [PROGRAM, "sql", "-f", ROOT / "examples/iceberg_stages.sql"]
    text = re.sub(r"#\d+", "", subprocess.check_output(command, cwd=tmp_path, text=True))
    _, parsed, analyzed, optimized, physical = re.split(r"== .* Plan ==", text)
    assert parsed.count("'UnresolvedRelation [local, ods, member1]") == 2
    assert analyzed.count("RelationV2[name, sex, age] local.ods.member1") == 2
    assert re.findall(r"Filter (\S+)\s.*RelationV2\[(.*)\]", optimized) == [
        ("isnotnull(name)", "name"),
        ("isnotnull(name)", "name, age"),
    ]
    operators = ["BroadcastHashJoin", "BroadcastExchange", "BatchScan", "BatchScan"]
    assert re.findall(r"- (\w+)", physical) == operators
    assert physical.count("PushedFilters: [IsNotNull(name)]") == 2
    assert physical.splitlines()[-2:] == ["Ada\t36", "Alan\t41"]
