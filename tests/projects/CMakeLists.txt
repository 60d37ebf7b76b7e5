proviso_python_test(projects test_projects.py)
