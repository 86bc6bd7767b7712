# How every source is compiled.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # The sloppiness lets ccache work with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # No fused multiply-add, so that every processor rounds alike and breaks ties alike.
  add_compile_options(-Wall -Wextra -ffp-contract=off -fno-math-errno -fopenmp-simd
                      $<$<BOOL:${REGIO_WERROR}>:-Werror>)
elseif(MSVC)
  add_compile_options(/utf-8 /permissive- /Zc:__cplusplus /bigobj /fp:precise)
  add_compile_definitions(NOMINMAX _USE_MATH_DEFINES)
endif()
if(MINGW)
  # GCC trusts the registers of its own copy of an inline function, but the linker may pick another.
  add_compile_options(-fno-ipa-ra)
endif()
