"""The total capacity is in binary units."""

from collections.abc import Iterator

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.capacities import exported
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if not (size := exported(system)):
        yield Unchecked("the total capacity could not be read as a size")
    elif size.quantity.is_binary:
        yield Passed(f"{size.quantity} is in binary units", (size.evidence,))
    else:
        unit = size.quantity.unit
        yield Failed(
            subject="total capacity",
            message=f"the total capacity is in {unit}, "
            f"where the form asks for a binary unit such as {unit[0]}iB",
            working=f"{size.quantity} may be decimal or binary",
            evidence=(size.evidence,),
            values=(str(size.quantity),),
        )
