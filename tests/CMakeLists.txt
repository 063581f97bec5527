include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp unit/*.cpp end_to_end/*.cpp)
add_executable(infolog_tests ${sources})
target_link_libraries(infolog_tests PRIVATE infolog_cli faulty_objects GTest::gmock GTest::gtest_main)
target_compile_options(infolog_tests PRIVATE -O0)
target_precompile_headers(infolog_tests PRIVATE <filesystem> <fmt/format.h> <gmock/gmock.h>)
target_compile_definitions(infolog_tests PRIVATE
  SOURCE_TREE="${PROJECT_SOURCE_DIR}"
  PROGRAM_FOLDER="$<TARGET_FILE_DIR:infolog>"
  FAULTY_DRIVER="$<TARGET_FILE:faulty_egl>")
add_dependencies(infolog_tests infolog infolog_gtest faulty_egl)

# `./suite test` leaves out the tests with the label `slow`, and `./suite test --all` does not.
set(slow "Slow/*" "All/Fault.*Reproducer/*" "All/TwoFaults.*" "All/General.*" "All/*Conformant*" "*TwentyTimes*"
         "Repro.ShowsEveryFault*" "*.OnlyADriverThatHangs*" "FetchedDrivers.*" "*.CostsOneCase/*for_ever"
         "*.CostsOneCase/hangs" "Mesa.AnOverriddenVersion*" "Explore.*Baseline*"
         "Explore.AFaultThatARunHasRecorded*" "Blame.ACaseAlone*" "Blame.AFaultOfOneSetting*")
list(JOIN slow ":" slow)
# A planted race shows only if both of its threads have a core.
set(races "*/threads_share_*")
function(discover filter)
  gtest_discover_tests(infolog_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 TEST_FILTER "${filter}"
                       PROPERTIES ${ARGN})
endfunction()
discover("-${slow}:${races}" LABELS harness)
discover("${slow}-${races}" LABELS slow)
discover("${races}" LABELS slow RUN_SERIAL ON)

# Each of these exits with 77 if a tool that it needs is not installed.
foreach(script ci_examples cmake glx package page)
  add_test(NAME ${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/${script}_test.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(${script} PROPERTIES LABELS script SKIP_RETURN_CODE 77)
endforeach()
set_property(TEST ci_examples glx package APPEND PROPERTY LABELS slow)
