proviso_python_test(stats test_stats.py)
