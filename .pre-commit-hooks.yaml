- id: sfsaudit
  name: sfsaudit
  description: Check SPEC SFS and SPECstorage disclosure reports
  entry: sfsaudit lint --skip-unrelated
  language: python
  files: (?i)\.(txt|html?|zip|md|markdown|pdf|eml|mht|mhtml)$
  require_serial: true  # lint spreads its work over the cores itself
