# A user's project: C++ alone, one package, and one target a program.
cmake_minimum_required(VERSION 3.22...3.31)
project(User LANGUAGES CXX)
enable_testing()

# A project that asks for the first release must be given every later one.
find_package(GPUDistance 1.0 REQUIRED OPTIONAL_COMPONENTS VTK)

add_executable(NearestLabel ../../../examples/NearestLabel.cxx)
target_link_libraries(NearestLabel PRIVATE GPUDistance::Engine)
add_test(NAME NearestLabel COMMAND NearestLabel)

if(GPUDistance_USE_ITK)
  add_executable(BoundaryWeights ../../../examples/BoundaryWeights.cxx)
  target_link_libraries(BoundaryWeights PRIVATE GPUDistance::GPUDistance)
  add_test(NAME BoundaryWeights COMMAND BoundaryWeights)

  add_executable(FileToFile FileToFile.cxx)
  target_link_libraries(FileToFile PRIVATE GPUDistance::GPUDistance)
  add_test(NAME FileToFile COMMAND FileToFile)
endif()

if(TARGET GPUDistance::Factory)
  add_executable(MaurerDropIn ../../../examples/MaurerDropIn.cxx)
  target_link_libraries(MaurerDropIn PRIVATE GPUDistance::GPUDistance)
  add_test(NAME MaurerDropIn COMMAND MaurerDropIn)
  set_tests_properties(MaurerDropIn PROPERTIES PASS_REGULAR_EXPRESSION "^GPUSignedMaurer.* gives 5\n$")
endif()

if(GPUDistance_USE_VTK)
  add_executable(VtkFilter VtkFilter.cxx)
  target_link_libraries(VtkFilter PRIVATE GPUDistance::VTK)
  add_test(NAME VtkFilter COMMAND VtkFilter)
endif()
