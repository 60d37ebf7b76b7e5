proviso_python_test(agreement test_agreement.py)

# The script compiles these itself, with any compiler. This shows them to the linter.
add_library(agreement_runner OBJECT runner.c compare.c)
target_link_libraries(agreement_runner PRIVATE Proviso::runtime)
