"""The search on its own: with no weights to favour any column, only the wrapping decides."""

import random

import pytest

from sfsaudit.read.pages.page import Page
from sfsaudit.read.unwrap._beam import OTHER_ROW, PROSE
from sfsaudit.read.unwrap.cells import RecoveredCells
from sfsaudit.read.unwrap.search import Beam, Search
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.unwrap.weights import Weights, fitted_weights
from sfsaudit.read.words.rejoining import Usage

ROLES = ("parameter", "remark")
BEAM = Beam(50, 24.0, 8, 0.5)
# Only an empty cell, a further cell and a word in two parts cost anything.
EVEN = {
    f"{event} {role}": weights
    for role in ROLES
    for event, weights in (
        ("counts", {"0": -16.0}),
        ("opens", {"@": -1.0, "@listed": -1.0}),
        ("follows", {"cut": -99.0}),
    )
}


def table_of(text, roles=ROLES, is_wrapped=True, line_starts=()):
    return TableWords(
        Usage(Page(text, "flat"), "2014", []), roles, text.split(), is_wrapped, line_starts
    )


def solve(text, *widths, weights=EVEN, beam=BEAM, prose=None):
    bounds = [width if isinstance(width, tuple) else (width, width) for width in widths]
    return Search(table_of(text), Weights(weights, ROLES)).run(bounds, beam, prose)


def columns(solution):
    return [column for _, column, _, _ in solution.steps]


def test_a_word_that_could_continue_either_cell_is_doubted():
    solution = solve("name description more", 5, 11)
    assert columns(solution)[:2] == [0, 1]
    assert {columns(solution)[2], *(place for _, place, _ in solution.rivals)} == {0, 1}


@pytest.mark.parametrize(("doubt", "rivals"), [(2.0, [(2, 0, 1.5)]), (1.0, [])])
def test_a_rival_is_reported_with_how_far_it_is_behind(doubt, rivals):
    weights = EVEN | {"holds parameter": {"=more": -1.5}}
    solution = solve("name description more", 5, 11, weights=weights, beam=Beam(50, 24.0, 8, doubt))
    assert columns(solution) == [0, 1, 1]
    assert solution.rivals == rivals


@pytest.mark.parametrize(("as_prose", "end", "rival"), [(0.25, 2, 1), (-0.25, 3, PROSE)])
def test_the_last_words_may_be_prose(as_prose, end, rival):
    solution = solve("name description further", 5, 11, prose={2: as_prose})
    assert solution.end == end
    assert solution.rivals == [(2, rival, 0.25)]


def test_a_word_goes_to_the_only_cell_that_wrapping_allows():
    solution = solve("name description further", 5, 11)
    assert columns(solution) == [0, 1, 1]
    assert (solution.rivals, solution.is_forced) == ([], False)


def test_a_word_that_fits_nowhere_is_kept_and_doubted():
    solution = solve("name text incomprehensible", 5, 5)
    assert solution.is_forced
    assert solution.end == 3
    assert {(2, 0, 0.0), (2, 1, 0.0), (2, OTHER_ROW, 0.0)} <= set(solution.rivals)


def test_a_column_of_unknown_width_is_found_wide_enough_for_its_words():
    solution = solve("parameter value", (4, 15), 5)
    assert columns(solution) == [0, 1]
    assert solution.widths[0] >= len("parameter")


@pytest.mark.parametrize("text", ["", "incomprehensible name"])
def test_there_is_no_reading_if_no_row_can_begin(text):
    assert solve(text, 5, 20) is None


def test_an_interrupt_ends_the_search(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Usage, "cut_odds", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solve("names words again", 5, 5)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_words_each_is_in_one_cell(seed):
    chance = random.Random(seed)
    words = ["1", "2", "48", "GB", "(a)", "dual-", "/", "QW68", "Orvane", "the", "node.", "é\udc80"]
    roles = ("item", "count", "part_type", "vendor", "model", "part_text")[seed % 3 :]
    text = " ".join(["1", *chance.choices(words, k=200)])
    line_starts = [True, *(chance.random() < 0.2 for _ in range(200))] if seed % 2 else ()
    table = table_of(text, roles, seed % 4 < 3, line_starts)
    lows = [chance.randint(1, 9) for _ in roles]
    widths = [(low, low + chance.choice((0, 9))) for low in lows] if table.is_wrapped else None
    beam = Beam(
        chance.choice((1, 12, 200)), chance.choice((0.0, 8.0, 99.0)), chance.choice((1, 99))
    )
    grid = RecoveredCells(table, Search(table, fitted_weights(roles)).run(widths, beam))
    cells = [cell for row in range(len(grid.lines)) for cell in grid.words_in(row)]
    assert sorted(word for cell in cells for word in cell) == list(range(201))
