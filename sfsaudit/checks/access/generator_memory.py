"""The part of access.generators for 2008, where the generators' memory has a form of its own."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.bases import proviso
from sfsaudit.checks.outcomes import for_each
from sfsaudit.facts import Facts
from sfsaudit.facts.amounts import Amount
from sfsaudit.facts.generator_claims import generator_memory, is_of_special_client, types_meant
from sfsaudit.facts.generator_types import generator_types
from sfsaudit.facts.generators import generator_counts
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity


def memory_sizes(facts: Facts) -> Iterator[Outcome]:
    if facts.of(generator_types):
        yield from for_each(generator_memory(facts), partial(_against_form, facts))


def _against_form(facts: Facts, amount: Amount) -> Iterator[Outcome]:
    sentence = amount.claim.sentence
    sizes = [kind.memory for kind in types_meant(facts, sentence) if kind.memory]
    times = _sharers(facts, amount)
    for size, way in product(sizes, amount.size.alternatives):
        stated = _bytes(way) * amount.modules
        if any(stated.meets(_bytes(size.quantity) * by) for by in times):
            evidence = (amount.evidence, size.evidence)
            if not size.quantity.is_exact:
                yield Unchecked(f"the generators' Memory Size is {size.quantity}", evidence)
                return
            is_alike = way.unit == size.quantity.unit
            base = "" if is_alike else proviso((way, Base.BINARY), (size.quantity, Base.BINARY))
            working = f"{amount} agrees with the generators' Memory Size of {size.quantity}{base}"
            yield Passed(working, evidence)
            return
    if sizes and not is_of_special_client(sentence):
        listed = sizes[0].quantity
        in_all = amount.size.amount(Base.BINARY) * amount.modules / listed.scale(Base.BINARY)
        apart = f", a difference of {plain(abs(in_all - listed.value))} {listed.unit}"
        yield Failed(
            subject=f"memory in {sentence.section.key}",
            message=f"the text gives a load generator {amount} of memory, "
            f"but its Memory Size is {listed}",
            working=f"{amount} against {listed}"
            + (apart if amount.size.is_exact and listed.is_exact else ""),
            evidence=(amount.evidence, sizes[0].evidence),
            values=(str(amount), str(listed)),
            cause=f"client memory:{amount}",
        )


def _bytes(size: Quantity) -> Interval:
    return size.ends * size.scale(Base.BINARY)


def _sharers(facts: Facts, amount: Amount) -> list[int]:
    """How many generators an amount may be of: one, or in prose all of them."""
    if amount.claim.scope == "each" or amount.claim.sentence.origin == "test_bom":
        return [1]
    return [1, *(total.count for total in facts.of(generator_counts))]
