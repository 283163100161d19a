"""What prose says of the load generators: their counts, and whether one of them is the prime."""

from sfsaudit.facts.amounts import Amount, amounts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import says, words
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.generator_types import GeneratorType, generator_types
from sfsaudit.facts.memory_links import is_about_clients
from sfsaudit.facts.mentions import MACHINES, Mention, cues
from sfsaudit.facts.units import units_of
from sfsaudit.prose.sentences import Sentence


def generator_claims(facts: Facts) -> list[Claim]:
    """The counts of load generators, whether they are called so or named by their model."""
    by_model = [claim for claim in counted(facts, "node") if _names_clients(facts, claim.mention)]
    by_name = counted(facts, "client", intervals=True)
    return [claim for claim in by_name + by_model if _counts_generators(claim)]


def _names_clients(facts: Facts, mention: Mention) -> bool:
    """Whether machines are called by a model or a noun that only load generators have."""
    if not mention.models and not mention.words & words("client_pool"):
        return False
    name = mention.models or set(mention.noun.split())
    kinds = facts.of(_kinds_by_word)
    return {kind for word in name for kind in kinds.get(word, ())} == {"client"}


def _kinds_by_word(facts: Facts) -> dict[str, set[str]]:
    kinds: dict[str, set[str]] = {}
    for unit in units_of(facts, *MACHINES):
        for word in unit.words:
            kinds.setdefault(word, set()).add(unit.kind)
    return kinds


def _counts_generators(claim: Claim) -> bool:
    is_share = claim.scope == "each" and claim.owner and not claim.is_of("node", "array")
    return claim.count != 1 and "prime" not in claim.mention.roles and not is_share


def peak_shares(facts: Facts) -> list[Claim]:
    """The builds or streams that each load generator ran at the peak."""
    stated = counted(facts, "work")
    shares = [claim for claim in stated if claim.scope == "each" and claim.is_of("client")]
    return [claim for claim in shares if "peak" in cues(claim.sentence.tokens)]


def generator_memory(facts: Facts) -> list[Amount]:
    """The load generators' main memory, where it is stated outside their own form."""
    return [
        amount
        for amount in facts.of(amounts)
        if amount.whole
        and amount.sort == "main"
        and amount.claim.sentence.key != "memory_size"
        and is_about_clients(facts, amount)
    ]


def types_meant(facts: Facts, sentence: Sentence) -> list[GeneratorType]:
    """The 2008 types of load generator that a sentence can be about: its own item's, or any."""
    types = facts.of(generator_types)
    if sentence.row and sentence.origin == "test_bom":
        return [kind for kind in types if sentence.row["item"].text in kind.items]
    return types


def is_of_special_client(sentence: Sentence) -> bool:
    """Whether a sentence may be about a virtual machine or the prime client."""
    return says(sentence.tokens, "special_client")


def mentions_extra_client(facts: Facts) -> bool:
    return any(says(sentence.tokens, "extra_client") for sentence in facts.sentences)


def has_separate_prime(facts: Facts) -> bool:
    """Whether there may be a prime client apart from the load generators."""
    of_prime = [sentence for sentence in facts.sentences if says(sentence.tokens, "prime")]
    return bool(of_prime) and not any(says(sentence.tokens, "doubling") for sentence in of_prime)


def counts_guests(facts: Facts) -> bool:
    return any("virtual" in claim.mention.roles for claim in counted(facts, "client", "node"))
