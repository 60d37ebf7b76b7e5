contract: imports
version: 1.0.0
import: [imported/ping.yaml, imported/blind.yaml, imported/absent.yaml, names.yaml]
types:
  ping: string
fields:
  a: from_the_absent_file
