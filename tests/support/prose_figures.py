"""Figures in sentences, as people write them, and the places of the cases that they fit."""

from tests.support.auditing import new_statuses
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by

# For each place: the case, its text, a template for the figure, and the rule that compares it.
PLACES = {
    "battery": (OF_2008, "for at least 96 hours", "for {}", "stable.retention"),
    "save": (OF_2014, "Save takes 45 s", "Save takes {}", "stable.retention"),
    "flash": (OF_2020, "for at least 3 months", "for {}", "stable.retention"),
    "controller": (OF_2008, "has 48GB of main", "has {} of main", "memory.stated"),
    "client": (
        OF_2014,
        "Load generators: 96 GiB each",
        "Each load generator has {} of RAM",
        "memory.stated",
    ),
    "cluster": (
        OF_2014,
        "Holds OS,",
        "The cluster has {} of DRAM in total. Holds OS,",
        "memory.stated",
    ),
    "servers": (
        OF_2020,
        "Of the 384 GiB in",
        "The storage servers have {} of memory in total. Of the 384 GiB in",
        "memory.stated",
    ),
    "modules": (OF_2014, "DRAM: 12 x 32 GiB DIMMs", "DRAM: {} DIMMs", "memory.stated"),
    "described": (OF_2014, "384 GiB DRAM", "{} DRAM", "memory.stated"),
    "generator": (OF_2008, "server, 24GB RAM", "server, {} RAM", "access.generators"),
    "raw": (OF_2014, "raw 368.6 TB including", "raw {} including", "disks.capacity"),
    "raw sum": (OF_2020, "737.28 TB, respectively 670.6 TiB", "{}", "disks.capacity"),
    "usable": (OF_2020, "502.9 TiB usable", "{} usable", "disks.capacity"),
    "exported": (OF_2020, "df shows 450 TiB", "df shows {}", "disks.capacity"),
    "data set": (OF_2014, "is roughly 8 TB", "is {}", "disks.capacity"),
    "drive size": (OF_2014, '"3.84TB SAS SSD, power', '"{} SAS SSD, power', "disks.bom"),
    "drives": (OF_2014, "owns 24 SSDs", "owns {} SSDs", "disks.bom"),
    "data drives": (OF_2020, "contains 12 data SSDs", "contains {} data SSDs", "disks.bom"),
    "system": (
        OF_2008,
        "Shelves are dual-pathed",
        "The system has {} drives in total. Shelves are dual-pathed",
        "disks.bom",
    ),
    "shelves": (OF_2008, "attached to 12 disk", "attached to {} disk", "disks.layout"),
    "cpus": (OF_2014, "2 CPUs per storage node,", "Each storage node has {} CPUs,", "cpu.count"),
    "cores": (OF_2014, "Hyper-Threading on.", "Each storage node has {} cores.", "cpu.count"),
    "ports": (OF_2020, "connected with 2 ports", "connected with {} ports", "network.stated"),
    "processes": (OF_2008, "ran 64 processes", "ran {} processes", "access.processes"),
    "generators": (
        OF_2014,
        "Nothing else on",
        "The test used {} load generators in total. Nothing else on",
        "access.generators",
    ),
    "file systems": (
        OF_2014,
        "No quotas,",
        "The cluster has {} filesystems. No quotas,",
        "access.filesystems",
    ),
}

# For each place: figures that are true there, and figures that are false.
FIGURES = {
    "battery": (
        "96\u2013120 hours | 96-120 hours | 96 - 120 hours | 96\u2014120 hours | 96\u2212120 h | "
        "96 to 120 hours | between 96 and 120 hours | 96h-120h | 96-120h | 72..96 hours | "
        "three to five days | 96 hours to 5 days | more than 72 hours | >72 hours | "
        "\u2265 72 hours | 72+ hours | 72 hours or more | 72 or more hours | up to 96 hours | "
        "no less than 72 hours | 3,5 days | 3\u00bd days | three and a half days | "
        "a hundred hours | a hundred and twenty hours | 1 000 hours | 1,000 hours | half a week | "
        "96 hours\u00b9 | 96[1] hours | 4 320 minutes",
        "48 or 96 hours | 48 through 96 hours | less than a day | "
        "48-96 hours | 48\u201396 hours | 48 to 96 hours | between 48 and 96 hours | 2-4 days | "
        "two to four days | 48 hours to 4 days | 48h-96h | 1.5-4 days | 2,5-4 days | "
        "under 72 hours | less than three days | <72 hours | up to 48 hours | at most 48 hours | "
        "at least 48 hours | 48+ hours | 2,5 days | 2\u00bd days | 2 1/2 days | "
        "two and a half days | three dozen hours | half a day | 71,5 hours | 1 440 minutes",
    ),
    "save": (
        "30-45 s | under 10 minutes | up to 2 minutes | 1\u00bd minutes | half a minute",
        "5-15 minutes | between 5 and 15 minutes | up to 15 minutes | 10,5 minutes",
    ),
    "flash": ("3\u20136 months | over a hundred days", "1-5 days | under 3 days"),
    "controller": (
        "more than 32GB | at least 48GB | 48GB or more | 32-64GB | 32GB-64GB | under 64 GB | "
        "up to 48GB | between 32 and 64 GB | 48,0 GB | forty-eight gigabytes | four dozen GB | "
        "49 152 MB | 49,152 MB | 48GB\u00b9 | 48GB[1] | 48GB*",
        "more than 64GB | over 64GB | >64GB | 64GB or more | 64+ GB | at least 64 GB | "
        "more than 48GB | under 48GB | less than 32 GB | up to 32GB | no more than 32GB | "
        "64-128GB | 64\u2013128 GB | 16 to 32 GB | between 64 and 96 GB | 65 536 MB | 32,5 GB",
    ),
    "client": (
        "under 100 GiB | below 100 GiB | \u2264 96 GiB | 64\u2013128 GiB | just over 90 GiB",
        "under 64 GiB | more than 128 GiB | \u2265128 GiB | 128\u2013256 GiB | at most 64 GiB",
    ),
    "cluster": (
        "1\u00bd TiB | 1 \u00bd TiB | 1 1/2 TiB | 1-1/2 TiB | 1,5 TiB | one and a half terabytes | "
        "1 536 GiB | 1\u202f536 GiB | 1\u2009536 GiB | 1'536 GiB | 1,536 GiB | 1.536 GiB | "
        "1,536 TB | more than 1 TiB | 1-2 TiB | 1.25-1.75 TiB | 1024-2048 GiB | 1,024-2,048 GiB",
        "2\u00bd TiB | 1\u00bc TiB | 2,5 TiB | 2 1/2 TiB | \u00be TiB | 1 280 GiB | 1,280 GiB | "
        "two and a half terabytes | more than 4 TiB | under 1 TiB",
    ),
    "servers": (
        "3 072 GiB | 3\u00a0072 GiB | 3,072 GiB | 3.072 GiB | 3,0 TiB | over 2 TiB",
        "2 048 GiB | 4 096 GiB | 2,048 GiB | 2,5 TiB | under 2 TiB",
    ),
    "modules": (
        "twelve 32 GiB | a dozen 32 GiB | at least 12 x 32 GiB | 8 to 12 x 32 GiB",
        "two dozen 32 GiB | at least 16 x 32 GiB",
    ),
    "described": ("384,0 GiB | at least 256 GiB | 256-512 GiB", "at least 512 GiB | 1 024 GiB"),
    "generator": ("16-32GB | at least 16GB | 24 576 MB", "32-64GB | more than 24GB | under 16GB"),
    "raw": (
        "368,6 TB | 368,64 TB | 368,640 TB | 368 640 GB | 368,640 GB | over 350 TB | 350-400 TB",
        "468,6 TB | 468 640 GB | over 450 TB | under 250 TB | 450-500 TB",
    ),
    "raw sum": (
        "737,28 TB | 737 280 GB | 737.280,0 GB | nearly \u00be PB | more than 700 TB",
        "937,28 TB | 937 280 GB | more than 900 TB | less than 500 TB",
    ),
    "usable": (
        "502,9 TiB | at least 400 TiB | 400-600 TiB | under 600 TiB",
        "602,9 TiB | at least 600 TiB | 600-700 TiB | under 400 TiB",
    ),
    "exported": (
        "450,0 TiB | 460 800 GiB | over 400 TiB | four hundred and fifty TiB",
        "over 500 TiB | 300-400 TiB | four hundred TiB",
    ),
    "data set": ("7\u20139 TB | under 900 TB", "over 400 TB | 400-500 TB"),
    "drive size": (
        "3,84TB | 3,84 TB | 3,840 TB | 3 840 GB | 3,840 GB | 3.840 GB",
        "7,68 TB | 7 680 GB",
    ),
    "drives": (
        "two dozen | twenty-four | at least 20 | 20-24 | 20\u201330 | 20 to 30 | over 20 | "
        "between 20 and 30 | fewer than 30 | up to 24 | 24 or more | 20+ | several dozen",
        "a dozen and a half | two and a half dozen | "
        "three dozen | 3 dozen | half a dozen | at least 30 | more than 30 | over 30 | 30-36 | "
        "30 to 36 | between 30 and 36 | fewer than 20 | under 20 | up to 20 | 30 or more | 30+",
    ),
    "data drives": ("a dozen | at least ten", "three dozen | at least three dozen | at most eight"),
    "system": (
        "two hundred and sixty-four | two hundred sixty-four | twenty-two dozen | over two hundred",
        "a hundred and forty-two | three hundred and twelve | twelve dozen",
    ),
    "shelves": ("a dozen | at least ten", "two dozen"),
    "cpus": ("at least two | 2-4", "at least four | 4-8 | more than two"),
    "cores": ("three dozen | over 30", "four dozen | over 40"),
    "ports": ("at least 2 | 2-4", "at least 6"),
    "processes": ("sixty-four | at least 64 | 32-64", "more than 64 | under 48 | eight dozen"),
    "generators": ("sixteen | more than a dozen", "two dozen | more than two dozen"),
    "file systems": ("at least 8 | 4-8", "a dozen | more than a dozen"),
}


def _written(side):
    return [(place, one) for place, sides in FIGURES.items() for one in sides[side].split(" | ")]


TRUE, FALSE = _written(0), _written(1)


def edit(place, figure):
    name, old, template, _ = PLACES[place]
    return name, (old, template.format(figure))


def is_warned_of(place, figure):
    return raised_by(*edit(place, figure)).get(PLACES[place][3]) == "warning"


def is_handed_over(place, figure):
    return bool(new_statuses(*edit(place, figure)) & {"open", "conflict"})
