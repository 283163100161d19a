"""The ways in which other places of a report could give each figure, and how likely each is."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from operator import attrgetter

from sfsaudit.ledger import _kernel
from sfsaudit.ledger.linking import profiles
from sfsaudit.ledger.linking.comparisons import BITS, CLASSES
from sfsaudit.ledger.linking.places import places_of, rarities
from sfsaudit.ledger.linking.spellings import spelling_of
from sfsaudit.ledger.linking.traits import PROGRAMS
from sfsaudit.ledger.linking.ways import PER, Way, fillings_of, scopes_of, ways_of
from sfsaudit.prose.amounts import key_of
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.survey import Survey
from sfsaudit.system.observing.workings import Working

DIFFERS, ALLOWED, BORNE_OUT = range(3)
_WHOLE, _EACH, _TOTAL, _OTHER_TOTAL = range(4)
_NOT_WHOLE = ("ops", "work")  # these need not divide evenly over their owners
_LEAST_LIKELY = 0.01
_FIRST_NAME = 100_000  # past the key of any amount
_TAGS = {
    word: sum(BITS[name] for name, words in CLASSES.items() if word in words)
    for words in CLASSES.values()
    for word in words
}


class Link:
    """A `term` of a source, as it is or by a `way`. Links with one `key` give one value."""

    def __init__(
        self,
        likelihood: float,
        source: Observation,
        term: Working,
        way: Way | None,
        fit: int,
        value: float,
        key: int,
    ) -> None:
        self.likelihood, self.source, self.term, self.way = likelihood, source, term, way
        self.fit, self.value, self.key = fit, value, key
        # Six controllers' memory, shared by the six, is one controller's.
        if way and way.step == PER and term.sign == "x":
            count, each = term.terms
            if each.figures and count.value == way.operand.value:
                self.term, self.way = each, None
        self.figures = self.term.figures + (self.way.operand.figures if self.way else ())

    @cached_property
    def working(self) -> Working:
        return self.way.taken(self.term) if self.way else self.term


class Ranking:
    """A figure's likely links, likeliest first, and how likely it is that the right one fits."""

    def __init__(
        self, claim: Claim, nothing: float, bearing: float, allowing: float, links: list[Link]
    ) -> None:
        self.claim, self.links = claim, sorted(links, key=attrgetter("likelihood"), reverse=True)
        self.nothing, self.bearing, self.allowing = nothing, bearing, allowing


class Linker:
    """Puts the figures that are `asked` about, and all observations, to the kernel."""

    def __init__(self, survey: Survey, asked: Sequence[Claim]) -> None:
        self._survey, self.asked = survey, asked
        sources = [one for known in survey.observations.values() for one in known]
        claims = list(
            dict.fromkeys(
                [*(one.claim for one in survey.of.values()), *(one.claim for one in sources)]
            )
        )
        self._places = places_of(claims)
        self.spellings = {
            claim.figure: spelling_of(claim) for claim in claims if not claim.figure.amount
        }
        self._claims = {claim: number for number, claim in enumerate(claims)}
        self._sources = {source: number for number, source in enumerate(sources)}
        self._terms = [(one, *form) for one in sources for form in _forms(one)]
        self._ways = [
            (ways_of(self._places[claim], survey), fillings_of(self._places[claim], survey))
            for claim in asked
        ]
        names = dict.fromkeys(spelling.exact for spelling in self.spellings.values())
        numbers = {name: number for number, name in enumerate(names, _FIRST_NAME)}
        self._keys = [
            numbers[self.spellings[one.claim.figure].exact]
            if one.claim.figure in self.spellings
            else key_of(term.value)
            for one, _, _, term in self._terms
        ]

    @cached_property
    def packed(self) -> tuple[bytes, bytes, bytes]:
        """The traits, the ends of their bags, and the links, as the kernel has them."""
        said = [
            profiles.of_claim(
                self._places[c], self.spellings.get(c.figure), *self._survey.machines.of(c)
            )
            for c in self._claims
        ]
        numbers = [self._claims[source.claim] for source in self._sources]
        of_figure = {one.figure: one for one in said}
        sources = [
            profiles.of_source(
                source,
                number,
                [said[number], *filter(None, map(of_figure.get, source.stated.figures[1:]))],
            )
            for source, number in zip(self._sources, numbers, strict=True)
        ]
        lexicon = {
            word: (rarity, BITS.get(word[0], 0))
            for word, rarity in rarities(self._survey.claims).items()
        }
        lexicon.update({tag: (lexicon.get(tag, (1.0,))[0], bits) for tag, bits in _TAGS.items()})
        questions = map(self._question, self.asked, self._ways)
        return _kernel.links(
            PROGRAMS,
            lexicon,
            tuple(said),
            tuple(sources),
            tuple(self._told_terms()),
            tuple(questions),
        )

    def ranked(self, network: bytes) -> list[Ranking]:
        if not self.asked:
            return []
        rankings = []
        found = _kernel.ranked(network, *self.packed, _LEAST_LIKELY)
        for claim, (own, fillings), (*shares, likely) in zip(
            self.asked, self._ways, found, strict=True
        ):
            ways, links = [*own, *fillings, None], []
            for likelihood, number, way, fit, value in likely:
                source, _, _, term = self._terms[number]
                key = self._keys[number] if way < 0 else key_of(value)
                links.append(Link(likelihood, source, term, ways[way], fit, value, key))
            nothing, bearing, allowing = shares
            rankings.append(Ranking(claim, nothing, bearing, allowing, links))
        return rankings

    def _told_terms(self) -> Iterator[object]:
        nouns: dict[str, int] = {}
        for (source, form, cue, term), key in zip(self._terms, self._keys, strict=True):
            factor = term.terms[0].value if term.sign == "x" else 0
            noun, is_typed = nouns.setdefault(source.noun, len(nouns)), source.claim.is_typed
            sharers = (
                1.0
                if form != _EACH
                else source.total.value / (term.value or 1)
                if source.total
                else 0
            )
            told = (term.amount, term.figures, factor, key, noun, is_typed, sharers)
            yield (self._sources[source], form, cue, *told)

    def _question(self, claim: Claim, all_ways: tuple[list[Way], list[Way]]) -> object:
        figure, (ways, fillings) = claim.figure, all_ways
        rounds = [self._round(claim, ways)]
        if fillings and fillings[0].of:
            rounds.append(self._round(fillings[0].of.claim, fillings))
        amount = figure.amount
        is_whole = figure.kind == "count" and claim.noun not in _NOT_WHOLE
        unit = {"raid": 0.1, "clock": 1e9}.get(figure.kind, figure.scale)
        told = (amount, amount and amount.loosely, unit, is_whole, self._places[claim].values)
        return (self._claims[claim], figure, *told, tuple(rounds), scopes_of(claim, ways))

    def _round(self, claim: Claim, ways: Sequence[Way]) -> object:
        unit = claim.figure.scale
        least, most = (0.1 * unit, 1e5 * unit) if claim.figure.kind == "size" else (0, inf)
        told = [
            (
                way.step,
                self._sources[way.of] if way.of else -1,
                way.cues,
                way.operand.amount,
                way.operand.figures,
            )
            for way in ways
        ]
        return self._claims[claim], least, most, tuple(told)


def _forms(one: Observation) -> Iterator[tuple[int, str, Working]]:
    if one.total is one.stated:
        yield _WHOLE, "", one.stated
    else:
        yield _EACH, "of known" if one.total else "alone", one.stated
        if one.total:
            yield _TOTAL, "", one.total
    for cue, total in one.other_totals:
        yield _OTHER_TOTAL, cue, total
