# The two targets, from the variables that the including file has set.
add_library(rimlight::shared SHARED IMPORTED ${scope})
set_target_properties(rimlight::shared PROPERTIES
    IMPORTED_LOCATION "${libraries}/${shared_name}"
    IMPORTED_SONAME "${shared_name}"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}")

add_library(rimlight::static STATIC IMPORTED ${scope})
set_target_properties(rimlight::static PROPERTIES
    IMPORTED_LOCATION "${libraries}/${static_name}"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES "${system_libraries}")
