# The libraries that go into a wheel, built as static ones and installed with their licences into CMAKE_INSTALL_PREFIX.
# Each is taken from the folder of its name in SOURCES, or else cloned from its makers.
cmake_minimum_required(VERSION 3.22...3.31)
project(GPUDistanceWheelLibraries LANGUAGES C CXX)
include(ExternalProject)

set(SOURCES "" CACHE PATH "A folder that may have itk, highway, cli11, fmt and json")

# LICENCES are files in the source. OPTIONS go to the library's CMake.
function(add_wheel_library name repository tag)
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" "LICENCES;OPTIONS")
  set(source GIT_REPOSITORY https://github.com/${repository} GIT_TAG ${tag} GIT_SHALLOW ON)
  if(SOURCES AND EXISTS ${SOURCES}/${name})
    set(source SOURCE_DIR ${SOURCES}/${name})
  endif()
  ExternalProject_Add(${name} ${source} PREFIX ${name} USES_TERMINAL_BUILD ON
    CMAKE_ARGS --no-warn-unused-cli ${given_OPTIONS} -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_POLICY_VERSION_MINIMUM=3.5
      -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX} -DCMAKE_INSTALL_LIBDIR=lib)
  set(commands "")
  foreach(file IN LISTS given_LICENCES)
    list(APPEND commands
      COMMAND ${CMAKE_COMMAND} -E copy <SOURCE_DIR>/${file} ${CMAKE_INSTALL_PREFIX}/licenses/${name}/${file})
  endforeach()
  ExternalProject_Add_Step(${name} licences ${commands} DEPENDEES install)
endfunction()

# ITK gets only the formats that the command line reads, with its own copies of the libraries under them.
include(../../cmake/ProgramModules.cmake)
list(TRANSFORM GPUDistance_FORMAT_MODULES REPLACE "(.+)" "-DModule_\\1=ON" OUTPUT_VARIABLE itkModules)
set(itkLicences
  DoubleConversion/src/LICENSE
  Eigen3/src/itkeigen/COPYING.MPL2
  Expat/src/expat/COPYING
  JPEG/src/itkjpeg/README
  KWSys/src/KWSys/Copyright.txt
  MetaIO/src/MetaIO/License.txt
  NIFTI/src/nifti/LICENSE
  NrrdIO/src/NrrdIO/000-README.txt
  PNG/src/itkpng/LICENSE
  TIFF/src/itktiff/COPYRIGHT
  VNL/src/vxl/core/vxl_copyright.h
  ZLIB/src/itkzlib-ng/zlib.h.in
)
list(TRANSFORM itkLicences PREPEND Modules/ThirdParty/)
add_wheel_library(itk InsightSoftwareConsortium/ITK v5.4.3 LICENCES LICENSE NOTICE ${itkLicences}
  OPTIONS ${itkModules} -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF -DBUILD_EXAMPLES=OFF
    -DITK_FORBID_DOWNLOADS=ON -DITK_USE_KWSTYLE=OFF -DITK_SKIP_PATH_LENGTH_CHECKS=ON
    -DITK_DYNAMIC_LOADING=OFF) # The plug-ins in ITK_AUTOLOAD_PATH, such as 3D Slicer's, are for another ITK.
# ITK does not install all the headers of its libtiff and its libpng, which the programs call.
set(tiff Modules/ThirdParty/TIFF/src)
set(headers ${CMAKE_INSTALL_PREFIX}/include/ITK-5.4)
ExternalProject_Add_Step(itk headers DEPENDEES install
  COMMAND ${CMAKE_COMMAND} -E copy_directory <SOURCE_DIR>/${tiff} <BINARY_DIR>/${tiff} ${headers}
  COMMAND ${CMAKE_COMMAND} -E copy <SOURCE_DIR>/Modules/ThirdParty/PNG/src/itkpng/pnglibconf.h ${headers}/itkpng)

add_wheel_library(highway google/highway 1.2.0 LICENCES LICENSE
  OPTIONS -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF)
add_wheel_library(cli11 CLIUtils/CLI11 v2.4.1 LICENCES LICENSE
  OPTIONS -DCLI11_BUILD_DOCS=OFF -DCLI11_BUILD_EXAMPLES=OFF -DCLI11_BUILD_TESTS=OFF)
add_wheel_library(fmt fmtlib/fmt 10.1.1 LICENCES LICENSE.rst OPTIONS -DFMT_DOC=OFF -DFMT_TEST=OFF)
add_wheel_library(json nlohmann/json v3.11.3 LICENCES LICENSE.MIT OPTIONS -DJSON_BuildTests=OFF)
