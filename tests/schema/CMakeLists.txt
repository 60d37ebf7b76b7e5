proviso_python_test(schema_import test_import.py)
proviso_python_test(schema_suite test_suite.py NEEDS_DATA)
proviso_python_test(schema_tools test_tool_schemas.py NEEDS_DATA)
proviso_python_test(schema_round_trip test_round_trip.py
                    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests/language")
