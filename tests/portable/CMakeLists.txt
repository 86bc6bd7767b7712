# The core and its tests for another system, for which there is no GEOS and no oneTBB.
# scripts/test-portable.sh builds and runs it.

cmake_minimum_required(VERSION 3.20)
project(RegioPortable LANGUAGES C CXX)
get_filename_component(root ../.. ABSOLUTE)
include(${root}/cmake/Compiler.cmake)
add_link_options(-static -pthread)

# These libraries are only headers. The rest of /usr/include is not for the other system.
foreach(library IN ITEMS boost Spectra eigen3/Eigen)
  get_filename_component(name ${library} NAME)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
  file(CREATE_LINK /usr/include/${library} ${PROJECT_BINARY_DIR}/include/${name} SYMBOLIC)
endforeach()
include_directories(${root})
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)

file(GLOB_RECURSE core CONFIGURE_DEPENDS ${root}/core/*.cpp)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${root}/tests/core/*.cpp)
list(FILTER core EXCLUDE REGEX "/(geos|dissolve|parallel|summary).cpp$")
list(FILTER tests EXCLUDE REGEX "(geos|dissolve|study)_test.cpp$")

add_library(core STATIC ${core} plain_threads.cpp)
add_executable(partitions partitions.cpp)
add_executable(core_tests ${tests})
target_compile_options(core_tests PRIVATE -O1)
target_precompile_headers(core_tests PRIVATE <gmock/gmock.h>)
target_link_libraries(partitions PRIVATE core)
target_link_libraries(core_tests PRIVATE core gmock_main)
