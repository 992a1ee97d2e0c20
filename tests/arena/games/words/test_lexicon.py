from hypothesis import given
from hypothesis import strategies as st

from arena.games.words.lexicon import END, Lexicon


@given(st.sets(st.text("ABZ", min_size=1, max_size=4)), st.text("ABZa[", max_size=4))
def test_a_lexicon_agrees_with_a_scan_of_its_words(words, prefix):
    lexicon = Lexicon(words)
    following = {(word + END)[len(prefix)] for word in words if word.startswith(prefix)}
    assert lexicon.after[prefix] == "".join(sorted(following))
    assert lexicon.has_prefix(prefix) == bool(following)
    assert (prefix in lexicon) == (prefix in words)
    assert (list(lexicon), len(lexicon)) == (sorted(words), len(words))
