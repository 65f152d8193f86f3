add_library(fitgate_options INTERFACE)
target_include_directories(fitgate_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC)
    target_compile_options(fitgate_options INTERFACE /W4 /utf-8 $<$<BOOL:${FITGATE_WARNINGS_AS_ERRORS}>:/WX>)
else()
    # Fused multiply-adds would make figures differ from one CPU to the next.
    target_compile_options(fitgate_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
        -ffp-contract=off -fno-math-errno $<$<BOOL:${FITGATE_WARNINGS_AS_ERRORS}>:-Werror>)
    # A project that fetches fitgate may name no build type, and would get gates too slow to use.
    target_compile_options(fitgate_options INTERFACE "$<$<CONFIG:>:-O2;-DNDEBUG>")
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

set(fitgate_common_headers
    <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string> <vector>
    <Eigen/Geometry> <fmt/format.h>)

# Sources that mostly instantiate the same templates compile several times sooner together.
function(fitgate_compile_in_batches target)
    if(NOT CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 14)
    endif()
endfunction()

# The linker keeps the first copy of an inline function, so the optimised ones must come before all others.
function(fitgate_link_optimised_first target)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        get_property(archives GLOBAL PROPERTY fitgate_libraries)
        list(FILTER archives INCLUDE REGEX "_(model|geometry|raster|motion|io|outfit|analysis)$")
        list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:\\1>")
        list(JOIN archives "," archives)
        target_link_options(${target} PRIVATE "LINKER:--whole-archive,${archives},--no-whole-archive")
    endif()
endfunction()

# One static library for a folder, on top of the layer declared before it. Further arguments are outside libraries.
function(fitgate_layer folder)
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/qa/(io/module|io/program|cli/program)/")
    if(NOT sources)
        set(fitgate_absent_layers ${fitgate_absent_layers} ${folder} PARENT_SCOPE)
        return()
    endif()
    set(target fitgate_${name})
    add_library(${target} STATIC ${sources})
    set_property(GLOBAL APPEND PROPERTY fitgate_libraries ${target})
    # Who links the installed library needs none of those that are only headers.
    set(libraries fitgate_options fmt::fmt nlohmann_json::nlohmann_json ${ARGN})
    list(TRANSFORM libraries REPLACE "^(fitgate_(options|cereal|lua|stb|utf8|xxhash)|(nlohmann_json|CLI11)::.*)$" "$<BUILD_INTERFACE:\\1>")
    target_link_libraries(${target} PUBLIC ${fitgate_top_layer} Eigen3::Eigen PRIVATE ${libraries})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # The hot loops are tuned one file at a time.
    if(NOT name MATCHES "^(geometry|raster|analysis)$")
        fitgate_compile_in_batches(${target})
    endif()
    if(TARGET fitgate_gates)
        set(is_upper ON)
    endif()
    if(is_upper AND FITGATE_QUICK_BUILD)
        target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
        if(name STREQUAL "gates")
            target_precompile_headers(${target} PRIVATE ${fitgate_common_headers})
        else()
            target_precompile_headers(${target} REUSE_FROM fitgate_gates)
        endif()
    elseif(fitgate_top_layer)
        target_precompile_headers(${target} REUSE_FROM fitgate_model)
    else()
        target_precompile_headers(${target} PRIVATE ${fitgate_common_headers})
    endif()
    if(name MATCHES "^(geometry|raster|analysis)$" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Eigen's three-float vectors need inlining, and GCC's pairing of their floats stalls on memory.
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3 -fno-tree-slp-vectorize>)
    endif()
    set(fitgate_top_layer ${target} PARENT_SCOPE)
endfunction()
