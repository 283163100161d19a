import sys

import pytest

from sfsaudit.read.unwrap._summing import weigh


def test_each_table_gives_the_sum_of_the_features_that_it_has():
    tables = (({"a": 1.0, "b": -1.0, "c": 9.0}, {"a": 0.5}), (), ({"b": 2},))
    rows = {}
    for _ in range(2):
        assert weigh(tables, rows, ("a", "b", "a", "unknown")) == [2.0, 0.0, 2.0]
    assert weigh(tables, rows, ()) == [0.0, 0.0, 0.0]


def test_a_feature_in_two_parts_weighs_as_it_does_whole():
    tables = (({"a>b": 1.0, "a>c": 2.0, "seen": 4.0},), ({"x~b": 8.0},))
    rows = {}
    for _ in range(2):
        assert weigh(tables, rows, ("seen",), ("a>", "x~", "a>"), ("b", "b", "z")) == [5.0, 8.0]
        assert weigh(tables, rows, (), ("a>",), ("c",)) == [2.0, 0.0]


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ([{}], {}, ("a",)),
        ((({},),), [], ("a",)),
        ((({},),), {}, "a"),
        ((({"a": "heavy"},),), {}, ("a",)),
        (({},), {}, ("a",)),
        (((None,),), {}, ("a",)),
        ((({},),), {}, ([],)),
        ((({},),) * 33, {}, ()),
        ((({},),), {}, (), ("a>",)),
        ((({},),), {}, (), ("a>",), ()),
        ((({},),), {}, (), ("a>",), (1,)),
        ((({},),), {"a>": None}, (), ("a>",), ("b",)),
    ],
)
def test_wrong_arguments_raise(arguments):
    with pytest.raises(TypeError):
        weigh(*arguments)


def test_no_reference_is_kept_or_lost():
    weight, feature = float("1.25"), "feature".upper()
    table = {feature: weight}
    before = [sys.getrefcount(each) for each in (weight, feature, table)]
    weigh(((table,),), {}, (feature,))
    weigh(((table,),), {}, (), (feature,), (feature,))
    assert [sys.getrefcount(each) for each in (weight, feature, table)] == before
