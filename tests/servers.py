"""A real PostgreSQL server in a temporary folder, on loopback, and a database on it to test with."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing, contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path

HOST = "127.0.0.1"
PASSWORD = "0pen-sesame"
ROLES = ("ann", "bob")  # ordinary ones; ann owns each database
_AS_OWNER = ["runuser", "-u", "nobody", "--"] if os.name == "posix" and os.geteuid() == 0 else []  # it refuses root


def programs():
    """The folder of initdb and pg_ctl. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = shutil.which("initdb") or next(reversed(debian), None)
    return found and Path(found).resolve().parent


def what_is_missing():
    if not programs():
        return "needs PostgreSQL's server programs, initdb and pg_ctl"
    return None if find_spec("psycopg") else "needs psycopg, from the extra `postgres`"


class Address(str):
    """Stands where a test has the path of a file."""

    suffix = ".postgres"

    def connect(self):
        import psycopg

        return psycopg.connect(self, password=PASSWORD, autocommit=True, cursor_factory=psycopg.ClientCursor)

    def sql(self, statement, *parameters):
        """As in the other databases, ? stands for a parameter."""
        with self.connect() as connection:
            cursor = connection.execute(statement.replace("?", "%s") if parameters else statement, parameters or None)
            return cursor.fetchall() if cursor.description else []

    def as_role(self, role):
        return Address(self.replace("ann", role, 1))


class Server:
    def __init__(self, folder, settings):
        self.folder, self._numbers = folder, count()
        with closing(socket.create_server((HOST, 0))) as probe:
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        self.password_file = folder / "pgpass"  # for PGPASSFILE, so that no address needs a password
        self.password_file.write_text(f"{HOST}:{self.port}:*:*:{PASSWORD}\n")
        self.password_file.chmod(0o600)
        if _AS_OWNER:
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        access = ("--username=admin", "--auth=scram-sha-256", "--pwfile=password")
        self._call("initdb", "--pgdata=data", "--encoding=UTF8", "--no-locale", "--no-sync", *access)
        settings = {"listen_addresses": HOST, "port": self.port, "unix_socket_directories": ""} | settings
        with (folder / "data/postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())

    def control(self, action, mode="fast"):
        self._call("pg_ctl", action, "--pgdata=data", "--log=log", f"--mode={mode}", "--wait")

    def address(self, database, role="ann"):
        return Address(f"postgresql://{role}@{HOST}:{self.port}/{database}")

    def administer(self, statement):
        return self.address("postgres", "admin").sql(statement)

    @contextmanager
    def database(self):
        name = f"shop_{next(self._numbers)}"
        self.administer(f"create database {name} owner ann")
        try:
            yield self.address(name)
        finally:
            self.administer(f"drop database {name} with (force)")

    def _call(self, program, *arguments):
        line = [*_AS_OWNER, programs() / program, *arguments]
        done = subprocess.run(line, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running(**settings):
    # Not under pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="postgres-for-sqlmine-") as folder:
        server = Server(Path(folder), settings)
        server.control("start")
        try:
            for role in ROLES:
                server.administer(f"create role {role} login password '{PASSWORD}'")
            yield server
        finally:
            server.control("stop", "immediate")
