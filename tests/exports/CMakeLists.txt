proviso_python_test(examples test_examples.py)
proviso_python_test(exports test_exports.py)
proviso_python_test(grammars test_grammars.py)
