"""What a report says of its switches beside the ports in use: their sizes and their notes."""

from collections.abc import Iterable, Iterator

from sfsaudit.facts.claims import Claim, claims_of
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention, cues
from sfsaudit.facts.ports import Ports, switches
from sfsaudit.facts.rows import claims_in, mentions_of
from sfsaudit.facts.tallies import Tally
from sfsaudit.facts.units import Unit, units_of
from sfsaudit.prose.phrases import stems
from sfsaudit.prose.sentences import cell_evidence

_NETWORK_SECTIONS = ("switches", "network", "network_notes")


def total_ports(switch: Ports) -> Tally | None:
    if not (total := switch.row["total_ports"].count):
        return None
    evidence = cell_evidence(switch.section, switch.row, "total_ports", "total ports")
    return Tally(total, "port", (evidence,))


def may_split_ports(switch: Ports) -> bool:
    """Whether its notes speak of split cables or the like, by which one port serves several."""
    return "indirect" in cues(switch.notes)


def is_several(facts: Facts, switch: Ports) -> bool:
    """Whether a row's name starts by counting switches."""
    return any(mention.count for mention in mentions_of(facts, switch.row, "name")[:1])


def network_cues(facts: Facts) -> frozenset[str]:
    sentences = [each for each in facts.sentences if each.section.key in _NETWORK_SECTIONS]
    return cues([token for sentence in sentences for token in sentence.tokens])


def port_uses(facts: Facts, switch: Ports) -> list[Claim]:
    """The parts of notes such as `16 storage, 12 clients`; none if the notes say more than that."""
    claims = claims_in(facts, switch.row, "", "port", *MACHINES)
    parts = [claim for claim in claims if claim.count and claim.sentence.key == "notes"]
    if len(parts) < 2 or may_split_ports(switch):
        return []
    sentence = parts[0].sentence
    figures = sum(token.kind in ("count", "times") for token in sentence.tokens)
    are_plain = all(
        part.sentence is sentence and part.scope == "open" and "mtu" not in part.mention.words
        for part in parts
    )
    return parts if are_plain and len(parts) >= figures else []


def listed_sizes(facts: Facts, item: Unit) -> list[Tally]:
    """The counts of ports in a switch's row of the bill of materials."""
    in_names = _sizes_in(mentions_of(facts, item.row, "description"))
    counts = [claim for claim in claims_in(facts, item.row, "port") if claim.count]
    return [*in_names, *(Tally(c.count, "port", (c.mention.evidence("ports"),)) for c in counts)]


def rows_of_model(facts: Facts, item: Unit) -> list[Ports]:
    """The rows of the switch table that name an item's model."""
    models = _models(item)
    return [switch for switch, name in facts.of(_names).items() if models & name]


def sizes_in_prose(facts: Facts, item: Unit) -> Iterator[Tally]:
    """The sizes in phrases such as `a 48-port switch` that are about an item."""
    models, is_only = _models(item), len(units_of(facts, "switch")) == 1
    stated = [claim.mention for claim in claims_of(facts, "switch")]
    return _sizes_in(
        mention
        for mention in stated
        if mention.sentence.origin == "prose"
        and (models & mention.words or (is_only and not mention.models))
    )


def _names(facts: Facts) -> dict[Ports, set[str]]:
    return {switch: set(stems(switch.row["name"].text)) for switch in facts.of(switches)}


def _models(item: Unit) -> set[str]:
    return {word for word in stems(item.row["model"].text) if any(map(str.isdigit, word))}


def _sizes_in(found: Iterable[Mention]) -> Iterator[Tally]:
    for mention in found:
        if token := mention.parts.get("port"):
            yield Tally(token.whole or 0, "port", (mention.sentence.evidence(token.mark("ports")),))
