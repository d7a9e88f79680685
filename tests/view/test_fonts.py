"""The order and the fonts of a text's letters."""

from unicodedata import normalize

import pytest


@pytest.fixture
def shown(display):
    from ecs_pong.view.gl.fonts import runs_of

    return lambda text: [run for _, run in runs_of(text, "sans", 20)]


@pytest.mark.parametrize(
    ("text", "words"),
    [("كرة طاولة جديدة", ["جديدة", "طاولة", "كرة"]), ("כדור חדש", ["חדש", "כדור"])],
)
def test_the_first_word_of_a_right_to_left_text_is_on_the_right(shown, text, words):
    from_the_left = "".join(shown(text)).split()
    assert [normalize("NFKC", word[::-1]) for word in from_the_left] == words


def test_arabic_letters_are_joined_and_keep_their_place_among_latin_ones(shown):
    assert "".join(shown("Ann: بب 12")) == "Ann: 12 \ufe90\ufe91"


def test_no_mark_is_left_in_a_run_by_itself(shown):
    assert shown("I \u2764\ufe0f") == shown("I \u2764")
    assert shown("e\u0301") == ["e\u0301"]
