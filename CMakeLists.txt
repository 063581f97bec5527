cmake_minimum_required(VERSION 3.22)
project(infolog VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "A conformance suite for the info logs of OpenGL and OpenGL ES drivers")

# As a subproject it builds only its two programs, and leaves its parent's settings alone.
set(has_own_tests OFF)
set(gtest_by_default ON)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the GoogleTest program and the project's own tests" ON)
  set(has_own_tests ${BUILD_TESTING})
  set(gtest_by_default ${BUILD_TESTING})
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
option(INFOLOG_GTEST "Build the GoogleTest program" ${gtest_by_default})
option(INFOLOG_TEST_PER_CASE "Give CTest a test for each case, not for each getter" OFF)
option(INFOLOG_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(INFOLOG_WERROR "Treat warnings in the source as errors" "$ENV{INFOLOG_WERROR}")
option(INFOLOG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(INFOLOG_FUZZ "Build the libFuzzer programs; needs Clang" OFF)

set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Every library is compiled in, so the program needs only glibc and the C++ runtime.
find_package(Threads REQUIRED)
macro(infolog_find package target)
  if(NOT TARGET ${target})
    find_package(${package} CONFIG REQUIRED)
  endif()
endmacro()
infolog_find(CLI11 CLI11::CLI11)
infolog_find(nlohmann_json nlohmann_json::nlohmann_json)
infolog_find(fmt fmt::fmt-header-only)
find_library(INFOLOG_PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
include(cmake/StaticRe2.cmake)
find_path(INFOLOG_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(INFOLOG_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
find_path(INFOLOG_GL_INCLUDE_DIR GL/glext.h REQUIRED)

include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM "${INFOLOG_TOML_INCLUDE_DIR}" "${INFOLOG_EGL_INCLUDE_DIR}" "${INFOLOG_GL_INCLUDE_DIR}")
link_libraries(Threads::Threads)
add_compile_definitions(INFOLOG_VERSION="${PROJECT_VERSION}"
                        INFOLOG_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
# Designated initializers leave fields out on purpose. GCC sees overruns in std::string's +.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-array-bounds;-Wno-stringop-overflow>")
if(INFOLOG_WERROR)
  set(strict -Werror)
endif()
if(INFOLOG_SANITIZE)
  # Instrumented code makes GCC warn about its own library; the plain build has the warnings.
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -w)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(INFOLOG_SANITIZE)
endif()

include(cmake/Embed.cmake)
include(cmake/EnumNames.cmake)

# infolog_part(NAME FOLDER... [USES TARGET...]): a library of every source in the folders.
function(infolog_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" USES)
  list(TRANSFORM part_UNPARSED_ARGUMENTS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${part_UNPARSED_ARGUMENTS})
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${part_USES})
  target_compile_options(${name} PRIVATE ${strict})
  if(name STREQUAL "infolog_base")
    target_precompile_headers(${name} PRIVATE <algorithm> <filesystem> <functional> <map> <optional>
                              <set> <unordered_map> <vector> <fmt/format.h> <fmt/ranges.h>)
  else()
    target_precompile_headers(${name} REUSE_FROM infolog_base)
  endif()
endfunction()

# Dependencies run one way: cli -> cases, reports -> harness.
infolog_part(infolog_base harness/base
             USES fmt::fmt-header-only nlohmann_json::nlohmann_json infolog_re2)
infolog_part(infolog_results harness/script harness/results harness/baselines harness/protocol
             USES infolog_base)
infolog_part(infolog_supervisor harness/supervisor harness/drivers USES infolog_results)
infolog_part(infolog_gl harness/platform harness/platform/* harness/gl
             USES infolog_results ${CMAKE_DL_LIBS})
infolog_part(infolog_worker harness/probe harness/worker USES infolog_gl)
infolog_part(infolog_cases cases cases/* cases/search/* USES infolog_worker infolog_supervisor)
infolog_part(infolog_reports reports reports/* USES infolog_gl ${INFOLOG_PUGIXML_LIBRARY})
infolog_part(infolog_cli cli cli/* USES infolog_cases infolog_reports CLI11::CLI11)

infolog_enum_names(infolog_results)
file(GLOB mistakes CONFIGURE_DEPENDS fixtures/mistakes/*)
infolog_embed(infolog_cli mistake_files ${mistakes})
file(GLOB page_files CONFIGURE_DEPENDS reports/page/*.css reports/page/scripts/*.js)
infolog_embed(infolog_reports page_files ${page_files})

add_executable(infolog cli/main.cpp)
add_executable(infolog::infolog ALIAS infolog)
target_link_libraries(infolog PRIVATE infolog_cli)
target_compile_options(infolog PRIVATE ${strict})

if(INFOLOG_GTEST OR has_own_tests)
  infolog_find(GTest GTest::gtest)
  add_executable(infolog_gtest cli/gtest_main.cpp)
  add_executable(infolog::infolog_gtest ALIAS infolog_gtest)
  target_link_libraries(infolog_gtest PRIVATE infolog_cli GTest::gtest)
  target_compile_options(infolog_gtest PRIVATE ${strict})
endif()

include(cmake/InfologTests.cmake)
if(INFOLOG_INSTALL)
  include(cmake/Package.cmake)
endif()

if(has_own_tests)
  enable_testing()
  if(INFOLOG_TEST_PER_CASE)
    set(per_case PER_CASE)
  endif()
  infolog_add_tests(conformance ${per_case}
                    OPTIONS --baseline "${PROJECT_SOURCE_DIR}/fixtures/baselines" --any-release)
  add_subdirectory(fixtures/faulty)
  add_subdirectory(tests)

  add_executable(bare_context EXCLUDE_FROM_ALL tests/benchmark/bare_context.cpp)
  target_link_libraries(bare_context PRIVATE EGL)
endif()

if(INFOLOG_FUZZ)
  foreach(part infolog_base infolog_results)
    target_compile_options(${part} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  foreach(parser diagnostics baseline messages results)
    add_executable(fuzz_${parser} tests/fuzz/${parser}.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE infolog_reports -fsanitize=fuzzer)
  endforeach()
endif()
