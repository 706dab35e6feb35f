# The compiled part of the Python package, with the engine inside it. pip configures this through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

# Our warnings are not for nanobind's own sources.
get_directory_property(ourOptions COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS binding/*.cxx)
nanobind_add_module(gpudistance_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN gpudistance ${sources})
target_include_directories(gpudistance_python PRIVATE binding)
set_target_properties(gpudistance_python PROPERTIES OUTPUT_NAME _engine)
target_compile_options(gpudistance_python PRIVATE ${ourOptions})
target_link_libraries(gpudistance_python PRIVATE GPUDistance::Engine)
target_link_options(gpudistance_python PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/binding/exports.map>
  $<$<PLATFORM_ID:Darwin>:LINKER:-exported_symbol,_PyInit__engine>)

if(GPUDistance_BUILD_CLI)
  target_compile_definitions(gpudistance_python PRIVATE GPUDISTANCE_HAS_PROGRAM)
  target_link_libraries(gpudistance_python PRIVATE gpudistance_commands)
else()
  message(STATUS "GPUDistance builds the package without ITK, and so without the command line; see docs/installing.md")
endif()

if(GPUDistance_WHEEL_LIBRARIES)
  set(licences ${SKBUILD_METADATA_DIR}/licenses/libraries)
  file(GLOB nanobindLicence ${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE)
  install(DIRECTORY ${GPUDistance_WHEEL_LIBRARIES}/licenses/ DESTINATION ${licences} COMPONENT python)
  install(FILES ${nanobindLicence} DESTINATION ${licences}/nanobind COMPONENT python)
  install(FILES ${PROJECT_SOURCE_DIR}/packaging/wheel/NOTICE DESTINATION ${licences} COMPONENT python)
endif()

install(TARGETS gpudistance_python LIBRARY DESTINATION gpudistance COMPONENT python)
