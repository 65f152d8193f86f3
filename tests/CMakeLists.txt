find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(fitgate_tests ${test_sources})
target_link_libraries(fitgate_tests PRIVATE fitgate_cli fitgate_options fmt::fmt nlohmann_json::nlohmann_json
                      pugixml::pugixml hwy::hwy GTest::gmock GTest::gtest_main)
target_precompile_headers(fitgate_tests PRIVATE ${fitgate_common_headers} <gmock/gmock.h> <nlohmann/json.hpp>)
if(NOT MSVC)
    # Test code is most of the build and little of the run time.
    target_compile_options(fitgate_tests PRIVATE -O0)
endif()
fitgate_compile_in_batches(fitgate_tests)
fitgate_link_optimised_first(fitgate_tests)
fitgate_add_sanitizers(fitgate_tests)
add_dependencies(fitgate_tests fitgate)
gtest_discover_tests(fitgate_tests DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
