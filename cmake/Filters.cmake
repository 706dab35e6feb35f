# GPUDistance::GPUDistance: the ITK filters, which are headers over the engine and ITKCommon.
# The target carries ITK's flags itself, because ITK's use file would also register and link every file format.
add_library(GPUDistanceFilters INTERFACE)
add_library(GPUDistance::GPUDistance ALIAS GPUDistanceFilters)

# ITK 6 puts its targets in a namespace, and deprecates the plain names, which are the only ones in ITK 5.
if(TARGET ITK::ITKCommon)
  set(GPUDistance_ITK_COMMON ITK::ITKCommon)
else()
  set(GPUDistance_ITK_COMMON ITKCommon)
endif()

itk_module_config(FiltersITK ITKCommon)
separate_arguments(itkCompileFlags NATIVE_COMMAND "${ITK_REQUIRED_CXX_FLAGS}")
separate_arguments(itkLinkFlags NATIVE_COMMAND "${ITK_REQUIRED_LINK_FLAGS}")
target_link_libraries(GPUDistanceFilters INTERFACE GPUDistance::Engine ${GPUDistance_ITK_COMMON})
target_include_directories(GPUDistanceFilters SYSTEM INTERFACE ${FiltersITK_INCLUDE_DIRS})
target_compile_options(GPUDistanceFilters INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${itkCompileFlags}>")
target_link_options(GPUDistanceFilters INTERFACE ${itkLinkFlags})

# In ITK 5, `itkNewMacro(Self);` ends in two semicolons, and GCC has no narrower switch for its complaint.
string(CONCAT GPUDistance_ALLOW_SEMICOLONS
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-pedantic> $<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-Wno-extra-semi>)
target_compile_options(GPUDistanceFilters INTERFACE "$<BUILD_INTERFACE:${GPUDistance_ALLOW_SEMICOLONS}>")
