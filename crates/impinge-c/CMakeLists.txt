# Builds the libraries with cargo, and defines impinge::impinge (static) and impinge::shared.
cmake_minimum_required(VERSION 3.20)
file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/../../Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(impinge VERSION ${version} LANGUAGES C)

option(IMPINGE_PARALLEL "Share large updates, batches, crowds and cooking among threads" OFF)
set(IMPINGE_CARGO_PROFILE release CACHE STRING "Cargo's profile, whatever the game's build type")
set(IMPINGE_CARGO_TARGET "" CACHE STRING "Rust's target, if it is not this machine's default")
set(IMPINGE_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(IMPINGE_CARGO_FLAGS "" CACHE STRING "Further arguments for cargo build, as a list")
find_program(IMPINGE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)

set(flags --profile ${IMPINGE_CARGO_PROFILE} --target-dir "${IMPINGE_CARGO_TARGET_DIR}" ${IMPINGE_CARGO_FLAGS})
if(IMPINGE_PARALLEL)
    list(APPEND flags --features impinge-c/parallel)
endif()
if(IMPINGE_CARGO_TARGET)
    list(APPEND flags --target ${IMPINGE_CARGO_TARGET})
elseif(CMAKE_CROSSCOMPILING OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
    message(FATAL_ERROR "Set IMPINGE_CARGO_TARGET to the Rust target that matches this compiler")
endif()
string(REGEX REPLACE "^dev$" debug folder ${IMPINGE_CARGO_PROFILE})
cmake_path(SET built NORMALIZE "${IMPINGE_CARGO_TARGET_DIR}/${IMPINGE_CARGO_TARGET}/${folder}")

include(cmake/impinge-targets.cmake)
impinge_define_targets("${CMAKE_CURRENT_SOURCE_DIR}/include" "${built}" "${built}" GLOBAL)
get_target_property(static impinge::impinge IMPORTED_LOCATION)
get_target_property(shared impinge::shared IMPORTED_LOCATION)
get_target_property(system_libraries impinge::impinge INTERFACE_LINK_LIBRARIES)
set(libraries "${static}")
if(WIN32)
    get_target_property(import_library impinge::shared IMPORTED_IMPLIB)
    list(APPEND libraries "${import_library}")
endif()

add_custom_target(impinge-cargo ALL
    COMMAND "${IMPINGE_CARGO}" build --package impinge-c --lib ${flags}
    BYPRODUCTS ${libraries} "${shared}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
add_dependencies(impinge::impinge impinge-cargo)
add_dependencies(impinge::shared impinge-cargo)

# A game that adds this folder installs only what it chooses to.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    return()
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(impinge-config-version.cmake COMPATIBILITY SameMinorVersion)
list(JOIN system_libraries " -l" system_libraries)
configure_file(cmake/impinge.pc.in impinge.pc @ONLY)

install(FILES include/impinge.h include/impinge.hpp DESTINATION include)
install(FILES ${libraries} DESTINATION lib)
install(PROGRAMS "${shared}" DESTINATION $<IF:$<PLATFORM_ID:Windows>,bin,lib>)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/impinge.pc" DESTINATION lib/pkgconfig)
install(FILES cmake/impinge-config.cmake cmake/impinge-targets.cmake
    "${CMAKE_CURRENT_BINARY_DIR}/impinge-config-version.cmake" DESTINATION lib/cmake/impinge)
