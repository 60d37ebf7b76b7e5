proviso_python_test(manual test_manual.py)
proviso_python_test(links test_links.py)
