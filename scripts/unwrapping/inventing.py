"""Invents bills of materials from the parts in parts.txt. Each keeps to a house style."""

import re
import string
from functools import cache
from pathlib import Path

PARTS = Path(__file__).with_name("parts.txt")
MODEL_STYLES = {"part": 34, "code": 18, "name": 20, "vendor": 10, "both": 6, "wordy": 12}
TEXT_STYLES = {"plain": 26, "title": 14, "branded": 16, "coded": 14, "packed": 8, "prose": 22}
QUANTITIES = (1, 1, 1, 1, 2, 2, 2, 2, 3, 4, 4, 4, 6, 8, 8, 10, 12, 16, 20, 24, 32, 48, 96, 144, 576)
BOUGHT_IN = ("drive", "adapter", "switch", "client", "memory", "chip")


@cache
def choices():
    text = re.sub(r"(?m)^#.*\n", "", PARTS.read_text("utf-8")).replace("\n  |", " |")
    lists = (line.split(": ", 1) for line in text.splitlines() if line)
    return {name: [choice.strip() for choice in body.split(" | ")] for name, body in lists}


def capitalised(text):
    return text[:1].upper() + text[1:]


def titled(text):
    small = ("of", "with", "for", "and", "x", "per", "w/")
    return " ".join(w if w in small or not w.islower() else capitalised(w) for w in text.split())


class Inventor:
    def __init__(self, chance):
        self.chance = chance

    def pick(self, name):
        return self.chance.choice(choices()[name])

    def weighted(self, weights):
        return self.chance.choices(list(weights), weights.values())[0]

    def often(self, share):
        return self.chance.random() < share

    def expand(self, template, row=None, kind=""):
        """Fill a template. `row` has the names that keep their value, and `kind` its own lists."""

        def filled(match):
            name = match[1]
            if row and name in row:
                return row[name]
            lower = name.lower()
            listed = f"{kind}.{lower}" if f"{kind}.{lower}" in choices() else lower
            text = self.expand(self.pick(listed), row, kind)
            return text if name == lower else titled(text)

        def sign(match):
            return self.chance.choice(string.digits if match[0] == "#" else string.ascii_uppercase)

        template = re.sub(r"\[(.*?)\]", lambda match: match[1] * self.often(0.5), template)
        return re.sub(r"\{([\w.]+)\}", filled, re.sub("[#^]", sign, template))

    def name(self):
        """A name as makers coin them, for themselves and for their products."""
        forms = {
            "{Syllables}": 46, "{prefix}{suffix}": 10, "{Syllables}{suffix}": 8, "^^^": 12,
            "{prefix}{Syllables}": 6, "^^": 3, "^^^^": 2, "^{Syllables}": 3, "capitals": 5,
            "{prefix}{syllables}": 4, "{syllables}": 1, "^#^": 1,
        }  # fmt: skip
        form = self.weighted(forms)
        return self.expand("{syllables}").upper() if form == "capitals" else self.expand(form)

    def vendor(self):
        short = self.name()
        forms = {
            "{V}": 66, "{V} {company}": 11, "{V}{legal}": 7, "{V} {company}{legal}": 4,
            "{V} {W}": 6, "{V} {W} {company}": 2, "{V}/{W}": 1, "{V} ({W})": 1, "{V}-{W}": 1,
            "Generic": 1,
        }  # fmt: skip
        printed = self.expand(self.weighted(forms), {"V": short, "W": self.name()})
        return {
            "V": short,
            "printed": printed.replace("_", " "),
            "B": self.line(),
            "M": self.expand("{code}"),
        }

    def line(self):
        if self.often(0.45):
            return self.expand(self.chance.choice(("{prefix}{suffix}", "{Syllables}{suffix}")))
        return self.name()

    def bill(self):
        """Return the maker's name and the rows, without item numbers."""
        maker, others = self.vendor(), [self.vendor() for _ in range(5)]
        style = {
            "model": self.weighted(MODEL_STYLES),
            "text": self.weighted(TEXT_STYLES),
            "partno": self.pick("partno"),
            "type": self.weighted({str: 70, self.sentence_case: 27, str.lower: 2, str.upper: 1}),
            "strays": self.chance.choice((0.1, 0.3, 0.6)),
            "long": self.chance.choice((0.05, 0.15, 0.5)),
            "capital": self.chance.choice((1, 1, 0.9, 0.5)),
        }
        buys = self.chance.choice((0, 0.2, 0.7, 1))
        rows = []
        for number in range(self.chance.choice((2, 3, 4, 5, 6, 6, 7, 8, 9, 12))):
            if not number or not self.often(0.15):
                kind = "head" if not number and self.often(0.7) else self.pick("kinds")
                is_bought = self.often(buys if kind in BOUGHT_IN else buys / 4)
                vendor = self.chance.choice(others) if is_bought else maker
                part_type = None
            rows.append(self.row(kind, vendor, style, part_type))
            part_type = rows[-1][1] if self.often(0.6) else None
        return maker["printed"], rows

    @staticmethod
    def sentence_case(text):
        first, *rest = text.split()
        return " ".join([first, *(w.lower() if w.istitle() else w for w in rest)])

    def row(self, kind, vendor, style, part_type):
        def styled(key, styles):
            return self.weighted(styles) if self.often(style["strays"]) else style[key]

        names = {"V": vendor["V"], "B2": self.line()}
        names["B"] = vendor["B"] if self.often(0.6) else self.line()
        names["M"] = vendor["M"] if self.often(0.3) else self.expand("{code}")
        names["P"] = self.expand(style["partno"] if self.often(0.6) else "{partno}", names)
        template = "{long.type}" if self.often(style["long"]) else "{type}"
        part_type = part_type or style["type"](self.expand(template, names, kind))
        names |= {"T": part_type, "t": self.sentence_case("a " + part_type)[2:]}
        models = "model." + ("none" if self.often(0.02) else styled("model", MODEL_STYLES))
        if f"{kind}.model" in choices() and self.often(
            0.8 if kind in ("software", "cloud") else 0.3
        ):
            models = f"{kind}.model"
        model = self.expand(self.pick(models), names, kind)
        text = self.expand(self.pick("text." + styled("text", TEXT_STYLES)), names, kind)
        text = re.sub(r"(?<=\. )[a-z]", lambda match: match[0].upper(), text)
        if self.often(style["capital"]):
            text = capitalised(text)
        if self.often(0.015):
            text = self.chance.choice(("", model, part_type))
        cells = str(self.chance.choice(QUANTITIES)), part_type, vendor["printed"], model, text
        return [re.sub(r" (?=[,.](?: |$))", "", " ".join(cell.split())) for cell in cells]
