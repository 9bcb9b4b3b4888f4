# A game that takes Impinge's sources through FetchContent, which calls add_subdirectory.
cmake_minimum_required(VERSION 3.20)
project(fetched C)
include(FetchContent)
FetchContent_Declare(impinge SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../../.." SOURCE_SUBDIR crates/impinge-c)
FetchContent_MakeAvailable(impinge)

add_executable(hello ../../samples/hello.c)
target_link_libraries(hello impinge::impinge)
