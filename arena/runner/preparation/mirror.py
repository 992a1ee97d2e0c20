"""Telling uv of the package index that is set up for pip, since uv reads none of pip's settings."""

import configparser
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from platformdirs import site_config_dir, user_config_path

from arena.common.errors import ArenaFault

_UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
_LISTS = ("extra-index-url", "trusted-host")
_UV_INDEX = re.compile(r"^\s*(\[\[index\]\]|(index|index-url|no-index)\s*=)", re.MULTILINE)
_YES = ("1", "y", "yes", "t", "true", "on")


def uv_settings(environment: Mapping[str, str]) -> tuple[list[str], dict[str, str]]:
    """The options and variables that say what pip's settings do. None if uv has its own index.

    Addresses go in variables, since they may hold passwords and anybody can read a command line.
    """
    if _has_own_index(environment):
        return [], {}
    pip = _pip_settings(environment)
    variables = {
        variable: " ".join(pip[key].split()) if key in _LISTS else os.path.expanduser(pip[key])  # noqa: PTH111 - or a URL
        for key, variable in _UV_VARIABLES.items()
        if key in pip
    }
    # pip passes over a folder that is missing, and uv would stop at it.
    links = [
        link if "://" in link else str(Path(link).expanduser().absolute())
        for link in pip.get("find-links", "").split()
        if "://" in link or Path(link).expanduser().exists()
    ]
    if links:
        variables["UV_FIND_LINKS"] = ",".join(links)
    if "extra-index-url" in pip:
        variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip looks in all its indexes
    variables = {k: v for k, v in variables.items() if k == "SSL_CERT_FILE" or k not in environment}
    return ["--no-index"] * (pip.get("no-index", "").lower() in _YES), variables


def _pip_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """What `pip install` would go by: its variables, then its own section, then `[global]`."""
    parser = configparser.RawConfigParser(strict=False)
    parser.optionxform = _key  # type: ignore[assignment]
    for file in _pip_files(environment):
        try:
            parser.read(file, "utf-8-sig")
        except (configparser.Error, UnicodeError):  # its text may quote a password
            raise ArenaFault(f"Cannot read pip's settings in {file}. Mend that file.") from None
    found = [
        *(item for name in ("global", "install") if name in parser for item in parser.items(name)),
        *((_key(name[4:]), value) for name, value in environment.items() if name[:4] == "PIP_"),
    ]
    return {key: value.strip() for key, value in found if value.strip()}


def _pip_files(environment: Mapping[str, str]) -> list[Path]:
    """In pip's order, in which a later one wins."""
    chosen = environment.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return []
    is_windows = sys.platform == "win32"
    name = "pip.ini" if is_windows else "pip.conf"
    system = [*site_config_dir("pip", False, multipath=True).split(os.pathsep), "/etc"]
    user = [
        Path.home() / ("pip" if is_windows else ".pip"),
        *([Path.home() / ".config" / "pip"] if sys.platform == "darwin" else []),
        user_config_path("pip", False, roaming=True),
    ]
    folders: list[str | Path] = [
        *system,
        *([] if chosen and Path(chosen).exists() else user),
        sys.prefix,
    ]
    return [*(Path(folder, name) for folder in folders), *([Path(chosen)] if chosen else [])]


def _key(written: str) -> str:
    return written.lower().replace("_", "-").removeprefix("--")


def _has_own_index(environment: Mapping[str, str]) -> bool:
    if any(environment.get(name) for name in ("UV_DEFAULT_INDEX", "UV_INDEX_URL")):
        return True
    if chosen := environment.get("UV_CONFIG_FILE"):
        files = [Path(chosen)]
    elif environment.get("UV_NO_CONFIG", "").lower() in _YES:
        files = []
    else:
        home = environment.get("APPDATA") or environment.get("XDG_CONFIG_HOME") or "~/.config"
        system = environment.get("PROGRAMDATA", "/etc")
        files = [Path(folder, "uv", "uv.toml").expanduser() for folder in (home, system)]
    texts = (file.read_text("utf-8", "replace") for file in files if os.access(file, os.R_OK))
    return any(map(_UV_INDEX.search, texts))
