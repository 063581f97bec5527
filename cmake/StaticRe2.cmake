# The target infolog_re2: RE2's archive, and those of the Abseil parts that newer releases need.
find_package(PkgConfig REQUIRED)
pkg_check_modules(INFOLOG_RE2 REQUIRED re2)

set(re2_libraries "")
foreach(name IN LISTS INFOLOG_RE2_STATIC_LIBRARIES)
  if(name MATCHES "^(re2|absl_)")
    find_library(INFOLOG_RE2_PART_${name} NAMES lib${name}.a ${name} HINTS ${INFOLOG_RE2_STATIC_LIBRARY_DIRS} REQUIRED)
    list(APPEND re2_libraries "${INFOLOG_RE2_PART_${name}}")
  else()
    list(APPEND re2_libraries ${name})
  endif()
endforeach()

add_library(infolog_re2 INTERFACE IMPORTED)
target_include_directories(infolog_re2 INTERFACE ${INFOLOG_RE2_INCLUDE_DIRS})
target_link_libraries(infolog_re2 INTERFACE -Wl,--start-group ${re2_libraries} -Wl,--end-group)
