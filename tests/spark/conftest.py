from dataclasses import replace

import pytest
from clusters import cluster

from sqlmine.counting import tuning


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("spark")) as session:
        yield session


@pytest.fixture
def force(monkeypatch):
    """Overrides the sizes at which counting on Spark changes method."""
    return lambda **sizes: monkeypatch.setattr(tuning, "SPARK_TUNING", replace(tuning.SPARK_TUNING, **sizes))
