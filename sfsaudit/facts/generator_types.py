"""The 2008 form's description of each type of load generator."""

from sfsaudit.facts.capacities import Size
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.frozen import frozen
from sfsaudit.model.report import Fields, Section
from sfsaudit.prose.sentences import field_evidence


@frozen
class GeneratorType:
    """`items` are its item numbers in the test environment's bill of materials."""

    items: tuple[str, ...]
    memory: Size | None
    processors: Tally | None


def generator_types(facts: Facts) -> list[GeneratorType]:
    return [
        _generator_type(facts, section, block)
        for section in facts.report.find("load_generators")
        for block in section.blocks
        if isinstance(block, Fields)
    ]


def _generator_type(facts: Facts, section: Section, block: Fields) -> GeneratorType:
    item, memory, chips = (block.get(key) for key in ("bom_item", "memory_size", "processors"))
    size = facts.notation.size_in(memory.value.text) if memory else None
    count = chips.value.count if chips else None
    return GeneratorType(
        tuple(item.value.text.replace(",", " ").split()) if item else (),
        Size(size, field_evidence(section, memory, "per generator")) if size and memory else None,
        Tally(count, "processor", (field_evidence(section, chips, "per generator"),))
        if count and chips
        else None,
    )
