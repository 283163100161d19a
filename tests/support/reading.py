"""What a report says, apart from where it says it; and what a case says that it should."""

from unicodedata import normalize

from sfsaudit.model.report import Fields, Paragraph, Table
from sfsaudit.read import read_bytes
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.layouts import render

NAMES = (OF_2008, OF_2014, OF_2020)
INTACT = ("fixed", "html", "tabbed")


def read_text(text):
    return read_bytes(text.encode(), "report.txt")


def read_case(case, layout="fixed"):
    return read_text(render(case, layout))


def blocks(report, kind):
    return [b for section in report.sections for b in section.blocks if isinstance(b, kind)]


def texts(row):
    return [cell.text for cell in row.cells]


def rows(report, *kinds):
    tables = [table for table in blocks(report, Table) if table.kind != "performance"]
    return [row for table in tables if not kinds or table.kind in kinds for row in table.rows]


def cells(report, *kinds):
    return [texts(row) for row in rows(report, *kinds)]


def true_cells(case):
    tables = [b for b in case["blocks"] if b.get("table", "performance") != "performance"]
    return [[" ".join(cell.split()) for cell in row] for table in tables for row in table["rows"]]


def fields(report):
    return [[f.title, f.value.text] for block in blocks(report, Fields) for f in block.fields]


def true_fields(case):
    pairs = [pair for block in case["blocks"] for pair in block.get("pairs", ())]
    return [[label, " ".join(value.split())] for label, value in pairs]


def prose(report):
    return " ".join(block.body.text for block in blocks(report, Paragraph))


def true_prose(case):
    return " ".join(word for block in case["blocks"] for word in block.get("text", "").split())


def content(report):
    headline = report.headline
    return {
        "headline": [headline.vendor.text, headline.product.text, headline.value.number],
        "titles": [section.title for section in report.sections],
        "curve": [(point.load, point.latency, point.ops) for point in report.curve],
        "cells": cells(report),
        "totals": [texts(table.total) for table in blocks(report, Table) if table.total],
        "fields": fields(report),
        "prose": prose(report),
        "problems": [(problem.kind, problem.section) for problem in report.problems],
    }


def every_text(report):
    headline = report.headline
    found = [headline.vendor, headline.product, headline.value, headline.response_time]
    found += [report.generated, report.published, *(problem.text for problem in report.problems)]
    found += [section.heading for section in report.sections]
    found += [block.body for block in blocks(report, Paragraph)]
    for block in blocks(report, Fields):
        found += [block.caption, *(field.value for field in block.fields)]
    for table in blocks(report, Table):
        found.append(table.caption)
        found += [cell for row in (*table.rows, table.total) if row for cell in row.cells]
    return [text for text in found if text]


def _words(text):
    """A superscript is raised, and html2text writes underscores for blanks."""
    return normalize("NFKC", text).replace("_", " ").split()


def assert_tied_to_source(report):
    """Every character but a space comes from the source, at the place that it names."""
    source = report.source.text
    for text in every_text(report):
        covered = ""
        for at, length, start, end in text.pieces:
            assert 0 <= start < end <= len(source)
            piece, printed = text.text[at : at + length], source[start:end]
            assert _words(piece) == _words(printed) or printed.startswith("&")
            covered += piece
        assert "".join(covered.split()) == "".join(text.text.split())


def table_of(case, kind):
    return next(block for block in case["blocks"] if block.get("table") == kind)


def pair_of(case, label):
    pairs = (pair for block in case["blocks"] for pair in block.get("pairs", ()))
    return next(pair for pair in pairs if pair[0] == label)


def index_of(case, title):
    titles = [block.get("h1") or block.get("h2") for block in case["blocks"]]
    return titles.index(title)
