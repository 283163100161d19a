"""A report as the JSON of `sfsaudit parse`; schemas/report.schema.json describes it."""

from decimal import Decimal
from typing import Any

from sfsaudit.model.report import (
    Block,
    Cell,
    Fields,
    Headline,
    Problem,
    Report,
    Row,
    RunSummary,
    Section,
    Table,
)
from sfsaudit.model.text import Text

Json = dict[str, Any]

SCHEMA_VERSION = 1


def report_json(report: Report) -> Json:
    source = report.source
    return {
        "schema_version": SCHEMA_VERSION,
        "path": source.name,
        "member": source.member,
        "sha256": source.sha256,
        "layout": report.layout,
        "generation": report.generation,
        "benchmark": report.benchmark,
        "workload": report.workload,
        "headline": _headline(report.headline),
        "curve": [
            _figures(
                load=point.load, latency=point.latency, ops=point.ops, megabytes=point.megabytes
            )
            for point in report.curve
        ],
        "sections": [_section(section) for section in report.sections],
        "generated": _text(report.generated),
        "published": _text(report.published),
        "problems": [_problem(problem) for problem in report.problems],
        "summary": _summary(report.summary) if report.summary else None,
    }


def _text(text: Text | None) -> Json | None:
    if text is None:
        return None
    found: Json = {"text": text.text, "spans": [span._asdict() for span in text.spans]}
    if isinstance(text, Cell):
        found["guessed"] = text.guessed
    return found


def _figures(**figures: Decimal | None) -> Json:
    """Strings, which keep the printed decimals."""
    return {name: None if value is None else f"{value:f}" for name, value in figures.items()}


def _headline(headline: Headline) -> Json:
    return {
        "vendor": _text(headline.vendor),
        "product": _text(headline.product),
        "value": _text(headline.value),
        "unit": headline.unit,
        "response_time": _text(headline.response_time),
    }


def _section(section: Section) -> Json:
    return {
        "key": section.key,
        "title": section.title,
        "level": section.level,
        "variant": section.variant,
        "heading": _plain(section.heading),
        "blocks": [_block(block) for block in section.blocks],
    }


def _plain(text: Text | None) -> Json | None:
    return _text(Text(text.text, text.pieces)) if text else None


def _row(row: Row) -> list[Json | None]:
    return [_text(cell) for cell in row.cells]


def _block(block: Block) -> Json:
    if isinstance(block, Table):
        return {
            "type": "table",
            "kind": block.kind,
            "caption": _plain(block.caption),
            "columns": [{"key": c.key, "title": c.title, "typed": c.typed} for c in block.columns],
            "rows": [_row(row) for row in block.rows],
            "total": _row(block.total) if block.total else None,
        }
    if isinstance(block, Fields):
        fields = [{"key": f.key, "title": f.title, "value": _text(f.value)} for f in block.fields]
        return {"type": "fields", "caption": _plain(block.caption), "fields": fields}
    return {"type": "paragraph", "body": _plain(block.body)}


def _problem(problem: Problem) -> Json:
    return {
        "kind": problem.kind,
        "section": problem.section,
        "section_title": problem.section_title,
        "message": problem.message,
        "source": _plain(problem.text),
    }


def _summary(summary: RunSummary) -> Json:
    points = [
        {
            **_figures(load=p.load, requested_ops=p.requested_ops, ops=p.ops),
            **_figures(latency=p.latency, kilobytes=p.kilobytes),
            "workload": p.workload,
            "valid": p.valid,
            "line": p.line,
        }
        for p in summary.points
    ]
    return {"name": summary.name, "points": points}
