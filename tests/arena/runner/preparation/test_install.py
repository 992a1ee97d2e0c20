"""Where libraries come from, and whose fault it is when they do not."""

import os
import socket
import ssl
from pathlib import Path

import pytest

from arena.common.errors import ArenaFault, BotFailure
from arena.runner.preparation.commands import CommandRunner
from arena.runner.preparation.install import installed_libraries
from arena.runner.preparation.mirror import uv_settings
from tests.support.bots import write
from tests.support.certificates import make_certificate
from tests.support.package_index import WHEELS, package_index


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a line of requirements on a machine that has only the given settings."""
    for name in list(os.environ):
        if name.upper().startswith(("UV_", "PIP_", "SSL_", "XDG_")) or "PROXY" in name.upper():
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))

    def run(line="tiny", **variables):
        own = {"ARENA_PACKAGES": tmp_path / "cache", "UV_NO_CONFIG": 1, "UV_HTTP_RETRIES": 0}
        for name, value in (own | {"PIP_CONFIG_FILE": os.devnull} | variables).items():
            monkeypatch.setenv(name, str(value))
        file = write(tmp_path / "ann" / "requirements.txt", line)
        folder = installed_libraries(file, file.parent, CommandRunner(f"{os.getpid()}:"))
        return Path(folder, "tiny.py").read_text()

    return run


@pytest.fixture
def index():
    with package_index() as index:
        yield index


def test_the_index_in_pips_variable_is_used(install, index):
    assert install(PIP_INDEX_URL=index.url) == "VERSION = '2.0'"


def test_the_indexes_in_pips_file_are_used(install, index, tmp_path):
    lines = (
        f"[global]\nindex_url = {index.url}/empty\nfind-links = {tmp_path}/missing\n"
        f"[install]\nextra-index-url =\n  {index.url}/other\n  {index.url}\n"
    )
    assert install(PIP_CONFIG_FILE=write(tmp_path / "pip.conf", lines)) == "VERSION = '2.0'"


def test_a_folder_of_wheels_is_used_without_an_index(install, index, tmp_path):
    (tmp_path / "tiny-1.0-py3-none-any.whl").write_bytes(WHEELS["tiny-1.0-py3-none-any.whl"])
    settings = {"PIP_INDEX_URL": index.url, "PIP_NO_INDEX": "true", "PIP_FIND_LINKS": tmp_path}
    assert install(**settings) == "VERSION = '1.0'"


@pytest.mark.parametrize("setting", ["PIP_CERT", "PIP_TRUSTED_HOST"])
def test_a_mirror_with_its_own_certificate_is_trusted_as_pip_is_told(install, tmp_path, setting):
    make_certificate(tmp_path, "IP:127.0.0.1")
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "chain.pem", tmp_path / "key.pem")
    with package_index(tls) as index:
        with pytest.raises(ArenaFault, match="certificate"):
            install(PIP_INDEX_URL=index.url)
        trust = {setting: tmp_path / "ca.pem" if setting == "PIP_CERT" else "127.0.0.1"}
        assert install(PIP_INDEX_URL=index.url, **trust) == "VERSION = '2.0'"


@pytest.mark.usefixtures("install")
def test_pips_variable_comes_before_the_users_file_and_uvs_own_index_before_both(tmp_path):
    def index(**variables):
        return uv_settings({"UV_NO_CONFIG": "1"} | variables)[1].get("UV_DEFAULT_INDEX")

    write(tmp_path / ".pip" / "pip.conf", "[global]\nindex-url = http://127.0.0.1/file")
    assert index() == "http://127.0.0.1/file"
    assert index(PIP_INDEX_URL="http://127.0.0.1/variable") == "http://127.0.0.1/variable"
    assert index(UV_INDEX_URL="http://127.0.0.1/uv") is None
    assert index(UV_CONFIG_FILE=str(write(tmp_path / "uv.toml", "no-index = true"))) is None


@pytest.mark.parametrize("status", [401, 403, 429, 503])
def test_an_index_that_refuses_is_the_arenas_fault_until_it_is_back(install, index, status):
    index.failure = status
    with pytest.raises(ArenaFault, match=str(status)):
        install(PIP_INDEX_URL=index.url)
    index.failure = None
    assert install(PIP_INDEX_URL=index.url) == "VERSION = '2.0'"


def test_an_index_that_is_down_is_the_arenas_fault(install):
    with socket.socket() as closed, pytest.raises(ArenaFault, match="refused"):
        closed.bind(("127.0.0.1", 0))
        install(PIP_INDEX_URL=f"http://127.0.0.1:{closed.getsockname()[1]}/simple")


def test_an_index_that_is_too_slow_is_the_arenas_fault(install, monkeypatch):
    monkeypatch.setattr("arena.runner.preparation.install.INSTALL_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(ArenaFault, match="slow"):
        install(PIP_INDEX_URL=f"http://127.0.0.1:{silent.getsockname()[1]}/simple")


@pytest.mark.parametrize(
    "line",
    [
        "tiny==3",
        "missing; platform_version != 'Failed to fetch'",
        "tiny==1.0 --hash=nonsense",
        "x" * 5000,
        "-r missing.txt",
        "-r a\0b",
    ],
    ids=lambda line: line[:20].replace("\0", ""),
)
def test_a_wrong_requirement_is_the_bots_fault_and_shows_no_path(install, index, tmp_path, line):
    with pytest.raises(BotFailure) as failure:
        install(f"# what it needs\n{line}", PIP_INDEX_URL=index.url)
    assert str(tmp_path) not in str(failure.value)
