"""Code that is alike only where a test wants it to be."""

from random import Random


def code(seed, lines=30):
    """A function that has nothing to do with that of another seed."""
    chance = Random(seed)

    def line():
        signs = chance.choices(["+", "*", "/", "%", "&", "|", "<", "and", "or", "=="], k=4)
        return "    a = b" + "".join(f" {sign} {chance.choice('abc')}" for sign in signs) + "\n"

    return f"def f{seed}(a, b, c):\n" + "".join(line() for _ in range(lines))
