CREATE TABLE products (sku TEXT PRIMARY KEY, name TEXT NOT NULL, stock INTEGER NOT NULL);
INSERT INTO products VALUES
    ('TN-200', 'Two-person tent', 4),
    ('SB-110', 'Winter sleeping bag', 0),
    ('SB-120', 'Summer sleeping bag', 12),
    ('ST-300', 'Camping stove', 7),
    ('HL-050', 'Head lamp', 30),
    ('GC-001', 'Gift card', 1000);
