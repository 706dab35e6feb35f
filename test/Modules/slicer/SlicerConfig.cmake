# Stands in for a build tree of 3D Slicer: the variables that an extension takes from it.
set(Slicer_CLIMODULES_BIN_DIR lib/Slicer-5.8/cli-modules)
set(Slicer_INSTALL_CLIMODULES_BIN_DIR ./${Slicer_CLIMODULES_BIN_DIR})
set(Slicer_USE_FILE ${CMAKE_BINARY_DIR}/Nothing.cmake)
set(Slicer_EXTENSION_GENERATE_CONFIG ${Slicer_USE_FILE})
set(Slicer_EXTENSION_CPACK ${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
file(TOUCH ${Slicer_USE_FILE})
