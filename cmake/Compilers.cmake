# Language standard, warnings, sanitizers and ccache, for this folder and those below it.
if(NOT CMAKE_CXX_STANDARD OR CMAKE_CXX_STANDARD MATCHES "^(98|11|14)$")
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)

if(MSVC)
  # The sources are standard C++ in UTF-8, and some hold many templates.
  foreach(flag IN ITEMS /permissive- /Zc:lambda /utf-8 /bigobj)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:${flag}> $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${flag}>)
  endforeach()
  # CUB includes windows.h, which would define min and max as macros.
  add_compile_definitions(NOMINMAX)
endif()

if(MSVC)
  set(cxxWarnings /W3)
  set(cudaWarnings -Xcompiler=/W3)
  set(asErrors /WX)
else()
  set(cxxWarnings -Wall -Wextra -Wshadow -Wpedantic)
  set(cudaWarnings -Xcompiler=-Wall,-Wextra,-Wshadow) # The code that nvcc generates does not pass -Wpedantic.
  set(asErrors -Werror)
endif()
if(GPUDistance_WARNINGS_AS_ERRORS)
  list(APPEND cxxWarnings ${asErrors})
  list(APPEND cudaWarnings -Xcompiler=${asErrors} -Werror=all-warnings)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxxWarnings}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cudaWarnings}>")

if(GPUDistance_SANITIZERS)
  set(sanitizerFlags -fsanitize=${GPUDistance_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizerFlags}>")
  # With the sanitizers' code in between, GCC suspects its own library.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)
  add_link_options(-fsanitize=${GPUDistance_SANITIZERS})
endif()

# ITK's targets bring libraries that a program may never call, and each would be loaded at every start.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_link_options(LINKER:--as-needed)
endif()

if(PROJECT_IS_TOP_LEVEL)
  find_program(GPUDistance_CCACHE ccache DOC "The compiler cache; OFF for none")
  mark_as_advanced(GPUDistance_CCACHE)
  foreach(language IN ITEMS CXX CUDA)
    if(GPUDistance_CCACHE AND NOT CMAKE_${language}_COMPILER_LAUNCHER)
      set(CMAKE_${language}_COMPILER_LAUNCHER "${GPUDistance_CCACHE}")
    endif()
  endforeach()
endif()
