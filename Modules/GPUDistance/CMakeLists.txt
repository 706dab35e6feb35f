find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Only the formats that we read, and the libraries under them that tell whether a file is whole.
itk_module_config(FormatsITK ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF ITKNIFTI ITKNrrdIO ITKZLIB)

# What every program on top of the filters shares: files, jobs, comparisons and previews.
add_library(gpudistance_app STATIC
  Compare/Case.cxx
  Compare/Choices.cxx
  Compare/Comparison.cxx
  Compare/Folders.cxx
  Compare/Json.cxx
  Compare/Summary.cxx
  Compare/Tables.cxx
  Files/CheckPayload.cxx
  Files/CheckPng.cxx
  Files/CheckTiff.cxx
  Files/Format.cxx
  Files/ImageIO.cxx
  Files/Inspection.cxx
  Files/LabelNames.cxx
  Files/Reader.cxx
  Files/Staging.cxx
  Files/Writer.cxx
  Jobs/Foreground.cxx
  Jobs/Input.cxx
  Jobs/Job.cxx
  Jobs/Measure.cxx
  Jobs/MeasureLabels.cxx
  Jobs/Settings.cxx
  Preview/Canvas.cxx
  Preview/Legend.cxx
  Preview/Preview.cxx
  Support/Escape.cxx
  Support/Numbers.cxx
  Support/System.cxx
  Support/Text.cxx
  Support/Volume.cxx
)
target_include_directories(gpudistance_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(gpudistance_app SYSTEM PUBLIC ${FormatsITK_INCLUDE_DIRS})
target_link_libraries(gpudistance_app PUBLIC GPUDistance::GPUDistance ${FormatsITK_LIBRARIES} Threads::Threads)

# All of the command line but main(), so that tests can call it.
add_library(gpudistance_commands STATIC
  CommandLine/Arguments.cxx
  CommandLine/Console.cxx
  CommandLine/Demo.cxx
  CommandLine/Run.cxx
)
target_link_libraries(gpudistance_commands PUBLIC gpudistance_app PRIVATE CLI11::CLI11)

# These two only pass settings on, through many templates. Optimising them would double the build's time for nothing.
set_source_files_properties(CommandLine/Arguments.cxx Jobs/Measure.cxx PROPERTIES
  COMPILE_OPTIONS "$<$<AND:$<NOT:$<CONFIG:Debug>>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-Og>")

add_executable(gpudistance_cli CommandLine/Main.cxx)
target_link_libraries(gpudistance_cli PRIVATE gpudistance_commands)
set_target_properties(gpudistance_cli PROPERTIES OUTPUT_NAME gpudistance RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
