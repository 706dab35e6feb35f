# The factory that replaces ITK's Maurer filter: a library to link, and one for ITK_AUTOLOAD_PATH.
add_library(GPUDistanceFactory STATIC Factory.cxx)
add_library(GPUDistance::Factory ALIAS GPUDistanceFactory)
itk_module_config(MaurerITK ITKDistanceMap)
target_include_directories(GPUDistanceFactory SYSTEM PRIVATE ${MaurerITK_INCLUDE_DIRS})
target_link_libraries(GPUDistanceFactory PRIVATE GPUDistance ${GPUDistance_ITK_COMMON})
# The filters' target is not exported, so its options are taken without linking it.
target_compile_options(GPUDistanceFactory PRIVATE $<TARGET_PROPERTY:GPUDistanceFilters,INTERFACE_COMPILE_OPTIONS>)
set_target_properties(GPUDistanceFactory PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# The factory's 52 filter classes only pass images to the engine, and optimising them would take minutes.
target_compile_options(GPUDistanceFactory PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0;-g0>")
if(GPUDistance_SANITIZERS MATCHES "undefined")
  # ITK's own Maurer filter does arithmetic on a null pointer.
  target_compile_options(GPUDistanceFactory PRIVATE -fno-sanitize=pointer-overflow)
endif()

if(GPUDistance_AS_ITK_MODULE)
  itk_module_target(GPUDistanceFactory)
endif()

# With a static ITK, a loaded library would bring a second copy of ITK's globals, such as the modification time counter.
if(NOT ITK_BUILD_SHARED)
  return()
endif()

# ITK opens every library in the folder, so this one has a folder to itself.
add_library(GPUDistanceAutoload MODULE Autoload.cxx)
target_link_libraries(GPUDistanceAutoload PRIVATE GPUDistanceFactory GPUDistanceFilters)
set_target_properties(GPUDistanceAutoload PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib/gpudistance/autoload CXX_VISIBILITY_PRESET hidden)

# ITK closes the library when it unregisters its factories. Keep it loaded, since a program may still hold a filter or
# an image from it.
target_link_options(GPUDistanceAutoload PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)

if(GPUDistance_AS_ITK_MODULE)
  install(TARGETS GPUDistanceAutoload
    DESTINATION ${ITK_INSTALL_LIBRARY_DIR}/gpudistance/autoload COMPONENT RuntimeLibraries)
endif()
