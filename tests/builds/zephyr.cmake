# Stands in for Zephyr: the application is the library `app`, and the SDK's flags come from `zephyr_interface`.
add_library(zephyr_interface INTERFACE)
target_compile_definitions(zephyr_interface INTERFACE FROM_THE_SDK)
add_custom_target(zephyr_generated_headers)
add_library(app STATIC)
target_link_libraries(app PUBLIC zephyr_interface)

set(CONFIG_PROVISO y)
add_subdirectory("${EXTRA_ZEPHYR_MODULES}/zephyr" modules/proviso)
file(TOUCH "${CMAKE_BINARY_DIR}/empty.c")
add_executable(triage "${CMAKE_BINARY_DIR}/empty.c")
target_link_libraries(triage app)
