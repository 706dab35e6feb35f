add_executable(gpudistance_cli_test
  BadFileTest.cxx
  CommandTest.cxx
  CompareFoldersTest.cxx
  CompareTest.cxx
  CompareTextTest.cxx
  CompareWorkersTest.cxx
  DistanceTest.cxx
  FormatTest.cxx
  MarginTest.cxx
  NearestTest.cxx
  OutputTest.cxx
  PerLabelTest.cxx
  Picture.cxx
  PreviewComparisonTest.cxx
  PreviewTest.cxx
  Program.cxx
  Scores.cxx
  TestImage.cxx
  TiffTest.cxx
)
# The tests write and read with ITK, also where the program does not.
itk_module_config(TestFormatsITK ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF)
target_include_directories(gpudistance_cli_test SYSTEM PRIVATE ${TestFormatsITK_INCLUDE_DIRS})
target_link_libraries(gpudistance_cli_test PRIVATE gpudistance_commands GTest::gtest_main ${TestFormatsITK_LIBRARIES})
gtest_discover_tests(gpudistance_cli_test TEST_PREFIX CommandLine. ${discovery})

# The tests above call the program's entry point. This one starts the program itself.
add_test(NAME CommandLine.TheProgramStarts COMMAND gpudistance_cli --version)
set_tests_properties(CommandLine.TheProgramStarts PROPERTIES PASS_REGULAR_EXPRESSION "^gpudistance [0-9]+\\.[0-9]+")

# Building it would compile everything again, so this only configures.
add_test(NAME Slicer.TheExtensionConfiguresWithAStandInForSlicer
  COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR}/Modules/GPUDistance/Slicer/Extension -B extension
    -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
    -DSlicer_DIR=${CMAKE_CURRENT_SOURCE_DIR}/slicer -DITK_DIR=${ITK_DIR} -DCLI11_DIR=${CLI11_DIR}
    -Dfmt_DIR=${fmt_DIR} -Dnlohmann_json_DIR=${nlohmann_json_DIR}
    "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH};${ITK_INSTALL_PREFIX}" -DGPUDistance_USE_CUDA=OFF)
