"""The disclosure forms, as data: their sections, tables and labels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sfsaudit.model.report import Column, Generation

# What a column holds. The first six are typed; the others tell un-wrapping what to expect.
Role = Literal[
    "item", "count", "ports", "size", "volatility", "yes_no",
    "part_type", "vendor", "model", "part_text", "component", "software_type", "version",
    "parameter", "value", "remark", "drive_text", "protection", "link", "switch", "chip_type",
    "location", "chip_text", "function", "memory_text", "hosts", "host_type", "network", "targets",
]  # fmt: skip
TYPED: frozenset[Role] = frozenset(("item", "count", "ports", "size", "volatility", "yes_no"))


@dataclass(frozen=True, eq=False)
class TableForm:
    """A kind of table: its columns, and what each holds."""

    kind: str
    columns: tuple[Column, ...]
    roles: tuple[Role, ...]

    @property
    def is_numbered(self) -> bool:
        return self.roles[0] == "item"


@dataclass(frozen=True, eq=False)
class Label:
    """The label of a value, in the form's own spelling."""

    key: str
    title: str


@dataclass(frozen=True, eq=False)
class SectionForm:
    """Sections that share a `group` may repeat in any order, as Physical and Virtual."""

    key: str
    title: str
    level: int = 1
    required: bool = False
    table: TableForm | None = None
    labels: tuple[Label, ...] = ()
    group: str = ""


@dataclass(frozen=True, eq=False)
class Form:
    """`page_width` is that of the text report. `last_key` names the section that ends it."""

    generation: Generation
    page_width: int
    sections: tuple[SectionForm, ...]
    last_key: str

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The place of each section's key in the form."""
        return {section.key: rank for rank, section in enumerate(self.sections)}


def _table(kind: str, *columns: tuple[str, str, Role]) -> TableForm:
    return TableForm(
        kind,
        tuple(Column(key, title, role in TYPED) for key, title, role in columns),
        tuple(role for _, _, role in columns),
    )


def _labels(**titles: str) -> tuple[Label, ...]:
    return tuple(Label(key, title) for key, title in titles.items())


def performance_table(generation: Generation, unit: str) -> TableForm:
    if generation == "2008":
        return _table(
            "performance",
            ("ops", "Throughput (ops/sec)", "count"),
            ("latency", "Response (msec)", "count"),
        )
    return _table(
        "performance",
        ("load", f"Business Metric ({unit})", "count"),
        ("latency", "Average Latency (msec)", "count"),
        ("ops", f"{unit} Ops/Sec", "count"),
        ("megabytes", f"{unit} MB/Sec", "count"),
    )


_Spec = tuple[str, str, Role]
_ITEM: _Spec = ("item", "Item No", "item")
_QTY: _Spec = ("qty", "Qty", "count")
_NOTES: _Spec = ("notes", "Notes", "remark")
_REMARK: _Spec = ("description", "Description", "remark")
_VALUE: _Spec = ("value", "Value", "value")
_PORTS: _Spec = ("ports", "Number of Ports Used", "ports")
_DRIVES: _Spec = ("description", "Description", "drive_text")
_MEMORY: _Spec = ("description", "Description", "memory_text")
_INSTANCES: _Spec = ("instances", "Number of Instances", "count")
_NONVOLATILE: _Spec = ("nonvolatile", "Nonvolatile", "volatility")
_CHIP_TYPE: _Spec = ("type", "Type", "chip_type")
_CHIP: tuple[_Spec, ...] = (
    ("description", "Description", "chip_text"),
    ("function", "Processing Function", "function"),
)
_PART: tuple[_Spec, ...] = (
    ("vendor", "Vendor", "vendor"),
    ("model", "Model/Name", "model"),
    ("description", "Description", "part_text"),
)

_BOM = _table("bom", _ITEM, _QTY, ("type", "Type", "part_type"), *_PART)
_TEST_BOM = _table("test_bom", _ITEM, _QTY, *_PART)
_TUNING_2008 = _table("tuning", ("name", "Name", "parameter"), _VALUE, _REMARK)
_DISKS = _table(
    "disks", _DRIVES, ("qty", "Number of Disks", "count"), ("usable", "Usable Size", "size")
)
_NETWORK = _table("network", _ITEM, ("type", "Network Type", "link"), _PORTS, _NOTES)
_PROCESSING_2008 = _table("processing", _ITEM, _QTY, _CHIP_TYPE, *_CHIP)
_MEMORY_2008 = _table(
    "memory",
    _MEMORY,
    ("size", "Size in GB", "count"),
    _INSTANCES,
    ("total", "Total GB", "count"),
    _NONVOLATILE,
)
_TESTBED = _table(
    "testbed",
    ("lg_no", "LG No", "hosts"),
    ("lg_type", "LG Type", "host_type"),
    ("network", "Network", "network"),
    ("targets", "Target Filesystems", "targets"),
    _NOTES,
)
_SOFTWARE = _table(
    "software",
    _ITEM,
    ("component", "Component", "component"),
    ("type", "Type", "software_type"),
    ("version", "Name and Version", "version"),
    _REMARK,
)
_TUNING = _table("tuning", ("name", "Parameter Name", "parameter"), _VALUE, _REMARK)
_STORAGE = _table(
    "storage",
    _ITEM,
    _DRIVES,
    ("protection", "Data Protection", "protection"),
    ("stable", "Stable Storage", "yes_no"),
    _QTY,
)
_TRANSPORT = _table("network", _ITEM, ("type", "Transport Type", "link"), _PORTS, _NOTES)
_SWITCHES = _table(
    "switches",
    _ITEM,
    ("name", "Switch Name", "switch"),
    ("type", "Switch Type", "link"),
    ("total_ports", "Total Port Count", "ports"),
    ("used_ports", "Used Port Count", "ports"),
    _NOTES,
)
_PROCESSING = _table(
    "processing", _ITEM, _QTY, _CHIP_TYPE, ("location", "Location", "location"), *_CHIP
)
_MEMORY_2014 = _table(
    "memory",
    _MEMORY,
    ("size", "Size in GiB", "count"),
    _INSTANCES,
    _NONVOLATILE,
    ("total", "Total GiB", "count"),
)

_DATES = _labels(
    hardware_available="Hardware Available",
    software_available="Software Available",
    date_tested="Date Tested",
)
_PRODUCT_2008 = (
    *_labels(tested_by="Tested By", product_name="Product Name"),
    *_DATES,
    *_labels(license_number="SFS License Number", licensee_locations="Licensee Locations"),
)
_PRODUCT = (
    *_labels(tested_by="Tested by"),
    *_DATES,
    *_labels(license_number="License Number", licensee_locations="Licensee Locations"),
)
_SERVER_SOFTWARE = _labels(
    os="OS Name and Version",
    other_software="Other Software",
    filesystem_software="Filesystem Software",
)
_FILESYSTEMS_2008 = _labels(
    filesystems="Number of Filesystems",
    capacity="Total Exported Capacity",
    filesystem_type="Filesystem Type",
    filesystem_creation_options="Filesystem Creation Options",
    filesystem_config="Filesystem Config",
    fileset="Fileset Size",
)
_FILESYSTEMS = _labels(
    filesystems="Number of Filesystems",
    capacity="Total Capacity",
    filesystem_type="Filesystem Type",
)
_LOAD_GENERATOR = _labels(
    lg_type="LG Type Name",
    bom_item="BOM Item #",
    processor_name="Processor Name",
    processor_speed="Processor Speed",
    processors="Number of Processors (chips)",
    cores="Number of Cores/Chip",
    memory_size="Memory Size",
    operating_system="Operating System",
    network_type="Network Type",
)
_PARAMETERS = _labels(
    nas_type="Network Attached Storage Type",
    load_generators="Number of Load Generators",
    processes="Number of Processes per LG",
    biod_read="Biod Max Read Setting",
    biod_write="Biod Max Write Setting",
    block_size="Block Size",
)

_S = SectionForm
PERFORMANCE = _S("performance", "Performance")
_SECTIONS_2008 = (
    PERFORMANCE,
    _S("product", "Product and Test Information", 1, True, labels=_PRODUCT_2008),
    _S("bom", "Configuration Bill of Materials", 1, True, _BOM),
    _S("software", "Server Software", 1, True, labels=_SERVER_SOFTWARE),
    _S("tuning", "Server Tuning", 1, False, _TUNING_2008),
    _S("tuning_notes", "Server Tuning Notes", 2),
    _S("storage", "Disks and Filesystems", 1, True, _DISKS, _FILESYSTEMS_2008),
    _S("network", "Network Configuration", 1, True, _NETWORK),
    _S("network_notes", "Network Configuration Notes", 2),
    _S("benchmark_network", "Benchmark Network", 1, True),
    _S("processing", "Processing Elements", 1, True, _PROCESSING_2008),
    _S("processing_notes", "Processing Element Notes", 2),
    _S("memory", "Memory", 1, True, _MEMORY_2008),
    _S("memory_notes", "Memory Notes", 2),
    _S("stable_storage", "Stable Storage", 1, True),
    _S("sut_notes", "System Under Test Configuration Notes", 1, True),
    _S("other_system_notes", "Other System Notes"),
    _S("test_bom", "Test Environment Bill of Materials", 1, True, _TEST_BOM),
    _S("load_generators", "Load Generators", 1, True, labels=_LOAD_GENERATOR),
    _S("lg_configuration", "Load Generator (LG) Configuration"),
    _S("benchmark_parameters", "Benchmark Parameters", 2, True, labels=_PARAMETERS),
    _S("testbed", "Testbed Configuration", 2, True, _TESTBED),
    _S("lg_notes", "Load Generator Configuration Notes", 2),
    _S("uniform_access", "Uniform Access Rule Compliance", 1, True),
    _S("other_notes", "Other Notes"),
    _S("diagrams", "Config Diagrams"),
)
_SECTIONS_2014 = (
    PERFORMANCE,
    _S("product", "Product and Test Information", 1, True, labels=_PRODUCT),
    _S("bom", "Solution Under Test Bill of Materials", 1, True, _BOM),
    _S("diagrams", "Configuration Diagrams"),
    _S("software", "Component Software", 1, True, _SOFTWARE),
    _S("hardware_tuning", "Hardware Configuration and Tuning", 1, False, _TUNING, group="tuning"),
    _S("hardware_tuning_notes", "Hardware Configuration and Tuning Notes", 2, group="tuning"),
    _S("software_tuning", "Software Configuration and Tuning", 1, False, _TUNING, group="tuning"),
    _S("software_tuning_notes", "Software Configuration and Tuning Notes", 2, group="tuning"),
    _S("sla_notes", "Service SLA Notes", 2, group="tuning"),
    _S("storage", "Storage and Filesystems", 1, True, _STORAGE, _FILESYSTEMS),
    _S("filesystem_creation_notes", "Filesystem Creation Notes", 2),
    _S("storage_notes", "Storage and Filesystem Notes", 2),
    _S("network", "Transport Configuration", 1, True, _TRANSPORT, group="network"),
    _S("network_notes", "Transport Configuration Notes", 2, group="network"),
    _S("switches", "Switches", 1, False, _SWITCHES, group="network"),
    _S("processing", "Processing Elements", 1, True, _PROCESSING, group="processing"),
    _S("processing_notes", "Processing Element Notes", 2, group="processing"),
    _S("memory", "Memory", 1, True, _MEMORY_2014, group="memory"),
    _S("memory_notes", "Memory Notes", 2, group="memory"),
    _S("stable_storage", "Stable Storage", 1, True),
    _S("sut_notes", "Solution Under Test Configuration Notes", 1, True),
    _S("other_system_notes", "Other Solution Notes"),
    _S("dataflow", "Dataflow", 1, True),
    _S("other_notes", "Other Notes"),
    _S("other_report_notes", "Other Report Notes"),
)

FORMS: dict[Generation, Form] = {
    "2008": Form("2008", 80, _SECTIONS_2008, "other_notes"),
    "2014": Form("2014", 79, _SECTIONS_2014, "other_report_notes"),
    "2020": Form("2020", 79, _SECTIONS_2014, "other_report_notes"),
}
