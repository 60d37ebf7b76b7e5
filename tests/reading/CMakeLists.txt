proviso_python_test(reading test_reading.py)

# time_hostile.py compiles this itself. This shows it to the linter.
add_library(hostile_timer OBJECT timer.c)
target_link_libraries(hostile_timer PRIVATE Proviso::runtime)
