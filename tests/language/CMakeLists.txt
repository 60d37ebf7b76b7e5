proviso_python_test(language_verdicts test_verdicts.py)
proviso_python_test(language_files test_files.py)
proviso_python_test(language_golden test_golden.py)
proviso_python_test(language_random test_random_contracts.py)
proviso_python_test(language_editor_schema test_editor_schema.py)

proviso_linted(language SOURCES verdicts.c shared_types.c CONTRACTS sharing/order.yaml sharing/other/refund.yaml)
proviso_generate(TARGET linted_language CONTRACTS sharing/old.yaml PREFIX v1_ OPTIMIZE size)
