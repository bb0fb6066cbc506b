"""A real Spark on loopback, with two executor processes and a Spark Connect server."""

import os
import shutil
import signal
import socket
import time
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

needs_spark = pytest.mark.skipif(
    not (find_spec("pyspark") and (shutil.which("java") or os.environ.get("JAVA_HOME"))),
    reason="Spark needs Java 17 and pyspark: pip install 'pyspark[connect]>=4.3'",
)
# Tiny tables gain nothing from compiled code, and compiling takes most of their time.
_JAVA = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.codegen.wholeStage": "false",
    "spark.locality.wait": "0",
    "spark.driver.extraJavaOptions": _JAVA,
    "spark.executor.extraJavaOptions": _JAVA,
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def cluster(folder):
    """Its ports and folders are its own, so that several can run at once."""
    import pyspark

    settings = SETTINGS | {
        "spark.local.dir": str(folder),
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.shuffle.io.maxRetries": "0",  # a killed executor does not come back
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(free_port()),
    }
    # Executors log under SPARK_HOME, in a folder named after the second in which they start.
    (home := folder / "home").mkdir()
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(f"{pyspark.__path__[0]}/{name}")
    (home / "RELEASE").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_HOME", str(home))
        spark = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate()
    try:
        spark.sparkContext.setLogLevel("OFF")
        wait_for_executors(spark)
        yield spark
    finally:
        spark.stop()


def wait_for_executors(spark):
    deadline = time.monotonic() + 180
    while spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() < 3:  # with the driver
        assert time.monotonic() < deadline, "the two executors did not start"
        time.sleep(0.2)


def kill_an_executor(spark):
    """Without warning. The cluster starts another, which holds none of its rows."""
    ((process,),) = spark.sql("select java_method('java.lang.ProcessHandle', 'current') from range(1)").collect()
    assert int(process) != spark.sparkContext._jvm.ProcessHandle.current().pid()
    os.kill(int(process), signal.SIGKILL)


@contextmanager
def leaving_no_trace(spark):
    """Spark may meanwhile free what it held before."""

    def state():
        return spark.sql("show tables").collect(), spark.conf.getAll

    def held():
        return set(spark.sparkContext._jsc.getPersistentRDDs().keySet().toArray())

    state_before, held_before = state(), held()
    yield
    assert held() <= held_before
    assert state() == state_before
