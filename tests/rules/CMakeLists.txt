proviso_python_test(rules test_rules.py)
proviso_c_test(checks SOURCES test_checks.c CONTRACTS order.yaml basket.yaml)
