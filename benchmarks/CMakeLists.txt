add_library(driver OBJECT core_driver.cpp)
target_link_libraries(driver PUBLIC regio_core)

add_executable(core_driver)
target_link_libraries(core_driver PRIVATE driver)

add_executable(core_chain chain.cpp)
target_link_libraries(core_chain PRIVATE driver)
