# The target static_re2: RE2's archive, and those of the Abseil parts that newer releases need.
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED re2)

set(re2_libraries "")
foreach(name IN LISTS RE2_STATIC_LIBRARIES)
  if(name MATCHES "^(re2|absl_)")
    find_library(RE2_PART_${name} NAMES lib${name}.a ${name} HINTS ${RE2_STATIC_LIBRARY_DIRS} REQUIRED)
    list(APPEND re2_libraries "${RE2_PART_${name}}")
  else()
    list(APPEND re2_libraries ${name})
  endif()
endforeach()

add_library(static_re2 INTERFACE IMPORTED)
target_include_directories(static_re2 INTERFACE ${RE2_INCLUDE_DIRS})
target_link_libraries(static_re2 INTERFACE -Wl,--start-group ${re2_libraries} -Wl,--end-group)
