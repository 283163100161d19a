"""The rows of the processing tables, and the machines that they belong to."""

from dataclasses import replace

from sfsaudit.facts.claims import Claim, claims_of, counted, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention, cues
from sfsaudit.facts.rows import claims_in, mentions_of
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.frozen import entity
from sfsaudit.model.report import Row, Section
from sfsaudit.prose.phrases import stems, tokens
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.vocabulary import lexicon, word_set


@entity
class Processors:
    """`kind` is cpu, vcpu or other. `words` tell where they sit and what they do."""

    count: int
    kind: str
    cores: Tally | None
    words: frozenset[str]
    is_client_side: bool
    section: Section
    row: Row

    @property
    def tally(self) -> Tally:
        return Tally(
            self.count, "processor", (cell_evidence(self.section, self.row, "qty", "quantity"),)
        )


def processors(facts: Facts) -> list[Processors]:
    return [
        _processors(facts, section, row, count)
        for section, row in facts.report.rows("processing")
        if (count := row["qty"].count)
    ]


def processor_claims(facts: Facts) -> list[Claim]:
    """Counts of processors, with that in `a two-socket machine` unless a socket may be empty."""
    found = counted(facts, "cpu", "vcpu", "accelerator", intervals=True)
    for claim in claims_of(facts, *MACHINES):
        token, mention = claim.mention.parts.get("cpu"), claim.mention
        if (
            token
            and claim.sentence.origin in ("prose", "bom")
            and "some" not in cues(claim.sentence.tokens)
        ):
            chips = replace(
                mention,
                kind="cpu",
                noun="processor",
                count=token.whole,
                words=frozenset(),
                parts={},
            )
            found.append(
                replace(
                    claim,
                    mention=chips,
                    scope="each",
                    owner=claim.owner if claim.is_of(*MACHINES) else _subject(facts, mention),
                    complete=not claim.is_advert,
                )
            )
    return found


def _subject(facts: Facts, mention: Mention) -> Mention:
    return next(m for m in facts.of(mentions)[mention.sentence] if m.kind in MACHINES)


def cores_named(claim: Claim) -> Tally | None:
    """Return the cores in `8-core processor`."""
    token = claim.mention.parts.get("core")
    return (
        Tally(token.whole or 0, "core", (claim.sentence.evidence(token.mark("cores")),))
        if token
        else None
    )


def _processors(facts: Facts, section: Section, row: Row, count: int) -> Processors:
    kinds = {mention.kind for mention in mentions_of(facts, row, "type")}
    described = {mention.kind for mention in mentions_of(facts, row, "description")}
    brands = word_set("inventory", "processor_brand") & set(stems(row["description"].text))
    is_virtual = "vcpu" in kinds or section.variant == "virtual"
    is_cpu = "cpu" in kinds or brands or described == {"cpu"}
    kind = "vcpu" if is_virtual else "cpu" if is_cpu else "other"
    words = frozenset(
        word for key in ("location", "description", "function") for word in stems(row[key].text)
    )
    roles = lexicon("inventory", "roles").names(tokens(row["location"].text))
    return Processors(
        count, kind, _cores(facts, row), words, bool(roles & {"client", "prime"}), section, row
    )


def _cores(facts: Facts, row: Row) -> Tally | None:
    found = claims_in(facts, row, "cpu", "core", "", "memory")
    named = [cores for claim in found if (cores := cores_named(claim))]
    stated = [
        Tally(c.count, "core", (c.mention.evidence("cores"),))
        for c in found
        if c.mention.kind == "core" and c.count
    ]
    return next(iter(named + stated), None)
