"""`llm:MODEL`: a language model as a bot, with its prompt and the settings of its requests."""

import re
from pathlib import Path
from string import Template
from typing import Any

from arena.common.errors import ArenaError
from arena.common.files import read_text
from arena.common.text import quote, suggestion
from arena.games import DEFAULT_GAME
from arena.games.base import Game
from arena.packages.parameters import parse_params
from arena.packages.source import BotSource

DEFAULT_PROMPT = Path(__file__).with_name("prompt.txt")
POSITION_FIELDS = ("board", "history", "legal_moves")
PROMPT_FIELDS = (*POSITION_FIELDS, "size", "me", "my_score", "their_score")
_MAX_PROMPT_BYTES = 2**20
_NUMBER = (int, float), "a number"
_WHOLE = (int,), "a whole number"
_SENT = {
    **dict.fromkeys(("temperature", "top_p", "frequency_penalty", "presence_penalty"), _NUMBER),
    **dict.fromkeys(("max_tokens", "max_completion_tokens", "seed"), _WHOLE),
    "reasoning_effort": ((str, type(None)), "a word, such as low"),
}
_PARAMS = _SENT | {
    "prompt": ((str,), "the path of a text file"),
    "endpoint": ((str,), "a word, such as local for OPENAI_BASE_URL_LOCAL"),
    "extra": ((dict,), 'a JSON object, such as {"top_k":20}'),
}
_OWN_KEYS = {"model", "messages", "stream"}
_PARAMS_START = re.compile(r":(?=\s*[\w.-]+\s*=)")


def model_bot(written: str, game: Game, base: Path) -> BotSource:
    """Read what follows `llm:`. The name may hold colons, and ends at the first `:NAME=`."""
    if game.name != DEFAULT_GAME:
        raise ArenaError(f"A language model plays only Dots and Boxes, not {game.title}.")
    model, *rest = (part.strip() for part in _PARAMS_START.split(written, maxsplit=1))
    if not model or "=" in model or not model.isprintable():
        raise ArenaError("llm: needs a model's name, as in llm:MODEL or llm:MODEL:temperature=0.")
    params = parse_params(*rest) if rest else {}
    for name, value in params.items():
        _check_param(name, value)
    prompt = DEFAULT_PROMPT
    if "prompt" in params:
        prompt = base / Path(params["prompt"]).expanduser()
        params["prompt"] = str(prompt)
    return BotSource(f"llm:{model}", "llm", model, params=params, prompt=_read_prompt(prompt))


def why_no_model(name: str) -> str:
    """Return the refusal of a model by any job that does not count its tokens."""
    return (
        f"{name} is a language model, which plays only in `arena match`, `tournament`, `compare`, "
        "`puzzles`, `debug` and `play`."
    )


def request_settings(bot: BotSource) -> dict[str, Any]:
    """Return what each of a model's requests holds besides its name and the messages."""
    sent = {name: value for name, value in bot.params.items() if name in _SENT}
    if sent.get("reasoning_effort", "") is None:  # the word none, which the API takes as text
        sent["reasoning_effort"] = "none"
    return {**sent, **bot.params.get("extra", {})}


def _check_param(name: str, value: Any) -> None:
    if "key" in name.lower() or "url" in name.lower():
        raise ArenaError(
            "A model's parameters are stored with its games, so its key and address are none of "
            "them. Set OPENAI_API_KEY and OPENAI_BASE_URL."
        )
    if name not in _PARAMS:
        raise ArenaError(f"A language model has no parameter {name}. {suggestion(name, _PARAMS)}")
    types, wanted = _PARAMS[name]
    if type(value) not in types:
        raise ArenaError(f"The parameter {name} must be {wanted}, not {quote(value)}.")
    if name == "extra" and (taken := _OWN_KEYS & value.keys()):
        raise ArenaError(f"The arena sets a request's {min(taken)}. Take it out of extra.")


def _read_prompt(path: Path) -> str:
    text = read_text(path, _MAX_PROMPT_BYTES).strip()
    fields = Template(text).get_identifiers()
    for field in fields:
        if field not in PROMPT_FIELDS:
            hint = suggestion(f"${field}", [f"${each}" for each in PROMPT_FIELDS])
            raise ArenaError(f"{path} has ${field}, which the arena cannot fill in. {hint}")
    if not set(fields) & set(POSITION_FIELDS):
        raise ArenaError(
            f"{path} would not show the model the position. Add $board, $history or $legal_moves."
        )
    return text
