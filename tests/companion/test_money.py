from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import NotationError, Refusal
from companion.money import net, parse_euros, settle, show_euros


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        *[(text, 150) for text in ("1,50", "1.50", "€1.5", "1,50 €", " EUR 1.50", "1,5\xa0€")],
        *[(text, 50) for text in ("50c", "50 cents", ".5", "0,50")],
        *[(text, 200) for text in ("2", "2,-", "2 euro", "2.")],
        *[(text, 123450) for text in ("1,234.50", "1.234,50", "1 234,5")],
        ("0", 0),
    ],
)
def test_euros_are_read_as_people_type_them(typed, cents):
    assert parse_euros(typed) == cents


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,500", "thousands or decimals"),
        ("0.505", "two decimals"),
        ("-1", "negative"),
        ("", "Type an amount"),
        ("€", "not an amount"),
        ("1.5c", "not an amount"),
        ("1,234,50", "not an amount"),
        ("$2", "not an amount"),
        ("999999999", "at most"),
    ],
)
def test_unclear_amounts_are_refused_with_the_cause(typed, cause):
    with pytest.raises(NotationError, match=cause):
        parse_euros(typed)


@given(st.integers(0, 10**7), st.booleans())
def test_a_shown_amount_reads_back(cents, short):
    assert parse_euros(show_euros(cents, short=short)) == cents


def most_groups(amounts):
    """The plain way: try every group that holds the first amount."""
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + max(
        most_groups([amount for at, amount in enumerate(rest) if at not in chosen])
        for size in range(len(rest) + 1)
        for chosen in combinations(range(len(rest)), size)
        if first + sum(rest[at] for at in chosen) == 0
    )


@given(st.lists(st.integers(-12, 12), max_size=11))
def test_settle_pays_everyone_in_the_fewest_transfers(amounts):
    owing = [amount for amount in [*amounts, -sum(amounts)] if amount]
    balances = dict(enumerate(owing))
    transfers = settle(balances)
    assert net(transfers) == balances
    assert len(transfers) == len(owing) - most_groups(owing)


@pytest.mark.parametrize(("amounts", "count"), [([5, 3, -5, -3], 2), ([4, 3, -3, -2, -2], 3)])
def test_settle_beats_a_greedy_plan(amounts, count):
    assert len(settle(dict(enumerate(amounts)))) == count


def test_twenty_people_in_six_hidden_groups_take_fourteen_transfers():
    shapes = [(1, 2, -3)] * 4 + [(1, 2, 4, -7)] * 2
    amounts = sorted(part * 100**at for at, shape in enumerate(shapes) for part in shape)
    assert len(settle(dict(enumerate(amounts)))) == 14


def test_a_crowd_is_still_settled():
    balances = {who: who * who + 1 for who in range(500)}
    balances[-1] = -sum(balances.values())
    assert net(settle(balances)) == balances


def test_balances_that_do_not_cancel_are_refused():
    with pytest.raises(Refusal, match="sum to 1 cents"):
        settle({"a": 2, "b": -1})
