"""How findings write down counts of things."""

from sfsaudit.checks.arithmetic import counted
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.tallies import Tally
from sfsaudit.prose.vocabulary import word_set


def spelled(noun: str) -> str:
    """Restore the capitals of a noun's abbreviations."""
    return " ".join(map(_capitalised, noun.split()))


def _capitalised(word: str) -> str:
    if word == "vcpu":
        return "vCPU"
    is_short_form = word in word_set("inventory", "abbreviation") or word.endswith("vm")
    return word.upper() if is_short_form else word


def number_of(count: int, noun: str) -> str:
    """Write `4 LUNs`."""
    return counted(count, spelled(noun))


def product(by: Tally, count: int, noun: str) -> str:
    """Write `2 controllers x 4 ports`."""
    factors = [factor for factor in by.factors or (by,) if factor.count > 1]
    owners = [number_of(factor.count, factor.noun or "unit") for factor in factors]
    return " x ".join([*owners, number_of(count, noun)])


def difference(first: int, second: int) -> str:
    return f"a difference of {abs(first - second)}"


def against(first: Tally, second: Tally) -> str:
    """Write `8 + 4 = 12 against 10, a difference of 2`."""
    return f"{first.working} against {second.working}, {difference(first.count, second.count)}"


def quoted(claim: Claim) -> str:
    """Write `"6 LUNs" in Other Notes`."""
    return f'"{claim.mention.text}" in {claim.sentence.section.title}'
