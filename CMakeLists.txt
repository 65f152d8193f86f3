cmake_minimum_required(VERSION 3.22)
project(fitgate VERSION 0.1.0 DESCRIPTION "Geometry QA for modular game characters" LANGUAGES C CXX)

option(FITGATE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FITGATE_QUICK_BUILD "Leave the layers above qa/analysis unoptimised, which builds them in half the time" OFF)
option(FITGATE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/layers.cmake)
include(cmake/sanitizers.cmake)

# Lowest first. A folder may include only those above it; scripts/check-layers reads its order from here.
fitgate_layer(qa/model)
fitgate_layer(qa/geometry meshoptimizer::meshoptimizer embree hwy::hwy TBB::tbb)
fitgate_layer(qa/raster hwy::hwy fitgate_stb fitgate_utf8)
fitgate_layer(qa/motion)
fitgate_layer(qa/io ${fitgate_mesh_readers} meshoptimizer::meshoptimizer pugixml::pugixml fitgate_stb fitgate_utf8
              fitgate_xxhash fitgate_cereal ${CMAKE_DL_LIBS})
fitgate_layer(qa/outfit)
fitgate_layer(qa/analysis)
fitgate_layer(gates)
fitgate_layer(qa/judge)
fitgate_layer(qa/report pugixml::pugixml)
fitgate_layer(qa/exam TBB::tbb)
fitgate_layer(qa/suite TBB::tbb fitgate_cereal)
fitgate_layer(qa/command CLI11::CLI11)
# The features. One whose folder is gone is left out.
fitgate_layer(qa/shells)
fitgate_layer(qa/takes)
fitgate_layer(qa/repair ${fitgate_mesh_readers})
fitgate_layer(qa/generate fitgate_lua ${LUA_LIBRARIES})
fitgate_layer(qa/catalogue)
fitgate_layer(qa/autoskin meshoptimizer::meshoptimizer)
fitgate_layer(qa/armor)
fitgate_layer(qa/props)
fitgate_layer(qa/cli)

fitgate_embed(fitgate_raster typeface_file qa/raster/vendor DejaVuSans.ttf)
file(GLOB fitgate_board_scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/qa/report/board qa/report/board/*.js)
fitgate_embed(fitgate_report board_file qa/report/board index.html board.css ${fitgate_board_scripts}
              vendor/three.min.js vendor/LICENSE)

# Loading OpenImageIO takes a quarter of a second, so only runs that touch a picture pay for it.
add_library(fitgate_images MODULE qa/io/module/images.cpp)
target_link_libraries(fitgate_images PRIVATE fitgate_options OpenImageIO::OpenImageIO)
set_target_properties(fitgate_images PROPERTIES PREFIX "")

# Assimp and Draco run in a process of their own, so that a file which crashes them is one error.
add_executable(fitgate_reader qa/io/program/reader.cpp)
target_link_libraries(fitgate_reader PRIVATE fitgate_io fitgate_options)
if(FITGATE_SANITIZERS)
    # The watched layers are linked whole, and need those between them.
    target_link_libraries(fitgate_reader PRIVATE fitgate_cli)
endif()
fitgate_add_sanitizers(fitgate_reader)

# The program finds its files from its own place, so an installation may be moved. In the build folder, a note beside it
# leads to the sources.
file(GENERATE OUTPUT $<TARGET_FILE_DIR:fitgate>/fitgate-sources.txt CONTENT "${PROJECT_SOURCE_DIR}")
file(RELATIVE_PATH fitgate_bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/fitgate)
file(RELATIVE_PATH fitgate_bin_to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/fitgate)
set_property(SOURCE qa/io/installation.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    FITGATE_VERSION="${PROJECT_VERSION}"
    FITGATE_BIN_TO_DATA="${fitgate_bin_to_data}"
    FITGATE_BIN_TO_MODULES="${fitgate_bin_to_modules}"
    FITGATE_IMAGE_MODULE="fitgate_images${CMAKE_SHARED_MODULE_SUFFIX}")
set_source_files_properties(qa/io/installation.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(qa/io/platform.cpp qa/io/child_process.cpp qa/io/folder_lock.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway compiles these files once per instruction set, by including them again.
set(fitgate_vector_sources qa/geometry/prisms.cpp qa/raster/rasterizer.cpp qa/raster/key_rasterizer.cpp)
set_source_files_properties(${fitgate_vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND (CMAKE_BUILD_TYPE STREQUAL "Debug" OR CMAKE_CONFIGURATION_TYPES))
    # GCC 12 cannot compile their AVX-512 unoptimised.
    set_source_files_properties(${fitgate_vector_sources} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()

add_executable(fitgate qa/cli/program/main.cpp)
target_link_libraries(fitgate PRIVATE fitgate_cli fitgate_options)
add_dependencies(fitgate fitgate_images fitgate_reader)
if(FITGATE_QUICK_BUILD)
    fitgate_link_optimised_first(fitgate)
endif()
fitgate_add_sanitizers(fitgate)

# What an outside project links, to make a fitgate with gates of its own.
add_library(fitgate_library INTERFACE)
add_library(fitgate::fitgate ALIAS fitgate_library)
set_target_properties(fitgate_library PROPERTIES EXPORT_NAME fitgate)
target_link_libraries(fitgate_library INTERFACE fitgate_cli)
target_compile_features(fitgate_library INTERFACE cxx_std_20)
target_include_directories(fitgate_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/fitgate>)
target_compile_definitions(fitgate_library INTERFACE
    $<BUILD_INTERFACE:FITGATE_HOME="$<TARGET_FILE_DIR:fitgate>">
    $<INSTALL_INTERFACE:FITGATE_HOME="$<INSTALL_PREFIX>/${CMAKE_INSTALL_BINDIR}">)
add_dependencies(fitgate_library fitgate_images fitgate_reader)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()

if(FITGATE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    foreach(tool pile subdivide)
        add_executable(fitgate_${tool} EXCLUDE_FROM_ALL bench/${tool}.cpp)
        target_link_libraries(fitgate_${tool} PRIVATE fitgate_io fitgate_options)
    endforeach()
    if(TARGET fitgate_generate)
        add_executable(fitgate_time_generator EXCLUDE_FROM_ALL bench/generator.cpp)
        target_link_libraries(fitgate_time_generator PRIVATE fitgate_generate fitgate_options)
    endif()
endif()
