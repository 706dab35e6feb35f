# 3D Slicer's command-line modules. Extension/ names other places for them.
if(NOT DEFINED GPUDistance_SLICER_MODULES_DIR)
  set(GPUDistance_SLICER_MODULES_DIR ${PROJECT_BINARY_DIR}/slicer-modules)
endif()

add_library(gpudistance_slicer OBJECT Main.cxx Module.cxx)
target_link_libraries(gpudistance_slicer PUBLIC gpudistance_commands)

set(modules GPUDistanceMap GPUMargin GPUCompareSegmentations)
foreach(part IN ITEMS SegmentParameters SharedParameters)
  file(READ ${part}.xml ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part}.xml)
endforeach()
foreach(module IN LISTS modules)
  configure_file(${module}.xml ${module}.xml @ONLY)
  file(READ ${CMAKE_CURRENT_BINARY_DIR}/${module}.xml xml)
  configure_file(ModuleXml.cxx.in ${module}Xml.cxx @ONLY)
  add_executable(${module} ${module}.cxx ${CMAKE_CURRENT_BINARY_DIR}/${module}Xml.cxx)
  target_link_libraries(${module} PRIVATE gpudistance_slicer)
  set_target_properties(${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GPUDistance_SLICER_MODULES_DIR})
  # With the description beside the program, Slicer need not run that when it starts.
  add_custom_command(TARGET ${module} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/${module}.xml $<TARGET_FILE_DIR:${module}>)
endforeach()
add_dependencies(gpudistance_programs ${modules})
set_property(GLOBAL PROPERTY GPUDistance_SLICER_MODULES ${modules})
