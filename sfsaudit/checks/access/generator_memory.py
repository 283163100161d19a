"""The part of access.generators for 2008, where the generators' memory has a form of its own."""

from collections.abc import Iterator
from functools import partial

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.outcomes import for_each
from sfsaudit.facts import Facts
from sfsaudit.facts.amounts import Amount
from sfsaudit.facts.generator_claims import generator_memory, is_of_special_client, types_meant
from sfsaudit.facts.generator_types import generator_types
from sfsaudit.facts.generators import generator_counts
from sfsaudit.model.finding import Failed, Outcome, Passed
from sfsaudit.model.quantity import Base


def memory_sizes(facts: Facts) -> Iterator[Outcome]:
    if facts.of(generator_types):
        yield from for_each(generator_memory(facts), partial(_against_form, facts))


def _against_form(facts: Facts, amount: Amount) -> Iterator[Outcome]:
    sentence = amount.claim.sentence
    sizes = [kind.memory for kind in types_meant(facts, sentence) if kind.memory]
    stated, times = amount.size.amount(Base.BINARY) * amount.modules, _sharers(facts, amount)
    for size in sizes:
        if any(size.quantity.amount(Base.BINARY) * by == stated for by in times):
            working = f"{amount} agrees with the generators' Memory Size of {size.quantity}"
            yield Passed(working, (amount.evidence, size.evidence))
            return
    if sizes and not is_of_special_client(sentence):
        listed = sizes[0].quantity
        apart = abs(stated / listed.scale(Base.BINARY) - listed.value)
        yield Failed(
            subject=f"memory in {sentence.section.key}",
            message=f"the text gives a load generator {amount} of memory, "
            f"but its Memory Size is {listed}",
            working=f"{amount} against {listed}, a difference of {plain(apart)} {listed.unit}",
            evidence=(amount.evidence, sizes[0].evidence),
            values=(str(amount), str(listed)),
            cause=f"client memory:{amount}",
        )


def _sharers(facts: Facts, amount: Amount) -> list[int]:
    """How many generators an amount may be of: one, or in prose all of them."""
    if amount.claim.scope == "each" or amount.claim.sentence.origin == "test_bom":
        return [1]
    return [1, *(total.count for total in facts.of(generator_counts))]
