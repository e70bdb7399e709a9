# cmake -S examples/search -B /tmp/example -D CMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/example
cmake_minimum_required(VERSION 3.20)
project(search_photos LANGUAGES CXX)

find_package(shoebox 0.1 REQUIRED)

add_executable(search_photos main.cpp)
target_link_libraries(search_photos PRIVATE shoebox::shoebox)
