# The program links ITK alone.
add_executable(gpudistance_stock_program StockProgram.cxx)
target_link_libraries(gpudistance_stock_program PRIVATE ${GPUDistance_ITK_COMMON})
target_compile_options(gpudistance_stock_program PRIVATE $<TARGET_PROPERTY:GPUDistanceFilters,INTERFACE_COMPILE_OPTIONS>)
if(GPUDistance_SANITIZERS MATCHES "undefined")
  # ITK's own Maurer filter does arithmetic on a null pointer.
  target_compile_options(gpudistance_stock_program PRIVATE -fno-sanitize=pointer-overflow)
endif()

add_test(NAME Autoload.AStockProgramRunsOurMaurerFilter
  COMMAND ${CMAKE_COMMAND}
    -DSTOCK=$<TARGET_FILE:gpudistance_stock_program> -DFOLDER=$<TARGET_FILE_DIR:GPUDistanceAutoload>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/Check.cmake)
