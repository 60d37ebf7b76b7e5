contract: guarded
version: 1.0.0
unknown: ignore
max_keys: 3
fields:
  tags: {list: string, optional: true}
