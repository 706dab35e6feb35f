find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# What the commands build on: reading and writing files, previews and comparisons.
file(GLOB sources CONFIGURE_DEPENDS Support/*.cxx Segments/*.cxx Input/*.cxx Preview/*.cxx Compare/*.cxx)
add_library(gpudistance_app STATIC ${sources})
target_include_directories(gpudistance_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gpudistance_app PUBLIC GPUDistance::GPUDistance Threads::Threads fmt::fmt-header-only
  PRIVATE nlohmann_json::nlohmann_json)
if(MSVC)
  target_sources(gpudistance_app INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_SOURCE_DIR}/Support/Utf8.manifest>)
endif()
add_subdirectory(IO)

# All of the command line but main(), so that tests can call it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS Commands/*.cxx)
list(FILTER sources EXCLUDE REGEX "/Main\\.cxx$")
add_library(gpudistance_commands STATIC ${sources})
target_link_libraries(gpudistance_commands PUBLIC gpudistance_app PRIVATE CLI11::CLI11)

# For sources that only pass settings on, through many templates. Optimising them would double the build's time.
function(gpudistance_optimise_little)
  set_source_files_properties(${ARGN} PROPERTIES
    COMPILE_OPTIONS "$<$<AND:$<NOT:$<CONFIG:Debug>>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-Og>")
endfunction()
gpudistance_optimise_little(Commands/Shared/Options.cxx Compare/ClearanceOutput.cxx Compare/Dataset.cxx
  Compare/Fold.cxx Compare/Json.cxx)

gpudistance_check_layers(gpudistance_commands Support IO Segments Input Preview Compare Commands Slicer)

add_executable(gpudistance_cli Commands/Main.cxx)
target_link_libraries(gpudistance_cli PRIVATE gpudistance_commands)
set_target_properties(gpudistance_cli PROPERTIES OUTPUT_NAME gpudistance RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_custom_target(gpudistance_programs)
add_dependencies(gpudistance_programs gpudistance_cli)
add_subdirectory(Slicer)
