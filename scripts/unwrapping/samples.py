"""The tables that the weights are fitted to, each in a report and varied anew at every draw."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from scripts.unwrapping.inventing import Inventor
from sfsaudit.read.forms import FORMS, TYPED, TableForm
from sfsaudit.read.words.vocabulary import GROUP_OF
from tests.support import layouts

HERE = Path(__file__).parent
MOST_ROWS, EXCHANGED, RESPELLED = 8, 0.12, 0.05
KEPT_GROUPS = ("article", "link", "helper", "unit", "setting")


class Sample(NamedTuple):
    """`prose` and `other_tables` are the rest of its report."""

    generation: str
    form: TableForm
    rows: list
    maker: str = ""
    prose: str = ""
    other_tables: str = ""
    is_published: bool = False


def form_of(kind, generation):
    kind = "network" if kind == "transport" else kind
    return next(s.table for s in FORMS[generation].sections if s.table and s.table.kind == kind)


def text_of(rows):
    return " ".join(cell for row in rows for cell in row)


def of_case(path, is_published=False):
    """Yield a case's tables, with the tuning tables as one."""
    case = json.loads(path.read_text("utf-8"))
    generation, tables = case["generation"], defaultdict(list)
    for block in case["blocks"]:
        if (kind := block.get("table", "performance")) != "performance":
            tables[kind] += [[" ".join(cell.split()) for cell in row] for row in block["rows"]]
    texts = [case["vendor"], case["product"], *(b.get("text", "") for b in case["blocks"])]
    for kind, rows in tables.items():
        others = " ".join(text_of(other) for other in tables.values() if other is not rows)
        form = form_of(kind, generation)
        yield Sample(generation, form, rows, case["vendor"], " ".join(texts), others, is_published)


def loose_rows():
    """Yield the rows of rows.txt, as a table for each kind and generation."""
    for kind, body in re.findall(r"\[(\w+)\]\n([^\[]+)", (HERE / "rows.txt").read_text("utf-8")):
        rows = [line.split("|") for line in body.splitlines()]
        old = ["2008"] if kind in ("bom", "tuning", "test_bom", "disks", "testbed") else []
        for generation in old + ["2014"] * (kind in layouts.WIDTHS_2014):
            form = form_of(kind, generation)
            yield Sample(generation, form, numbered(rows) if form.is_numbered else rows)


def written_bills():
    text = (HERE / "bills.txt").read_text("utf-8")
    for generation, maker, body in re.findall(r"(?m)^= (\d+) (.*)\n((?:\d.*\n)+)", text):
        rows = numbered(line.split("|") for line in body.splitlines())
        yield Sample(generation, form_of("bom", generation), rows, maker)


def numbered(rows):
    return [[str(number), *row] for number, row in enumerate(rows, 1)]


class Sampler:
    def __init__(self, chance, hosts):
        self.chance, self.hosts, self.inventor = chance, hosts, Inventor(chance)

    def one_of(self, tables):
        """A table, the likelier the more rows it has."""
        return self.chance.choices(tables, [min(len(table.rows), 24) + 2 for table in tables])[0]

    def invented(self):
        maker, rows = self.inventor.bill()
        return Sample("2008", form_of("bom", "2008"), numbered(rows), maker)

    def hosted(self, bill):
        """Set a bill into a report of any generation, which may or may not speak of its parts."""
        chance, host = self.chance, self.chance.choice(self.hosts)
        start = chance.randrange(len(host.prose) // 2)
        prose, maker = host.prose[start : start + 2500], ""
        if chance.random() < 0.5:
            maker, share = bill.maker, chance.random() * 0.6
            named = [cell for row in bill.rows for cell in row[2:5] if chance.random() < share]
            prose = " the ".join([maker, *named, prose])
        generation = chance.choice(("2008", "2008", "2008", "2014", "2020"))
        bill = bill._replace(generation=generation, maker=maker, prose=prose)
        if generation == "2008" and chance.random() < 0.06:
            rows = [[*row[:2], *row[3:]] for row in bill.rows]
            return bill._replace(form=form_of("test_bom", generation), rows=rows)
        return bill

    def varied(self, sample, exchanged=EXCHANGED):
        """Take some of the rows, exchange a few cells, and make a few listed words unknown."""
        chance, is_numbered = self.chance, sample.form.is_numbered
        drawn = chance.sample(sample.rows, len(sample.rows))
        rows = [list(row) for row in drawn[:MOST_ROWS]]
        spellings = {}

        def respelled(match):
            word = match[0]
            if word.lower() not in spellings:
                is_content = GROUP_OF.get(word.lower(), "link") not in KEPT_GROUPS
                spellings[word.lower()] = is_content and chance.random() < RESPELLED
            if not spellings[word.lower()]:
                return word
            return word[:2] + ("o" if word[2] in "aeiu" else "m") + word[3:]

        for number, row in enumerate(rows, 1):
            for column in range(len(row)):
                if chance.random() < exchanged:
                    row[column] = chance.choice(drawn)[column]
                if sample.form.roles[column] not in TYPED:
                    row[column] = re.sub(r"\b[A-Za-z][a-z]{3,}\b", respelled, row[column])
            if is_numbered:
                row[0] = str(number)
        return sample._replace(rows=rows)

    def widths(self, sample):
        """The formatter's widths, or some near them: weights describe cells, not one printing."""
        form = sample.form
        if sample.generation == "2008":
            widths = layouts._fit([[column.title for column in form.columns], *sample.rows])
        else:
            widths = layouts.WIDTHS_2014["transport" if form.kind == "network" else form.kind]
        if self.chance.random() < 0.5:
            return widths
        return [
            width if role in TYPED else max(width + self.chance.randint(-2, 2), min(width, 5))
            for width, role in zip(widths, form.roles, strict=True)
        ]
