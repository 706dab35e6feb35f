add_executable(gpudistance_cli_test
  BadFileTest.cxx
  CommandTest.cxx
  DistanceTest.cxx
  FormatTest.cxx
  NearestTest.cxx
  OutputTest.cxx
  PreviewTest.cxx
  Program.cxx
  TestImage.cxx
)
target_link_libraries(gpudistance_cli_test PRIVATE gpudistance_commands GTest::gtest_main)
gtest_discover_tests(gpudistance_cli_test
  TEST_PREFIX CommandLine. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# The tests above call the program's entry point. This one starts the program itself.
add_test(NAME CommandLine.TheProgramStarts COMMAND gpudistance_cli --version)
set_tests_properties(CommandLine.TheProgramStarts PROPERTIES PASS_REGULAR_EXPRESSION "^gpudistance [0-9]+\\.[0-9]+")
