set(FITGATE_SANITIZERS "" CACHE STRING "What to pass to -fsanitize, such as address,undefined")
set(FITGATE_SANITIZED_LAYERS ".*" CACHE STRING "A regular expression for the layers that they watch")

# The other layers keep their flags, so a compiler cache has them already. Linux only.
function(fitgate_add_sanitizers program)
    if(NOT FITGATE_SANITIZERS)
        return()
    endif()
    get_property(layers GLOBAL PROPERTY fitgate_libraries)
    list(FILTER layers INCLUDE REGEX "^fitgate_(${FITGATE_SANITIZED_LAYERS})$")
    foreach(layer ${layers})
        set_target_properties(${layer} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 60 DISABLE_PRECOMPILE_HEADERS ON)
        # Unoptimised, since compiling takes longer than running, and no access is optimised away.
        target_compile_options(${layer} PRIVATE -fsanitize=${FITGATE_SANITIZERS} -fno-sanitize-recover=all -O0 -g1 -UNDEBUG)
    endforeach()
    # The linker keeps the first copy of an inline function, which must be a watched one.
    list(TRANSFORM layers REPLACE "(.+)" "$<TARGET_FILE:\\1>")
    list(JOIN layers "," archives)
    target_link_options(${program} BEFORE PRIVATE -fsanitize=${FITGATE_SANITIZERS}
                        "LINKER:--allow-multiple-definition,--whole-archive,${archives},--no-whole-archive")
    if(FITGATE_SANITIZERS MATCHES address)
        # On newer kernels a movable program may land where GCC 12's ASan keeps its heap.
        target_link_options(${program} PRIVATE -no-pie)
    endif()
endfunction()
