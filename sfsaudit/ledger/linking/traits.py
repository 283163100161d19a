"""Which sources a figure may have, and what the ranker sees of each link. Refit after a change."""

from sfsaudit.ledger.linking.comparisons import CLASSES, compare, each_of, provided

_FACETS = list(CLASSES)[:8]
_MARKS = "#$@"

# A size is no count, Fibre Channel is not Ethernet, and virtual is not physical.
_EXCLUDING = (
    compare("clash", "claim.kinds", "source.kinds"),
    compare("count", "claim.figure", "source.figures"),
    compare("clash", "claim.fabric", "source.fabric"),
    compare("clash", "claim.realm", "source.realm"),
)
_ADMITTING = (
    compare("count", "claim.accepts", "source.noun"),
    compare("count", "claim.accepts", "source.kind"),
    compare("count", "claim.fellows", "said.figure"),
    compare("count", "claim.vague", "said.words"),
    compare("count", "claim.setting", "said.context"),
    compare("count", "said.setting", "claim.context"),
)
# Only the sources that stand best are linked. A table has a say even where it shares no word.
_STANDING = (
    compare("count", "claim.tags", "source.tags", number=1),
    compare("only", "claim.tags", "source.tags", number=-0.3),
    compare("only", "source.tags", "claim.mentions", number=-0.3),
    compare("overlap", "claim.far", "source.words", number=0.8),
    compare("overlap", "claim.near", "source.words", number=1.6),
    compare("overlap", "claim.near", "source.near", number=1),
    compare("count", "claim.noun", "source.noun", number=1.8),
    compare("count", "claim.guesses", "source.noun", number=0.9),
    compare("count", "claim.role", "source.role", number=1),
    compare("clash", "claim.side", "source.side", number=-1),
    compare("count", "claim.kind", "source.kind", number=1),
    compare("count", "claim.unit", "said.unit", number=1),
    compare("count", "claim.section", "said.section", number=0.7),
    compare("count", "claim.fellows", "said.figure", number=0.5),
    compare("count", "claim.family", "said.family", number=4),
    compare("count", "claim.shape", "said.shape", number=1.5),
    compare("count", "claim.setting_name", "said.context", number=2),
    compare("count", "said.setting_name", "claim.context", number=2),
    compare("each", "said.is_typed", number=1),
)
_NEARBY = (compare("count", "claim.section", "said.section"),)
_ALIKE = (compare("count", "source.sort", "operand.sort"),)
_BEARING_OUT = (
    compare("count", "claim.exact", "said.forms"),
    compare("count", "claim.as_good", "said.exact"),
)
_ALLOWING = (compare("count", "claim.forms", "said.exact"),)

_OF_CLAIM = (
    compare("cross", "claim.kind", "claim.noun"),
    compare("cross", "claim.kind", "claim.origin"),
    compare("only", "claim.mentions", "claim.tags"),
    *each_of(
        "claim", "kind noun role side head how guesses origin section_key row_noun unit shape"
    ),
    *each_of("claim", "owner owner_cue owner_cues cues tags beside before after joint crowd"),
)
_OF_SOURCE = (
    compare("cross", "source.kind", "source.origin"),
    compare("cross", "source.kind", "source.noun"),
    *each_of("source", "origin role tags"),
    *each_of("said", "origin section_key how owner owner_cue cues row_noun"),
)
_OF_PAIR = (
    compare("cross", "claim.noun", "source.noun"),
    compare("cross", "claim.kind", "source.kind"),
    compare("cross", "claim.role", "source.role"),
    compare("cross", "claim.side", "source.side"),
    compare("agree", "claim.role", "source.role"),
    compare("agree", "claim.side", "source.side"),
    compare("agree", "claim.machines", "source.machines"),
    compare("agree", "claim.noun", "source.noun"),
    compare("agree", "claim.guesses", "source.noun"),
    compare("agree", "claim.accepts", "source.noun"),
    compare("agree", "claim.head", "source.name"),
    compare("agree", "claim.owner", "source.owner"),
    compare("agree", "claim.owner", "source.noun"),
    *(
        compare("agree", f"claim.{field}", f"said.{field}")
        for field in [
            "unit",
            "origin",
            "topic",
            "section",
            "sentence",
            "row",
            "row_noun",
            "family",
            "shape",
        ]
    ),
    compare("count", "claim.words", "source.words", number=3),
    compare("count", "claim.words", "said.words", number=3),
    compare("lacking", "claim.telling", "source.words", number=3),
    compare("lacking", "said.telling", "claim.context", number=3),
    compare("only", "claim.telling", "source.words"),
    compare("only", "said.telling", "claim.context"),
    compare("count", "claim.family", "said.context", number=1),
    compare("count", "said.family", "claim.context", number=1),
    compare("overlap", "claim.owner_words", "source.words"),
    compare("overlap", "claim.owner_words", "said.owner_words"),
    compare("count", "claim.setting_name", "said.context", number=3),
    compare("count", "said.setting_name", "claim.context", number=3),
    compare("shared", "claim.tags", "source.tags"),
    compare("only", "claim.tags", "source.tags"),
    compare("only", "source.tags", "claim.mentions"),
    compare("shared", "claim.mentions", "source.tags"),
    compare("shared", "claim.owner_tags", "source.tags", "sides"),
    compare("only", "claim.owner_tags", "source.tags", "sides"),
    *(compare("agree", "claim.tags", "source.tags", facet) for facet in _FACETS),
    *(compare("count", "claim.near", "source.words", sign, 1) for sign in _MARKS),
    *(compare("count", "claim.near", "source.near", sign, 1) for sign in _MARKS),
    *(compare("count", "claim.far", "source.words", sign, 1) for sign in _MARKS),
    *provided(
        "unless",
        "claim.passage",
        "said.passage",
        compare("overlap", "claim.near", "source.near"),
        compare("overlap", "claim.near", "source.far"),
        compare("overlap", "claim.far", "source.near"),
        compare("overlap", "claim.far", "source.far"),
        compare("overlap", "claim.earlier", "source.words"),
        compare("count", "claim.values", "said.values", number=3),
        compare("count", "claim.beside", "said.beside", number=4),
        compare("agree", "claim.mentions", "said.mentions", "machines"),
    ),
    *provided(
        "if",
        "claim.passage",
        "said.passage",
        compare("apart", "claim.order", "said.order"),
        compare("overlap", "claim.near", "source.near"),
    ),
    *provided("if", "claim.previous", "said.figure", compare("each", "claim.joint")),
    *provided("if", "said.previous", "claim.figure", compare("each", "said.joint")),
)
_OF_OPERAND = (
    *each_of("operand", "noun kind origin"),
    compare("agree", "claim.machines", "operand.machines"),
    compare("agree", "claim.side", "operand.side"),
    compare("agree", "claim.noun", "operand.noun"),
    compare("agree", "claim.owner", "operand.noun"),
    compare("agree", "claim.owner", "operand.owner"),
    compare("agree", "claim.sentence", "counted.sentence"),
    compare("count", "claim.context", "operand.name", number=1),
    compare("count", "claim.context", "operand.words", number=3),
    compare("count", "claim.owner_words", "operand.words", number=3),
    compare("lacking", "claim.owner_words", "operand.words", number=3),
    compare("shared", "claim.mentions", "operand.tags", "sides"),
    compare("only", "claim.mentions", "operand.tags", "sides"),
    compare("only", "operand.tags", "claim.mentions", "sides"),
    *provided(
        "if",
        "claim.passage",
        "counted.passage",
        compare("apart", "claim.order", "counted.order"),
        *each_of("counted", "cues tags"),
    ),
    *provided("if", "claim.previous", "counted.figure", compare("each", "claim.joint")),
    *provided("if", "counted.previous", "claim.figure", compare("each", "counted.joint")),
)
_OF_STEP = (
    compare("agree", "source.machines", "operand.machines"),
    compare("agree", "source.side", "operand.side"),
    compare("agree", "said.row", "counted.row"),
    compare("agree", "source.owner", "operand.noun"),
    compare("agree", "source.owner", "operand.owner"),
    compare("agree", "source.noun", "operand.noun"),
    compare("count", "operand.words", "said.context", number=3),
    compare("shared", "operand.tags", "source.tags", "sides"),
    compare("only", "operand.tags", "source.tags", "sides"),
    compare("only", "source.tags", "operand.tags", "sides"),
    *provided("if", "said.sentence", "counted.sentence", compare("apart", "said.at", "counted.at")),
)

# In the order of the kernel's tasks.
PROGRAMS = (
    *(_EXCLUDING, _ADMITTING, _STANDING, _NEARBY, _ALIKE, _BEARING_OUT, _ALLOWING),
    *(_OF_CLAIM, _OF_SOURCE, _OF_PAIR, _OF_OPERAND, _OF_STEP),
)
