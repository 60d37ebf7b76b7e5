proviso_python_test(manual test_manual.py)
