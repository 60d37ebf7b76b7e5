include("${CMAKE_CURRENT_LIST_DIR}/ProvisoTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ProvisoGenerate.cmake")
