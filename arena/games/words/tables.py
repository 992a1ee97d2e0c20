"""Telling the words of a list from what stands beside them: headers, clues and definitions."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, zip_longest

from arena.common.errors import ArenaError
from arena.common.text import quote

AROUND_A_CELL = ' "\u00a0\u201c\u201d\ufeff\u200b\x1a'

_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 16_000
_MOST_TITLE_ROWS = 10
_MOST_COLUMNS = 12
_MOST_CLUE_COLUMNS = 3
_WORD_HEADING = re.compile(r"(?:spelling |vocabulary |key)?(?:word|term)s?:?", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"(?:clue|definition|meaning|hint|translation|description|example|score|point|count)s?"
    r"|frequency|category",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,\s]*%?")
_DEFINITION = re.compile(
    r"""
      \t(?=[^\t]*\w\ \w)                        # a phrase in another column of a sheet
    | [,;|]\ *"?[^\s,;|]+(?:\ [^\s,;|]+){2}     # a longer one, since `ice cream` may be an entry
    | :\s | \s[-=\u2013\u2014]\s | \s[(\[]
    | (?<=[A-Z]{2})\ +(?=[a-z<{])               # as in the word lists of Scrabble tournaments
    """,
    re.VERBOSE,
)

Row = list[str]


def words_only(text: str) -> tuple[str, str | None]:
    """The part of a list that holds its words, and what had to be assumed to find it."""
    lines = _sample(text)
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in lines))
    rows = list(_rows("\n".join(lines), separator))
    if header := _find_header(rows):
        place, column = header
        below = islice(_rows(text, separator), place + 1, None)
        return "\n".join(row[column] for row in below if column < len(row)), None
    if numbers := _columns_of_numbers(rows):
        text = "\n".join(
            separator.join(cell for at, cell in enumerate(row) if at not in numbers)
            for row in _rows(text, separator)
        )
        lines = _sample(text)
    defined = [line for line in lines if _is_definition(line)]
    if 2 * len(defined) > len(lines) > 1:
        return "\n".join(map(_headword, dropwhile(_is_title, text.split("\n")))), (
            f"lines like {quote(defined[0])} were read as a word and its definition, which is "
            "left out. If it holds words too, put each on a line of its own."
        )
    return text, _doubt(list(_rows("\n".join(lines), separator)))


def _sample(text: str) -> list[str]:
    """The first lines that hold anything. They decide how the whole list is read."""
    lines = text.lstrip()[:_SAMPLE_CHARACTERS].split("\n")
    return [line for line in lines if line.strip(_SEPARATORS + AROUND_A_CELL)]


def _rows(text: str, separator: str) -> Iterator[Row]:
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            row = [cell.strip(AROUND_A_CELL) for cell in cells]
            if any(cell.strip("-:") for cell in row):  # nor the rule under a Markdown header
                yield row
    except csv.Error:  # a cell of over 128 KB
        raise ArenaError("The word list has a quotation mark that is never closed.") from None


def _find_header(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The row of the header and the column of the words."""
    for place, row in enumerate(rows[:-1][:_MOST_TITLE_ROWS]):
        for column, cell in enumerate(row):
            if _WORD_HEADING.fullmatch(cell) and _is_header(rows, place, column):
                return place, column
    return None


def _is_header(rows: Sequence[Row], place: int, column: int) -> bool:
    """Whether `word` heads a column, as its neighbours or capitals show, or is just a word."""
    if any(map(_OTHER_HEADING.fullmatch, rows[place])) and len(rows[place]) <= _MOST_COLUMNS:
        return True
    titles = [row[0] for row in rows[:place]]
    below = [row[column] for row in rows[place + 1 :] if column < len(row)]
    return (
        not any(title.isalpha() for title in titles)
        and not rows[place][column].islower()
        and 2 * sum(cell.islower() for cell in below) > len(below)
    )


def _columns_of_numbers(rows: Sequence[Row]) -> set[int]:
    """The columns of ranks, scores or counts. A list of nothing but numbers has none."""
    columns = [list(filter(None, cells)) for cells in zip_longest(*rows, fillvalue="")]
    numbers = {
        at
        for at, cells in enumerate(columns)
        if len(cells) > 1 and all(map(_NUMBER.fullmatch, cells))
    }
    return numbers if len(numbers) < sum(map(bool, columns)) else set()


def _is_definition(line: str) -> bool:
    """Whether a line defines a word. One short phrase among many cells is just an entry."""
    is_wide = line.strip().count("\t") >= _MOST_CLUE_COLUMNS
    return bool(_DEFINITION.search(line)) and not (is_wide and line.count(" ") < 2)


def _is_title(line: str) -> bool:
    """Whether a line above the first definition is a title, as anything but a single word is."""
    return not (_DEFINITION.search(line) or _headword(line).strip(AROUND_A_CELL).isalpha())


def _headword(line: str) -> str:
    definition = _DEFINITION.search(line)
    before = line[: definition.start()] if definition else line
    return re.split(f"[{_SEPARATORS}]", before.lstrip(_SEPARATORS))[0]


def _doubt(rows: Sequence[Row]) -> str | None:
    """Why a list that is taken whole may hold more than its words."""
    cells = [list(filter(None, row)) for row in rows]
    if len(cells) < 2:
        return None
    widths = {len(row) for row in cells[1:]}
    if len(widths) == 1 and 1 < min(widths) <= _MOST_CLUE_COLUMNS:
        return (
            f"every column was read as words, {quote(cells[-1][1])} too. "
            "To take only one, head it Word, and the next one Clue."
        )
    first, is_phrase = cells[0][0], [" " in row[0] for row in cells]
    stands_out = _WORD_HEADING.fullmatch(first) or (is_phrase[0] and not any(is_phrase[1:]))
    if stands_out and len(cells[0]) == 1:
        return f"{quote(first)} was read as an entry. If it is a title, put # before it."
    return None
