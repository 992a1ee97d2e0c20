"""Writes a bot at random: its own choice of each usual part, and heuristics of its own."""

import re
from pathlib import Path
from random import Random
from textwrap import indent

from arena.packages.source import house_file

_SECTIONS = re.split(r"^== (.+)\n", Path(__file__).with_name("parts.txt").read_text(), flags=re.M)
_PARTS = {
    name: text.rstrip().split("\n--\n")
    for name, text in zip(_SECTIONS[1::2], _SECTIONS[2::2], strict=True)
}
[HANDOUT] = _PARTS["handout"]
"""What the course gave out, for `--starter`."""
_IMPORTS = "import copy, json, math, pickle, random\nfrom bots import *"
_FUNCTIONS = [name for name in _PARTS if name.startswith("$")] + ["calculate_move"]
_WORDS = "best next my cur tmp all free last top raw own new".split()  # noqa: SIM905
_INNERMOST_CHOICE = re.compile(r"<<(?!<<)((?:(?!<<).)*?)>>")


def write_bot(random: Random) -> str:
    """Half of all bots keep the handout, and a fifth keep a house bot's code too."""
    features = [f"$feature{number}" for number in range(random.randint(1, 6))]
    parts = [f"@{name}" for name in _FUNCTIONS] + [_feature(name, random) for name in features]
    terms = (f"{name}($move, $state)<<| * 2| / 3>> <<+|->> " for name in features)
    parts.append(f"def $score($move, $state):\n    return {''.join(terms)}1")
    random.shuffle(parts)
    names: dict[str, str] = {}
    text = re.sub(
        r"\$(\w+)",
        lambda found: names.setdefault(found[1], f"{random.choice(_WORDS)}_{found[1]}"),
        _expand("\n\n\n".join(parts), random),
    )
    kept = [HANDOUT] * (random.random() < 0.5)
    if random.random() < 0.2:
        house = house_file(random.choice(["bots.safe_move", "bots.chain_analysis"])).read_text()
        kept.append(house.replace("calculate_move", "fallback"))
    return "\n\n\n".join([_IMPORTS, *kept, text]) + "\n"


def _feature(name: str, random: Random) -> str:
    steps = "\n".join(["$n = <<0|1>>", *["@step"] * random.randint(1, 4), "return $n"])
    return f"def {name}($move, $state):\n{indent(_expand(steps, random), '    ')}"


def _expand(text: str, random: Random) -> str:
    while "<<" in text or "@" in text:
        if "<<" in text:
            text = _INNERMOST_CHOICE.sub(lambda found: random.choice(found[1].split("|")), text)
        else:
            text = re.sub(r"@(\$?\w+)", lambda found: random.choice(_PARTS[found[1]]), text)
    return text
