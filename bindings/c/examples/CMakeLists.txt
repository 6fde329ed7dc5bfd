cmake_minimum_required(VERSION 3.20)
project(hud LANGUAGES C)

find_package(rimlight REQUIRED)
add_executable(hud hud.c)
target_link_libraries(hud PRIVATE rimlight::static)
