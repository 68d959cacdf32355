"""The parts of `./run` that decide something."""

from decimal import Decimal

import pyarrow as pa

from bench.answers import difference
from scripts.environment import read_packages
from scripts.includes import layer_violations


def test_an_environment_file_gives_its_packages():
    text = (
        "channels:\n  - conda-forge\ndependencies:\n  # Build\n  - cmake=4.4\n  - pip\n"
        "  - pip:\n      # Tests\n      - pandas<3\n"
    )
    assert read_packages(text) == (["cmake=4.4", "pip"], ["pandas<3"])


def test_a_layer_may_include_only_itself_and_those_before_it():
    order = ["low", "middle", "high"]
    assert list(layer_violations("middle", ["low/a.h", "middle/b.h", "high/c.h"], order)) == [
        '"high/c.h" is not in middle or a layer before it'
    ]
    assert list(layer_violations("stray", [], order)) == [
        "'stray' is not a layer in CMakeLists.txt"
    ]


def test_answers_are_exact_unless_the_peer_gives_a_double():
    third = pa.table({"x": [Decimal("0.333333")]})
    assert difference(third, pa.table({"y": [1 / 3]})) is None
    assert difference(third, pa.table({"x": [Decimal("0.333334")]})) == (
        "x in row 1 is 0.333333, not 0.333334"
    )
    assert difference(third, third.slice(1)) == "(1, 1) rows and columns, not (0, 1)"
