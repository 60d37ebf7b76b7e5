proviso_python_test(readme test_readme.py)
