"""The JSON Schemas of every format; installed as `sfsaudit.schemas`."""
