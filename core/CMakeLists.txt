# 3.4 or later. Asking for that would refuse Eigen 5.
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GEOS 3.10 REQUIRED)
find_package(TBB 2021 REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/random.hpp REQUIRED)
find_path(SPECTRA_INCLUDE_DIR Spectra/SymEigsSolver.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(regio_core STATIC ${sources})
target_include_directories(regio_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(regio_core SYSTEM PUBLIC ${BOOST_INCLUDE_DIR} PRIVATE ${SPECTRA_INCLUDE_DIR})
target_link_libraries(regio_core PRIVATE Eigen3::Eigen GEOS::geos_c TBB::tbb)
target_compile_definitions(regio_core PUBLIC GEOS_USE_ONLY_R_API)
