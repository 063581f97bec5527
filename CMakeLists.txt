cmake_minimum_required(VERSION 3.22)
project(infolog VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "A conformance suite for the info logs of OpenGL and OpenGL ES drivers")

option(BUILD_TESTING "Build the GoogleTest program and the project's own tests" ON)
option(INFOLOG_WERROR "Treat warnings in the source as errors" "$ENV{INFOLOG_WERROR}")
option(INFOLOG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(INFOLOG_FUZZ "Build the libFuzzer programs; needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Every library is compiled in, so the program needs only glibc and the C++ runtime.
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
find_package(fmt REQUIRED)
include(cmake/StaticRe2.cmake)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)

include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM "${TOML_INCLUDE_DIR}" "${EGL_INCLUDE_DIR}" "${GL_INCLUDE_DIR}")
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
  if(name STREQUAL "base")
    target_precompile_headers(base PRIVATE <algorithm> <filesystem> <functional> <map> <optional>
                              <set> <unordered_map> <vector> <fmt/format.h> <fmt/ranges.h>)
  else()
    target_precompile_headers(${name} REUSE_FROM base)
  endif()
endfunction()

# Dependencies run one way: cli -> cases, reports -> harness.
infolog_part(base harness/base USES fmt::fmt-header-only nlohmann_json::nlohmann_json static_re2)
infolog_part(results harness/script harness/results harness/baselines harness/protocol USES base)
infolog_part(supervisor harness/supervisor harness/drivers USES results)
infolog_part(gl harness/platform/egl harness/gl USES results ${CMAKE_DL_LIBS})
infolog_part(worker harness/probe harness/worker USES gl)
infolog_part(cases cases cases/* USES worker supervisor)
infolog_part(reports reports reports/* USES gl ${PUGIXML_LIBRARY})
infolog_part(cli cli cli/samples USES cases supervisor reports CLI11::CLI11)

infolog_enum_names(results)
file(GLOB mistakes CONFIGURE_DEPENDS fixtures/mistakes/*)
infolog_embed(cli mistake_files ${mistakes})
file(GLOB page_files CONFIGURE_DEPENDS reports/page/*.css reports/page/scripts/*.js)
infolog_embed(reports page_files ${page_files})


add_executable(infolog cli/main.cpp)
target_link_libraries(infolog PRIVATE cli)
target_compile_options(infolog PRIVATE ${strict})

include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  find_package(GTest CONFIG REQUIRED)
  add_executable(infolog_gtest cli/gtest_main.cpp)
  target_link_libraries(infolog_gtest PRIVATE cli GTest::gtest)
  target_compile_options(infolog_gtest PRIVATE ${strict})
  # One test a getter rather than a case, since each process has to start every driver.
  foreach(subject shader program pipeline arb)
    add_test(NAME conformance.${subject}
             COMMAND infolog_gtest --gtest_filter=${subject}.* --gtest_brief=1
                     --baseline "${PROJECT_SOURCE_DIR}/fixtures/baselines" --any-release)
    set_tests_properties(conformance.${subject} PROPERTIES LABELS conformance RESOURCE_LOCK gpu)
  endforeach()
  add_subdirectory(fixtures/faulty)
  add_subdirectory(tests)

  add_executable(bare_context EXCLUDE_FROM_ALL tests/benchmark/bare_context.cpp)
  target_link_libraries(bare_context PRIVATE EGL)
endif()

if(INFOLOG_FUZZ)
  foreach(part base results)
    target_compile_options(${part} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  foreach(parser diagnostics baseline messages results)
    add_executable(fuzz_${parser} tests/fuzz/${parser}.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE reports -fsanitize=fuzzer)
  endforeach()
endif()
