from importlib.resources import files

from sfsaudit.prose.dictionary import corrections_of


def test_every_plain_word_of_the_dictionary_is_found():
    lines = (files("codespell_lib") / "data" / "dictionary.txt").read_text("utf-8").splitlines()
    words = [line.partition("->")[0] for line in lines]
    plain = [word for word in words if word.isascii() and word.isalpha() and word.islower()]
    assert len(plain) > 10_000
    assert [word for word in plain if not corrections_of(word)] == []


def test_a_misspelling_has_its_corrections_and_a_word_none():
    assert corrections_of("recieve") == ["receive"]
    assert corrections_of("receive") == corrections_of("recie") == []
