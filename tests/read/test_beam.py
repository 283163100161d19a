"""The search on its own: with no word favouring any column, only the wrapping decides."""

import random
import sys
from typing import NamedTuple

import pytest

from sfsaudit.read.unwrap._beam import LONGEST_COUNT, NEVER, OTHER_ROW, PROSE, UNLIMITED, run

EFFORT = (50, 24.0, 8, 0.5)


class Dealt(NamedTuple):
    score: float
    steps: list
    widths: list
    rivals: list
    is_forced: bool


def column(low, high=None, is_typed=False):
    return low, high or low, 0, is_typed, not is_typed, -16.0, [0.0] * (LONGEST_COUNT + 1)


def table(*columns, room=None):
    return columns, room or sum(each[0] for each in columns), True, False, -1


def word(text, columns, holds=None, as_prose=NEVER):
    spelling = (len(text), len(text), 0, -1, False, False, 0)
    scores = [-1.0] * columns + (holds or [0.0] * columns) + [0.0] * columns
    return spelling, -1, 0.0, as_prose, scores


def questions(columns):
    return (
        lambda column, word: 0.0,
        lambda column, left, right: 0.0,
        lambda left, right: NEVER,
        lambda left, right: [0.0] * columns,
        lambda left, right, width: [NEVER] * columns,
    )


def deal(text, *columns, room=None):
    words = [word(each, len(columns)) for each in text.split()]
    dealt = run(table(*columns, room=room), words, questions(len(columns)), EFFORT)
    return dealt and Dealt(*dealt)


def test_a_word_that_could_continue_either_cell_is_doubted():
    dealt = deal("name description more", column(5), column(11))
    assert dealt.steps[:2] == [(0, 0, True, False), (1, 1, False, False)]
    assert {dealt.steps[2][1], *(rival for _, rival, _ in dealt.rivals)} == {0, 1}


@pytest.mark.parametrize(("doubt", "rivals"), [(2.0, [(2, 0, 1.5)]), (1.0, [])])
def test_a_rival_is_reported_with_how_far_it_is_behind(doubt, rivals):
    words = [word("name", 2), word("description", 2), word("more", 2, holds=[-1.5, 0.0])]
    dealt = Dealt(*run(table(column(5), column(11)), words, questions(2), (50, 24.0, 8, doubt)))
    assert dealt.steps[2][1] == 1
    assert dealt.rivals == rivals


@pytest.mark.parametrize(("as_prose", "best", "rival"), [(0.25, PROSE, 1), (-0.25, 1, PROSE)])
def test_the_last_words_may_be_prose(as_prose, best, rival):
    words = [word("name", 2), word("description", 2), word("further", 2, as_prose=as_prose)]
    dealt = Dealt(*run(table(column(5), column(11)), words, questions(2), EFFORT))
    assert dealt.steps[-1][:2] == (2, best)
    assert dealt.rivals == [(2, rival, 0.25)]


def test_a_word_goes_to_the_only_cell_that_wrapping_allows():
    dealt = deal("name description further", column(5), column(11))
    assert dealt.steps[2] == (2, 1, False, False)
    assert (dealt.score, dealt.rivals, dealt.is_forced) == (-2.0, [], False)


def test_a_word_that_fits_nowhere_is_kept_and_doubted():
    dealt = deal("name text incomprehensible", column(5), column(5))
    assert dealt.is_forced
    assert dealt.steps[-1][0] == 2
    assert {(2, 0, 0.0), (2, 1, 0.0), (2, OTHER_ROW, 0.0)} <= set(dealt.rivals)


def test_a_column_of_unknown_width_is_found_wide_enough_for_its_words():
    dealt = deal("parameter value", column(4, 15), column(5), room=20)
    assert [step[:2] for step in dealt.steps] == [(0, 0), (1, 1)]
    assert dealt.widths[0] >= len("parameter")


@pytest.mark.parametrize("text", ["", "incomprehensible name"])
def test_nothing_is_dealt_if_no_row_can_begin(text):
    assert deal(text, column(5), column(20)) is None


@pytest.mark.parametrize("broken", range(5))
def test_an_error_in_a_question_ends_the_search(broken):
    def interrupt(*_):
        raise KeyboardInterrupt

    asked = list(questions(2))
    asked[broken] = interrupt
    words = [word(text, 2) for text in ["1", "22", "4444", "4444", "1", "1", "4444", "1"]]
    with pytest.raises(KeyboardInterrupt):
        run(table(column(4, is_typed=True), column(4)), words, tuple(asked), EFFORT)


@pytest.mark.parametrize(
    ("layout", "words", "effort"),
    [
        (table(), [], EFFORT),
        (table(*[column(5)] * 9), [], EFFORT),
        (table(column(5, 4)), [], EFFORT),
        (table(column(UNLIMITED + 1)), [], EFFORT),
        (table(column(5), room=4), [], EFFORT),
        (table(column(5)), [], (0, 1.0, 1, 1.0)),
        (table(column(5)), [], (1, 1.0, 0, 1.0)),
        (table(column(5)), [word("", 1)], EFFORT),
        (table(column(5)), [word("name", 2)], EFFORT),
        (table(column(5)), ["name"], EFFORT),
        (table(column(5)), None, EFFORT),
    ],
)
def test_wrong_arguments_raise(layout, words, effort):
    with pytest.raises((TypeError, ValueError)):
        run(layout, words, questions(1), effort)


def test_no_reference_is_kept_or_lost():
    answer, one = [0.0, 0.0], word("name", 2)
    asked = (*questions(2)[:3], lambda *_: answer, lambda *_: answer)
    watched = (answer, one, one[4], asked[3])
    before = list(map(sys.getrefcount, watched))
    assert run(table(column(4), column(9)), [one] * 20, asked, EFFORT)
    assert list(map(sys.getrefcount, watched)) == before


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_scores_every_word_is_dealt_once_and_in_order(seed):
    chance = random.Random(seed)
    count = chance.randint(1, 8)

    def scores(*_):
        return [chance.uniform(-3, 3) for _ in range(count)]

    def score(*_):
        return chance.choice((0.0, -3.0, NEVER))

    def any_word(length):
        closing = ord(chance.choice("-/.a"))
        head, brackets = chance.randint(1, length), chance.randint(-1, 1)
        spelling = (length, head, brackets, length, True, False, closing)
        return spelling, chance.choice((-1, -1, 0, 1)), 0.0, NEVER, scores() + scores() + scores()

    lows = [chance.randint(1, 9) for _ in range(count)]
    columns = [column(low, low + chance.choice((0, 9)), chance.random() < 0.3) for low in lows]
    layout = (tuple(columns), sum(lows) + 9, seed % 4 > 0, seed % 2 > 0, chance.randint(1, 300))
    words = [any_word(1), *(any_word(chance.randint(1, 12)) for _ in range(200))]
    effort = (chance.choice((1, 12, 200)), chance.choice((0.0, 8.0, 99.0)), chance.choice((1, 200)))
    asked = (lambda *_: 0.0, score, score, scores, scores)
    dealt = Dealt(*run(layout, words, asked, (*effort, 5.0)))
    starts = [step[0] for step in dealt.steps]
    assert dealt.steps[0] == (0, 0, True, False)
    assert starts == sorted(set(starts))
    assert all(at < len(words) and to < count for at, to, *_ in dealt.steps)
    places = {*range(count), OTHER_ROW}
    assert all(at < len(words) and to in places and 0 <= gap < 5 for at, to, gap in dealt.rivals)
