"""What a notebook's cell shows: a game's replay, or a table with its notes."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from arena.analysis import Analysis
from arena.common.spreadsheets import number_text
from arena.common.text import one_line, printable
from arena.records import narration
from arena.records.record import GameRecord
from arena.reports.replay import viewer_data, viewer_page
from arena.web.front_end import render


def replay_html(record: GameRecord, analysis: Analysis | None = None) -> str:
    """Return the viewer in a frame of its own, and a picture that stays until the viewer runs."""
    title = narration.title(record)
    data = viewer_data(record, analysis, analysis.key_move if analysis else None)
    return render(
        "cells/replay",
        title=title,
        page=viewer_page("cell", ["cell"], title=title, data=data),
        picture=base64.b64encode(record._repr_svg_().encode()).decode(),
        sentences=[narration.outcome(record), *([analysis.verdict] if analysis else [])],
    )


@dataclass(frozen=True)
class Table:
    """A table with a title and notes, as text and as HTML."""

    title: str
    columns: Mapping[str, Sequence[str | float]]
    notes: Sequence[str] = ()
    blocks: Sequence[str] = ()
    """Texts of several lines, such as tracebacks."""

    def html(self) -> str:
        return render(
            "cells/table", table=self, lines=self._lines(), blocks=map(printable, self.blocks)
        )

    def text(self) -> str:
        lines = self._lines()
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        rows = (
            "  ".join(
                " " * (width - cell_len(cell)) + cell
                for cell, width in zip(line, widths, strict=True)
            )
            for line in lines
        )
        notes = map(one_line, self.notes)
        return "\n".join([one_line(self.title), *rows, *notes, *map(printable, self.blocks)])

    def _lines(self) -> list[list[str]]:
        return [
            [one_line(cell) if isinstance(cell, str) else number_text(cell) for cell in line]
            for line in (self.columns, *zip(*self.columns.values(), strict=True))
        ]


class ShownAsTable:
    """A result that prints as its table, and draws that in a notebook."""

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()
