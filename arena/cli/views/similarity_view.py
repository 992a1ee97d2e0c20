"""What `arena similar` prints."""

from dataclasses import asdict
from typing import Any

from rich.cells import cell_len, set_cell_size

from arena.cli.terminal import line, out
from arena.cli.views.report import skipped_json
from arena.common.text import one_line
from arena.similarity.ranking import Ranking


def as_json(ranking: Ranking) -> dict[str, Any]:
    return {
        "pairs": [
            {"a": pair.a.name, "b": pair.b.name, "share": round(pair.share, 4)}
            | ({"archive": label} if (label := pair.b.submission.archive) else {})
            for pair in ranking.pairs
        ],
        "compared": ranking.compared,
        "archived": ranking.archived,
        "mostly_common": ranking.mostly_common,
        "house_copies": [{"name": name, **asdict(copy)} for name, copy in ranking.house_copies],
        "skipped": [skipped_json(each) for each in ranking.skipped],
    }


def print_ranking(ranking: Ranking, *, has_page: bool) -> None:
    for each in ranking.skipped:
        out.say(each.sentence, "yellow", soft_wrap=True)
    for name, copy in ranking.house_copies:
        out.say(f"{name}: {copy.sentence}", "yellow", soft_wrap=True)
    if ranking.mostly_common:
        note = (
            "These bots are mostly made of code that many others have too, and that does not "
            f"count below: {', '.join(ranking.mostly_common)}. "
            "If you handed it out, name it with --starter."
        )
        out.say(note, "yellow")
    out.say(ranking.summary, "bold")
    if not ranking.pairs:
        out.say("A lower --min-share lists pairs that are less alike.", "dim")
        return
    rows = [("Share", "Bot", "Bot")]
    rows += [(f"{each.share:.0%}", one_line(each.a.name), each.b.name) for each in ranking.pairs]
    width = max(cell_len(a) for _, a, _ in rows)
    print()
    for share, a, b in rows:
        print(f"{share:>5}  {set_cell_size(a, width)}  {one_line(b)}")
    advice = "Read the code." if has_page else "To read the code, add --html similar.html."
    out.print("", line(f"Likeness does not say why two bots are alike. {advice}"), sep="\n")
