find_package(assimp CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(embree CONFIG REQUIRED) # 3 or 4
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Lua 5.4 EXACT REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenImageIO CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/single_headers.cmake)

# Always linked together and in this order, since Debian's Draco exports an older tinygltf with other struct layouts.
set(fitgate_mesh_readers fitgate_tinygltf assimp::assimp draco::draco)

# These are used as plain headers.
function(fitgate_header_library target header)
    find_path(${target}_include_dir ${header} PATH_SUFFIXES stb utf8cpp REQUIRED)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} SYSTEM INTERFACE ${${target}_include_dir})
endfunction()
fitgate_header_library(fitgate_cereal cereal/cereal.hpp)
fitgate_header_library(fitgate_stb stb_truetype.h)
fitgate_header_library(fitgate_utf8 utf8.h)
fitgate_header_library(fitgate_xxhash xxhash.h)

# CMake's module for Lua makes no target.
add_library(fitgate_lua INTERFACE IMPORTED)
target_include_directories(fitgate_lua SYSTEM INTERFACE ${LUA_INCLUDE_DIR})

# Debian's OpenImageIO package names OpenCV's include folder without depending on OpenCV.
foreach(target OpenImageIO::OpenImageIO OpenImageIO::OpenImageIO_Util)
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER folders EXCLUDE REGEX "opencv")
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${folders}")
endforeach()
