find_package(GTest REQUIRED)
find_package(GEOS REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE regio_core GEOS::geos_c GTest::gmock_main)
target_precompile_headers(core_tests PRIVATE <gmock/gmock.h> <boost/property_tree/ptree.hpp>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # The tests take longer to optimise than to run.
  target_compile_options(core_tests PRIVATE -O1)
endif()

add_library(plain_threads OBJECT portable/plain_threads.cpp)
target_include_directories(plain_threads PRIVATE ${PROJECT_SOURCE_DIR})
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_link_libraries(core_tests PRIVATE plain_threads)
endif()

add_executable(partitions portable/partitions.cpp)
target_link_libraries(partitions PRIVATE regio_core)

if(REGIO_FUZZ)
  add_executable(fuzz_parsers fuzz/parsers.cpp)
  target_link_libraries(fuzz_parsers PRIVATE regio_core)
  target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_parsers OBJECT fuzz/parsers.cpp)
  target_link_libraries(fuzz_parsers PRIVATE regio_core)
endif()

add_test(NAME core COMMAND core_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
