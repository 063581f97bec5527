# What find_package(infolog) gives: the programs infolog::infolog and infolog::infolog_gtest, and the
# function infolog_add_tests.
include("${CMAKE_CURRENT_LIST_DIR}/infologTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/InfologTests.cmake")
