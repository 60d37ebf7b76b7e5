proviso_python_test(cli_check test_check.py)
proviso_python_test(cli_input test_input.py)
proviso_python_test(cli_output test_output.py)
proviso_python_test(cli_usage test_usage.py)
