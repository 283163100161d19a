"""Model numbers that no bill of materials lists, each with the listed one that it resembles."""

from collections.abc import Iterable
from dataclasses import dataclass

from sfsaudit.system.model import System
from sfsaudit.system.products import naming
from sfsaudit.system.products.models import BOMS, Model, bom_text, listed_models, models

# Past this many different models in the bills of materials, the rest are matched exactly only.
_MOST_COMPARED = 150


@dataclass(frozen=True)
class Stray:
    """The mentions of one unlisted spelling."""

    mentions: tuple[Model, ...]
    resembles: Model | None


def strays(system: System) -> list[Stray]:
    listed = system.of(listed_models)
    # A model that is once called another product is that wherever it stands.
    others = {model.key for model in system.of(models) if _is_other_product(system, model)}
    by_key: dict[str, list[Model]] = {}
    for model in system.of(models):
        if (
            model.sentence.origin not in BOMS
            and model.key not in listed
            and model.key not in others
        ):
            by_key.setdefault(model.key, []).append(model)
    known = list(listed.values())[:_MOST_COMPARED]
    processors = list({m.key: m for m in system.of(models) if m.is_processor}.values())
    processors = processors[:_MOST_COMPARED]
    found = [
        Stray(tuple(mentions), _resembled(system, mentions, known, processors))
        for mentions in by_key.values()
        if not _is_listed(system, mentions[0], known)
    ]
    return found + _misdescribed(system)


def _is_other_product(system: System, model: Model) -> bool:
    line = system.of(naming.lines)[model.sentence]
    reach = 40 if model.sentence.section.key == "product" else 6
    is_other = line.nearest(model.cue, "other", "range", reach=reach) is not None
    return is_other or naming.is_past(line, model.cue) or model.cue.denied


def _is_listed(system: System, model: Model, known: list[Model]) -> bool:
    if any(model.is_form_of(other) for other in known):
        return True
    # A wrapped cell may have been put together with a space too many.
    is_cut_short = any(other.key.startswith(model.key) for other in known)
    return model.key in system.of(bom_text) and not is_cut_short


def _resembled(
    system: System, mentions: list[Model], known: list[Model], processors: list[Model]
) -> Model | None:
    model = mentions[0]
    if declared := next((mention for mention in mentions if mention.is_processor), None):
        # It is a part in its own right, unless a listed part of its kind is declared nowhere.
        bom = "test_bom" if declared.sentence.origin == "field" else "bom"
        known = [
            other
            for other in known
            if other.sentence.origin == bom and not any(other.is_form_of(p) for p in processors)
        ]
    elif any(model.is_form_of(processor) for processor in processors):
        return None
    else:
        titled = [m for m in system.of(_title_models) if not m.is_form_of(model)]
        known = known + processors + titled
    closest = _closest(model, known)
    if closest and all(closest.key in naming.squashed(m.sentence.text.text) for m in mentions):
        return None  # a sentence that names both tells two things apart
    return closest


def _title_models(system: System) -> list[Model]:
    """Return those of the title, which stands in where a bill's cell was torn apart."""
    return [model for model in system.of(models) if model.sentence.section.key == "title"][:4]


def _misdescribed(system: System) -> list[Stray]:
    """Return the models in a row's description that are nearly the row's own."""
    by_row: dict[int, list[Model]] = {}
    for model in system.of(models):
        if model.sentence.origin in BOMS:
            by_row.setdefault(id(model.sentence.row), []).append(model)
    found = []
    for in_row in by_row.values():
        own = [model for model in in_row if model.sentence.key == "model"][:3]
        described = [m for m in in_row if m.sentence.key == "description" and m.cue.name != "half"]
        if any(model.is_form_of(other) for model in described for other in own):
            continue
        for model in described:
            is_ordered = system.of(listed_models).get(model.key, model).sentence.key == "model"
            closest = None if is_ordered else _closest(model, own)
            if closest and (_edits(model.key, closest.key) == 1 or _is_sibling(model, closest)):
                found.append(Stray((model,), closest))
    return found


def _is_sibling(model: Model, other: Model) -> bool:
    return _shape(model.key) == _shape(other.key)


def _closest(model: Model, known: Iterable[Model]) -> Model | None:
    ranked = [(rank, other) for other in known if (rank := _likeness(model, other))]
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _likeness(model: Model, other: Model) -> int:
    """Return 1 or 2 for a slip of the finger, more for one of the same family, or else 0."""
    if model.key.isdigit() and other.key.startswith(model.family):
        model = Model(model.cue, model.brand + model.code, "")
    same_family = bool(model.family) and model.family == other.family
    same_brand = bool(model.brand) and model.brand.lower() == other.brand.lower()
    if (len(model.digits) >= 3 and (same_family or not model.key.isdigit())) or same_family:
        if _edits(model.key, other.key) == 1:
            return 1
        if any(_edits(model.key, key) == 1 for key in other.shortenings):
            return 2
        if any(_edits(key, other.key) == 1 for key in model.shortenings):
            return 2
    if not same_family or (len(model.family) < 2 and not same_brand and len(model.digits) < 3):
        return 0
    if any(_shape(model.key) == _shape(key) for key in other.shortenings):
        return 3 + sum(a != b for a, b in zip(model.key, other.key, strict=False))
    is_telling = len(model.family) > 1 or same_brand or model.digits == other.digits
    return 20 if is_telling and len(model.digits) == len(other.digits) >= 3 else 0


def _shape(key: str) -> str:
    return "".join("9" if sign.isdigit() else sign for sign in key)


def _edits(one: str, other: str) -> int:
    """Return 0 if equal, 1 if one character is changed, added or swapped, and 2 for more."""
    if one == other or abs(len(one) - len(other)) > 1:
        return 0 if one == other else 2
    at = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if at is None:
        return 1
    one, other = one[at:], other[at:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return 1 if swapped or one[1:] in (other, other[1:]) or one == other[1:] else 2
