# Configures exactly when CMake finds a usable PACKAGE of at least VERSION. The scripts ask this before they install.
cmake_minimum_required(VERSION 3.22...3.31)
project(Probe LANGUAGES C CXX)

find_package(${PACKAGE} ${VERSION} CONFIG REQUIRED)
if(PACKAGE STREQUAL "ITK")
  include(../../cmake/ProgramModules.cmake)
  find_package(ITK REQUIRED COMPONENTS ${GPUDistance_PROGRAM_MODULES})
endif()
