"""What a noun phrase names where its head noun does not say: a `RAID 1 pair` is no HA pair."""

from dataclasses import replace

from sfsaudit.facts.mentions import Mention
from sfsaudit.prose.vocabulary import lexicon, word_set

_ETHERNET_SPEEDS = ("1", "2.5", "10", "25", "40", "50", "56", "100", "200", "400", "800")
_MOST_PORTS_OF_A_CARD = 8


def refined(mention: Mention) -> Mention:
    kind = _kind(mention)
    if kind != mention.kind:
        is_renamed = not mention.noun or kind in ("cpu", "drive")
        return replace(
            mention,
            kind=kind,
            noun={"cpu": "processor"}.get(kind, kind) if is_renamed else mention.noun,
        )
    if mention.count is not None:
        return mention
    if kind in ("filesystem", "port") and mention.determiner == "both":
        return replace(mention, count=2, determiner="all" if kind == "filesystem" else "")
    # There being no Ethernet of that speed, "8 GbE ports" counts ports.
    speed = mention.speed if kind == "port" else None
    if (
        speed
        and mention.figures["speed"].stem.endswith(" gbe")
        and str(speed.value) not in _ETHERNET_SPEEDS
    ):
        return replace(mention, count=int(speed.value), figures={})
    return mention


def _kind(mention: Mention) -> str:
    kind, words = mention.kind, mention.words
    is_raid = bool(mention.figures.keys() & {"raid", "layout"})
    if kind in ("node", "array") and mention.roles & {"client", "prime"}:
        return "client"
    if (kind == "pair" and (is_raid or words & {"mirrored", "boot", "raid"})) or (
        mention.noun == "array" and is_raid
    ):
        return "group"
    if kind in ("", "memory") and words & word_set("inventory", "processor_brand"):
        return "cpu"
    if kind in ("device", "adapter") and lexicon("inventory", "memory").names(mention.tokens) - {
        "flash"
    }:
        return "memory"
    if (
        kind in ("", "device")
        and mention.size
        and (words & {"sas", "sata"} or lexicon("inventory", "media").names(mention.tokens))
    ):
        return "drive"
    if (
        not kind
        and "port" in mention.parts
        and (mention.parts["port"].whole or 0) > _MOST_PORTS_OF_A_CARD
    ):
        return "switch"
    return "port" if not kind and mention.speed and mention.count else kind
