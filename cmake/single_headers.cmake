# Libraries that are one header each, and that conda-forge does not have. The system's copy is used if there is one.
set(FITGATE_HEADER_MIRROR "https://raw.githubusercontent.com" CACHE STRING
    "Where tinygltf and stb come from if the system lacks them, as MIRROR/OWNER/NAME/VERSION/HEADER")
set(fitgate_fetched_headers ${PROJECT_BINARY_DIR}/headers)

function(fitgate_fetch_header path sha256)
    get_filename_component(header ${path} NAME)
    set(file ${fitgate_fetched_headers}/${header})
    if(EXISTS ${file})
        return()
    endif()
    file(DOWNLOAD ${FITGATE_HEADER_MIRROR}/${path} ${file}.part STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
    file(SHA256 ${file}.part found)
    if(found STREQUAL sha256)
        file(RENAME ${file}.part ${file})
        return()
    endif()
    # The header is copied, since the system's folder would bring other versions of every library with it.
    file(GLOB copies /usr/include/${header} /usr/include/stb/${header})
    if(NOT copies)
        message(FATAL_ERROR "${FITGATE_HEADER_MIRROR}/${path} did not arrive as it was pinned (${status}).\n"
                            "Copy that file into ${fitgate_fetched_headers}, or set FITGATE_HEADER_MIRROR.")
    endif()
    list(GET copies 0 copy)
    message(STATUS "${header} did not arrive as it was pinned (${status}); using ${copy}")
    file(COPY_FILE ${copy} ${file})
endfunction()

find_path(fitgate_stb_include_dir stb_truetype.h PATH_SUFFIXES stb)
if(NOT fitgate_stb_include_dir)
    set(fitgate_stb_version nothings/stb/31c1ad37456438565541f4919958214b6e762fb4)
    fitgate_fetch_header(${fitgate_stb_version}/stb_truetype.h
        ecd30b05e0dd4fea3a13c26810dd9e1992dc379049482c393d5a19e6b5090aab)
    fitgate_fetch_header(${fitgate_stb_version}/stb_image.h
        594c2fe35d49488b4382dbfaec8f98366defca819d916ac95becf3e75f4200b3)
    set(fitgate_stb_include_dir ${fitgate_fetched_headers})
endif()

find_package(TinyGLTF CONFIG QUIET)
if(TinyGLTF_FOUND)
    add_library(fitgate_tinygltf ALIAS TinyGLTF::TinyGLTF)
else()
    fitgate_fetch_header(syoyo/tinygltf/v2.9.3/tiny_gltf.h
        58ac0cd3605e5fa03b78d89070228a01986cc03675f4c0d11763e339bb262c23)
    file(CONFIGURE OUTPUT ${fitgate_fetched_headers}/tiny_gltf.cpp CONTENT "#include <nlohmann/json.hpp>
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
")
    add_library(fitgate_tinygltf STATIC ${fitgate_fetched_headers}/tiny_gltf.cpp)
    target_include_directories(fitgate_tinygltf SYSTEM PUBLIC $<BUILD_INTERFACE:${fitgate_fetched_headers}>)
    target_compile_definitions(fitgate_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
    target_link_libraries(fitgate_tinygltf PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
    set_property(GLOBAL APPEND PROPERTY fitgate_libraries fitgate_tinygltf)
endif()
