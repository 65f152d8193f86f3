# A fitgate with one more gate. It uses an installed fitgate, or with -DFITGATE_GIT=URL builds one from source.
cmake_minimum_required(VERSION 3.22)
project(studio_gate LANGUAGES C CXX)

if(FITGATE_GIT)
    set(FITGATE_GIT_TAG main CACHE STRING "The commit, tag or branch of fitgate")
    include(FetchContent)
    FetchContent_Declare(fitgate GIT_REPOSITORY ${FITGATE_GIT} GIT_TAG ${FITGATE_GIT_TAG})
    FetchContent_MakeAvailable(fitgate)
else()
    find_package(fitgate 0.1 CONFIG REQUIRED)
endif()

add_executable(studio-gate main.cpp)
target_link_libraries(studio-gate PRIVATE fitgate::fitgate)
