# Installs BUILD under WORK, moves the prefix, and uses it as a user would: the programs, the factory and project/.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

unset(ENV{DESTDIR})
file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${WORK}/installed)
file(RENAME ${WORK}/installed ${WORK}/moved)
if(WIN32)
  set(ENV{PATH} "${WORK}/moved/bin;$ENV{PATH}")
endif()
set(ENV{WINEPATH} "${WORK}/moved/bin;$ENV{WINEPATH}") # Wine looks for libraries there instead.

if(PROGRAM)
  run(${WORK}/moved/${PROGRAM} --version)
  run(${WORK}/moved/${SLICER_MODULE} --xml OUTPUT_QUIET)
endif()
if(STOCK)
  run(${CMAKE_COMMAND} -DSTOCK=${STOCK} -DFOLDER=${WORK}/moved/${AUTOLOAD}
    -P ${CMAKE_CURRENT_LIST_DIR}/../itk/autoload/Check.cmake)
endif()

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/project -B ${WORK}/project -G ${GENERATOR}
  -DCMAKE_PREFIX_PATH=${WORK}/moved -DCMAKE_MAKE_PROGRAM=${MAKE} -DCMAKE_BUILD_TYPE=${CONFIG}
  -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${COMPILER_FLAGS} -DCMAKE_EXE_LINKER_FLAGS=${LINKER_FLAGS}
  -DCMAKE_TOOLCHAIN_FILE=${TOOLCHAIN} -DCMAKE_CXX_FLAGS_RELEASE=) # Optimising would only slow the test down.
run(${CMAKE_COMMAND} --build ${WORK}/project --config ${CONFIG})
run(${CMAKE_CTEST_COMMAND} --test-dir ${WORK}/project --build-config ${CONFIG} --output-on-failure --no-tests=error)
