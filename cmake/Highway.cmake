# Chooses the Highway that the CPU kernels are compiled with. GPUDistance_HIGHWAY is what to link. It is empty if there
# is no Highway, and the kernels then use the fallback in src/cpu/no-highway.
#
# A wheel must run where no Highway is installed. So it takes an installed one only if that is a static library, which
# Highway always compiles as position-independent code, and otherwise fetches a pinned release.
cmake_dependent_option(GPUDistance_STATIC_HIGHWAY "Link Highway into the wheel, and fetch it if need be" ON
  "SKBUILD_PROJECT_NAME STREQUAL gpudistance OR SKBUILD_PROJECT_NAME STREQUAL itk_gpudistance" OFF)

# Defines the target `hwy`, unless the release cannot be had.
function(gpudistance_fetch_highway)
  set(GPUDistance_HIGHWAY_URL https://github.com/google/highway/archive/refs/tags/1.3.0.tar.gz
    CACHE STRING "The source archive of Highway")
  set(GPUDistance_HIGHWAY_SHA256 07b3c1ba2c1096878a85a31a5b9b3757427af963b1141ca904db2f9f4afe0bc2
    CACHE STRING "The SHA-256 hash of that archive")
  set(archive ${PROJECT_BINARY_DIR}/highway.tar.gz)

  if(NOT FETCHCONTENT_SOURCE_DIR_HIGHWAY)
    if(FETCHCONTENT_FULLY_DISCONNECTED)
      return()
    endif()
    # FetchContent's own download would retry, and then stop the build. The archive has under 4 MB.
    file(DOWNLOAD ${GPUDistance_HIGHWAY_URL} ${archive} TIMEOUT 20 STATUS status)
    list(POP_FRONT status failed)
    if(failed)
      message(WARNING "Highway could not be fetched from ${GPUDistance_HIGHWAY_URL}: ${status}")
      return()
    endif()
    file(SHA256 ${archive} hash)
    if(NOT hash STREQUAL GPUDistance_HIGHWAY_SHA256)
      message(WARNING "${GPUDistance_HIGHWAY_URL} is not used: its hash is ${hash}, not ${GPUDistance_HIGHWAY_SHA256}")
      return()
    endif()
  endif()

  foreach(part IN ITEMS CONTRIB EXAMPLES INSTALL TESTS)
    set(HWY_ENABLE_${part} OFF CACHE BOOL "")
  endforeach()
  include(FetchContent)
  FetchContent_Declare(highway URL ${archive} URL_HASH SHA256=${GPUDistance_HIGHWAY_SHA256})
  FetchContent_MakeAvailable(highway)
  # Our warnings are not for Highway's headers.
  set_property(TARGET hwy PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES ${highway_SOURCE_DIR})
endfunction()

find_package(hwy 1.0.3 CONFIG QUIET)
set(GPUDistance_HIGHWAY "")
if(hwy_FOUND)
  get_target_property(highwayType hwy::hwy TYPE)
  if(highwayType STREQUAL "STATIC_LIBRARY" OR NOT GPUDistance_STATIC_HIGHWAY)
    set(GPUDistance_HIGHWAY hwy::hwy)
    set(GPUDistance_HIGHWAY_PACKAGE_DIR "${hwy_DIR}")
    message(STATUS "GPUDistance builds with the installed Highway ${hwy_VERSION}")
  endif()
endif()
if(GPUDistance_STATIC_HIGHWAY AND NOT GPUDistance_HIGHWAY)
  gpudistance_fetch_highway()
  if(TARGET hwy)
    set(GPUDistance_HIGHWAY $<BUILD_INTERFACE:hwy>) # A wheel does not install the engine's CMake package.
    message(STATUS "GPUDistance builds Highway from its source")
  endif()
endif()
if(NOT GPUDistance_HIGHWAY)
  message(STATUS "GPUDistance builds without Highway, on the compiler's own vector types")
endif()
