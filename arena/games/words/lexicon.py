"""A word list that can also say how a word may go on."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

END = "$"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PAST_Z = "["


class Lexicon:
    """Upper-case words in alphabetical order. `word in lexicon`, `len` and iteration all work."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words)
        self.after: Mapping[str, str] = _Continuations(self._words)
        """The letters that may follow a prefix, led by END if it is a word; "" at a dead end."""

    def __contains__(self, word: str) -> bool:
        index = bisect_left(self._words, word)
        return index < len(self._words) and self._words[index] == word

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def has_prefix(self, prefix: str) -> bool:
        """Whether some word starts with these letters, or is these letters."""
        return bool(self.after[prefix])


class _Continuations(dict[str, str]):
    """A trie that grows only where it is walked, so that a bot can load a list on the clock."""

    def __init__(self, words: list[str]) -> None:
        self._words = words

    def __missing__(self, prefix: str) -> str:
        words, depth, letters = self._words, len(prefix), ""
        index = bisect_left(words, prefix)
        while index < len(words) and words[index].startswith(prefix):
            if len(words[index]) == depth:
                letters = END
                index += 1
            else:
                letters += words[index][depth]
                index = bisect_left(words, prefix + letters[-1] + _PAST_Z, index + 1)
        if letters:  # dead ends are not kept: there is no end to them
            self[prefix] = letters
        return letters
