# Many builds of ITK lack MINC or MGH.
set(formatModules ${GPUDistance_FORMAT_MODULES})
foreach(module ITKIOMINC MGHIO)
  if(module IN_LIST ITK_MODULES_ENABLED)
    list(APPEND formatModules ${module})
    set_property(SOURCE Itk/ReadWithItk.cxx TARGET_DIRECTORY gpudistance_app
      APPEND PROPERTY COMPILE_DEFINITIONS GPUDISTANCE_HAS_${module})
  endif()
endforeach()
itk_module_config(FormatsITK ${formatModules})

# An installed ITK usually lacks the headers of its libtiff. That copy's symbols are renamed, so a second can be linked.
find_path(GPUDistance_ITK_TIFF_DIR itk_tiff.h PATHS ${ITKTIFF_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE)
if(GPUDistance_ITK_TIFF_DIR)
  target_compile_definitions(gpudistance_app PRIVATE GPUDISTANCE_ITK_HAS_TIFF)
else()
  find_package(TIFF 4 REQUIRED)
  target_link_libraries(gpudistance_app PRIVATE TIFF::TIFF)
endif()

# An installed ITK that has its own libpng lacks one of its headers. Those symbols are renamed too.
find_path(GPUDistance_ITK_PNG_DIR itkpng/png.h PATHS ${ITKPNG_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE)
if(GPUDistance_ITK_PNG_DIR AND NOT EXISTS ${GPUDistance_ITK_PNG_DIR}/itkpng/pnglibconf.h)
  find_package(PNG REQUIRED)
  target_link_libraries(gpudistance_app PRIVATE PNG::PNG)
  set_property(SOURCE Png/Png.cxx TARGET_DIRECTORY gpudistance_app
    APPEND PROPERTY COMPILE_DEFINITIONS GPUDISTANCE_ITK_LACKS_PNG)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
target_sources(gpudistance_app PRIVATE ${sources})
target_include_directories(gpudistance_app SYSTEM PUBLIC ${FormatsITK_INCLUDE_DIRS})
target_link_libraries(gpudistance_app PUBLIC ${FormatsITK_LIBRARIES})
