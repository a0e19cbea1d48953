cmake_minimum_required(VERSION 3.21)
project(tiles C HIP)
add_executable(program main.c runtime.c one.hip two.hip)
set_target_properties(program PROPERTIES LINKER_LANGUAGE C)
