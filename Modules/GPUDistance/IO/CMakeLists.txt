# Only the formats that we read and write, and the libraries under them. Many builds of ITK lack MINC or MGH.
set(formatModules
  ITKIOBMP ITKIOGIPL ITKIOMeta ITKIOMRC ITKIONRRD ITKIOPNG ITKIOVTK
  ITKNIFTI ITKNrrdIO ITKPNG ITKTIFF ITKZLIB
)
foreach(module ITKIOMINC MGHIO)
  if(module IN_LIST ITK_MODULES_ENABLED)
    list(APPEND formatModules ${module})
    set_property(SOURCE Itk/InspectWithItk.cxx TARGET_DIRECTORY gpudistance_app
      APPEND PROPERTY COMPILE_DEFINITIONS GPUDISTANCE_HAS_${module})
  endif()
endforeach()
itk_module_config(FormatsITK ${formatModules})

# An installed ITK mostly lacks the headers of its libtiff. Its own copy has other symbols, so a second may stand by.
find_path(GPUDistance_ITK_TIFF_DIR itk_tiff.h PATHS ${ITKTIFF_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE)
if(GPUDistance_ITK_TIFF_DIR)
  target_compile_definitions(gpudistance_app PRIVATE GPUDISTANCE_ITK_HAS_TIFF)
else()
  find_package(TIFF 4 REQUIRED)
  target_link_libraries(gpudistance_app PRIVATE TIFF::TIFF)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
target_sources(gpudistance_app PRIVATE ${sources})
target_include_directories(gpudistance_app SYSTEM PUBLIC ${FormatsITK_INCLUDE_DIRS})
target_link_libraries(gpudistance_app PUBLIC ${FormatsITK_LIBRARIES})
