"""Looking into a store that another process may be writing."""

import json

from arena.errors import StoreError
from arena.records.store import Store


def stored_games(path):
    with Store(path) as store:
        return [json.loads(line) for line in store.log_lines()]


def count_games(path):
    try:
        with Store(path) as store:
            return store.database.query("SELECT count(*) FROM games")[0][0]
    except StoreError:  # not made yet
        return 0
