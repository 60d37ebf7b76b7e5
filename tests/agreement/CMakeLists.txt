proviso_python_test(agreement test_agreement.py)
proviso_linted(agreement SOURCES runner.c compare.c)
