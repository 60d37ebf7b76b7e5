idf_component_register()

add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../.." checkout EXCLUDE_FROM_ALL)
target_link_libraries(${COMPONENT_LIB} INTERFACE Proviso::runtime)
