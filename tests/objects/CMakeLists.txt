if(NOT APPLE AND NOT CMAKE_C_FLAGS MATCHES "sanitize|coverage|profile|lto")
    proviso_python_test(objects test_objects.py)
endif()
