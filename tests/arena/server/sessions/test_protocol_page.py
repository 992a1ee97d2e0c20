import os
import re
import subprocess
import sys
from typing import get_args

from arena.protocol.messages import ErrorCode
from tests.support.command import ROOT
from tests.support.wire_bot import new_name

PAGE = (ROOT / "docs/authors/reference/protocol.md").read_text(encoding="utf-8")


def test_the_client_on_the_page_plays_and_comes_back_with_its_token(server, tmp_path):
    [client] = re.findall(r"## A whole client.*?```python\n(.*?)```", PAGE, re.DOTALL)
    assert not re.search(r"^(from|import) (arena|bots)", client, re.MULTILINE)
    command = [sys.executable, "-c", client, server.remote.bot_url, new_name()]
    for _ in range(2):
        printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"no_proxy": "*"})
        assert re.fullmatch(r"(\d+ (WON|LOST|DRAWN)\s+){2}", printed.decode())


def test_the_page_lists_every_error_code():
    listed = re.findall(r"^\| `(\w+)` \|", PAGE.partition("## Errors")[2], re.MULTILINE)
    assert set(listed) - {"code"} == set(get_args(ErrorCode))
