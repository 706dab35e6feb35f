# Run by CPack before it packs: copies what the programs and the engine load, apart from the C library.
set(prefix ${CPACK_TEMPORARY_DIRECTORY})
set(libraries ${prefix}/${CPACK_GPUDistance_LIBDIR})
file(GLOB binaries ${prefix}/${CPACK_GPUDistance_BINDIR}/* ${libraries}/gpudistance/slicer-modules/*
  ${libraries}/libGPUDistance.so)
list(FILTER binaries EXCLUDE REGEX "\\.xml$")

# The loader's own answer: file(GET_RUNTIME_DEPENDENCIES) looks anew for each library, and finds two C++ runtimes.
foreach(binary IN LISTS binaries)
  execute_process(COMMAND ldd ${binary} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  if(listing MATCHES "([^\t ]+) => not found")
    message(FATAL_ERROR "${binary} needs ${CMAKE_MATCH_1}, which is no longer where the build found it.")
  endif()
  string(REGEX MATCHALL "=> /[^\n]+ \\(" lines "${listing}")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^=> (.*) \\($" "\\1" library "${line}")
    cmake_path(GET library FILENAME name)
    set(copy ${libraries}/gpudistance/runtime/${name})
    if(NOT EXISTS ${copy} AND NOT name MATCHES "^(ld-.*|lib(GPUDistance|c|m|mvec|dl|rt|pthread))\\.so")
      file(MAKE_DIRECTORY ${libraries}/gpudistance/runtime)
      file(COPY_FILE ${library} ${copy})
    endif()
  endforeach()
endforeach()
