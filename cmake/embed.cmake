# Builds files of `folder` into `target`, so that the program needs nothing beside it. They are read through
# `function`, which the folder's files.h declares, and listed by `function`_names.
function(fitgate_embed target function folder)
    set(folder ${PROJECT_SOURCE_DIR}/${folder})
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
    list(JOIN ARGN "\", \"" names)
    set(source ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include \"${folder}/files.h\"
#include <vector>
std::string_view fitgate::@function@(std::string_view name) {
@arrays@@lookups@    return {};
}
namespace fitgate {
std::vector<std::string_view> @function@_names() {
    return {\"@names@\"};
}
}
")
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
