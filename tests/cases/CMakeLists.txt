proviso_python_test(cases test_cases.py)
