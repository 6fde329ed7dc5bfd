# Builds rimlight's C libraries with Cargo. It gives `rimlight::shared` and `rimlight::static`, as a subdirectory or once installed.
cmake_minimum_required(VERSION 3.20)

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)
file(STRINGS "${root}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(rimlight VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(RIMLIGHT_CARGO_TARGET "" CACHE STRING "Rust's name for the machine to build for, if it is not this one")
set(RIMLIGHT_CARGO_FLAGS "" CACHE STRING "Further flags for Cargo, such as --no-default-features")
set(RIMLIGHT_PREBUILT "" CACHE PATH "A folder in which Cargo has built the libraries already")

if(RIMLIGHT_PREBUILT)
    set(built "${RIMLIGHT_PREBUILT}")
else()
    find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
    set(target_dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
    if(DEFINED ENV{CARGO_TARGET_DIR})
        set(target_dir "$ENV{CARGO_TARGET_DIR}")
    endif()
    cmake_path(APPEND built "${target_dir}" ${RIMLIGHT_CARGO_TARGET} release)
endif()

# What Cargo calls each library, what it is called here, and what Rust's standard library needs beside the static one.
set(made_static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}rimlight_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(made_shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}rimlight_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(static_name "${CMAKE_STATIC_LIBRARY_PREFIX}rimlight${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared_name "${CMAKE_SHARED_LIBRARY_PREFIX}rimlight${CMAKE_SHARED_LIBRARY_SUFFIX}")
if(WIN32)
    message(FATAL_ERROR "These rules are for Unix. On Windows, link what `cargo build --release -p rimlight-c` makes.")
endif()
set(system_libraries -lpthread -ldl -lm)

set(libraries "${CMAKE_CURRENT_BINARY_DIR}")
if(NOT RIMLIGHT_PREBUILT)
    separate_arguments(flags NATIVE_COMMAND "${RIMLIGHT_CARGO_FLAGS}")
    if(RIMLIGHT_CARGO_TARGET)
        list(APPEND flags --target "${RIMLIGHT_CARGO_TARGET}")
    endif()
    set(compile COMMAND "${CARGO}" build --release --locked --package rimlight-c --target-dir "${target_dir}" ${flags})
endif()
add_custom_target(rimlight_libraries ALL
    ${compile}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${made_static}" "${libraries}/${static_name}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${made_shared}" "${libraries}/${shared_name}"
    BYPRODUCTS "${libraries}/${static_name}" "${libraries}/${shared_name}"
    WORKING_DIRECTORY "${root}"
    USES_TERMINAL VERBATIM)

set(headers "${CMAKE_CURRENT_SOURCE_DIR}/include")
set(scope GLOBAL)
include(cmake/rimlight-targets.cmake)
add_dependencies(rimlight::shared rimlight_libraries)
add_dependencies(rimlight::static rimlight_libraries)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/rimlight")
configure_package_config_file(cmake/rimlight-config.cmake.in rimlight-config.cmake
    INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(rimlight-config-version.cmake COMPATIBILITY AnyNewerVersion)
# The paths are from the file itself, so that they hold under any prefix.
file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " " private_flags)
configure_file(cmake/rimlight.pc.in rimlight.pc @ONLY)

install(FILES include/rimlight.h TYPE INCLUDE)
install(FILES "${libraries}/${static_name}" "${libraries}/${shared_name}" TYPE LIB)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/rimlight.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    cmake/rimlight-targets.cmake
    "${CMAKE_CURRENT_BINARY_DIR}/rimlight-config.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/rimlight-config-version.cmake"
    DESTINATION "${package_dir}")
