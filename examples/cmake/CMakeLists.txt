# A C++ game that builds its graph with CMake: cmake -S . -B build && cmake --build build && build/sentry
cmake_minimum_required(VERSION 3.16)
project(sentry CXX)

# In your own project, copy this file.
include(../../runtime/cpp/Usgraph.cmake)

add_executable(sentry main.cpp)
usgraph_generate(sentry ai)
