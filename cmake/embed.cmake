# Builds the files of the review board into `target`, as board_file(), so that the program needs nothing beside it.
function(fitgate_embed_board target folder)
    set(arrays "")
    set(lookups "")
    foreach(name ${ARGN})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
        file(READ ${folder}/${name} bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        string(MAKE_C_IDENTIFIER ${name} array)
        string(TOLOWER ${array} array)
        string(APPEND arrays "    static const unsigned char ${array}[] = {${bytes}};\n")
        string(APPEND lookups
            "    if (name == \"${name}\") return {reinterpret_cast<const char*>(${array}), sizeof ${array}};\n")
    endforeach()
    set(source ${PROJECT_BINARY_DIR}/board_files.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include \"${folder}/files.h\"
std::string_view fitgate::board_file(std::string_view name) {
@arrays@@lookups@    return {};
}
")
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
