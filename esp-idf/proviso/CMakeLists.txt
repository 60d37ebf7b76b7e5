idf_component_register()

set(PROVISO_CURL OFF CACHE BOOL "")
add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../.." checkout EXCLUDE_FROM_ALL)
target_link_libraries(${COMPONENT_LIB} INTERFACE Proviso::runtime)
