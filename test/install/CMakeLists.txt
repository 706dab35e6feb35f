# The user's project gets no hint but the prefix, and the flags without which it could not link this build.
set(linkerFlags "${CMAKE_EXE_LINKER_FLAGS}")
if(GPUDistance_SANITIZERS)
  string(APPEND linkerFlags " -fsanitize=${GPUDistance_SANITIZERS}")
endif()
set(program "")
set(module "")
if(GPUDistance_BUILD_CLI)
  set(program ${CMAKE_INSTALL_BINDIR}/$<TARGET_FILE_NAME:gpudistance_cli>)
  set(module ${CMAKE_INSTALL_LIBDIR}/gpudistance/slicer-modules/GPUMargin${CMAKE_EXECUTABLE_SUFFIX})
endif()
set(stockProgram "")
if(TARGET gpudistance_stock_program)
  set(stockProgram $<TARGET_FILE:gpudistance_stock_program>)
endif()

add_test(NAME Install.AProjectFindsAndUsesThePackage
  COMMAND ${CMAKE_COMMAND}
    -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work -DPROGRAM=${program}
    -DSLICER_MODULE=${module} -DSTOCK=${stockProgram} -DAUTOLOAD=${CMAKE_INSTALL_LIBDIR}/gpudistance/autoload
    -DGENERATOR=${CMAKE_GENERATOR} -DMAKE=${CMAKE_MAKE_PROGRAM} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DCOMPILER_FLAGS=${CMAKE_CXX_FLAGS} -DLINKER_FLAGS=${linkerFlags} -DTOOLCHAIN=${CMAKE_TOOLCHAIN_FILE}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/Check.cmake)
