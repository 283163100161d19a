"""The rule that a figure of the tie-out belongs to: that of the topic which it is about."""

from sfsaudit.ledger.judging.conflicts import Conflict
from sfsaudit.ledger.terms import Held
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.terms import OWN_CLIENT

OTHERWISE = "names.setting"
_BY_KIND = {
    "model": "names.model",
    "version": "names.version",
    "speed": "network.stated",
    "clock": "cpu.count",
    "rpm": "disks.bom",
    "raid": "disks.layout",
    "layout": "disks.layout",
    "rate": "curve.stated",
}
_NOUNS = {
    "memory.stated": "memory dimm",
    "disks.bom": "drive pack",
    "disks.layout": "shelf bay group stripe pool lun volume copy",
    "access.filesystems": "filesystem mount",
    "access.generators": "client",
    "access.processes": "process",
    "network.stated": "port adapter cable address network mtu",
    "cpu.count": "cpu vcpu core thread accelerator",
    "names.quantity": "node array pair switch rack machine whole software",
    "curve.stated": "work ops point latency throughput",
    OTHERWISE: "setting",
}
_COUNTED = {noun: rule for rule, nouns in _NOUNS.items() for noun in nouns.split()}
_SIZED = {
    **dict.fromkeys(("memory", "dimm", "cache", "adapter"), "memory.stated"),
    **dict.fromkeys(("drive", "pack"), "disks.bom"),
    **dict.fromkeys(("capacity", "pool", "filesystem", "volume", "lun", "group"), "disks.capacity"),
    **dict.fromkeys(("setting", "block"), OTHERWISE),
    "stripe": "disks.layout",
}
_BY_CELL = {
    "memory instances": "memory.stated",
    "memory size": "memory.row-total",
    "memory total": "memory.row-total",
    "memory total sum": "memory.grand-total",
    "disks qty sum": "disks.total",
    "disks usable sum": "disks.total",
    "performance megabytes": "curve.throughput",
    **dict.fromkeys(("performance load", "performance ops"), "curve.op-rate"),
}
_BY_SECTION = {
    "memory": "memory.stated",
    "storage": "disks.layout",
    "filesystem": "disks.layout",
    "network": "network.stated",
    "switches": "network.switch-ports",
    "processing": "cpu.count",
}
_BY_TERM = {
    **dict.fromkeys(("medium", "cell", "interface", "drive"), "disks.bom"),
    **dict.fromkeys(("link", "transport", "frame"), "network.stated"),
    **dict.fromkeys(("protection", "parity"), "disks.layout"),
    **dict.fromkeys(("protocol", "NFS version", "hypervisor"), "names.version"),
    "equipment": "names.unlisted",
    "service": "access.statement",
}
_TABLES = (_BY_KIND, _SIZED, _BY_CELL, _BY_SECTION, _BY_TERM)
RULES = frozenset((*_NOUNS, *(rule for table in _TABLES for rule in table.values())))
_IN_GROUPS = ("group", "lun", "volume", "filesystem", "stripe")


def rule_of(claim: Claim, generation: str) -> str:
    return _in_generation(
        _BY_CELL.get(claim.origin) or _by_words(claim) or _by_place(claim), claim, generation
    )


def rule_of_term(held: Held) -> str:
    """One protocol for another is a wrong name; one for the vendor's client is another path."""
    is_of_path = any(one.member == OWN_CLIENT for one in (held.term, *held.against))
    return "access.statement" if is_of_path else _BY_TERM.get(held.term.kind, OTHERWISE)


def rule_of_conflict(conflict: Conflict, generation: str) -> str:
    """A figure that names nothing is of whatever it disagrees with."""
    claim, dispute = conflict.suspect.claim, conflict.dispute
    other = dispute.link.source.claim if dispute.heard is conflict.suspect else dispute.heard.claim
    ours, theirs = _BY_CELL.get(claim.origin) or _by_words(claim), _by_words(other)
    is_vague = claim.how not in ("named", "field") or theirs in (OTHERWISE, "access.generators")
    rule = (theirs or ours) if is_vague and not claim.is_typed else (ours or theirs)
    if _is_capacity(claim):
        rule = "disks.capacity"
    if "names.version" in (ours, theirs):
        rule = "names.version"
    if claim.noun == "adapter" and other.origin.startswith("memory"):
        rule = "memory.stated"
    is_restated = len(dispute.figures) == 2
    if claim.noun == "shelf" and is_restated and "bom qty" in (claim.origin, other.origin):
        rule = "names.quantity"
    if claim.noun == "work" and len(dispute.link.figures) > 1:
        rule = "access.generators"  # each one's share of the load
    if rule == "network.stated" and other.origin.startswith("switches") and other.is_typed:
        rule = "network.switch-ports"
    return _in_generation(rule or _by_place(claim), claim, generation)


def _by_words(claim: Claim) -> str:
    kind, noun = claim.figure.kind, claim.noun
    if kind == "size":
        return "disks.capacity" if _is_capacity(claim) else _SIZED.get(noun, "")
    if kind != "count":
        return _BY_KIND.get(kind) or _COUNTED.get(noun, "") * (noun in ("latency", "setting"))
    is_member = claim.tags & {"parity", "spare"} or (
        claim.statement and claim.statement.parts and "parity" in claim.mentions
    )
    if noun == "drive" and (claim.owner in _IN_GROUPS or is_member):
        return "disks.layout"
    if noun == "port" and claim.part and claim.part.noun == "switch":
        return "network.switch-ports"
    return _COUNTED.get(noun, "")


def _is_capacity(claim: Claim) -> bool:
    is_called = not claim.tags.isdisjoint(("raw", "usable", "exported"))
    return claim.figure.kind == "size" and claim.noun != "drive" and is_called


def _by_place(claim: Claim) -> str:
    topic = claim.figure.sentence.section.key.partition("_")[0]
    is_counted = claim.figure.kind == "count"
    return _BY_SECTION.get(topic, "names.quantity" if is_counted else OTHERWISE)


def _in_generation(rule: str, claim: Claim, generation: str) -> str:
    """Only the 2008 form counts processes, and keeps the generators' memory apart."""
    if generation != "2008":
        return "access.generators" if rule == "access.processes" else rule
    is_of_clients = "client" in claim.mentions | claim.tags or claim.owner == "client"
    return "access.generators" if rule == "memory.stated" and is_of_clients else rule
