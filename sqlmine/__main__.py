"""The process: `sqlmine`, or `python -m sqlmine`."""

import gc
import os
import signal
import sys
from typing import NoReturn

lazy from sqlmine.commands.main import run

# A command uses a third less than these import. Other libraries may rely on what an import does, so theirs stay eager.
_LAZY_IN = {"click", "duckdb", "jinja2", "sqlmine", *sys.stdlib_module_names}


def main() -> NoReturn:
    # The process is short and makes little garbage, while imports spend a fifth of their time in the collector.
    gc.disable()
    # A scheduler's time limit stops a run as Ctrl-C does, so that its spill files are removed.
    signal.signal(signal.SIGTERM, _stop)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job has it ignored
        signal.signal(signal.SIGINT, _stop)
    sys.set_lazy_imports_filter(lambda importer, *_: str(importer).partition(".")[0] in _LAZY_IN)
    sys.set_lazy_imports("all")
    # Output is flushed, and files are closed or removed by then. Unloading the libraries would only take time.
    os._exit(run())


def _stop(*_: object) -> NoReturn:
    """Python drops an exception that is raised in a finalizer, as imports have, so a timer sees that it took effect."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _stop_again)
        signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
    raise KeyboardInterrupt


def _stop_again(*_: object) -> None:
    if sys.exception() is None:  # otherwise the run is cleaning up
        raise KeyboardInterrupt


if __name__ == "__main__":
    main()
