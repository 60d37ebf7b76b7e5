proviso_python_test(eval_suites test_suites.py)
proviso_python_test(eval_replay test_replay.py)
proviso_python_test(eval_live test_live.py)
proviso_python_test(stats test_stats.py)
