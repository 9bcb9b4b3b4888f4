# find_package(impinge) reads this from PREFIX/lib/cmake/impinge.
if(NOT TARGET impinge::impinge)
    include("${CMAKE_CURRENT_LIST_DIR}/impinge-targets.cmake")
    get_filename_component(impinge_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    impinge_define_targets("${impinge_PREFIX}/include" "${impinge_PREFIX}/lib" "${impinge_PREFIX}/bin")
endif()
