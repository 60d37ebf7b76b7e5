# What `cmake --install` and CPack put where. Every file finds the others by a relative path, so the tree can be moved.
include(CMakePackageConfigHelpers)

# Not under lib/, whose name for one processor a cross build would not search.
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/Proviso")
set(full_package_folder "${CMAKE_INSTALL_FULL_DATADIR}/cmake/Proviso")
file(RELATIVE_PATH to_programs "${full_package_folder}" "${CMAKE_INSTALL_FULL_BINDIR}")
file(RELATIVE_PATH to_headers "${full_package_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/ProvisoConfig.cmake.in package/ProvisoConfig.cmake @ONLY)
write_basic_package_version_file(package/ProvisoConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/ProvisoGenerate.cmake cmake/ProvisoHost.cmake "${PROJECT_BINARY_DIR}/package/ProvisoConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/ProvisoConfigVersion.cmake"
        DESTINATION "${package_folder}")

# All that has to be built before installing, which is less than a tree with tests builds.
add_custom_target(proviso_installed ALL)

function(proviso_install_library target exports name header description requires)
    install(TARGETS ${target} EXPORT ${exports} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    add_dependencies(proviso_installed ${target})
    install(EXPORT ${exports} NAMESPACE Proviso:: DESTINATION "${package_folder}")
    install(FILES "${header}" TYPE INCLUDE)

    get_target_property(library ${target} OUTPUT_NAME)
    file(RELATIVE_PATH bindir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_BINDIR}")
    file(RELATIVE_PATH includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file(cmake/proviso.pc.in "package/${name}.pc" @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/package/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

proviso_install_library(proviso_runtime ProvisoTargets proviso "${PROJECT_BINARY_DIR}/bundle/proviso.h"
                        "What Proviso's generated decoders link against" "")
if(TARGET proviso_curl)
    set_target_properties(proviso_curl PROPERTIES OUTPUT_NAME proviso_curl EXPORT_NAME curl POSITION_INDEPENDENT_CODE ON)
    proviso_install_library(proviso_curl ProvisoCurlTargets proviso-curl runtime/curl/proviso_curl.h
                            "Proviso's libcurl transport" "proviso libcurl")
endif()

if(PROVISO_BUILD_COMPILER)
    install(TARGETS proviso)
    install(DIRECTORY share/ DESTINATION "${CMAKE_INSTALL_DATADIR}/proviso" OPTIONAL)
    install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/proviso")
endif()

function(proviso_install_manual format name folder)
    set(file "${PROJECT_BINARY_DIR}/manual/${name}")
    add_custom_command(OUTPUT "${file}" COMMAND Proviso::proviso manual --as ${format} -o "${file}"
                       DEPENDS Proviso::proviso VERBATIM)
    target_sources(proviso_installed PRIVATE "${file}")
    install(FILES "${file}" DESTINATION "${folder}")
endfunction()

if(PROVISO_BUILD_COMPILER)
    proviso_install_manual(man proviso.1 "${CMAKE_INSTALL_MANDIR}/man1")
    proviso_install_manual(bash proviso "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    proviso_install_manual(zsh _proviso "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
    proviso_install_manual(fish proviso.fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endif()

if(is_top_level)
    set(CPACK_GENERATOR TGZ DEB)
    set(CPACK_PACKAGE_NAME proviso)
    set(CPACK_PACKAGE_VENDOR "The Proviso project")
    set(CPACK_PACKAGE_CONTACT "The Proviso project")
    set(CPACK_PACKAGE_DESCRIPTION "Proviso turns a contract into C structs and a function that finds, repairs and
validates the JSON in a language model's reply, without allocating.")
    string(TOLOWER "proviso-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libcurl4) # `proviso ask` loads it
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libcurl4-openssl-dev | libcurl-dev")
    set(CPACK_SOURCE_GENERATOR "")
    include(CPack)
endif()
