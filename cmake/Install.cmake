# What `cmake --install` installs from a standalone build. An ITK module is installed by ITK's macros.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/StaticEngine.cmake)

set(packageDirectory ${CMAKE_INSTALL_LIBDIR}/cmake/GPUDistance)

# Source stays compatible, but the structs may grow, so each minor release is a library of its own.
set(libraryVersions VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# Lets an installed file load its dependencies from the given folders, and from where the build found them.
# CMake's own list leaves out what lies in the checkout, as the scripts' conda environment does.
function(gpudistance_set_install_rpath target)
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${ARGN} ${GPUDistance_CONDA_LIBRARY_DIRS})
  set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

# A program looks in the archive's folder of libraries too. An RPATH, unlike a RUNPATH, serves those in turn.
function(gpudistance_install_program target toLibraries)
  gpudistance_set_install_rpath(${target} ${origin}/${toLibraries} ${origin}/${toLibraries}/gpudistance/runtime)
  target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
  install(TARGETS ${target} ${ARGN})
endfunction()

gpudistance_set_install_rpath(GPUDistance ${origin}/gpudistance/runtime)
set_target_properties(GPUDistance PROPERTIES EXPORT_NAME Engine ${libraryVersions})
install(TARGETS GPUDistance EXPORT GPUDistanceTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(GPUDistance_BUILD_CLI)
  file(RELATIVE_PATH toLibraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  gpudistance_install_program(gpudistance_cli ${toLibraries})

  get_property(modules GLOBAL PROPERTY GPUDistance_SLICER_MODULES)
  set(modulesDirectory ${CMAKE_INSTALL_LIBDIR}/gpudistance/slicer-modules)
  foreach(module IN LISTS modules)
    gpudistance_install_program(${module} ../.. DESTINATION ${modulesDirectory})
    install(FILES $<TARGET_FILE_DIR:${module}>/${module}.xml DESTINATION ${modulesDirectory})
  endforeach()
endif()

if(GPUDistance_BUILD_FACTORY)
  set_target_properties(GPUDistanceFactory PROPERTIES EXPORT_NAME Factory)
  install(TARGETS GPUDistanceFactory EXPORT GPUDistanceTargets)
endif()
if(TARGET GPUDistanceAutoload)
  gpudistance_set_install_rpath(GPUDistanceAutoload ${origin}/../..)
  install(TARGETS GPUDistanceAutoload DESTINATION ${CMAKE_INSTALL_LIBDIR}/gpudistance/autoload)
endif()

# The VTK filter is exported apart, so that only a project that asks for it needs VTK.
if(GPUDistance_USE_VTK)
  gpudistance_set_install_rpath(GPUDistanceVTK ${origin} ${GPUDistance_VTK_CONDA_LIBRARY_DIRS})
  set_target_properties(GPUDistanceVTK PROPERTIES EXPORT_NAME VTK ${libraryVersions})
  install(TARGETS GPUDistanceVTK EXPORT GPUDistanceVTKTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vtk)
  install(DIRECTORY include/vtk TYPE INCLUDE)
  install(EXPORT GPUDistanceVTKTargets NAMESPACE GPUDistance:: DESTINATION ${packageDirectory})
endif()

install(DIRECTORY include/ TYPE INCLUDE PATTERN vtk EXCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT GPUDistanceTargets NAMESPACE GPUDistance:: DESTINATION ${packageDirectory})
configure_file(cmake/GPUDistanceConfig.cmake.in package/GPUDistanceConfig.cmake @ONLY)
write_basic_package_version_file(package/GPUDistanceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${packageDirectory})
