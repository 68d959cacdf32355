"""What needs a JVM fails where the job asks for it, with what to use instead."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import NoReturn

from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.session import SparkSession

from cerium.classic.java_objects import JavaSession
from cerium.classic.patching import after_import, replace
from cerium.classic.unsupported import unsupported

__tracebackhide__ = True


def refusing(call: str, instead: str | None = None) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise unsupported(call, instead)

    return refuse


class NoStreams:
    """Fixtures stop the active streams, whether or not their tests start any."""

    active = ()

    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        if name.startswith("_"):
            raise AttributeError(name)
        return refusing(f"Streaming (spark.streams.{name})")


def refuse_machine_learning(wrapper: ModuleType) -> None:
    """Vectors, and transformers that are written in Python, make no Java object and still work."""

    def new_java_object(java_class: str, *_: object) -> NoReturn:
        name = java_class.rpartition(".")[2]
        raise unsupported(f"pyspark.ml ({name})", "DataFrame.toPandas with a library for Python")

    replace(wrapper.JavaWrapper, _new_java_obj=staticmethod(new_java_object))


def install() -> None:
    after_import("pyspark.ml.wrapper", refuse_machine_learning)
    replace(
        SparkSession,
        readStream=property(refusing("Streaming (spark.readStream)", "spark.read")),
        streams=property(lambda _: NoStreams()),
        cloneSession=refusing("SparkSession.cloneSession", "newSession"),
        _jsparkSession=property(lambda _: JavaSession()),
    )
    replace(
        DataFrame,
        writeStream=property(refusing("Streaming (DataFrame.writeStream)", "DataFrame.write")),
    )
