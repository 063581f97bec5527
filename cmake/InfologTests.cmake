# infolog_add_tests(NAME [PER_CASE] [OPTIONS OPTION...])
#
# Adds the suite to CTest under the label NAME, with these options of `infolog run`. There is a test
# for each getter, such as NAME.shader. PER_CASE gives one for each case, and is far slower, since
# each test has to start every driver.
include(GoogleTest)

function(infolog_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests PER_CASE "" OPTIONS)
  if(NOT TARGET infolog::infolog_gtest)
    message(FATAL_ERROR "infolog was built without its GoogleTest program; see INFOLOG_GTEST")
  endif()
  set(properties LABELS ${name} RESOURCE_LOCK gpu)
  if(tests_PER_CASE)
    gtest_discover_tests(infolog::infolog_gtest TEST_PREFIX ${name}. EXTRA_ARGS ${tests_OPTIONS}
                         DISCOVERY_MODE PRE_TEST PROPERTIES ${properties})
    return()
  endif()
  foreach(subject shader program pipeline arb)
    add_test(NAME ${name}.${subject}
             COMMAND infolog::infolog_gtest --gtest_filter=${subject}.* --gtest_brief=1 ${tests_OPTIONS})
    set_tests_properties(${name}.${subject} PROPERTIES ${properties})
  endforeach()
  # A getter that no selected profile has, such as the ARB one on ES, is a skip.
  set_tests_properties(${name}.pipeline ${name}.arb PROPERTIES
                       SKIP_REGULAR_EXPRESSION "no selected case could be judged: needs ")
endfunction()
