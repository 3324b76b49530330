# usgraph_generate(<target> <path>...)
#
# Compiles .usl files, or folders of them, to C++ headers before each build of the target, and puts the headers on its
# include path. Set USL_EXECUTABLE if `usl` is not on the PATH. Call it once for a target. It needs CMake 3.16.

include_guard(GLOBAL)

function(usgraph_generate target)
    find_program(USL_EXECUTABLE usl DOC "usgraph's compiler")
    if(NOT USL_EXECUTABLE)
        message(FATAL_ERROR "usgraph_generate: `usl` was not found. Put it on the PATH, or set USL_EXECUTABLE.")
    endif()

    set(out "${CMAKE_CURRENT_BINARY_DIR}/${target}_usl")
    set(command "${USL_EXECUTABLE}" gen --target cpp --out "${out}" --message-format short)
    foreach(path IN LISTS ARGN)
        get_filename_component(path "${path}" ABSOLUTE)
        list(APPEND command "${path}")
        if(IS_DIRECTORY "${path}")
            # A new graph has a new header, of which the build tool must be told.
            file(GLOB_RECURSE watched CONFIGURE_DEPENDS "${path}/*.usl")
        endif()
    endforeach()

    # This first run names the headers, and gives editors something to read before the first build.
    execute_process(COMMAND ${command} RESULT_VARIABLE failed OUTPUT_QUIET)
    if(failed)
        message(FATAL_ERROR "usgraph_generate: `usl gen` failed for ${target} (${failed}).")
    endif()
    file(GLOB_RECURSE headers "${out}/*.hpp")

    # It runs in every build, and rewrites only the headers that change.
    add_custom_target(${target}_usl_gen COMMAND ${command} BYPRODUCTS ${headers} VERBATIM)
    add_dependencies(${target} ${target}_usl_gen)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${out}>")
    target_compile_features(${target} PUBLIC cxx_std_17)
endfunction()
