"""The built-in rules, a TOML file each; installed as `sfsaudit.rules`."""
