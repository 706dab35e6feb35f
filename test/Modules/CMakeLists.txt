add_executable(gpudistance_cli_test
  BadFileTest.cxx
  CommandTest.cxx
  CompareFoldersTest.cxx
  CompareTest.cxx
  CompareTextTest.cxx
  DistanceTest.cxx
  FormatTest.cxx
  MarginTest.cxx
  NearestTest.cxx
  OutputTest.cxx
  PerLabelTest.cxx
  PreviewTest.cxx
  Program.cxx
  Scores.cxx
  TestImage.cxx
)
target_link_libraries(gpudistance_cli_test PRIVATE gpudistance_commands GTest::gtest_main)
gtest_discover_tests(gpudistance_cli_test
  TEST_PREFIX CommandLine. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# The tests above call the program's entry point. This one starts the program itself.
add_test(NAME CommandLine.TheProgramStarts COMMAND gpudistance_cli --version)
set_tests_properties(CommandLine.TheProgramStarts PROPERTIES PASS_REGULAR_EXPRESSION "^gpudistance [0-9]+\\.[0-9]+")
