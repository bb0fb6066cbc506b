"""The process: `sqlmine`, or `python -m sqlmine`."""

import gc
import os
import signal
from typing import NoReturn


def main() -> NoReturn:
    # The process is short and makes little garbage, while imports spend a fifth of their time in the collector.
    gc.disable()
    # A scheduler's time limit stops a run as Ctrl-C does, so that its spill files are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    from sqlmine.commands.main import run

    # Output is flushed, and files are closed or removed by then. Unloading the libraries would only take time.
    os._exit(run())


if __name__ == "__main__":
    main()
