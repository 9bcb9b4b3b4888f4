# Defines the two targets over files that cargo made. Further arguments go to add_library.
function(impinge_define_targets include_dir lib_dir dll_dir)
    add_library(impinge::impinge STATIC IMPORTED ${ARGN})
    add_library(impinge::shared SHARED IMPORTED ${ARGN})
    set_target_properties(impinge::impinge impinge::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")

    # What Rust's standard library links to.
    if(WIN32)
        set(system_libraries ws2_32 userenv ntdll bcrypt advapi32 dbghelp)
    elseif(APPLE OR ANDROID)
        set(system_libraries m)
    else()
        set(system_libraries pthread dl m)
    endif()
    set_target_properties(impinge::impinge PROPERTIES
        IMPORTED_LOCATION "${lib_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}impinge_c${CMAKE_STATIC_LIBRARY_SUFFIX}"
        INTERFACE_LINK_LIBRARIES "${system_libraries}")

    if(WIN32)
        set_target_properties(impinge::shared PROPERTIES
            IMPORTED_LOCATION "${dll_dir}/impinge_c.dll"
            IMPORTED_IMPLIB "${lib_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}impinge_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    else()
        set_target_properties(impinge::shared PROPERTIES
            IMPORTED_LOCATION "${lib_dir}/libimpinge_c${CMAKE_SHARED_LIBRARY_SUFFIX}"
            IMPORTED_NO_SONAME TRUE)
    endif()
endfunction()
