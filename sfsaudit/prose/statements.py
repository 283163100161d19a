"""What a sentence says of each figure: its noun, its owner, its scope. No value is looked at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sfsaudit.prose.figures import Figure, figures_in
from sfsaudit.prose.naming import Naming
from sfsaudit.prose.nouns import Nouns, Phrase
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import word_set

_REACH = 5  # tokens from a phrase to the "per" that belongs to it
_JOINTS = frozenset((",", "and", "+", "plus", ";"))
_LEAVES = ("dimm", "vcpu", "core", "thread", "drive", "memory")  # they hold nothing that is counted
_HOLDERS = ("node", "client", "pair", "array", "shelf", "switch")
_NOT_OWNERS = frozenset(("", "software", "capacity", "block", "point", "ops", "copy", "network"))


@dataclass(frozen=True)
class Owner:
    """What a figure may be stated for one of. `cue` tells how the words suggest it.

    `counter` is the figure that counts the owners, as in `8 groups of 16`. It `is_batch` in
    `96 disks per 6 arrays`, which may be some of the arrays, each or together.
    """

    cue: str
    phrase: Phrase
    counter: Figure | None = None
    counted: str = ""  # of a topic: the noun that its sentence counted last
    is_batch: bool = False


@dataclass(frozen=True, eq=False)
class Statement:
    """`owners` stand surest first. `cues` are the signs of scope and doubt around the figure.

    `parts` are the other figures of a list that may add up to a whole. `beside` is the size in
    `12 x 16 GiB`, for its count. Where no noun follows the figure, `guesses` has those that the
    words before it suggest, each with how.
    """

    figure: Figure
    phrase: Phrase
    owners: tuple[Owner, ...]
    cues: frozenset[str]
    nouns: Nouns
    parts: tuple[Figure, ...] = ()
    beside: Figure | None = None
    guesses: tuple[tuple[str, str], ...] = ()


def statements_of(nouns: Nouns, topic: Owner | None) -> tuple[list[Statement], Owner | None]:
    """Return a sentence's statements and its topic. `topic` is that of the sentence before."""
    sentence = nouns.sentence
    figures = list(figures_in(sentence, nouns))
    reader = _Reader(sentence, nouns, figures, topic)
    found = reader.statements()
    counted = next((one.phrase.noun for one in found[::-1] if one.figure.kind == "count"), "")
    return found, Owner("topic", reader.topic, counted=counted)


class _Reader:
    def __init__(
        self, sentence: Sentence, nouns: Nouns, figures: Sequence[Figure], topic: Owner | None
    ) -> None:
        self._sentence, self._nouns, self._figures = sentence, nouns, figures
        self._earlier_topic = topic
        naming = self._naming = Naming(nouns, figures)
        self._by_place, self._phrases, self._eaches = naming.by_place, naming.phrases, naming.eaches
        self._named_after = naming.named_after
        self._subject = self._named_after(0)
        self.topic = next((phrase for _, phrase in self._eaches), self._subject)

    def statements(self) -> list[Statement]:
        found = []
        for figure in self._figures:
            phrase, how = self._naming.name(figure)
            owners = _distinct(self._owners(figure, phrase, how))
            cues = frozenset((how, *self._scope(figure, phrase), *self._doubts(figure)))
            if figure.amount is None:
                found.append(Statement(figure, phrase, owners, cues, self._nouns))
                continue
            size = self._by_place.get(figure.at + 1) if figure.kind == "count" else None
            beside = size if size and size.kind == "size" else None
            guesses = tuple(self._guesses(figure, phrase, how))
            found.append(Statement(figure, phrase, owners, cues, self._nouns, (), beside, guesses))
        return _with_parts(found, self._nouns)

    def _guesses(self, figure: Figure, phrase: Phrase, how: str) -> Iterator[tuple[str, str]]:
        """A lone singular noun may only say which: `4 ports (2 cluster, 2 shelf)`."""
        nouns = self._nouns
        is_plural = phrase.end > phrase.first and nouns.tokens[phrase.end - 1].is_plural
        if how == "attribute" or (how in ("named", "of") and (is_plural or phrase.noun == "mtu")):
            return
        earlier = (one for one in reversed(self._phrases) if one.at < figure.at)
        for one in (one for one in earlier if one.kind == figure.kind):
            if not nouns.attribute_width(one.at):
                yield "again", self._phrases[one].noun
        if how not in ("named", "of"):
            yield "subject", self._subject.noun
            yield "topic", self._earlier_topic.counted if self._earlier_topic else ""

    def _owners(self, figure: Figure, phrase: Phrase, how: str) -> Iterator[Owner]:
        nouns, at = self._nouns, figure.at
        if how == "attribute" and (rest := nouns.after(phrase.end)).noun:
            yield Owner("attribute", rest, self._counter(at))
        if how == "members":
            yield Owner("holding", nouns.before(at - 1), self._counted_before(at))
        if figure.kind != "count" and (counter := self._counter(at)):
            yield Owner("counted", self._phrases[counter], counter)
        yield from self._owners_after(figure, phrase)
        yield from self._owners_before(figure)
        later = next((one for place, one in self._eaches if place > at), None)
        if later and later.noun:
            yield Owner("later", later)
        holders = (
            one for one in nouns.phrases if one.noun in _HOLDERS and one.first != phrase.first
        )
        if holder := min(holders, key=lambda one: abs(one.first - at), default=None):
            yield Owner("mentioned" + "s" * nouns.tokens[holder.end - 1].is_plural, holder)
        if self._earlier_topic and self._earlier_topic.phrase.noun not in _NOT_OWNERS:
            yield self._earlier_topic

    def _owners_after(self, figure: Figure, phrase: Phrase) -> Iterator[Owner]:
        nouns, end = self._nouns, max(phrase.end, figure.at + 1)
        for at in range(end, min(end + _REACH, len(nouns.tokens))):
            stem = nouns.stem(at)
            if at in self._by_place or stem in _JOINTS:
                return
            if stem in ("per", "each", "every", "apiece"):
                named = self._named_after(at + 1)
                if named.head and stem != "apiece":
                    is_batch = at + 1 in self._by_place and named.first > at + 1
                    yield Owner("per" if at <= end + 1 else "near", named, is_batch=is_batch)
                elif earlier := self._counted_before(figure.at):
                    yield Owner("apiece", self._phrases[earlier], earlier)
                elif self._subject.noun:
                    yield Owner("apiece", self._subject)
                return
            is_article = stem in ("a", "an") and at <= end + 1
            is_place = stem in ("in", "on", "for", "to", "across") and at <= end + 1
            is_each = nouns.stem(at + 1) in ("each", "every")
            if stem == "to" and at > end and not is_each:
                return  # what it is connected to does not own it
            if (is_article or is_place) and not is_each:
                named = self._named_after(at + is_place)
                if named.noun:
                    yield Owner("place", named)
                    return

    def _owners_before(self, figure: Figure) -> Iterator[Owner]:
        nouns, at = self._nouns, figure.at
        if at and nouns.tokens[at - 1].text.endswith(("'s", "\u2019s")):
            yield Owner("possessive", nouns.before(at))
        each = next(((p, one) for p, one in reversed(self._eaches) if one.end <= at), None)
        earlier = self._counted_before(at)
        if earlier and (not each or earlier.at > each[0]):
            between = [nouns.stem(n) for n in range(self._phrases[earlier].end, at)]
            if len(between) <= 6 and {"of", "with", "w/", "each", "containing"} & set(between):
                is_next_item = "," in between[1:] or (between[0] == "," and "each" not in between)
                is_leaf = self._phrases[earlier].noun in _LEAVES and figure.kind == "count"
                is_beyond = is_next_item or is_leaf or not {"and", "total"}.isdisjoint(between)
                cue = "beyond" if is_beyond else "holding"
                yield Owner(cue, self._phrases[earlier], earlier)
        haver = self._haver(at)
        is_nearer = bool(haver and (not each or haver.phrase.first >= each[1].end))
        if haver and is_nearer:
            yield haver
        if each:
            is_former = is_nearer or (nouns.stem(each[0]) == "per" and each[0] > 0)
            yield Owner("former" if is_former else "each", each[1])
        if self._subject.noun not in _NOT_OWNERS and self._subject.end <= at:
            is_plural = nouns.tokens[self._subject.end - 1].is_plural
            cue = "subjects" if is_plural else "a" if nouns.stem(0) in ("a", "an") else "subject"
            yield Owner(cue, self._subject)

    def _haver(self, at: int) -> Owner | None:
        """Return the subject of the figure's own clause: `a node has`, `giving the server`."""
        nouns, having = self._nouns, word_set("statements", "having")
        for verb in range(at - 1, max(at - _REACH, 0), -1):
            if nouns.stem(verb) == "giving":
                phrase = self._named_after(verb + 1)
            elif nouns.stem(verb) in having:
                phrase = nouns.before(verb)
            else:
                continue
            article = nouns.stem(phrase.first - 1)
            is_known = phrase.noun not in _NOT_OWNERS or (phrase.head and article in ("a", "an"))
            if not is_known or phrase.end > at or nouns.stem(phrase.first - 2) == "of":
                return None
            if nouns.stem(at - 1) == "each":
                return Owner("apiece", phrase)
            is_plural = nouns.tokens[phrase.end - 1].is_plural
            is_one = article in ("a", "an", "one")
            return Owner("subjects" if is_plural else "a" if is_one else "subject", phrase)
        return None

    def _counter(self, at: int) -> Figure | None:
        """Return the count whose phrase holds a token: the 24 of `24 x 600GB drives`."""
        for earlier, phrase in reversed(self._phrases.items()):
            if earlier.kind == "count" and earlier.at < at < max(phrase.end, earlier.at + 2):
                return earlier
        return None

    def _counted_before(self, at: int) -> Figure | None:
        for earlier, phrase in reversed(self._phrases.items()):
            is_before = earlier.at < at and phrase.end <= at
            if (
                is_before
                and earlier.kind == "count"
                and not self._nouns.attribute_width(earlier.at)
            ):
                return earlier if phrase.noun or phrase.head[:1] == "#" else None
        return None

    def _scope(self, figure: Figure, phrase: Phrase) -> Iterator[str]:
        nouns, at = self._nouns, figure.at
        end = max(phrase.end, at + 1)
        for place, cue in nouns.cues.items():
            is_before = at - 4 <= place < at and not any(
                n in self._by_place for n in range(place, at)
            )
            is_after = at < place <= end + (cue != "some" or nouns.stem(end) != ",")
            if is_before or (is_after and cue != "about"):
                yield cue if cue != "about" or place >= at - 2 else "some"
            elif cue in ("supposed", "tested"):
                yield f"far {cue}"
        before, after = nouns.stem(at - 1), nouns.stem(end)
        small = nouns.keys
        yield f"after {before if at and not small[at - 1] else 'a word' * bool(at)}"
        yield f"before {after if end < len(small) and not small[end] else 'a word'}"

    def _doubts(self, figure: Figure) -> Iterator[str]:
        sentence = self._sentence
        for hedge in sentence.hedges:
            between = [token.stem for token in sentence.tokens[hedge : figure.at]]
            if hedge <= figure.at and between.count(")") <= between.count("("):
                yield "hedged"
        if sentence.is_negated(figure.at):
            yield "denied"


def _distinct(owners: Iterator[Owner]) -> tuple[Owner, ...]:
    """Keep the surest cue of each phrase."""
    by_phrase: dict[object, Owner] = {}
    for owner in owners:
        by_phrase.setdefault((owner.phrase.end, owner.phrase.head), owner)
    return tuple(by_phrase.values())


def _with_parts(statements: list[Statement], nouns: Nouns) -> list[Statement]:
    """Join each list of like figures: `21 data, 2 parity and 1 spare`."""
    runs: list[list[Statement]] = []
    for one in statements:
        figure = one.figure
        if figure.kind != "count" or "attribute" in one.cues:
            continue
        last = runs[-1][-1] if runs else None
        between = {nouns.stem(at) for at in range(last.figure.at, figure.at)} if last else set()
        if last and nouns.stem(figure.at - 1) not in (*_JOINTS, ":", "(") and "," not in between:
            continue  # it describes the part before it
        is_listed = nouns.stem(figure.at - 1) in _JOINTS and between.isdisjoint((":", "(", "which"))
        is_alike = last and (last.phrase.noun == one.phrase.noun or last.guesses or one.guesses)
        if is_listed and is_alike:
            runs[-1].append(one)
        else:
            runs.append([one])
    parts = {
        one: tuple(other.figure for other in run if other is not one)
        for run in runs
        if len(run) > 1
        for one in run
    }
    return [replace(one, parts=parts[one]) if one in parts else one for one in statements]
