"""A Spark session for one run: a copy of the caller's, or one started at an address."""

import logging
import os
import re
import shutil
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote

import pyspark
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from sqlmine.errors import Error, UsageError
from sqlmine.plain import plain

FAILURES: tuple[type[Exception], ...] = (PySparkException, ConnectionError)
if find_spec("py4j"):  # the client of Spark Connect comes without it
    from py4j.protocol import Py4JError

    FAILURES += (Py4JError,)

_LEAST_VERSION = (4, 3)
_SETTINGS = {
    "spark.sql.variable.substitute": "false",  # or ${...} in a name would be filled in
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.ansi.enforceReservedKeywords": "false",
    "spark.sql.optimizer.canChangeCachedPlanOutputPartitioning": "true",  # so a small table has few partitions
}
_LOGGERS = ("SQLQueryContextLogger", "DataFrameQueryContextLogger")  # they print the stack of an error that we explain
_PORTS = {"spark": 7077, "sc": 15002}
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class Address:
    text: str

    @property
    def shown(self) -> str:
        """Without the parameters and user, which may hold a token."""
        return re.sub(r"//.*@", "//", re.split(r"/?[;?]", self.text)[0])

    @property
    def master(self) -> str:
        return self.text if self.text.startswith("spark://") else self.text.removeprefix("spark:")

    def scrubbed(self, message: str) -> str:
        """Short values, such as `true`, are no secrets, and would be found inside any word."""
        hidden = set(re.split(r"[;?&=@:/]", self.text)) - set(re.split("[:/]", self.shown))
        message = message.replace(self.text, self.shown)
        for secret in sorted({*hidden, *map(unquote, hidden)} - {"token", "true", "false", ""}, key=len, reverse=True):
            message = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", message)
        return message


@plain
class Session:
    """Its settings and temporary views are its own, and end with it."""

    spark: Any
    address: Address | None

    @property
    def is_one_process(self) -> bool:
        return bool(re.fullmatch(r"local(\[.*\])?", self.spark.conf.get("spark.master", "") or ""))

    def claim_thread(self) -> None:
        """The client of Spark Connect gives a checkpoint to its thread's active session, whichever made it."""
        if _is_remote(self.spark):
            type(self.spark)._active_session.session = self.spark

    def checkpoint(self, frame: Any, storage: Any) -> tuple[Any, Callable[[], object]]:
        """The rows without their lineage, and what frees them. Spark has no public way to do that."""
        if _is_remote(self.spark):  # the server frees them once they are unused
            return frame.localCheckpoint(eager=True, storageLevel=storage), lambda: None
        cut = frame.localCheckpoint(eager=False, storageLevel=storage)
        rows = cut._jdf.queryExecution().logical().rdd()
        try:
            rows.count()
        except BaseException:
            rows.unpersist(False)
            raise
        return cut, lambda: rows.unpersist(False)

    def reason(self, problem: Exception) -> str:
        return _reason(problem, self.address)


@contextmanager
def session_of(given: Any, frames: Mapping[str, Any]) -> Iterator[Session]:
    """From an `Address` or a SparkSession, with some frames as views. Spark's failures leave it as `Error`."""
    address = given if isinstance(given, Address) else None
    if tuple(map(int, pyspark.__version__.split(".")[:2])) < _LEAST_VERSION:
        raise Error(f"sqlmine needs pyspark 4.3 or later, not {pyspark.__version__}. Run: pip install -U pyspark")
    with ExitStack() as stack:
        for logger in map(PySparkLogger.getLogger, _LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        try:
            with ExitStack() as named:
                for view, frame in frames.items():
                    frame.where("true").createTempView(view)  # dropping a view of the frame itself would uncache it
                    named.callback(given.catalog.dropTempView, view)
                spark = _copy(_started(address, stack) if address else given, stack)
                spark.catalog.currentDatabase()  # a clone copies the views only when it first looks at its catalog
            for name, value in _SETTINGS.items():
                if spark.conf.get(name) != value:  # setting a deprecated one draws a warning
                    spark.conf.set(name, value)
            yield Session(spark, address)
        except FAILURES as problem:
            where = address.shown if address else "the Spark session"
            raise Error(f"Cannot use {where}. {_reason(problem, address)}") from None


def check_running(spark: Any) -> None:
    if spark.is_stopped if _is_remote(spark) else spark.sparkContext._jsc is None:
        raise UsageError("The Spark session is stopped. Pass one that is running.")


def _is_remote(spark: Any) -> bool:
    return type(spark).__module__.startswith("pyspark.sql.connect")


def _copy(spark: Any, stack: ExitStack) -> Any:
    """A clone has the caller's views, functions and settings. `newSession` would lose them."""
    if not _is_remote(spark):
        return SparkSession(spark.sparkContext, spark._jsparkSession.cloneSession())
    copy = spark.cloneSession()
    stack.callback(_disconnect, copy)
    return copy


def _disconnect(spark: Any) -> None:
    """`stop` would also end a server that the caller started in this process."""
    with suppress(*FAILURES):
        spark.client.release_session()
    spark.client.close()


def _started(address: Address, stack: ExitStack) -> Any:
    if address.text.startswith("sc://"):
        return _connected(address, stack)
    if running := pyspark.SparkContext._active_spark_context:
        if running.master != address.master:
            raise UsageError(
                f"This program already runs Spark on {running.master}, so it cannot use {address.shown}. "
                "Pass its SparkSession in place of the address."
            )
        return SparkSession.builder.getOrCreate()
    if not shutil.which("java", path=f"{home}/bin" if (home := os.environ.get("JAVA_HOME")) else None):
        raise Error("Spark needs Java 17 or later, and none was found. Install it, or correct JAVA_HOME.")
    if address.text.startswith("spark://"):
        _check_reachable(address)
    elif not re.fullmatch(r"local(\[(\*|[1-9]\d*)(,\d+)?\])?|local-cluster\[.+\]|yarn|k8s://.+", address.master):
        raise UsageError(f"{address.shown} names no Spark master. Give one such as spark:local[*] or spark:yarn.")
    builder = SparkSession.builder.master(address.master).appName("sqlmine")
    spark = builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()
    stack.callback(spark.stop)
    spark.sparkContext.setLogLevel("OFF")  # a failure is explained once, by us
    return spark


def _connected(address: Address, stack: ExitStack) -> Any:
    _check_reachable(address)
    try:
        from pyspark.sql.connect.session import SparkSession as RemoteSession
    except ImportError:
        raise Error("An sc:// address needs the Spark Connect client. Run: pip install 'pyspark[connect]'") from None
    spark = RemoteSession(address.text)  # the builder would make it the program's default session
    stack.callback(_disconnect, spark)
    spark.version  # noqa: B018 - the server makes the session at its first request
    return spark


def _check_reachable(address: Address) -> None:
    """Spark would go on trying for minutes."""
    scheme, _, hosts = address.shown.rstrip("/").partition("://")
    found = [re.fullmatch(r"(?:\[(.+)\]|([\w.-]+))(?::(\d{1,5}))?", host) for host in hosts.split(",")]
    if not all(found):
        raise UsageError(f"The Spark address cannot be read. Write it as {scheme}://HOST:{_PORTS[scheme]}.")
    for host in filter(None, found):
        with suppress(OSError, OverflowError, UnicodeError):
            port = int(host[3] or _PORTS[scheme])
            return socket.create_connection((host[1] or host[2], port), _SECONDS_TO_CONNECT).close()
    raise Error(f"Nothing answers at {address.shown}. Check the host and the port, and that Spark is running.")


def _reason(problem: Exception, address: Address | None) -> str:
    """Spark's message, without its stack, its plan or its quotation of our statement."""
    try:
        text = str(problem).strip()
    except ConnectionError:  # the text is fetched from the JVM
        return "Its JVM has ended."
    if "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND" in text:
        return "Both executors that held some scratch rows were lost. Run it again, on executors that stay up."
    classed = re.search(r"\[[A-Z_.]{6,}\] (.+?)(?: SQLSTATE: \w+|$)", text, re.MULTILINE)
    lines = [line.removeprefix(": ") for line in text.splitlines() if not line.startswith("An error occurred while")]
    reason = classed[1] if classed else next(iter(lines), type(problem).__name__)
    return address.scrubbed(reason) if address else reason
